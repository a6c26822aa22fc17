"""The letters profiles analysis: how far own and others' texts stand from an author's profile."""

from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Annotated, Literal

import numpy as np

from engine.analysis import Job, Option
from engine.errors import JianwenError
from engine.progress import silent
from engine.results.base import Request, Result, View, back_to, counted
from engine.results.curves import Curves, Line
from engine.results.table import Column, Table, by_row
from engine.style.recipe import LETTER_METHODS, LetterMethod, Recipe
from engine.text.arrays import Floats, Ints, Mask

if TYPE_CHECKING:
    from engine.style.holdout import Plan

_STEPS = 36
# Orlov's errors on 1,000 texts by 100 authors, in the order of LETTER_METHODS. He gives none for letter-kl.
_PUBLISHED = (0.01, 0.04, 0.12, 0.15, None, 0.68, 0.71, 0.81, 0.87)


@dataclass(frozen=True)
class _Pairs:
    """Each held-out text with each profile."""

    plan: "Plan"
    names: list[str]  # of the profiles
    rows: Ints
    profiles: Ints
    distances: Floats
    is_own: Mask


def profiles(
    job: Job,
    *,
    method: Annotated[LetterMethod, Option("What is compared, and by which distance.")] = "pair-kl",
    threshold: Annotated[float, Option("Also give the errors at this distance.", least=0, most=10**6)] = 0,
    by: Annotated[
        Literal["plot", "table", "distances", "methods"],
        Option("Both errors by threshold; own and others' distances; or every letter method's error."),
    ] = "plot",
    target: Annotated[str, Option("The label whose values have profiles.")] = "author",
) -> Result:
    """Who wrote it, by letters alone?

    Holds out each known text and measures its distance from every author's profile. Plots the chance of rejecting an
    author's own text, and of accepting another's, at each threshold. To judge a text, give attribute the same method.
    """
    from engine.style.holdout import Plan, hold_out
    from engine.style.study import ABSENT, known_among

    recipe = Recipe(target=target, method=method)
    plan = Plan(job.corpus, known_among(job.texts, recipe.target), recipe, "work", 0, frozenset(), job.is_whole_corpus)
    if by == "methods":
        return _methods(plan, None)
    study = plan.study(job.progress)
    outcome = hold_out(plan, study, job.progress)
    places, candidates = np.nonzero((outcome.scores > ABSENT) & outcome.is_fair[:, None])
    if not len(places):
        raise JianwenError("This needs two authors in one writing system, and two works by one of them.")
    rows, distances = (
        np.array([unit.row for unit in outcome.units])[places],
        np.exp(-outcome.scores[places, candidates]),
    )
    pairs = _Pairs(plan, study.names, rows, candidates, distances, outcome.labels[places] == candidates)
    wrong = np.count_nonzero((outcome.labels != outcome.predicted) & outcome.is_fair)
    plot = _errors(pairs, threshold, f"The nearest profile is wrong for {wrong:,} of {outcome.is_fair.sum():,} texts.")
    return plot if by == "plot" else plot.view(by)


def _edges(pairs: _Pairs) -> Floats:
    return np.geomspace(pairs.distances.min() / 1.001, pairs.distances.max() * 1.001, _STEPS + 1)


def _errors(pairs: _Pairs, threshold: float, summary: str) -> Curves:
    own, others = np.sort(pairs.distances[pairs.is_own]), np.sort(pairs.distances[~pairs.is_own])

    def errors(bars: Floats) -> tuple[Floats, Floats]:
        return 1 - own.searchsorted(bars, "right") / len(own), others.searchsorted(bars, "right") / len(others)

    asked = threshold or float(own[np.maximum(*errors(own)).argmin()])
    bars = np.union1d(_edges(pairs), [asked])
    (rejected, accepted), place = errors(bars), bars.searchsorted(asked)
    layout = [
        Column.of_figures("threshold", bars, ".4g"),
        Column.of_figures("own_rejected", rejected, ".1%"),
        Column.of_figures("others_accepted", accepted, ".1%"),
    ]
    return Curves(
        title=f"Letter profiles: {pairs.plan.recipe.method}",
        summary=f"{summary} A threshold of {asked:.3g} rejects {rejected[place]:.0%} of own texts and accepts "
        f"{accepted[place]:.0%} of others'. Among many novelists, letters err far more than attribute does.",
        views={
            "distances": View("own and others' distances", partial(_distributions, pairs)),
            "methods": View("each letter method, beside its published error", partial(_methods, pairs.plan)),
        },
        table=Table(title="", layout=layout, opener=partial(_open_threshold, pairs, bars)),
        lines=[Line(1), Line(2)],
        measure="error",
        log_x=True,
    )


