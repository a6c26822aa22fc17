"""The tokens that keep company with a search's hits."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from engine.counts.significance import log_likelihood
from engine.counts.surroundings import Company, Surroundings
from engine.results.base import Request, back_to, counted
from engine.results.concordance import Concordance
from engine.results.graph import Graph
from engine.results.table import Column, Table
from engine.text.arrays import Ints
from engine.text.document import Shelf
from engine.text.grams import ShortGrams
from engine.text.stream import Gap

_FEWEST, _NODES = 2, 25


@dataclass(frozen=True)
class _Windows:
    shelf: Shelf
    hits: Ints
    node: str
    tokens: Ints  # for each hit, the folded ids to its left and then its right; -1 for none
    ids: Ints  # of the collocates, best first
    names: list[str]

    def with_all(self, collocates: list[int], side: slice = slice(None)) -> Concordance:
        is_kept = np.all([(self.tokens[:, side] == self.ids[row]).any(axis=1) for row in collocates], axis=0)
        title = f"{self.node} with {' and '.join(self.names[row] for row in collocates)}"
        summary = f"{counted(int(is_kept.sum()), 'hit')} for {title}."
        return Concordance(title=title, summary=summary, shelf=self.shelf, hits=self.hits[is_kept])


def _collocates(company: Company, concordance: Concordance) -> tuple[_Windows, list[Column]]:
    around = Surroundings.of(concordance, company)
    stream, lexicon = around.stream, around.stream.lexicon
    places = np.hstack([around.beside(way, company.window, Gap.PARAGRAPH) for way in (-1, 1)])
    # The hits themselves are no company for one another.
    depths = np.bincount(around.firsts, minlength=len(stream) + 1) - np.bincount(around.ends, minlength=len(stream) + 1)
    is_counted, ids = (np.cumsum(depths)[:-1] == 0) & ~stream.lacunae(), stream.folded()
    places[~is_counted[places]] = -1

    def tally(found: Ints) -> Ints:
        """A token in two windows counts once."""
        is_near = np.zeros(len(ids) + 1, bool)
        is_near[found] = True
        return np.bincount(ids[is_near[:-1]], minlength=len(lexicon.keys))

    near, totals = tally(places), np.bincount(ids, minlength=len(lexicon.keys))
    possible = np.bincount(ids[is_counted], minlength=len(totals))
    size, whole = int(near.sum()), int(possible.sum())
    scores = log_likelihood(near, possible - near, size, whole - size)
    kept = np.flatnonzero((near >= _FEWEST) & (scores > 0))
    kept = kept[np.argsort(-scores[kept], kind="stable")]
    names, (left, right) = ShortGrams(stream, 1).spell(kept), map(tally, np.hsplit(places, 2))
    layout = [
        Column.of("collocate", names, is_source_text=True),
        Column("near", near[kept], ",d"),
        Column("left", left[kept], ",d"),
        Column("right", right[kept], ",d"),
        Column("total", totals[kept], ",d"),
        Column("likelihood", scores[kept].round(3), ",.1f"),
        Column("pmi", np.log2(near[kept] / possible[kept] * whole / max(size, 1)).round(3), ".2f"),
    ]
    tokens = np.where(places >= 0, ids[places], -1)
    return _Windows(concordance.shelf, concordance.hits, company.node, tokens, kept, names), layout


def collocate_table(company: Company, concordance: Concordance) -> Table:
    windows, layout = _collocates(company, concordance)
    summary = f"{counted(len(windows.ids), 'collocate')} within {counted(company.window, 'token')} of {company.node}"
    summary += ", in the same paragraph." if len(windows.ids) else ". Nothing stands there twice; widen the window."
    return Table(
        title=f"Collocates of {company.node}",
        summary=summary,
        shelf=concordance.shelf,
        views=back_to(concordance, "hits"),
        layout=layout,
        opener=partial(_open_collocate, company, windows),
    )


def _open_collocate(company: Company, windows: _Windows, row: int, column: int) -> Concordance | Request:
    if column == 4:
        options = {"query": windows.names[row], "fold": company.fold, "words": company.words, "apostrophes": False}
        return Request("search", tuple(text.id for text in company.texts), options | {"layer": windows.shelf.layer})
    return windows.with_all([row], {2: slice(company.window), 3: slice(company.window, None)}.get(column, slice(None)))


def collocate_network(company: Company, concordance: Concordance) -> Graph:
    windows, _ = _collocates(company, concordance)
    is_near = [(windows.tokens == token).any(axis=1) for token in windows.ids[:_NODES]]
    presence = np.array([np.ones(len(windows.hits), bool), *is_near], np.float64)
    together = np.triu(presence @ presence.T, 1).astype(np.int64)
    return Graph(
        title=f"Company of {company.node}",
        summary=f"{company.node} and its {counted(len(is_near), 'strongest collocate')}. "
        "An edge counts the hits that have both its ends nearby.",
        shelf=concordance.shelf,
        views=back_to(concordance, "hits"),
        nodes=[company.node, *windows.names[:_NODES]],
        edges=np.column_stack([np.argwhere(together), together[together > 0]]),
        opener=partial(_open_edge, windows),
    )


def _open_edge(windows: _Windows, source: int, target: int) -> Concordance:
    return windows.with_all([node - 1 for node in (source, target) if node])
