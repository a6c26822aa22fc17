"""Each kind of chart, drawn on a matplotlib figure."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from engine.export.xml import clean
from engine.results.chart import Chart
from engine.results.curves import Curves
from engine.results.dots import DotPlot
from engine.results.graph import Graph
from engine.results.matrix import Matrix
from engine.results.panels import Panels
from engine.results.ranking import Ranking
from engine.results.scatter import Scatter
from engine.results.series import Series
from engine.results.strips import Strips
from engine.results.tree import Tree

_MARKS = "o^sXPDv*"
_ROW = 0.18  # inches for a label
_MOST_LABELS, _MOST_BARS, _MOST_NODES, _MOST_CELLS_ACROSS = 200, 60, 60, 1500


def _rows(figure: Any, count: int) -> Any:
    figure.set_figheight(min(count, _MOST_LABELS) * _ROW + 1.5)
    return figure.add_subplot()


def _ticks(axis: Any, names: Sequence[str], **style: Any) -> None:
    """Labels are never cut. If there are too many, only some are given."""
    step = len(names) // _MOST_LABELS + 1
    axis.set_ticks(range(0, len(names), step), list(map(clean, names[::step])), **style)


def _legend(axes: Any, entries: Sequence[tuple[Any, str]]) -> None:
    axes.legend(*zip(*entries, strict=True), loc="upper left", bbox_to_anchor=(1.01, 1), ncols=len(entries) // 25 + 1)


def _bars(figure: Any, names: Sequence[str], values: Any, measure: str) -> None:
    axes = _rows(figure, len(names))
    axes.barh(range(len(names)), values)
    _ticks(axes.yaxis, names)
    axes.set(xlabel=measure, ylim=(len(names) - 0.4, -0.6))


def _chart(figure: Any, chart: Chart) -> None:
    names, values = list(map(str, chart.labels.values.take(chart.rows[:_MOST_BARS]))), chart.values[:_MOST_BARS]
    if chart.kind == "bars":
        _bars(figure, names, values, chart.measure.name + f" (the first {_MOST_BARS})" * (len(chart) > _MOST_BARS))
        return
    # The words flow in lines, the weightiest in the middle, each with room for its size in points.
    sizes, order = 9 + 27 * np.sqrt(values / values.max()), [*range(len(names))[1::2][::-1], *range(len(names))[::2]]
    axes, x, y = figure.add_axes((0, 0, 1, 0.9), xlim=(0, 576), ylim=(324, 0)), 0.0, 40
    for place in order:
        width = sizes[place] * (0.5 + sum(1 if sign >= "\u2e80" else 0.65 for sign in names[place]))
        x, y = (x, y) if x + width <= 576 else (0, y + 40)
        axes.text(x, y, names[place], size=sizes[place], color=f"C{place % 7}")
        x += width
    axes.set_axis_off()


def _ranking(figure: Any, ranking: Ranking) -> None:
    shown = [
        (j, place) for j in ranking.judgements for place in range(len(j.authors) if len(ranking.judgements) == 1 else 1)
    ]
    names = [f"{j.name} ({j.verdict.value}): {j.authors[place]}" for j, place in shown]
    _bars(figure, names, [j.probabilities[place] for j, place in shown], "probability")


def _matrix(figure: Any, matrix: Matrix) -> None:
    from matplotlib.colors import LogNorm

    shape = np.array([len(matrix.down.names), len(matrix.across.names)])
    steps = shape // _MOST_CELLS_ACROSS + 1
    grid = np.full((shape - 1) // steps + 1, np.nan)
    np.fmax.at(grid, tuple(np.divmod(matrix.cells, shape[1]) // steps[:, None]), matrix.values)
    figure.set_size_inches(np.minimum(shape[::-1], _MOST_LABELS) * _ROW + [3, 1.5])
    axes, is_amount = figure.add_subplot(), matrix.scale == "amount" and matrix.values.min() > 0
    style = {"cmap": "viridis" if matrix.scale == "distance" else "viridis_r", "norm": LogNorm() if is_amount else None}
    extent = (-0.5, shape[1] - 0.5, shape[0] - 0.5, -0.5)
    figure.colorbar(
        axes.imshow(grid, aspect="auto", interpolation="none", extent=extent, **style),
        label=matrix.measure,
        format="{x:g}",
    )
    figure.axes[-1].minorticks_off()
    _ticks(axes.yaxis, matrix.down.names)
    _ticks(axes.xaxis, matrix.across.names, rotation=90)


def _points(axes: Any, plot: Scatter) -> list[tuple[Any, str]]:
    entries: list[tuple[Any, str]] = []
    if ground := plot.ground:
        shades = axes.contourf(ground.xs, ground.ys, ground.values, [0, *ground.levels], colors=["0.6", "0.75", "0.9"])
        entries += zip(
            shades.legend_elements()[0], (f"{ground.name} {level:g}" for level in ground.levels), strict=True
        )
    for colour, mark, is_projected in np.unique([plot.colours.places, plot.marks.places, plot.is_projected], axis=1).T:
        own = (plot.colours.places == colour) & (plot.marks.places == mark) & (plot.is_projected == is_projected)
        style = {"facecolors": "none", "edgecolors": "black"} if is_projected else {"color": f"C{colour % 7}"}
        names = dict.fromkeys([plot.colours.names[colour], plot.marks.names[mark], *["projected"] * is_projected])
        entries.append((axes.scatter(*plot.points[own].T, s=18, marker=_MARKS[mark % 8], **style), ", ".join(names)))
    for point in np.flatnonzero(plot.is_projected | (len(plot) <= _MOST_NODES)).tolist():
        axes.annotate(plot.labels[point], plot.points[point], xytext=(3, 3), textcoords="offset points", size=7)
    axes.set(xlabel=plot.axes[0], ylabel=plot.axes[1])
    return entries


def _scatter(figure: Any, plot: Scatter) -> None:
    axes = figure.add_subplot()
    _legend(axes, _points(axes, plot))


def _panels(figure: Any, panels: Panels) -> None:
    for axes, plot in zip(
        figure.subplots(1, len(panels.plots), squeeze=False, sharey=True)[0], panels.plots, strict=True
    ):
        entries = _points(axes, plot)
        axes.set_title(plot.title * bool(plot.ground))
    _legend(axes, entries)


def _curves(figure: Any, curves: Curves) -> None:
    axes, xs, layout, entries = figure.add_subplot(), curves.values(curves.x), curves.table.layout, []
    for place, line in enumerate(curves.lines):
        ys, colour = curves.values(line.column), f"C{place % 7}"
        if line.style == "bars":
            drawn = axes.fill_between(xs, ys, step="mid", color=colour, alpha=0.5)
        else:
            (drawn,) = axes.plot(
                xs, ys, "--" if line.style == "dots" else _MARKS[place % 8], color=colour, markersize=4
            )
        entries.append((drawn, layout[line.column].name))
    if curves.label is not None:
        names, ys = layout[curves.label].values.take(np.arange(len(xs))), curves.values(curves.lines[0].column)
        for name, x, y in zip(names, xs, ys, strict=True):
            axes.annotate(name, (x, y), xytext=(3, 3), textcoords="offset points", size=7)
    for axis, is_log in (("x", curves.log_x), ("y", curves.log_y)):
        if is_log:
            axes.set(**{f"{axis}scale": "log"})
            getattr(axes, f"{axis}axis").set_major_formatter("{x:g}")  # the usual one writes TeX
            getattr(axes, f"{axis}axis").set_minor_formatter("")
    axes.set(xlabel=layout[curves.x].name, ylabel=curves.measure)
    _legend(axes, entries)


def _series(figure: Any, series: Series) -> None:
    axes = figure.add_subplot(ylabel=series.measure)
    entries = list(zip(axes.plot(series.values), series.lines, strict=True))
    if series.bar is not None:
        entries.append((axes.axhline(series.bar, color="0.4", linestyle="--"), "limit of chance"))
    if series.marked:
        entries.append((axes.plot(series.marked, series.values[series.marked, 0], "v", color="C1")[0], "change"))
    places = np.arange(0, len(series.values), len(series.values) // 12 + 1)
    if len(set(series.chapters)) > 2:
        axes.set_xticks(places, [str(series.chapters[place]) for place in places])
    axes.set_xlabel("chapter" if len(set(series.chapters)) > 2 else "window")
    _legend(axes, entries)


def _tree(figure: Any, tree: Tree) -> None:
    axes, order, waiting = _rows(figure, len(tree.leaves)), [], [len(tree) - 1]
    while waiting:
        below = tree.below(node := waiting.pop())
        waiting += reversed(below)
        order += [node] * (not below)
    rows = np.zeros(len(tree))
    rows[order] = range(len(order))
    for node, children in enumerate(tree.children, len(tree.leaves)):
        rows[node] = rows[children].mean()
        if tree.supports is not None and node < len(tree) - 1:
            axes.text(tree.heights[node], rows[node], f"{tree.supports[node]:.0%} ", ha="right", va="bottom", size=6)
    nodes = np.flatnonzero(tree.parents >= 0)
    axes.hlines(rows[nodes], tree.heights[nodes], tree.heights[tree.parents[nodes]], color="black", linewidth=0.7)
    axes.vlines(tree.heights[tree.parents[nodes]], rows[nodes], rows[tree.parents[nodes]], color="black", linewidth=0.7)
    axes.yaxis.tick_right()
    _ticks(axes.yaxis, [f"{tree.groups[leaf]} {tree.leaves[leaf]}".strip() for leaf in order])
    axes.set(ylim=(len(order), -1), xlim=(tree.heights.max() * 1.03 + 1e-9, 0), frame_on=False)
    axes.set_xlabel("distance")
    axes.xaxis.set_visible(tree.supports is None)


def _graph(figure: Any, graph: Graph) -> None:
    """The best-joined nodes, round a circle."""
    weights = np.bincount(graph.edges[:, :2].ravel(), np.repeat(graph.edges[:, 2], 2), len(graph.nodes))
    kept = np.sort(np.argsort(-weights, kind="stable")[:_MOST_NODES])
    angles = dict(zip(kept.tolist(), np.linspace(0, 2 * np.pi, len(kept), endpoint=False), strict=True))
    figure.set_size_inches(8, 8)
    axes = figure.add_subplot(aspect="equal", xlim=(-1.3, 1.3), ylim=(-1.3, 1.3))
    for source, target, weight in graph.edges[np.isin(graph.edges[:, :2], kept).all(axis=1)].tolist():
        ends, share = np.array([angles[source], angles[target]]), np.sqrt(weight / graph.edges[:, 2].max())
        axes.plot(np.cos(ends), np.sin(ends), color="C0", linewidth=0.2 + 4 * share, alpha=0.1 + 0.6 * share)
    for node, angle in angles.items():
        side = "left" if np.cos(angle) >= 0 else "right"
        turn = {"rotation": np.degrees(angle) + 180 * (side == "right"), "rotation_mode": "anchor"}
        axes.text(1.03 * np.cos(angle), 1.03 * np.sin(angle), graph.nodes[node], ha=side, va="center", **turn)
    axes.set_axis_off()


def _dots(figure: Any, plot: DotPlot) -> None:
    axes = figure.add_subplot(xlim=(0, plot.across.length), ylim=(plot.down.length, 0))
    axes.plot(plot.pairs.b[:, 1], plot.pairs.a[:, 1], ".", markersize=3, rasterized=len(plot) > 20_000)
    for axis, extent in ((axes.xaxis, plot.across), (axes.yaxis, plot.down)):
        step = len(extent.chapter_starts) // 20 + 1
        axis.set_ticks(extent.chapter_starts[::step], list(map(str, extent.chapter_numbers[::step])))
        axis.set_label_text(f"{extent.title}, by chapter")


def _strips(figure: Any, strips: Strips) -> None:
    axes = _rows(figure, len(strips))
    axes.eventplot([np.flatnonzero(strip.tally(1000)) / 10 for strip in strips.strips], linelengths=0.8, linewidths=0.6)
    _ticks(axes.yaxis, [strip.name for strip in strips.strips])
    axes.set(xlim=(0, 100), ylim=(len(strips), -1), xlabel="percent of the text")


DRAWERS: dict[type[Any], Callable[[Any, Any], None]] = {
    Chart: _chart,
    Ranking: _ranking,
    Matrix: _matrix,
    Scatter: _scatter,
    Panels: _panels,
    Curves: _curves,
    Series: _series,
    Tree: _tree,
    Graph: _graph,
    DotPlot: _dots,
    Strips: _strips,
}
