"""Tables as spreadsheets save them, and JSON Lines."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, product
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
    sheet = _sheet(file.data()) if file.path.suffix.lower() == ".xlsx" else []
    if (text := "" if sheet else file.read(encoding)).lstrip().startswith("{"):
        return _json_lines(text, synonyms or {})
    openings = (
        {"": sheet} if sheet else {own: list(islice(_lines(text, own), _LINES_ABOVE_HEADER)) for own in ",\t;|，"}
    )
    for fewest, above, (separator, opening) in product((2, 1), range(_LINES_ABOVE_HEADER), openings.items()):
        header = [_named(cell, synonyms or {}) for cell in opening[above][1]] if above < len(opening) else []
        if set(header) & set(keys) and sum(map(bool, header)) >= fewest:
            # What stands above the header need not be sound, so it is blanked.
            skipped = opening[above][0]
            below = "\n" * skipped + "\n".join(text.split("\n", skipped)[skipped:])
            return header, _rows(
                header, sheet[above + 1 :] if sheet else _lines(below, separator, strict=True), separator
            )
    raise JianwenError(f"no header was found; it needs two columns or more, one of them called {' or '.join(keys)}")


def _named(cell: str, synonyms: Mapping[str, str]) -> str:
    name = " ".join(cell[:200].split()).casefold()
    if name.isascii():
        return name
    return next((english for other, english in synonyms.items() if fold_text(other) == fold_text(name)), name)


def _lines(text: str, separator: str, *, strict: bool = False) -> Iterator[tuple[int, list[str]]]:
    csv.field_size_limit(LARGEST_FILE)
    reader, line = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict), 0
    try:
        for cells in reader:
            yield (line := reader.line_num), cells
    except csv.Error:
        raise JianwenError(f"line {line + 1} has a quotation mark that is not closed, or should be doubled") from None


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
