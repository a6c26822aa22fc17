"""The pca and mds analyses: units on a plane."""

import warnings
from functools import partial
from typing import Annotated, Literal

import numpy as np

from engine.analysis import Job, Option
from engine.counts.counting import count_units
from engine.counts.options import Counting
from engine.counts.table import Counts, term_table
from engine.errors import JianwenError
from engine.results.base import Result, View, back_to, counted
from engine.results.chart import Chart, chart_of
from engine.results.scatter import Scatter
from engine.results.table import Column, Table
from engine.store.selection import Finder
from engine.text.arrays import Floats, Mask
from engine.vectors.plotting import Plotting, grouping, scatter, usual_field
from engine.vectors.similarity import MeasureOption, Space
from engine.vectors.weights import Vectors, WeightingOption, chosen_terms, dense, is_dense, weighted

_USUAL_TERMS, _SUBJECT_TERMS, _COMPONENTS, _NAMED = 150, 3000, 10, 3


def pca(
    job: Job,
    *,
    counting: Counting,
    weighting: WeightingOption = "auto",
    plotting: Plotting,
    project: Annotated[
        tuple[str, ...],
        Option("Texts to place on axes fitted without them, or none. If empty, the few that lack an author."),
    ] = (),
    by: Annotated[
        Literal["plot", "loadings", "variance", "points"], Option("The plot, or the figures behind it.")
    ] = "plot",
) -> Result:
    """Plot works or chapters on the principal components of their terms.

    By default the terms are the 150 commonest. Disputed texts are projected onto axes fitted without them.
    """
    weighting = "style" if weighting == "auto" else weighting
    projected = _projected(job, project)
    job.texts += [text for text in map(job.corpus.info, projected) if text not in job.texts]
    counts = count_units(job, counting)
    is_projected = np.isin([unit.text_id for unit in counts.units], projected)
    fitted = np.flatnonzero(~is_projected)
    usual = _USUAL_TERMS if is_dense(weighting) else _SUBJECT_TERMS
    counts = chosen_terms(counts, counting, usual, dense=True, fitted=fitted, fewest_units=3)
    job.progress("Finding the components", 0.7)
    points, loadings, shares = components(weighted(counts, weighting, fitted), ~is_projected, plotting.axis_count)

    axes = [f"PC{number} ({share:.0%})" for number, share in enumerate(shares, 1)]
    summary = f"{counted(len(counts.units), 'unit')} on {counted(len(counts.terms), 'term')}."
    for way, axis in (("Rightwards", plotting.x - 1), ("Upwards", plotting.y - 1)):
        order = np.argsort(-loadings[axis])
        more, less = (
            " ".join(counts.names(own[sign * loadings[axis, own] > 0]))
            for sign, own in ((1, order[:_NAMED]), (-1, order[::-1][:_NAMED]))
        )
        summary += f" {way}: " + ", ".join([f"more {more}"] * bool(more) + [f"less {less}"] * bool(less)) + "."
    summary += f" ? marks {counted(int(is_projected.sum()), 'projected unit')}." * bool(is_projected.any())
    plot = _plot(counts, "PCA", summary, points, axes, plotting, is_projected)
    plot.views = {
        "loadings": View("each term's weight in each component", partial(_loadings, counts, loadings, plotting.x - 1)),
        "variance": View("how much each component explains", partial(_variance, counts, loadings, shares)),
    } | plot.views
    return plot if by == "plot" else plot.view(by)


def components(vectors: Vectors, is_fitted: Mask, needed: int) -> tuple[Floats, Floats, Floats]:
    """Every unit's scores, and each component's loadings and share of the variance."""
    from sklearn.decomposition import PCA

    values = dense(vectors)
    known = values[is_fitted]
    count = min(max(needed, _COMPONENTS), len(known) - 1, known.shape[1])
    if count < needed or not known.std(axis=0).any():
        raise JianwenError(f"These units do not vary along {needed} axes. Choose more units or more terms.")
    model = PCA(count, random_state=0, iterated_power=12).fit(known)
    return model.transform(values), model.components_, model.explained_variance_ratio_


