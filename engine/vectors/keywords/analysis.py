"""The keywords analysis."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Literal

import numpy as np

from engine.analysis import Job, Option
from engine.results.base import counted
from engine.results.concordance import Concordance
from engine.results.table import Column
from engine.results.terms import Terms
from engine.sources.preview import host_file
from engine.store.corpus import Corpus
from engine.store.rulings import TermKind, key_of, precision, rulings_on
from engine.tagging.models import how_to_get
from engine.tagging.names import Term, names_in
from engine.tagging.tagged import has_model, language_of, tagger_name, words_of
from engine.text.document import TextInfo
from engine.text.languages import NAMES
from engine.vectors.keywords.candidates import candidates
from engine.vectors.keywords.rarity import rarities

_WEIGHED = 2000  # the commonest candidates
_DAMPING = 0.75  # keeps a word that is merely frequent from leading
_ON_ONE_SCREEN = 40


@dataclass(frozen=True)
class _Row:
    kind: TermKind
    term: Term
    score: float | None = None


def keywords(
    job: Job,
    *,
    source: Annotated[str, Option("A file or URL to read, in place of a chosen text.")] = "",
    by: Annotated[
        Literal["keywords", "names", "both"], Option("Keywords and key phrases, named entities, or the best of each.")
    ] = "keywords",
    against: Annotated[
        str, Option("What makes a word rare: auto, corpus, reference, itself, or a file of words and counts.")
    ] = "auto",
    rejected: Annotated[bool, Option("Also list what you have marked wrong.")] = False,
) -> Terms:
    """Say what a text is about: its language, keywords, key phrases and names.

    Keywords are nouns where there is a tagger for the language, and otherwise lemmas, ranked by TF-IDF. What you mark
    wrong is left out from then on.
    """
    corpus = job.corpus
    if source.strip():
        job.texts = [host_file(corpus, source.strip(), job.progress)]
    text = job.only_text()
    language, words = language_of(corpus, text), words_of(corpus, text, job.progress)
    body, rows = corpus.document(text.id).searchable, list[_Row]()
    summary = f"{text.title}: {NAMES.get(language, language) or 'no language'}, {counted(text.tokens, 'token')}, "
    summary += f"tagged by {tagger_name(corpus, text)}."
    if by != "names" and (terms := list(candidates(body, words, language).values())):
        job.progress("Weighing", 0.9)
        terms = sorted(terms, key=lambda term: -len(term.spans))[:_WEIGHED]
        idf, basis = rarities(corpus, text, language, terms, against)
        scores = np.array([len(term.spans) for term in terms]) ** _DAMPING * idf
        rows += [_Row("keyword", terms[place], float(scores[place])) for place in np.argsort(-scores, kind="stable")]
        summary += f" Weighed against {basis}."
    if by != "keywords":
        rows += [_Row("name", term) for term in names_in(body, words, language).values()]
    table = _table(corpus, text, rows, summary, by, rejected)
    table.notes += [f"For nouns and surer names, {how_to_get(language)}."] * (not has_model(corpus, text))
    return table


def _table(corpus: Corpus, text: TextInfo, rows: list[_Row], summary: str, by: str, rejected: bool) -> Terms:
    marks = {kind: rulings_on(corpus, text.source, kind) for kind in dict.fromkeys(row.kind for row in rows)}
    rows = [row for row in rows if rejected or marks[row.kind].get(key_of(row.term.name), True)]
    if by == "both":
        rows = [row for kind in marks for row in [own for own in rows if own.kind == kind][:_ON_ONE_SCREEN]]
    for kind, own in marks.items():
        summary += f" {kind.capitalize()}s: {precision(list(own.values()))}." if own else ""
    named = {True: "right", False: "wrong", None: ""}
    layout = [
        Column.of("name" if by == "names" else "keyword", [row.term.name for row in rows], is_source_text=True),
        Column.of("kind", [row.term.kind for row in rows]),
        *[Column.of_figures("score", [row.score for row in rows], ".1f")] * (by != "names"),
        Column.of("count", [len(row.term.spans) for row in rows], ",d"),
        Column.of("mark", [named[marks[row.kind].get(key_of(row.term.name))] for row in rows]),
    ]
    return Terms(
        title=f"About {text.title}",
        summary=summary + " Nothing was found; a longer text, or a tagger for its language, would help." * (not rows),
        layout=layout,
        opener=partial(_open, corpus, text.id, [row.term for row in rows]),
        text=text,
        terms=[(row.kind, row.term.name) for row in rows],
    )


def _open(corpus: Corpus, text_id: int, terms: list[Term], row: int, column: int) -> Concordance:
    hits = np.array([(text_id, *span) for span in terms[row].spans])
    return Concordance(title=terms[row].name, summary=f"{counted(len(hits), 'use')}.", shelf=corpus, hits=hits)
