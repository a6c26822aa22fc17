"""Every row of a result, as JSON Lines or CSV."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import repeat
from typing import Any

import orjson

from engine.export.xml import clean
from engine.results.base import Result

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
# JSON may leave these raw, but terminals obey the first kind and `splitlines` cuts at the second.
_RAW_IN_JSON = (re.compile(rb"\xc2[\x80-\x9f]"), re.compile(rb"\xe2\x80[\xa8\xa9]"))


def jsonl(result: Result) -> Iterator[bytes]:
    for batch in result.batches():
        rows = zip(*batch.values(), strict=True)
        # One call for the batch is twice as fast as one for each row. A bare quotation mark is never inside a string.
        opening = b"{" + orjson.dumps(next(iter(batch))) + b":"
        array = orjson.dumps(list(map(dict, map(zip, repeat(list(batch)), rows))))
        lines = array[1:-1].replace(b"}," + opening, b"}\n" + opening) + b"\n"
        for pattern in _RAW_IN_JSON:
            lines = pattern.sub(lambda match: b"\\u%04x" % ord(match[0].decode()), lines)
        yield lines


def csv_rows(result: Result) -> Iterator[bytes]:
    yield _csv([[_cell(name) for name in result.fields()]])
    for batch in result.batches():
        yield _csv(zip(*([_cell(value) for value in values] for values in batch.values()), strict=True))


def _cell(value: Any) -> Any:
    if type(value) is str:
        # A spreadsheet would run such text as a formula.
        return "'" + value if value.startswith(_FORMULA_STARTS) and not value[1:].isdecimal() else value
    return orjson.dumps(value).decode() if type(value) in (dict, list) else value


def _csv(rows: Any) -> bytes:
    buffer = io.StringIO()
    csv.writer(buffer, lineterminator="\n").writerows(rows)
    return clean(buffer.getvalue()).encode()


def readable(value: Any) -> str:
    """For a document that people read."""
    if type(value) in (dict, list):
        return orjson.dumps(value).decode()
    return "" if value is None else f"{value:.6g}" if type(value) is float else str(value)
