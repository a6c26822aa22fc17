"""Units as points on a plane."""

from dataclasses import dataclass

from engine.results.base import Columns, Passage, Result
from engine.text.arrays import Floats, Ints, Mask


@dataclass(frozen=True)
class Grouping:
    field: str
    names: list[str]
    places: Ints  # each point's, in `names`


@dataclass(kw_only=True, eq=False)
class Scatter(Result):
    names: list[str]
    labels: list[str]  # short, to stand beside a point
    passages: list[Passage]
    points: Floats  # rows of x and y
    axes: tuple[str, str]
    colours: Grouping
    marks: Grouping
    is_projected: Mask  # placed on axes that were fitted without it

    def __len__(self) -> int:
        return len(self.names)

    def columns(self, rows: Ints) -> Columns:
        x, y = self.points[rows].astype(float).round(6).T.tolist()
        columns: Columns = {"unit": [self.names[row] for row in rows], "x": x, "y": y}
        for role, grouping in (("colour", self.colours), ("mark", self.marks)):
            columns[role] = [grouping.names[place] for place in grouping.places[rows]]
        return columns | {"projected": self.is_projected[rows].tolist()}
