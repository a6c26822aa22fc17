"""The language analysis: of each text, and of each paragraph in a mixed one."""

from collections import Counter
from functools import partial
from typing import Annotated, Literal

import numpy as np

from engine.analysis import Job, Option
from engine.results.base import Passage, Pending, counted
from engine.results.citations import Cited
from engine.results.table import Column, Table, by_row
from engine.store.corpus import Corpus
from engine.tagging.tagged import language_of
from engine.text.alphabets import CHINESE, writings
from engine.text.document import TextInfo
from engine.text.languages import CLASSICAL, MODERN, NAMES, detect, is_mostly_han
from engine.text.lexicon import Lexicon
from engine.text.stream import read_stream

_SAMPLED = 200  # paragraphs
_SHORTEST = {True: 25, False: 80}  # characters, in Chinese and in an alphabet
_NOTABLE = 0.05


def language(
    job: Job, *, by: Annotated[Literal["text", "paragraph"], Option("A row for each text or each paragraph.")] = "text"
) -> Table:
    """Tell each text's language and script, Classical from modern Chinese included.

    To override it, give the text a language label, such as language=sk.
    """
    corpus = job.corpus
    if by == "paragraph":
        return _paragraphs(corpus, job.texts)
    rows = []
    for done, text in enumerate(job.texts):
        job.progress(f"Reading {text.title}", done / len(job.texts))
        own, (writing,) = language_of(corpus, text), writings(read_stream(corpus, [text], Lexicon("none")))
        amounts = Counter[str]()
        for start, end, found in _by_paragraph(corpus, text, _SAMPLED):
            amounts[found] += end - start
        others = [
            f"{c} {n / amounts.total():.0%}"
            for c, n in amounts.most_common()
            if c != own and n >= _NOTABLE * amounts.total()
        ]
        script = text.script or "Chinese" if writing == CHINESE else writing.capitalize()
        rows.append(
            (
                text.title,
                own,
                NAMES.get(own),
                script,
                "label" if "language" in text.labels else "text",
                ", ".join(others),
            )
        )
    names = ("doc", "language", "name", "script", "from", "also")
    return Table(
        title="Languages",
        summary=f"{counted(len(rows), 'text')}. Other languages are given as shares of its characters.",
        layout=[Column.of(name, own) for name, own in zip(names, zip(*rows, strict=True), strict=True)],
        opener=by_row([Pending("Reading", partial(_paragraphs, corpus, [text])) for text in job.texts]),
    )


def _by_paragraph(corpus: Corpus, text: TextInfo, most: int = 2**31) -> list[tuple[int, int, str]]:
    """A paragraph too short to tell goes with the longer ones in its writing system."""
    document, own = corpus.document(text.id), language_of(corpus, text)
    spans = document.paragraphs[:: len(document.paragraphs) // most + 1, :2].tolist()
    pieces = [document.searchable[start:end] for start, end in spans]
    kinds = [is_mostly_han(piece[:500]) for piece in pieces]
    usual = {kind: detect(" ".join(p for p, k in zip(pieces, kinds, strict=True) if k == kind)) for kind in set(kinds)}
    usual[own in (CLASSICAL, MODERN, "ja")] = own
    found = (detect(p) if len(p) >= _SHORTEST[kind] else usual[kind] for p, kind in zip(pieces, kinds, strict=True))
    return [(start, end, code) for (start, end), code in zip(spans, found, strict=True)]


def _paragraphs(corpus: Corpus, texts: list[TextInfo]) -> Table:
    rows = [(text.id, *row) for text in texts for row in _by_paragraph(corpus, text)]
    spans = np.array([row[:3] for row in rows], np.int64)
    layout = [
        Column("doc", Cited(corpus, spans, "doc")),
        Column("start", spans[:, 1], ",d"),
        Column.of("language", [row[3] for row in rows]),
        Column("text", Cited(corpus, spans, "text"), is_source_text=True),
    ]
    tally = ", ".join(f"{number:,} {code}" for code, number in Counter(row[3] for row in rows).most_common(6))
    opener = by_row([Passage(*span) for span in spans.tolist()])
    return Table(title="Paragraphs", summary=f"Paragraphs: {tally}.", shelf=corpus, layout=layout, opener=opener)
