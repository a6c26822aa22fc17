"""Charts as SVG, PDF or PNG."""

import io
import logging
import warnings
from collections.abc import Iterator
from typing import Any

from engine.errors import JianwenError
from engine.export.drawing import DRAWERS
from engine.export.xml import clean
from engine.results.base import Result
from engine.results.series import Series

CHARTS = tuple(DRAWERS)

_PREFERRED = ("DejaVu Sans", "Noto Sans CJK TC", "Noto Sans CJK SC", "PingFang TC", "Microsoft JhengHei")
# Users' text is never TeX, and in SVG it stays text, so that the viewer's own fonts draw it.
_SETTINGS = {"text.parse_math": False, "svg.fonttype": "none", "svg.hashsalt": "jianwen", "font.size": 9}
_SETTINGS |= {"axes.spines.top": False, "axes.spines.right": False, "legend.frameon": False}
# Okabe and Ito's colours, which the colour-blind can tell apart.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#000000")


def is_drawable(result: Result) -> bool:
    """A plot along a text is worth drawing even if it lists no finding."""
    return isinstance(result, CHARTS) and (len(result) > 0 or isinstance(result, Series))


def figure(format: str, result: Result) -> Iterator[bytes]:
    import matplotlib
    from matplotlib.figure import Figure
    from matplotlib.rcsetup import cycler
    from matplotlib.text import Text

    logging.getLogger("matplotlib").setLevel(logging.ERROR)
    settings: Any = _SETTINGS | {"axes.prop_cycle": cycler(color=_COLOURS)}
    with matplotlib.rc_context(settings), warnings.catch_warnings(action="ignore"):
        drawing = Figure(figsize=(8, 5))
        next(draw for kind, draw in DRAWERS.items() if isinstance(result, kind))(drawing, result)
        drawing.suptitle(result.title)
        labels: Any = drawing.findobj(Text)
        families, missing = _fonts_for({sign for label in labels for sign in clean(label.get_text()) if sign.isalnum()})
        if missing and format != "svg":
            raise JianwenError(
                f"No installed font has {''.join(sorted(missing)[:8])}. Install one that does, such as fonts-noto-cjk, "
                "or save as .svg, which uses the fonts of whoever views it."
            )
        matplotlib.rcParams["font.family"] = families
        for label in labels:
            label.set(text=clean(label.get_text()), fontfamily=[*families, "sans-serif"])
        undated = {"svg": {"Date": None, "Creator": None, "Format": None, "Type": None}, "pdf": {"CreationDate": None}}
        drawing.savefig(
            buffer := io.BytesIO(), format=format, dpi=200, bbox_inches="tight", metadata=undated.get(format)
        )
    yield buffer.getvalue()


def _fonts_for(signs: set[str]) -> tuple[list[str], set[str]]:
    """The families that between them have these characters; and any that none has."""
    from matplotlib import font_manager

    def fonts() -> Iterator[Any]:
        known = font_manager.fontManager.ttflist
        yield from sorted(known, key=lambda font: (font.name not in _PREFERRED, font.name != _PREFERRED[0], font.name))
        # matplotlib's list is made once, and lacks what has been installed since.
        for path in set(font_manager.findSystemFonts()) - {font.fname for font in known}:
            font_manager.fontManager.addfont(path)
            yield font_manager.fontManager.ttflist[-1]

    families = [_PREFERRED[0]]
    for font in fonts():
        if not signs:
            break
        face = font_manager.get_font(font.fname)
        if "Last Resort" not in font.name and (found := {sign for sign in signs if face.get_char_index(ord(sign))}):
            families, signs = list(dict.fromkeys([*families, font.name])), signs - found
    return families, signs
