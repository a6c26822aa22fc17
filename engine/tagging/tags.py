"""The tags analysis: sentences, their words and their trees."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Annotated, Literal

from engine.analysis import Job, Option
from engine.results.base import Passage, counted
from engine.results.table import Column, Table, by_row
from engine.store.corpus import Corpus
from engine.tagging.layers import tag_all
from engine.tagging.models import how_to_get
from engine.tagging.tagged import has_model, language_of, tagger_name, words_of
from engine.text.document import TextInfo
from engine.text.tags import Word, depths, sentences
from engine.text.units import span_of


def tags(
    job: Job,
    *,
    span: Annotated[str, Option("Only the sentences that touch these offsets, as START:END.")] = "",
    by: Annotated[
        Literal["words", "sentences", "texts"], Option("A row for each word, with its tree; sentence; or text.")
    ] = "words",
) -> Table:
    """Tag a text with lemmas, word classes, morphology, trees and names.

    Tags are kept as they are made, so stopping loses little. Several texts are tagged and only summed up.
    """
    corpus = job.corpus
    if by == "texts" or len(job.texts) > 1:
        layout = [
            Column.of("doc", [text.title for text in job.texts]),
            Column.of("words", tag_all(corpus, job.texts, job.progress), ",d"),
            Column.of("tagger", [tagger_name(corpus, text) for text in job.texts]),
        ]
        opener = by_row([Passage(text.id) for text in job.texts])
        return Table(title="Tagged", summary=f"{counted(len(job.texts), 'text')}.", layout=layout, opener=opener)
    (text,), (start, end) = job.texts, span_of(span)
    every = sentences(words_of(corpus, text, job.progress, (start, end)))
    found = [own for own in every if own[-1].end > start and own[0].start < end]
    summary = f"{counted(len(found), 'sentence')}, tagged by {tagger_name(corpus, text)}."
    if not has_model(corpus, text):
        summary += f" For word classes and trees, {how_to_get(language_of(corpus, text))}."
    if by == "words":
        return _words(corpus, text, found, summary)
    body = corpus.document(text.id).body
    lines = [" ".join(f"{body[w.start : w.end]}/{w.word_class or w.lemma}" for w in own) for own in found]
    layout = [
        Column.of("start", [own[0].start for own in found], ",d"),
        Column.of("sentence", lines, is_source_text=True),
    ]
    opener = partial(_open_sentence, corpus, text, found)
    return Table(title=f"Tags of {text.title}", summary=f"{summary} Each opens its tree.", layout=layout, opener=opener)


def _open_sentence(corpus: Corpus, text: TextInfo, found: list[Sequence[Word]], row: int, column: int) -> Table:
    wording = corpus.document(text.id).body[found[row][0].start : found[row][-1].end]
    return _words(corpus, text, found[row : row + 1], " ".join(wording.split()))


def _words(corpus: Corpus, text: TextInfo, found: list[Sequence[Word]], summary: str) -> Table:
    body, words = corpus.document(text.id).body, [word for own in found for word in own]
    layout = [
        Column.of("word", [body[word.start : word.end] for word in words], is_source_text=True),
        Column.of("tree", [line for own in found for line in _branches(own)]),
        Column.of("class", [word.word_class for word in words]),
        Column.of("lemma", [word.lemma for word in words], is_source_text=True),
        Column.of("name", [word.name.lstrip("+") for word in words]),
        Column.of("features", [word.features for word in words]),
        *(
            Column(name, Column.of(name, [getattr(word, name) for word in words]).values, is_shown=False)
            for name in ("start", "end", "number", "head", "relation")
        ),
    ]
    return Table(title="Tags", summary=summary, shelf=corpus, layout=layout, opener=partial(_open_word, text.id, words))


def _open_word(text_id: int, words: list[Word], row: int, column: int) -> Passage:
    return Passage(text_id, words[row].start, words[row].end)


def _branches(sentence: Sequence[Word]) -> list[str]:
    """With the words in their order, each hangs from a line that runs up or down from its head."""
    levels, children = depths(sentence), defaultdict(list)
    for row, word in enumerate(sentence):
        if levels[row]:
            children[word.head - 1].append(row)
    lines = [[" "] * 2 * level for level in levels]
    for head, own in children.items():
        column = 2 * levels[head]
        for row in range(min(own[0], head), max(own[-1], head) + 1):
            if row in own:
                lines[row][column : column + 2] = (
                    "┌─" if row == own[0] < head else "└─" if row == own[-1] > head else "├─"
                )
            elif column < len(lines[row]):
                lines[row][column] = "│"
    return ["".join(line) + word.relation for line, word in zip(lines, sentence, strict=True)]