def _distributions(pairs: _Pairs, plot: Result) -> Curves:
    edges = _edges(pairs)
    layout = [Column.of_figures("distance", edges[:-1], ".4g")]
    for name, distances in (("own", pairs.distances[pairs.is_own]), ("others", pairs.distances[~pairs.is_own])):
        layout.append(Column.of_figures(name, np.histogram(distances, edges)[0] / len(distances), ".1%"))
    return Curves(
        title="Distances from profiles",
        summary="Where an author's own held-out texts stand, and where others' do. What overlaps, no threshold parts.",
        views=back_to(plot, "plot"),
        table=Table(title="", layout=layout, opener=partial(_open_bin, pairs, edges)),
        lines=[Line(1, "bars"), Line(2)],
        measure="share",
        log_x=True,
    )


def _open_threshold(pairs: _Pairs, bars: Floats, row: int, column: int) -> Table:
    is_own = column < 2
    title = "Own texts rejected" if is_own else "Others' texts accepted"
    return _listed(pairs, title, (pairs.is_own == is_own) & ((pairs.distances > bars[row]) == is_own))


def _open_bin(pairs: _Pairs, edges: Floats, row: int, column: int) -> Table:
    is_within = (edges[row] <= pairs.distances) & (pairs.distances < edges[row + 1])
    return _listed(pairs, f"Distances from {edges[row]:.3g}", (pairs.is_own == (column < 2)) & is_within)


def _listed(pairs: _Pairs, title: str, is_chosen: Mask) -> Table:
    chosen = np.flatnonzero(is_chosen)
    chosen = chosen[np.argsort(pairs.distances[chosen], kind="stable")]
    texts, plan = [pairs.plan.known[row] for row in pairs.rows[chosen]], pairs.plan
    layout = [
        Column.of("doc", [text.title for text in texts]),
        Column.of("author", [text.labels[plan.recipe.target] for text in texts]),
        Column.of("profile", [pairs.names[profile] for profile in pairs.profiles[chosen]]),
        Column.of_figures("distance", pairs.distances[chosen], ".4g"),
    ]
    opener = by_row([plan.attribution_of(text) for text in texts])
    return Table(title=title, summary=f"{counted(len(texts), 'case')}.", layout=layout, opener=opener)


def _methods(plan: "Plan", plot: Result | None) -> Table:
    from engine.style.holdout import hold_out

    errors: list[float | None] = []
    for method in (*LETTER_METHODS, "default"):
        own = replace(plan, recipe=Recipe(target=plan.recipe.target, method=method))  # type: ignore[arg-type]
        try:
            outcome = hold_out(own, own.study(silent), silent)
            errors.append(float(np.mean(outcome.labels != outcome.predicted)))
        except JianwenError:
            errors.append(None)  # Chinese has no vowels
    names, text_ids = [*LETTER_METHODS, "default"], () if plan.is_whole_corpus else tuple(t.id for t in plan.known)
    layout = [
        Column.of("method", names),
        Column.of_figures("error", errors, ".0%"),
        Column.of_figures("published", [*_PUBLISHED, None], ".0%"),
    ]
    return Table(
        title="Letter methods",
        summary=f"Errors on these {len(plan.known):,} texts, each held out, beside Orlov's on 1,000 Russian ones.",
        views=back_to(plot, "plot") if plot else {},
        layout=layout,
        opener=by_row(
            [Request("evaluate", text_ids, {"method": name, "target": plan.recipe.target}) for name in names]
        ),
    )
