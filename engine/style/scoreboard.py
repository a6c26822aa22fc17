"""How a recipe fares on held-out works: text by text, and summed up."""

from dataclasses import replace
from functools import partial

import numpy as np

from engine.progress import Progress
from engine.results.base import Request, View, back_to, counted
from engine.results.matrix import Axis, Matrix
from engine.results.table import Column, Table, by_row
from engine.style.comparisons import by_length, by_seed, grid
from engine.style.holdout import Outcome, Plan, hold_out
from engine.text.arrays import Ints
from engine.text.document import TextInfo


def scoreboard(plan: Plan, progress: Progress) -> Table:
    study = plan.study(progress)
    outcome = hold_out(plan, study, progress)
    labels, predicted, names = outcome.labels, outcome.predicted, np.array(study.names, object)
    texts = [plan.known[unit.row] for unit in outcome.units]
    layout = [
        Column.of(
            "doc", [t.title if plan.unit == "work" else u.name for t, u in zip(texts, outcome.units, strict=True)]
        ),
        Column("author", names[labels]),
        Column("predicted", names[predicted]),
        Column("probability", outcome.chances(), ".2f"),
        Column("right", labels == predicted),
        Column("tokens", outcome.sizes, ",d"),
        Column.of("source", [text.source for text in texts]),
    ]
    views = {
        "confusion": View("who is taken for whom", partial(_confusion, study.names, labels, predicted)),
        "authors": View("precision, recall and F1", partial(_by_candidate, study.names, labels, predicted)),
        "length": View("accuracy by length of sample", partial(by_length, plan)),
        "seeds": View("how much chance matters", partial(by_seed, plan)),
        "grid": View("features against methods", partial(grid, plan)),
    }
    notes = []
    if not plan.tested and (count := plan.fold_count(study)) < len(np.unique(study.groups)):
        notes.append(f"Works were held out in {count} groups.")
    if unfair := np.count_nonzero(~outcome.is_fair):
        notes.append(f"{unfair:,} of these had no fair trial: their candidate has no other work, or no rival.")
    summary = _summary(outcome, len(names))
    return Table(
        title="Evaluation",
        summary=summary,
        notes=notes,
        shelf=plan.shelf,
        layout=layout,
        opener=partial(_open_text, plan, texts),
        views=views,
    )


def _open_text(plan: Plan, texts: list[TextInfo], row: int, column: int) -> Request:
    return plan.attribution_of(texts[row])


def _summary(outcome: Outcome, candidates: int) -> str:
    is_right, counts = outcome.labels == outcome.predicted, np.bincount(outcome.labels)
    balanced = np.mean(np.bincount(outcome.labels, is_right)[counts > 0] / counts[counts > 0])
    return (
        f"{is_right.sum():,} of {len(is_right):,} right ({is_right.mean():.0%}; {balanced:.0%} balanced). "
        f"Always naming the commonest would get {counts.max() / len(is_right):.0%}, and guessing {1 / candidates:.0%}."
    )


def _by_candidate(names: list[str], labels: Ints, predicted: Ints, board: Table) -> Table:
    from sklearn.metrics import precision_recall_fscore_support

    measured = partial(precision_recall_fscore_support, labels, predicted, zero_division=0)
    present = np.union1d(labels, predicted)
    rows = [(names[label], *figures) for label, *figures in zip(present, *measured(), strict=True)]
    rows += [
        (f"({average} average)", *measured(average=average)[:3], len(labels))
        for average in ("macro", "micro", "weighted")
    ]
    majority, chance = np.bincount(labels).max() / len(labels), 1 / len(names)
    rows += [
        (f"({name} baseline, micro)", share, share, share, len(labels))
        for name, share in (("majority", majority), ("random", chance))
    ]
    who, *scores, counts = zip(*rows, strict=True)
    layout = [Column.of("author", who)]
    layout += [
        Column(name, np.round(values, 4), ".2f")
        for name, values in zip(("precision", "recall", "f1"), scores, strict=True)
    ]
    layout.append(Column("texts", np.array(counts, int), ",d"))
    evidence = [
        _some(board, np.flatnonzero((labels == label) | (predicted == label)), names[label]) for label in present
    ]
    opener = by_row([*evidence, *[_some(board, np.flatnonzero(labels != predicted), "Mistakes")] * 3, None, None])
    return Table(
        title="By candidate", summary=board.summary, views=back_to(board, "texts"), layout=layout, opener=opener
    )


def _confusion(names: list[str], labels: Ints, predicted: Ints, board: Table) -> Matrix:
    axis, cells = Axis(names, list(range(1, len(names) + 1))), labels * len(names) + predicted
    filled, counts = np.unique(cells, return_counts=True)
    return Matrix(
        title="Confusion",
        summary=f"The truth runs down, the prediction across. {board.summary}",
        views=back_to(board, "texts"),
        down=axis,
        across=axis,
        cells=filled,
        values=counts,
        measure="texts",
        opener=partial(_open_cell, names, cells, board),
    )


def _open_cell(names: list[str], cells: Ints, board: Table, label: int, predicted: int) -> Table:
    return _some(
        board, np.flatnonzero(cells == label * len(names) + predicted), f"{names[label]} taken for {names[predicted]}"
    )


def _some(board: Table, rows: Ints, title: str) -> Table:
    summary = f"{counted(len(rows), 'text')}."
    return replace(board.only(rows), title=title, summary=summary, notes=[], request=None, run_id=0, views={})
