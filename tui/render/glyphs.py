"""Stand-ins of the same width, for terminals that lack a character or draw it wider than it is measured."""

import unicodedata

from rich.cells import cell_len

from tui.settings import Settings

_DRAWN = {
    "─━—–": "-", "│┃▏▕▊▎": "|", "┌┐└┘├┤┬┴┼╭╮╰╯†": "+", "█■": "#", "▓▇▆◆": "%", "▒▅▄▀": "=", "░▃▂": ":", "▁": "_",
    "·•": ".", "…": "~", "▶›→": ">", "‹←⏎": "<", "▲↑": "^", "▼↓✓": "v", "●○": "o", "×✗": "x", "¶": "p", "□�": "?",
    "“”„": '"', "‘’": "'", "−": "-", "≤": "<",
}  # fmt: skip
_STAND_INS = {sign: plain for signs, plain in _DRAWN.items() for sign in signs}


class Glyphs(dict[int, str]):
    """A table for str.translate, which fills as characters are met."""

    def __init__(self, settings: Settings) -> None:
        self._is_ascii = settings.is_ascii
        self.is_needed = self._is_ascii or settings.ambiguous_width == "wide"

    def __missing__(self, point: int) -> str:
        from anyascii import anyascii

        sign = chr(point)
        if not sign.isascii() and (self._is_ascii or unicodedata.east_asian_width(sign) == "A"):
            width = cell_len(sign)
            plain = "?" * width if width > 1 and sign.isalpha() else _STAND_INS.get(sign) or anyascii(sign) or "?"
            sign = plain.ljust(width)[:width]
        self[point] = sign
        return sign
