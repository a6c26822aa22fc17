"""Units as points, coloured and marked by their labels."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from engine.analysis import Option
from engine.counts.table import Counts
from engine.errors import CallError
from engine.results.base import View, back_to
from engine.results.scatter import Grouping, Scatter
from engine.results.table import Column, Table, by_row
from engine.text.arrays import Floats, Mask
from engine.text.folding import fold_forms

_STRETCHES = 3
UNLABELLED = "no label"


@dataclass(frozen=True)
class Plotting:
    x: Annotated[int, Option("Which axis runs across.", least=1, most=20)] = 1
    y: Annotated[int, Option("Which axis runs up.", least=1, most=20)] = 2
    colour: Annotated[str, Option("The label to colour by; also work, or place within the work.")] = ""
    marks: Annotated[str, Option("The label to choose marks by, if not the same.")] = ""

    @property
    def axis_count(self) -> int:
        return max(self.x, self.y)


def usual_field(counts: Counts) -> str:
    """The label most worth showing."""
    works = len({unit.text_id for unit in counts.units})
    if works == 1:
        return "place"
    authors = set(counts.labels("author")) - {""}
    return "author" if len(authors) > 1 or (authors and works == len(counts.units)) else "work"


def grouping(counts: Counts, field: str) -> Grouping:
    """Values in their order of appearance. 蘇軾 and 苏轼 are one."""
    field = " ".join(field.split()).casefold()
    values = counts.labels(field)
    if field == "place" and not any(values):
        values = _places(counts)
    elif field != "author" and not any(values):
        texts = map(counts.shelf.info, {unit.text_id for unit in counts.units})
        fields = sorted({"work", "place", *(known for text in texts for known in text.labels)})
        raise CallError(f"None of these texts has a label called {field}. There are: {', '.join(fields)}.")
    _, firsts, places = np.unique(np.array(fold_forms(values), object), return_index=True, return_inverse=True)
    names = [values[first] or UNLABELLED for first in np.sort(firsts)]
    return Grouping(field, names, np.argsort(np.argsort(firsts))[places])


def _places(counts: Counts) -> list[str]:
    owners = np.array([unit.row for unit in counts.units])
    thirds = (np.arange(len(owners)) - owners.searchsorted(owners)) * _STRETCHES // np.bincount(owners)[owners]
    return [("first third", "middle third", "last third")[third] for third in thirds]


def scatter(
    counts: Counts,
    title: str,
    summary: str,
    points: Floats,
    axes: tuple[str, str],
    colours: Grouping,
    marks: Grouping | None = None,
    is_projected: Mask | None = None,
) -> Scatter:
    units = counts.units
    return Scatter(
        title=title,
        summary=summary,
        shelf=counts.shelf,
        views={"points": View("each unit's place, in figures", _points)},
        names=[unit.name for unit in units],
        labels=[unit.name if unit.end is None else str(unit.chapter) for unit in units],
        evidence=[counts.passage(row) for row in range(len(units))],
        points=points,
        axes=axes,
        colours=colours,
        marks=marks or colours,
        is_projected=np.zeros(len(units), bool) if is_projected is None else is_projected,
    )


def _points(plot: Scatter) -> Table:
    layout = [
        Column.of("unit", plot.names),
        *(Column(axis, values.round(6), "+.3f") for axis, values in zip(plot.axes, plot.points.T, strict=True)),
        Column.of(plot.colours.field, [plot.colours.names[place] for place in plot.colours.places]),
    ]
    views = back_to(plot, "plot")
    return Table(
        title=plot.title,
        summary=plot.summary,
        shelf=plot.shelf,
        views=views,
        layout=layout,
        opener=by_row(plot.evidence),
    )
