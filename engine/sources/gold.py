"""Gold files: pairs that someone has labelled, in the fields that `reuse` exports."""

from pathlib import Path
from typing import Any

import numpy as np

from engine.errors import JianwenError
from engine.results.pairs import Judged, Ruling
from engine.sources.files import file_at
from engine.sources.locations import printable
from engine.sources.tables import read_table
from engine.store.selection import Finder
from engine.text.document import TextInfo

_FIELDS = [f"{side}_{name}" for side in "ab" for name in ("doc", "start", "end")]
_RULINGS: dict[str, Ruling] = {
    **dict.fromkeys(["parallel", "accepted", "yes", "true", "1"], "accepted"),
    **dict.fromkeys(["not", "rejected", "no", "false", "0"], "rejected"),
    **dict.fromkeys(["doubtful", ""], ""),
}


def read_gold(path: Path, texts: list[TextInfo]) -> Judged:
    """The pairs that lie among these texts. Without a label or judgement field, all are right."""
    try:
        rows = read_table(file_at(path), _FIELDS)[1]
        finder, spans, rulings = Finder(texts), [], []
        for line, row in rows:
            pair, ruling = _pair(finder, line, row)
            if pair:
                spans.append(pair)
                rulings.append(ruling)
    except JianwenError as error:
        raise JianwenError(f"{printable(path)}: {error}.") from None
    sides = np.array(spans, np.int64).reshape(-1, 2, 3)
    return Judged(list(range(len(sides))), sides[:, 0], sides[:, 1], rulings, [""] * len(sides))


def _pair(finder: Finder, line: int, row: dict[str, Any]) -> tuple[list[int], Ruling]:
    label = str(row.get("label", row.get("judgement", "parallel"))).casefold()
    if label not in _RULINGS:
        raise JianwenError(f"line {line} has the label {label}; use parallel, doubtful or not")
    pair = []
    for side in "ab":
        title, start, end = (str(row.get(f"{side}_{name}", "")) for name in ("doc", "start", "end"))
        start, end = start.removesuffix(".0"), end.removesuffix(".0")
        if not (title and start.isdecimal() and end.isdecimal() and int(start) < int(end) < 2**31):
            raise JianwenError(f"line {line} needs {side}_doc, and whole numbers for {side}_start and {side}_end")
        if len(texts := finder.titled(title)) > 1:
            raise JianwenError(f"line {line} names {title}, which is the title of {len(texts)} texts")
        pair += [texts[0].id, int(start), int(end)] if texts else []
    return pair if len(pair) == len(_FIELDS) else [], _RULINGS[label]
