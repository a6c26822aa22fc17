"""Themes, and the filter that puts stand-ins on the screen."""

from rich.segment import Segment
from rich.terminal_theme import TerminalTheme
from textual.color import Color
from textual.filter import LineFilter

from tui.render.glyphs import Glyphs

THEMES = {"dark": "textual-dark", "light": "textual-light", "colour-blind": "textual-dark", "terminal": "ansi-dark"}


def _palette(colours: str) -> TerminalTheme:
    """Background, text, red, green, yellow, blue, magenta, cyan."""
    background, text, *hues = (Color.parse(f"#{colour}").rgb for colour in colours.split())
    return TerminalTheme(background, text, [background, *hues, text])


PALETTES = {
    "dark": _palette("121212 e0e0e0 f47067 8ddb8c f2b84b 6c9ff0 dc8add 56d4dd"),
    "light": _palette("e0e0e0 1f1f1f b3261e 1b6e2d 8a5200 1a4fb4 8e2a9c 00636e"),
    # Okabe and Ito's.
    "colour-blind": _palette("121212 e0e0e0 d55e00 009e73 f0e442 0072b2 cc79a7 56b4e9"),
}


class StandIns(LineFilter):
    def __init__(self, glyphs: Glyphs) -> None:
        super().__init__(glyphs.is_needed)
        self._glyphs = glyphs

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(self._glyphs), style, control) for text, style, control in segments]
