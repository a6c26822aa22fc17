"""What comes with a text but is not its author's, and so is neither counted nor found."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

# A mark is a page, line or paragraph number, kept for citation. Furniture is running heads, contents and the like.
AsideKind: TypeAlias = Literal["note", "licence", "furniture", "mark"]

_INK = re.compile(r"[^\n]")


class Aside(NamedTuple):
    """One that still stands in the text covers it from start to end. One that was taken out has no length."""

    start: int
    end: int
    kind: AsideKind
    text: str


def blanked(body: str, asides: Sequence[Aside], blank: str = " ") -> str:
    """The text without the asides that stand in it, and, if the blank is one character, with every offset unchanged."""
    pieces, done = [], 0
    for start, end, *_ in asides:
        if end > (start := max(start, done)):
            pieces += [body[done:start], _INK.sub(blank, body[start:end])]
            done = end
    return "".join([*pieces, body[done:]]) if pieces else body
