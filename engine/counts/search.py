"""Search, plain or by regular expression."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Literal

import numpy as np

from engine.analysis import Analysis, FoldOption, Job, Option
from engine.counts.options import BreaksOption, PunctuationOption, WordsOption
from engine.counts.spread import spread_table
from engine.errors import CallError
from engine.results.base import Result, View, counted
from engine.results.concordance import Concordance
from engine.text.arrays import Ints, Mask, piece_of, run_heads
from engine.text.characters import Kind, kinds_of_forms
from engine.text.folding import Fold, fold_forms
from engine.text.patterns import compile_pattern, matches
from engine.text.stream import Breaks, Lexicon, blocks, read_stream
from engine.text.tokens import tokenize
from engine.text.units import span_of

_BLOCK_TOKENS = 1_000_000


def search(
    job: Job,
    *,
    query: Annotated[str, Option("The words or pattern to find, in either script.")],
    regex: Annotated[bool, Option("Read the query as a regular expression.")] = False,
    by: Annotated[
        Literal["hit", "work", "chapter"], Option("A row for each hit, or counts and rates by work or chapter.")
    ] = "hit",
    fold: FoldOption = "all",
    breaks: BreaksOption = "never",
    punctuation: PunctuationOption = False,
    words: WordsOption = False,
    apostrophes: Annotated[bool, Option("Also find a word beside an apostrophe, as Alice in Alice's.")] = True,
    span: Annotated[str, Option("Only hits that start between these offsets, as START:END.")] = "",
) -> Result:
    """Find a word, phrase or pattern, and show it in context.

    Plain search looks through punctuation and matches whole words. A regular expression runs on the
    text as written, punctuation included. Both match across scripts and variant forms.
    """
    first, end = span_of(span)
    found = (
        _by_pattern(job, query, fold)
        if regex
        else _by_tokens(job, query, fold, breaks, punctuation, words, apostrophes)
    )
    hits = np.concatenate([np.empty((0, 3), np.int64), *found])
    hits = hits[(hits[:, 1] >= first) & (hits[:, 1] < end)]
    where = f"{np.count_nonzero(run_heads(hits[:, 0])):,} of {counted(len(job.texts), 'text')}"
    summary = f"{counted(len(hits), 'hit')} for {query} in {where}."
    if not len(hits) and not regex:
        summary += " Plain search matches whole words; for part of a word or a pattern, turn on regex."
    views: dict[str, View] = {
        unit: View("counts and rates", partial(spread_table, texts=job.texts, by=unit)) for unit in ("work", "chapter")
    }
    concordance = Concordance(title=f"Search {query}", summary=summary, shelf=job.corpus, hits=hits, views=views)
    return concordance if by == "hit" else concordance.view(by)


def plain_hits(job: Job, query: str) -> Ints:
    """Rows of text id, start and end, as a search with no options finds them."""
    return np.concatenate(list(_by_tokens(job, query, "all", "never", False, False, True)))


def _by_tokens(
    job: Job, query: str, fold: Fold, breaks: Breaks, punctuation: bool, words: bool, apostrophes: bool
) -> Iterator[Ints]:
    tokens = tokenize(query, spaced_words=words)
    kinds = kinds_of_forms(tokens.forms)[tokens.ids]
    if not len(kinds):
        raise CallError("The query is empty.")
    if Kind.LACUNA in kinds:
        raise CallError("A lacuna matches nothing. To find the mark itself, search with a regular expression.")
    punctuation = punctuation or bool(np.all(kinds == Kind.PUNCTUATION))
    wanted = fold_forms([tokens.forms[i] for i in tokens.ids[punctuation | (kinds != Kind.PUNCTUATION)]], fold)
    lexicon = Lexicon(fold)
    for block in blocks(job.texts, _BLOCK_TOKENS):
        job.progress(f"Searching {block[0].title}", job.texts.index(block[0]) / len(job.texts))
        stream = read_stream(job.corpus, block, lexicon, punctuation=punctuation, words=words)
        accepted = _accepted_forms(lexicon, wanted, apostrophes)
        found = np.flatnonzero(accepted[0].take(stream.written[: max(len(stream) - len(wanted) + 1, 0)]))
        for step in range(1, len(wanted)):
            found = found[accepted[step][stream.written[found + step]] & stream.runs_on(found + step, breaks)]
        yield stream.spans(found, found + len(wanted) - 1)


def _accepted_forms(lexicon: Lexicon, wanted: list[str], apostrophes: bool) -> list[Mask]:
    """For each word of the query, which written forms count as that word."""
    accepted = {word: lexicon.folded == lexicon.folded_id(word) for word in set(wanted)}
    masks = [accepted[word] for word in wanted]
    if apostrophes:
        joined = [
            (key.replace("’", "'").split("'"), number)
            for number, key in enumerate(lexicon.keys)
            if "'" in key or "’" in key
        ]
        for place, side in {(0, -1), (len(wanted) - 1, 0)}:
            masks[place] = masks[place] | np.isin(
                lexicon.folded, [n for parts, n in joined if parts[side] == wanted[place]]
            )
    return masks


def _by_pattern(job: Job, query: str, fold: Fold) -> Iterator[Ints]:
    pattern = compile_pattern(query, fold)
    for done, text in enumerate(job.texts):
        job.progress(f"Searching {text.title}", done / len(job.texts))
        document = job.corpus.document(text.id)
        starts, ends, chapters = document.paragraphs.T
        opens = run_heads(chapters)
        bodies = zip(starts[opens].tolist(), ends[np.roll(opens, -1)].tolist(), strict=True)
        spans = np.array(
            [span for body in bodies for span in matches(pattern, document.body, *body)], np.int64
        ).reshape(-1, 2)
        # Lesser headings lie between the paragraphs of a chapter.
        outside = spans[:, 0] > ends[piece_of(starts, spans[:, 0])]
        yield np.column_stack([np.full(len(spans), text.id), spans])[~outside]


SEARCH = Analysis("search", "Search", "slash", "jianwen search '.之謂.' --regex", search)
