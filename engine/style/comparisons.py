"""An evaluation run again with one thing varied. Each figure opens its own evaluation."""

from dataclasses import replace
from functools import partial

import numpy as np

from engine.errors import JianwenError
from engine.progress import silent
from engine.results.base import Pending, Result, back_to
from engine.results.table import Column, Table, by_row
from engine.style.holdout import Plan, hold_out
from engine.style.recipe import MethodName
from engine.style.study import Study

_FOLDS, _SEEDS = 5, 5
_LENGTHS = (100, 200, 500, 1000, 2000, 5000, 10_000)
_GRID_FEATURES = (("tokens", "pairs"), ("tokens",), ("pairs",), ("letters",), ("function",))
_GRID_METHODS: tuple[MethodName, ...] = ("default", "burrows", "cosine", "svm", "logistic", "multinomial-bayes")


def by_length(plan: Plan, board: Result) -> Table:
    study = plan.study(silent)
    lengths = [length for length in _LENGTHS if length <= max(np.median(study.features.whole.sizes), _LENGTHS[0])]
    plans = [replace(_quick(plan), unit=unit) for unit in (*map(str, lengths), "work")]
    layout = [
        Column.of("tokens", [p.unit for p in plans]),
        Column.of("accuracy", [_accuracy(p, study) for p in plans], ".1%"),
    ]
    return _table("By length", "Held-out works cut into samples of each length.", layout, plans, board)


def by_seed(plan: Plan, board: Result) -> Table:
    study = plan.study(silent)
    plans = [replace(_quick(plan), recipe=replace(plan.recipe, seed=plan.recipe.seed + step)) for step in range(_SEEDS)]
    shares = [_accuracy(p, study) for p in plans]
    layout = [Column.of("seed", [p.recipe.seed for p in plans], "d"), Column.of("accuracy", shares, ".1%")]
    summary = f"Mean {np.mean(shares):.1%}, standard deviation {np.std(shares, ddof=1):.1%}."
    summary += " A seed deals the folds and starts the method."
    return _table("By seed", summary, layout, plans, board)


def grid(plan: Plan, board: Result) -> Table:
    plans, shares, names = [], [], []
    for features in _GRID_FEATURES:
        row = [
            replace(_quick(plan), recipe=replace(plan.recipe, features=features, method=method))
            for method in _GRID_METHODS
        ]
        try:
            study = row[0].study(silent)
            shares.append([_accuracy(p, study) for p in row])
        except JianwenError:
            continue  # these texts lack the family
        plans.append(row)
        names.append(" ".join(features))
    layout = [
        Column.of("features", names),
        *(Column.of(m, [row[i] for row in shares], ".1%") for i, m in enumerate(_GRID_METHODS)),
    ]
    table = _table("Grid", "Accuracy of each set of features under each method.", layout, [], board)
    return replace(table, opener=partial(_open_cell, plans))


def _quick(plan: Plan) -> Plan:
    return replace(plan, folds=plan.folds or _FOLDS)


def _accuracy(plan: Plan, study: Study) -> float:
    outcome = hold_out(plan, study, silent)
    # The scrap at a work's end is no sample of the length in question.
    counts = 2 * outcome.sizes > int(plan.unit) if plan.unit.isdecimal() else np.ones(len(outcome.sizes), bool)
    return round(float(np.count_nonzero((outcome.labels == outcome.predicted) & counts) / max(counts.sum(), 1)), 4)


def _pending(plan: Plan) -> Pending:
    from engine.style.scoreboard import scoreboard

    return Pending("Evaluating", partial(scoreboard, plan, silent))


def _open_cell(plans: list[list[Plan]], row: int, column: int) -> Pending:
    return _pending(plans[row][max(column - 1, 0)])


def _table(title: str, summary: str, layout: list[Column], plans: list[Plan], board: Result) -> Table:
    return Table(
        title=title,
        summary=summary,
        views=back_to(board, "texts"),
        layout=layout,
        opener=by_row(list(map(_pending, plans))),
    )
