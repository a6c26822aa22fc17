"""Make the README's pictures from the model-written samples: python docs/scripts/screenshots.py"""

import asyncio
import os
import tempfile
from html import escape
from pathlib import Path

from rich.cells import cell_len
from textual.strip import Strip

from engine.sources.locations import sample_corpus
from tui.app import JianwenApp

FOLDER = Path(__file__).parents[1] / "images"
SHOTS = {"parallels": ["p", "v", "down"], "attribution": ["a", "enter"]}
WIDTH, HEIGHT, CELL, LINE = 80, 24, 9, 19


def svg(strips: list[Strip]) -> str:
    """Each character is put in its own cell. Textual's own export squeezes Chinese, and fetches a font."""
    shapes, texts = [], []
    for row, strip in enumerate(strips):
        column = 0
        for text, style, _ in strip.simplify():
            assert style and style.bgcolor
            ink, paper = (style.color or style.bgcolor).get_truecolor().hex, style.bgcolor.get_truecolor().hex
            ink, paper = (paper, ink) if style.reverse else (ink, paper)
            size = f'width="{cell_len(text) * CELL + 1}" height="{LINE + 1}"'
            shapes.append(f'<rect x="{column * CELL}" y="{row * LINE}" {size} fill="{paper}"/>')
            inked = [(CELL * (column + cell_len(text[:place])), sign) for place, sign in enumerate(text) if sign != " "]
            if inked:
                xs, signs = " ".join(str(x) for x, _ in inked), escape("".join(sign for _, sign in inked))
                weight = ' font-weight="bold"' * bool(style.bold)
                texts.append(f'<text x="{xs}" y="{row * LINE + 14}" fill="{ink}"{weight}>{signs}</text>')
            column += cell_len(text)
    frame = f'width="{WIDTH * CELL}" height="{HEIGHT * LINE}" font-family="DejaVu Sans Mono, monospace" font-size="15"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>', *shapes, *texts, "</svg>\n"])


async def shoot(name: str, keys: list[str]) -> None:
    app = JianwenApp(sample_corpus(), sample_corpus())
    app.wear("dark")
    async with app.run_test(size=(WIDTH, HEIGHT)) as pilot:
        for key in keys:
            await pilot.press(key)
            while app.work:
                await pilot.pause(0.05)
            await pilot.pause(0.2)
        (FOLDER / f"{name}.svg").write_text(svg(app.screen._compositor.render_strips()), encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= dict.fromkeys(("XDG_CACHE_HOME", "XDG_STATE_HOME", "XDG_CONFIG_HOME"), home) | {"LANGUAGE": "en"}
        for shot in SHOTS.items():
            asyncio.run(shoot(*shot))
