"""Fitting users' text into terminal cells. It is never read as markup, and never carries control codes."""

from collections.abc import Iterator

import regex
from rich.cells import cell_len, get_character_cell_size
from rich.text import Text

# Each maps to one character, so offsets hold.
_HARMLESS = dict.fromkeys((*range(32), *range(127, 160), *range(55296, 57344)), "�")
_HARMLESS |= dict.fromkeys((8206, 8207, *range(8234, 8239), *range(8294, 8298)), "\u200b")
_HARMLESS |= dict.fromkeys(map(ord, "\t\n\r\v\f\u2028\u2029"), " ")
_NEVER_FIRST = frozenset("，。、；：！？．）」』》〉】〕”’,.;:!?)")
_NEVER_LAST = frozenset("（「『《〈【〔“‘(")
_WHITE_SPACE = regex.compile(r"\s+")


def safe(text: str) -> str:
    return text.translate(_HARMLESS)


def squeeze(text: str) -> str:
    """On one line, without indents."""
    return safe(_WHITE_SPACE.sub(" ", text))


def fit(text: str, width: int, *, right: bool = False) -> str:
    """Exactly `width` cells: padded, or cut with an ellipsis. With `right`, the end is what stays."""
    text = safe(text[-4 * width :] if right else text[: 4 * width]) if width > 0 else ""
    if cell_len(text) > width:
        text = (
            "…" + text[len(text) - _reach(text[::-1], width - 1) :] if right else text[: _reach(text, width - 1)] + "…"
        )
    padding = " " * (width - cell_len(text))
    return padding + text if right else text + padding


def line_end(text: str, start: int, end: int, width: int) -> int:
    """Where to break a line that starts at `start`: between Chinese characters, or at a space."""
    window = safe(text[start : min(end, start + 4 * width + 1)])
    longest = max(_reach(window, width), 1)
    if longest >= len(window):
        return start + len(window)
    if window[longest] == " ":
        return start + longest + 1
    return start + next(
        (place for place in range(longest, longest // 3, -1) if _may_break(window[place - 1], window[place])), longest
    )


def wrap(text: Text, width: int) -> Iterator[Text]:
    start, plain = 0, text.plain
    while start < len(plain):
        end = line_end(plain, start, len(plain), width)
        line = text[start:end]
        line.style = text.style
        line.rstrip()
        yield line
        start = end


def prose(text: str, width: int, style: str = "") -> list[Text]:
    """A message of one or more lines, wrapped."""
    return [line for paragraph in text.split("\n") for line in wrap(Text(safe(paragraph), style), width)]


def _reach(text: str, width: int) -> int:
    """How many characters fit."""
    for place, character in enumerate(text):
        width -= get_character_cell_size(character)
        if width < 0:
            return place
    return len(text)


def _may_break(before: str, after: str) -> bool:
    if after in _NEVER_FIRST or before in _NEVER_LAST or not get_character_cell_size(after):
        return False
    return before in " -—" or 2 in (get_character_cell_size(before), get_character_cell_size(after))
