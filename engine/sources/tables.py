"""Tables as spreadsheets save them, and JSON Lines."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import TypeAlias
from zipfile import BadZipFile

import orjson

from engine.errors import JianwenError
from engine.sources.files import SourceFile
from engine.sources.formats.packages import LARGEST_FILE, Package
from engine.text.folding import fold_text

Rows: TypeAlias = list[tuple[int, dict[str, str]]]  # each with its line number

_LINES_ABOVE_HEADER = 20
_MOST_CELLS = 20_000_000


def read_table(
    file: SourceFile, keys: Sequence[str], synonyms: Mapping[str, str] | None = None, encoding: str = ""
) -> tuple[list[str], Rows]:
    """The header is the first line that, under some separator, has a key column and another; or else a key alone."""
    if file.path.suffix.lower() == ".xlsx":
        readings = [("", iter(_sheet(file.data())))]
    elif (text := file.read(encoding)).lstrip().startswith("{"):
        return _json_lines(text, synonyms or {})
    else:
        readings = [(separator, _lines(text, separator)) for separator in ",\t;|，"]
    openings = [list(islice(lines, _LINES_ABOVE_HEADER)) for _, lines in readings]
    for fewest in (2, 1):
        for above in range(_LINES_ABOVE_HEADER):
            for (separator, lines), opening in zip(readings, openings, strict=True):
                header = [_named(cell, synonyms or {}) for cell in opening[above][1]] if above < len(opening) else []
                if set(header) & set(keys) and sum(map(bool, header)) >= fewest:
                    return header, _rows(
                        header, (line for own in (opening[above + 1 :], lines) for line in own), separator
                    )
    raise JianwenError(f"no header was found; it needs two columns or more, one of them called {' or '.join(keys)}")


def _named(cell: str, synonyms: Mapping[str, str]) -> str:
    name = " ".join(cell[:200].split()).casefold()
    if name.isascii():
        return name
    return next((english for other, english in synonyms.items() if fold_text(other) == fold_text(name)), name)


def _lines(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    csv.field_size_limit(LARGEST_FILE)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    return ((reader.line_num, cells) for cells in reader)


def _sheet(data: bytes) -> list[tuple[int, list[str]]]:
    """The first one that holds anything."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        Package(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for sheet in (book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names):
            if sheet.height * sheet.width > _MOST_CELLS:
                raise JianwenError(f"it has more than the limit of {_MOST_CELLS:,} cells")
            if sheet.start:
                return [(line, list(map(_cell, row))) for line, row in enumerate(sheet.to_python(), sheet.start[0] + 1)]
    except (CalamineError, BadZipFile) as error:
        raise JianwenError(f"it is not a readable workbook ({error})") from None
    raise JianwenError("it is empty")


def _cell(value: object) -> str:
    """A spreadsheet keeps the year 1890 as 1890.0."""
    if isinstance(value, dict | list):
        return orjson.dumps(value).decode()
    return "" if value is None else str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _json_lines(text: str, synonyms: Mapping[str, str]) -> tuple[list[str], Rows]:
    rows = []
    for line, content in enumerate(text.split("\n"), 1):
        try:
            fields = dict(orjson.loads(content)) if content.strip() else {}
        except (ValueError, TypeError):
            raise JianwenError(f"line {line} is not a JSON object") from None
        rows += [(line, {_named(name, synonyms): _cell(value).strip() for name, value in fields.items()})] * bool(
            fields
        )
    return list(dict.fromkeys(name for _, row in rows for name in row)), rows


def _rows(header: list[str], lines: Iterable[tuple[int, list[str]]], separator: str) -> Rows:
    if repeated := [name for name in header if name and header.count(name) > 1]:
        raise JianwenError(f"two columns are called {repeated[0]}")
    rows = []
    for line, raw in lines:
        cells = [cell.strip() for cell in raw]
        if any(cells[len(header) :]):
            raise JianwenError(
                f"line {line} has more cells than the header; put quotes round a value that holds '{separator}'"
            )
        if any(cells):
            rows.append((line, {name: cell for name, cell in zip(header, cells, strict=False) if name}))
    return rows
