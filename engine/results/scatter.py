"""Units as points on a plane."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.results.base import Columns, Evidence, Result
from engine.text.arrays import Floats, Ints, Mask


@dataclass(frozen=True)
class Grouping:
    field: str
    names: list[str]
    places: Ints  # each point's, in `names`


@dataclass(frozen=True)
class Ground:
    """A smooth quantity on a grid that frames the plot. It is shaded where it is low."""

    name: str
    xs: Floats
    ys: Floats
    values: Floats  # y by x
    levels: tuple[float, ...]  # ascending

    def depths(self, xs: Floats, ys: Floats) -> Ints:
        """On another grid, how many of the levels are at or above the quantity."""
        across = np.array([np.interp(xs, self.xs, row, left=np.inf, right=np.inf) for row in self.values])
        values = np.array([np.interp(ys, self.ys, column, left=np.inf, right=np.inf) for column in across.T]).T
        return len(self.levels) - np.searchsorted(self.levels, values)


@dataclass(kw_only=True, eq=False)
class Scatter(Result):
    names: list[str]
    labels: list[str]  # short, to stand beside a point
    evidence: Sequence[Evidence]
    points: Floats  # rows of x and y
    axes: tuple[str, str]
    colours: Grouping
    marks: Grouping
    is_projected: Mask  # placed on axes that were fitted without it
    ground: Ground | None = None

    def __len__(self) -> int:
        return len(self.names)

    def columns(self, rows: Ints) -> Columns:
        x, y = self.points[rows].astype(float).round(6).T.tolist()
        columns: Columns = {"unit": [self.names[row] for row in rows], "x": x, "y": y}
        for role, grouping in (("colour", self.colours), ("mark", self.marks)):
            columns[role] = [grouping.names[place] for place in grouping.places[rows]]
        return columns | {"projected": self.is_projected[rows].tolist()}
