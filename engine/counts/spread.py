"""How hits spread over works or chapters."""

from dataclasses import replace
from functools import partial

import numpy as np

from engine.counts.options import PER
from engine.results.base import View, back_to, counted
from engine.results.citations import by_text
from engine.results.concordance import Concordance
from engine.results.strips import Strip, Strips
from engine.results.table import Column, Table
from engine.text.arrays import Ints, piece_of
from engine.text.document import TextInfo, distinct_titles
from engine.text.lexicon import Lexicon
from engine.text.stream import read_stream
from engine.text.units import Unit, cut_units


def spread_table(concordance: Concordance, texts: list[TextInfo], by: str) -> Table:
    rows_of = dict(by_text(concordance.hits))
    nothing = np.arange(0)
    if by == "work":
        groups = [rows_of.get(text.id, nothing) for text in texts]
        names, sizes = [text.title for text in texts], np.array([text.tokens for text in texts])
        reached = [_chapters_reached(concordance, t, rows) for t, rows in zip(texts, groups, strict=True)]
        leading = [Column.of("doc", names)]
        trailing = [
            Column.of("in_chapters", reached, ",d"),
            Column.of("of_chapters", [t.chapters for t in texts], ",d"),
        ]
    else:
        units, sizes, groups = _by_chapter(concordance, texts, rows_of)
        names = [unit.name for unit in units]
        leading, trailing = [Column.of("chapter", names)], []
    counts = np.array([len(rows) for rows in groups])
    rates = (PER * counts / np.maximum(sizes, 1)).round(3)
    figures = [Column("count", counts, ",d"), Column("rate", rates, ",.2f"), *trailing, Column("tokens", sizes, ",d")]
    return Table(
        title=f"{concordance.title} by {by}",
        summary=f"{concordance.summary} Rates are per {PER:,} tokens.",
        layout=leading + figures,
        opener=partial(_open, concordance, texts if by == "work" else [], names, groups),
        views=back_to(concordance, "hits"),
        shelf=concordance.shelf,
    )


def _chapters_reached(concordance: Concordance, text: TextInfo, rows: Ints) -> int:
    if not len(rows):
        return 0
    document = concordance.shelf.document(text.id)
    places = np.unique(piece_of(document.chapter_starts, concordance.hits[rows, 1]))
    return sum(document.chapters[place].number > 0 for place in places)


def _by_chapter(
    concordance: Concordance, texts: list[TextInfo], rows_of: dict[int, Ints]
) -> tuple[list[Unit], Ints, list[Ints]]:
    lexicon = Lexicon("none")
    all_units, sizes, groups = [], [], []
    for text in texts:
        units, bounds = cut_units(concordance.shelf, read_stream(concordance.shelf, [text], lexicon), "chapter")
        rows = rows_of.get(text.id, np.arange(0))
        groups += np.split(rows, np.searchsorted(concordance.hits[rows, 1], [unit.start for unit in units[1:]]))
        all_units += units
        sizes.append(np.diff(bounds))
    return all_units, np.concatenate(sizes), groups


def _open(
    concordance: Concordance, works: list[TextInfo], names: list[str], groups: list[Ints], row: int, column: int
) -> Concordance | None:
    if not len(groups[row]):
        return None
    summary = f"{counted(len(groups[row]), 'hit')} in {names[row]}."
    views: dict[str, View] = (
        {"chapter": View("counts and rates", partial(spread_table, texts=works[row : row + 1], by="chapter"))}
        if works
        else {}
    )
    hits = concordance.hits[groups[row]]
    return replace(concordance, title=names[row], summary=summary, hits=hits, views=views, request=None, notes=[])


def dispersion(concordance: Concordance, texts: list[TextInfo]) -> Strips:
    rows_of = dict(by_text(concordance.hits))
    strips = [
        Strip(title, text, len(concordance.shelf.document(text.id).body), concordance.hits[rows_of[text.id]])
        for text, title in zip(texts, distinct_titles(texts), strict=True)
        if text.id in rows_of
    ]
    return Strips(
        title=f"{concordance.title}: dispersion",
        summary=f"{concordance.summary} Each text runs from left to right.",
        shelf=concordance.shelf,
        views=back_to(concordance, "hits"),
        strips=strips,
    )
