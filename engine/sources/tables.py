"""Tables as spreadsheets save them."""

import csv
import io
from collections.abc import Mapping, Sequence

from engine.errors import JianwenError
from engine.text.folding import fold_text

_LINES_ABOVE_HEADER = 20


def read_table(
    text: str, keys: Sequence[str], synonyms: Mapping[str, str] | None = None
) -> tuple[list[str], list[tuple[int, dict[str, str]]]]:
    """The header, and each row with its line number.

    The header is the first line that, under some separator, has a key column and another.
    """
    lines = text.split("\n")
    for above, line in enumerate(lines[:_LINES_ABOVE_HEADER]):
        for separator in ",\t;|，":
            try:
                cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
                names = [" ".join(cell.split()).casefold() for cell in cells]
                header = [name if name.isascii() else _translated(name, synonyms or {}) for name in names]
                if set(header) & set(keys) and sum(map(bool, header)) > 1:
                    return header, _rows(header, "\n".join(lines[above + 1 :]), separator, above + 1)
            except csv.Error as error:
                raise JianwenError(f"it is not a readable table ({error})") from None
    raise JianwenError(f"no header was found; it needs two columns or more, one of them called {' or '.join(keys)}")


def _translated(name: str, synonyms: Mapping[str, str]) -> str:
    return next((english for other, english in synonyms.items() if fold_text(other) == fold_text(name)), name)


def _rows(header: list[str], text: str, separator: str, header_line: int) -> list[tuple[int, dict[str, str]]]:
    if repeated := [name for name in header if name and header.count(name) > 1]:
        raise JianwenError(f"two columns are called {repeated[0]}")
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows = []
    for raw in reader:
        line, cells = header_line + reader.line_num, [cell.strip() for cell in raw]
        if any(cells[len(header) :]):
            raise JianwenError(
                f"line {line} has more cells than the header; put quotes round a value that holds '{separator}'"
            )
        if any(cells):
            rows.append((line, {name: cell for name, cell in zip(header, cells, strict=False) if name}))
    return rows
