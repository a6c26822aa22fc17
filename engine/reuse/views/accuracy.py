"""Precision and recall, against the scholar's judgements or a gold file."""

from pathlib import Path

import numpy as np

from engine.errors import JianwenError
from engine.results.base import back_to
from engine.results.citations import by_text
from engine.results.pairs import Pairs, matching, unscored
from engine.results.table import Column, Table, by_row
from engine.sources.gold import read_gold
from engine.text.arrays import Ints, Mask, piece_of
from engine.text.document import Shelf


def accuracy(pairs: Pairs, text_ids: list[int], chosen_ids: list[int], gold: str = "") -> Table:
    """Only listed pairs that the run could have found count: both texts in it, and one of them chosen."""
    listed = read_gold(Path(gold).expanduser(), list(map(pairs.shelf.info, text_ids))) if gold else pairs.shelf.judged()
    ids = np.column_stack([listed.a[:, 0], listed.b[:, 0]])
    in_reach = np.isin(ids, text_ids).all(axis=1) & np.isin(ids, chosen_ids).any(axis=1)
    rulings = np.where(in_reach, np.array(listed.rulings, object), "")
    if gold and not rulings.astype(bool).any():
        raise JianwenError(f"{gold} lists no pair between these texts.")
    if not rulings.astype(bool).any():
        raise JianwenError(
            "No pair among these texts has been accepted or rejected yet. Judge some, or give a gold file."
        )
    wanted = np.flatnonzero(rulings == "accepted")
    places = matching(pairs.a, pairs.b, listed.a, listed.b)
    is_found = matching(listed.a[wanted], listed.b[wanted], pairs.a[places >= 0], pairs.b[places >= 0]) >= 0
    said = np.append(rulings, "unlisted")[places]
    missed = wanted[~is_found]
    evidence = [
        pairs.only(np.flatnonzero(said == "accepted"), "reported and right"),
        pairs.only(np.flatnonzero(said == "rejected"), "reported and wrong"),
        pairs.only(
            np.flatnonzero((said == "unlisted") & _in_chapters_of(pairs, listed.a[in_reach])),
            "unlisted, in the listed chapters",
        ),
        unscored(pairs.shelf, listed.a[missed], listed.b[missed], "missed"),
    ]
    right, wrong, unlisted, _ = map(len, evidence)
    figures = {
        "precision": (right, right + wrong),
        "precision if unlisted is wrong": (right, right + wrong + unlisted),
        "recall": (int(is_found.sum()), len(wanted)),
    }
    shares = [round(part / whole, 3) if whole else None for part, whole in figures.values()]
    layout = [
        Column.of("measure", [*figures, *(part.title for part in evidence)]),
        Column.of("value", [*shares, *map(len, evidence)], "g"),
        Column.of("of", [whole for _, whole in figures.values()] + [None] * len(evidence), ",d"),
    ]
    summary = f"Against {Path(gold).name if gold else 'your judgements'}. Each figure opens the pairs that lower it."
    opener = by_row([*evidence[1:], *evidence])
    return Table(
        title="Accuracy",
        summary=summary,
        shelf=pairs.shelf,
        views=back_to(pairs, "pairs"),
        layout=layout,
        opener=opener,
    )


def _in_chapters_of(pairs: Pairs, spans: Ints) -> Mask:
    a, b, listed = (_chapter_keys(pairs.shelf, side) for side in (pairs.a, pairs.b, spans))
    inside: Mask = (np.isin(a, listed) | np.isin(b, listed)) & (a != b)
    return inside


def _chapter_keys(shelf: Shelf, spans: Ints) -> Ints:
    keys = spans[:, 0].astype(np.int64) << 32
    for text_id, rows in by_text(spans):
        keys[rows] += piece_of(shelf.document(text_id).chapter_starts, spans[rows, 1])
    return keys
