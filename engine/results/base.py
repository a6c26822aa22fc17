"""What every result can do, and the kinds of evidence that its cells open."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from hashlib import sha256
from typing import Any, TypeAlias

import numpy as np
import orjson

from engine.text.arrays import Ints
from engine.text.document import Shelf
from engine.text.units import Unit

Columns: TypeAlias = dict[str, list[Any]]

_CELLS_PER_BATCH, _CELLS_SAMPLED = 200_000, 10_000
_LONGEST_HIGHLIGHT = 1000  # characters


@dataclass(frozen=True)
class Passage:
    """A stretch of a text, to be shown in the reader."""

    text_id: int
    start: int = 0
    end: int = 0
    focus: int | None = None  # the offset to scroll to, if not the start
    # Stretches to shade, each as start, end and a place in `shade_names`.
    shades: tuple[tuple[int, int, int], ...] = ()
    shade_names: tuple[str, ...] = ()


@dataclass(frozen=True)
class Request:
    """A run of a declared analysis. No `text_ids` means the whole corpus."""

    analysis: str
    text_ids: tuple[int, ...] = ()
    options: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Pending:
    """Evidence that may take long to work out."""

    label: str
    compute: "Callable[[], Result]"


@dataclass(frozen=True)
class View:
    """A way to make another form of the same findings from a result."""

    about: str
    make: "Callable[[Any], Result]"


@dataclass(kw_only=True, eq=False)
class Result(ABC):
    title: str
    summary: str = ""
    notes: list[str] = field(default_factory=list)
    request: Request | None = None
    run_id: int = 0  # of its record, if it has one
    view_name: str = ""  # if it is another view of its request's result
    shelf: Shelf | None = None  # the texts as they were when it was made
    views: dict[str, View] = field(default_factory=dict)  # the same findings in other forms, the likeliest first

    @abstractmethod
    def __len__(self) -> int:
        """The number of rows for export."""

    @abstractmethod
    def columns(self, rows: Ints) -> Columns:
        """Every field of some rows, as plain values."""

    def view(self, name: str) -> "Result":
        other = self.views[name].make(self)
        other.request, other.run_id, other.view_name = self.request, self.run_id, name
        other.shelf = other.shelf or self.shelf
        return other

    def fingerprint(self) -> str:
        """Changes when its rows do. A large result is sampled evenly."""
        rows = np.arange(0, len(self), len(self) * len(self.fields()) // _CELLS_SAMPLED + 1)
        return digest(orjson.dumps([len(self), self.columns(rows)], option=orjson.OPT_SERIALIZE_NUMPY))

    def fields(self) -> list[str]:
        return list(self.columns(np.arange(0)))

    def batches(self) -> Iterator[Columns]:
        size = max(_CELLS_PER_BATCH // len(self.fields()), 1)
        for first in range(0, len(self), size):
            yield self.columns(np.arange(first, min(first + size, len(self))))

    def records(self) -> Iterator[dict[str, Any]]:
        for batch in self.batches():
            for values in zip(*batch.values(), strict=True):
                yield dict(zip(batch, values, strict=True))


Evidence: TypeAlias = Result | Passage | Request | Pending


def digest(*parts: bytes | Ints) -> str:
    return sha256(
        b"".join(
            sha256(part if isinstance(part, bytes) else np.ascontiguousarray(part).data).digest() for part in parts
        )
    ).hexdigest()


def back_to(result: Result, name: str) -> dict[str, View]:
    """The views of a summary: the result that it sums up, and that result's own."""
    others = {other: View(view.about, partial(_view_of, result, other)) for other, view in result.views.items()}
    return {name: View("the whole list", partial(_view_of, result, None))} | others


def _view_of(result: Result, name: str | None, summary: Result) -> Result:
    return result.view(name) if name else result


def passage_of(unit: Unit) -> Passage:
    """A long unit is only scrolled to, since highlighting whole screens would mark nothing."""
    is_short = unit.end is not None and unit.end - unit.start <= _LONGEST_HIGHLIGHT
    return Passage(unit.text_id, unit.start, unit.end or 0) if is_short else Passage(unit.text_id, focus=unit.start)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