def _projected(job: Job, names: tuple[str, ...]) -> list[int]:
    if names:
        return [] if names == ("none",) else [text.id for text in Finder(job.corpus.texts()).select(names)]
    unknown = [text.id for text in job.texts if not text.author]
    is_disputed = len({text.author for text in job.texts} - {None}) > 1 and 3 * len(unknown) <= len(job.texts)
    return unknown if is_disputed and len(job.texts) - len(unknown) >= 3 else []


def _plot(
    counts: Counts,
    title: str,
    summary: str,
    points: Floats,
    axes: list[str],
    plotting: Plotting,
    is_projected: Mask | None,
) -> Scatter:
    x, y, colour = plotting.x - 1, plotting.y - 1, plotting.colour or usual_field(counts)
    colours, marks = grouping(counts, colour), grouping(counts, plotting.marks or colour)
    return scatter(
        counts, title, summary, points[:, [x, y]].astype(float), (axes[x], axes[y]), colours, marks, is_projected
    )


def _loading_table(counts: Counts, loadings: Floats, first: int, column: int = 0) -> Table:
    order = np.argsort(-loadings[first], kind="stable")
    figures = [Column(f"PC{n}", own[order].astype(float).round(6), "+.3f") for n, own in enumerate(loadings, 1)]
    summary = f"Each term's weight in each component, in the order of PC{first + 1}. A term opens its spread."
    return term_table(counts, "Loadings", summary, order, figures, {})


def _loadings(counts: Counts, loadings: Floats, first: int, plot: Result) -> Table:
    table = _loading_table(counts, loadings, first)
    table.views = back_to(plot, "plot")
    return table


def _variance(counts: Counts, loadings: Floats, shares: Floats, plot: Result) -> Chart:
    layout = [
        Column.of("component", [f"PC{number + 1}" for number in range(len(shares))]),
        Column("variance", shares.astype(float).round(6), ".1%"),
        Column("cumulative", shares.astype(float).cumsum().round(6), ".1%"),
    ]
    summary = f"The first two components explain {shares[:2].sum():.0%} of the variance."
    opener = partial(_loading_table, counts, loadings)
    chart = chart_of(Table(title="PCA", summary=summary, shelf=counts.shelf, layout=layout, opener=opener), "bars")
    chart.views = back_to(plot, "plot")
    return chart


def mds(
    job: Job,
    *,
    counting: Counting,
    measure: MeasureOption = "delta",
    weighting: WeightingOption = "auto",
    plotting: Plotting,
    by: Annotated[Literal["plot", "points"], Option("The plot, or its figures.")] = "plot",
) -> Result:
    """Plot works or chapters so that distances on the plane follow their Delta or cosine distances."""
    from sklearn.manifold import ClassicalMDS

    space = Space.of(job, counting, measure, weighting, plotting.axis_count + 1)
    everyone = np.arange(len(space.counts.units))
    values = space.compare(everyone, everyone).astype(float)
    distances = values if measure == "delta" else 1 - (values + values.T) / 2
    np.fill_diagonal(distances, 0)
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # an axis may have nothing left to show
        points = np.nan_to_num(ClassicalMDS(plotting.axis_count, metric="precomputed").fit_transform(distances))
    plane = points[:, [plotting.x - 1, plotting.y - 1]]
    shown = np.hypot(*(axis[:, None] - axis for axis in plane.T))
    stress = np.sqrt(np.square(shown - distances).sum() / max(np.square(distances).sum(), 1e-12))
    summary = f"{space.about} Distances on the plane are off by {stress:.0%} (stress)."
    axes = [f"axis {number + 1}" for number in range(plotting.axis_count)]
    plot = _plot(space.counts, "MDS", summary, points, axes, plotting, None)
    return plot if by == "plot" else plot.view(by)
