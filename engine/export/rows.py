"""Every row of a result, as JSON Lines or CSV."""

import csv
import io
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import orjson

from engine.errors import CallError, JianwenError
from engine.progress import Progress, silent
from engine.results.base import Result

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_RAW_IN_JSON = re.compile(rb"\xc2[\x80-\x9f]|\xe2\x80[\xa8\xa9]")


def jsonl(result: Result) -> Iterator[bytes]:
    for batch in result.batches():
        rows = zip(*batch.values(), strict=True)
        lines = b"".join(
            [orjson.dumps(dict(zip(batch, row, strict=True)), option=orjson.OPT_APPEND_NEWLINE) for row in rows]
        )
        # JSON may leave these raw, but terminals obey the first kind and `splitlines` cuts at the second.
        if b"\xc2" in lines or b"\xe2\x80" in lines:
            lines = _RAW_IN_JSON.sub(lambda match: b"\\u%04x" % ord(match[0].decode()), lines)
        yield lines


def csv_rows(result: Result) -> Iterator[bytes]:
    yield _csv([[_cell(name) for name in result.fields()]])
    for batch in result.batches():
        yield _csv(zip(*([_cell(value) for value in values] for values in batch.values()), strict=True))


WRITERS = {"jsonl": jsonl, "csv": csv_rows}


def format_of(path: Path) -> str:
    if (format := path.suffix.lower().removeprefix(".")) not in WRITERS:
        raise CallError("The file's name must end in .csv or .jsonl.")
    return format


def save(result: Result, path: Path, progress: Progress = silent) -> Path:
    """Write a result in the format that the file's name gives. The file appears only when it is whole."""
    format = format_of(path)
    progress(f"Writing {path.name}", 0)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            # Without the byte order mark Excel takes UTF-8 for the local code page.
            file.write("\ufeff".encode() if format == "csv" else b"")
            file.writelines(WRITERS[format](result))
        draft.replace(path)
    except OSError as error:
        raise JianwenError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        if draft.exists():
            draft.unlink()
    return path


def _cell(value: Any) -> Any:
    if type(value) is str:
        # A spreadsheet would run such text as a formula.
        return "'" + value if value.startswith(_FORMULA_STARTS) else value
    return orjson.dumps(value).decode() if type(value) in (dict, list) else value


def _csv(rows: Any) -> bytes:
    buffer = io.StringIO()
    csv.writer(buffer, lineterminator="\n").writerows(rows)
    return _CONTROLS.sub("\ufffd", buffer.getvalue()).encode()
