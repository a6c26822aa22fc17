"""Finding a word, phrase or pattern in texts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from engine.errors import CallError
from engine.progress import Progress, silent
from engine.text.arrays import Ints, Mask, piece_of, run_heads
from engine.text.characters import Kind, kinds_of_forms
from engine.text.document import Shelf, TextInfo
from engine.text.folding import Fold, fold_forms
from engine.text.patterns import compile_pattern, matches
from engine.text.stream import Breaks, Lexicon, Stream, blocks, read_stream
from engine.text.tokens import tokenize

_BLOCK_TOKENS = 1_000_000


@dataclass(frozen=True)
class Query:
    text: str
    regex: bool = False
    fold: Fold = "all"
    breaks: Breaks = "never"
    punctuation: bool = False
    words: bool = False
    apostrophes: bool = True
    groups: bool = False  # a pattern's hits are then its groups


def find(shelf: Shelf, texts: Sequence[TextInfo], query: Query, progress: Progress = silent) -> Ints:
    """Rows of text id, start and end, in the order of the texts."""
    found = (_by_pattern if query.regex else _by_tokens)(shelf, texts, query, progress)
    return np.concatenate([np.empty((0, 3), np.int64), *found])


def wanted_tokens(query: Query) -> tuple[list[str], bool]:
    """A plain query's folded tokens, and whether they must be sought with punctuation as tokens."""
    tokens = tokenize(query.text, spaced_words=query.words)
    kinds = kinds_of_forms(tokens.forms)[tokens.ids]
    if not len(kinds):
        raise CallError("The query is empty.")
    if Kind.LACUNA in kinds:
        raise CallError("A lacuna matches nothing. To find the mark itself, search with a regular expression.")
    punctuation = query.punctuation or bool(np.all(kinds == Kind.PUNCTUATION))
    kept = tokens.ids[punctuation | (kinds != Kind.PUNCTUATION)]
    return fold_forms([tokens.forms[i] for i in kept], query.fold), punctuation


def hits_in(stream: Stream, wanted: list[str], query: Query) -> Ints:
    accepted = _accepted_forms(stream.lexicon, wanted, query.apostrophes)
    reach = max(len(stream) - len(wanted) + 1, 0) * all(forms.any() for forms in accepted)
    found = np.flatnonzero(accepted[0].take(stream.written[:reach]))
    for step in range(1, len(wanted)):
        found = found[accepted[step][stream.written[found + step]] & stream.runs_on(found + step, query.breaks)]
    return stream.spans(found, found + len(wanted) - 1)


def _by_tokens(shelf: Shelf, texts: Sequence[TextInfo], query: Query, progress: Progress) -> Iterator[Ints]:
    (wanted, punctuation), lexicon, done = wanted_tokens(query), Lexicon(query.fold), 0
    for block in blocks(texts, _BLOCK_TOKENS):
        progress(f"Searching {block[0].title}", done / len(texts))
        done += len(block)
        yield hits_in(read_stream(shelf, block, lexicon, punctuation=punctuation, words=query.words), wanted, query)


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


def _by_pattern(shelf: Shelf, texts: Sequence[TextInfo], query: Query, progress: Progress) -> Iterator[Ints]:
    pattern = compile_pattern(query.text, query.fold)
    for done, text in enumerate(texts):
        progress(f"Searching {text.title}", done / len(texts))
        document = shelf.document(text.id)
        starts, ends, chapters = document.paragraphs.T
        opens = run_heads(chapters)
        bodies = zip(starts[opens].tolist(), ends[np.roll(opens, -1)].tolist(), strict=True)
        spans = np.array(
            [span for body in bodies for span in matches(pattern, document.searchable, *body, groups=query.groups)],
            np.int64,
        ).reshape(-1, 2)
        # Lesser headings lie between the paragraphs of a chapter.
        outside = spans[:, 0] > ends[piece_of(starts, spans[:, 0])]
        yield np.column_stack([np.full(len(spans), text.id), spans])[~outside]
