"""Holding out each known work, and tabling how the model fares."""

from dataclasses import replace
from functools import partial

import numpy as np
from sklearn.metrics import accuracy_score, balanced_accuracy_score

from engine.analysis import Job
from engine.errors import JianwenError
from engine.results.base import Request, View, back_to, counted
from engine.results.matrix import Axis, Matrix
from engine.results.table import Column, Table, by_row
from engine.style.candidates import Candidates
from engine.style.features import Features, measure
from engine.style.trials import folds, held_out_scores, is_fair, losses, probabilities, sharpness_for
from engine.text.arrays import Floats, Ints, Mask
from engine.text.folding import Fold

_FOLDS_FOR_MANY_WORKS = 10


def scoreboard(job: Job, candidates: Candidates, unit: str, most_works: int, fold: Fold) -> Table:
    features = measure(job.corpus, candidates.texts, len(candidates.texts), unit, fold, job.progress)
    row_of = {text.id: row for row, text in enumerate(candidates.texts)}
    owners = np.array([row_of[part.text_id] for part in features.units])
    works = len(np.unique(candidates.works))
    if works < 2:
        raise JianwenError("These texts are all copies of one work, so none can be held out.")
    scores = _hold_out(job, features, candidates, owners, works if works <= most_works else _FOLDS_FOR_MANY_WORKS)
    authors, predicted = candidates.authors[owners], scores.argmax(axis=1)
    fair = is_fair(scores, authors)
    chances = _best_chances(scores, authors, fair, candidates.works[owners])

    names = np.array(candidates.names, object)
    texts = [candidates.texts[owner] for owner in owners]
    layout = [
        Column.of(
            "doc",
            [text.title if unit == "work" else part.name for text, part in zip(texts, features.units, strict=True)],
        ),
        Column("author", names[authors]),
        Column("predicted", names[predicted]),
        Column("probability", chances, ".2f"),
        Column("right", authors == predicted),
        Column("tokens", features.unit_sizes, ",d"),
        Column.of("source", [text.source for text in texts]),
    ]
    summary = (
        f"{np.count_nonzero(authors == predicted):,} of {len(authors):,} right "
        f"({accuracy_score(authors, predicted):.0%}; "
        f"{balanced_accuracy_score(authors, predicted):.0%} averaged over authors). Always naming the commonest author "
        f"would get {np.bincount(authors).max() / len(authors):.0%}, and guessing {1 / len(names):.0%}."
    )
    notes = [f"With {works:,} works, a tenth of them was held out at a time."] if works > most_works else []
    if not fair.all():
        notes.append(
            f"{np.count_nonzero(~fair):,} of these had no fair trial: their author has no other work, or no rival."
        )
    options = {
        "unit": unit,
        "fold": fold,
        "known": () if job.is_whole_corpus else tuple(f"#{text.id}" for text in candidates.texts),
    }
    requests = [Request("attribute", (text.id,), options) for text in texts]
    view = partial(_confusion, candidates.names, authors * len(names) + predicted)
    return Table(
        title="Evaluation",
        summary=summary,
        notes=notes,
        layout=layout,
        opener=by_row(requests),
        views={"confusion": View("who is taken for whom", view)},
    )


def _hold_out(job: Job, features: Features, candidates: Candidates, owners: Ints, count: int) -> Floats:
    """Each unit's scores, from a model of the other works in its writing system."""
    scores = np.empty((len(owners), len(candidates.names)))
    writings, everything = np.array(features.writings), np.arange(len(candidates.texts))
    done = 0
    for writing in np.unique(writings):
        rows = np.flatnonzero(writings == writing)
        for held in folds(candidates, rows, count):
            job.progress("Holding out each work", 0.3 + 0.7 * done / len(writings))
            done += int(held.sum())
            learned = np.setdiff1d(everything, rows) if held.all() else rows[~held]
            tested = np.flatnonzero(np.isin(owners, rows[held]))
            scores[tested] = held_out_scores(features, candidates, learned, features.parts[tested])
    return scores


def _best_chances(scores: Floats, authors: Ints, fair: Mask, works: Ints) -> Floats:
    """The probability of each prediction, calibrated on the trials of the other works only."""
    loss = losses(scores[fair], authors[fair])
    total, chances = loss.sum(axis=0), np.empty(len(scores))
    for work in np.unique(works):
        own = works[fair] == work
        sharpness = sharpness_for(total - loss[own].sum(axis=0), int(np.count_nonzero(~own)))
        chances[works == work] = probabilities(scores[works == work], sharpness).max(axis=1)
    return chances


def _confusion(names: list[str], cells: Ints, board: Table) -> Matrix:
    axis = Axis(names, list(range(1, len(names) + 1)))
    filled, counts = np.unique(cells, return_counts=True)
    return Matrix(
        title="Confusion",
        summary=f"True authors down, predicted across. {board.summary}",
        views=back_to(board, "texts"),
        down=axis,
        across=axis,
        cells=filled,
        values=counts,
        measure="texts",
        opener=partial(_open_cell, names, cells, board),
    )


def _open_cell(names: list[str], cells: Ints, board: Table, author: int, predicted: int) -> Table:
    rows = np.flatnonzero(cells == author * len(names) + predicted)
    return Table(
        title=f"{names[author]} taken for {names[predicted]}",
        summary=f"{counted(len(rows), 'text')}.",
        layout=[replace(column, values=column.values.take(rows)) for column in board.layout],
        opener=by_row([board.beneath(row, 0) for row in rows.tolist()]),
    )
