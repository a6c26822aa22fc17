"""A result as Markdown: pairs as an appendix with citations, and all else as a table."""

import re
from collections.abc import Iterator
from typing import Any

from engine.export.rows import readable
from engine.export.xml import clean
from engine.results.base import Result
from engine.results.citations import citation
from engine.results.pairs import Pairs

_MEANINGFUL = re.compile(r"[\\`*_\[\]|#~$!]|^[-+=]|(?<=^\d)[.)]|(?<=:)/(?=/)")


def markdown(result: Result) -> Iterator[bytes]:
    yield f"# {_text(result.title)}\n\n{_text(' '.join([result.summary, *result.notes]))}\n\n".encode()
    if isinstance(result, Pairs):
        yield from _appendix(result)
        return
    fields = result.fields()
    yield (_line(fields) + "|" + "---|" * len(fields) + "\n").encode()
    for batch in result.batches():
        yield "".join(map(_line, zip(*batch.values(), strict=True))).encode()


def _appendix(pairs: Pairs) -> Iterator[bytes]:
    number = 0
    for batch in pairs.batches():
        for row, (ruling, note) in enumerate(zip(batch["judgement"], batch["note"], strict=True)):
            number += 1
            sides = (
                f"> {_text(batch[f'{s}text'][row])}\n>\n> — {_text(citation(batch, row, s))}" for s in ("a_", "b_")
            )
            heading = f"## {number}{f' ({ruling})' * bool(ruling)}"
            yield "\n\n".join(filter(None, [heading, *sides, _text(note)])).encode() + b"\n\n"


def _line(cells: Any) -> str:
    return (
        "| "
        + " | ".join(_text(cell) if isinstance(cell, str) else _text(readable(cell)).lstrip("\\") for cell in cells)
        + " |\n"
    )


def _text(text: str) -> str:
    text = _MEANINGFUL.sub(r"\\\g<0>", " ".join(clean(text).split()))
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
