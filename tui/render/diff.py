"""Aligned witnesses in bands of lines. Signs say whatever colour says."""

from collections.abc import Iterator
from itertools import groupby, pairwise

import numpy as np
import regex
from rich.cells import cell_len, get_character_cell_size
from rich.text import Text

from engine.results.alignment import Alignment
from engine.text.arrays import Ints, bounds_of, code_points
from engine.text.scripts import Script, in_script
from engine.text.words import Change
from tui.render.cells import fit, squeeze, wrap
from tui.render.sheet import FAINT, HEADING

SIGNS = {
    Change.SAME: (" ", ""),
    Change.SUBSTITUTION: ("*", "bold yellow"),
    Change.INSERTION: ("+", "bold green"),
    Change.OMISSION: ("-", "bold red"),
    Change.VARIANT: ("~", "cyan"),
    Change.MOVE: (">", "bold magenta"),
    Change.LACUNA: ("?", "blue"),
}
_TRAILING = regex.compile(r"(?r)[\p{P}\s]*$")
_BETWEEN_SIDES = " │ "
_INLINE_SIGNS = 4  # as in [*非/不]


class Bands:
    """Where the columns break into bands is worked out for the whole; lines are made only when asked for."""

    def __init__(self, alignment: Alignment, width: int, script: Script) -> None:
        self._alignment, self._script, self._layout = alignment, script, alignment.layout
        self._label_width = max(len(witness.siglum) for witness in alignment.witnesses) + 1
        each = np.stack(
            [
                np.diff(_cell_offsets(w.text)[edges])
                for w, edges in zip(alignment.witnesses, alignment.edges, strict=True)
            ]
        )
        self._widths = each.max(axis=0)
        self._room = max(width - self._label_width, 4)
        self.height = len(alignment.witnesses) + 1
        if self._layout == "side":
            self._room, self.height = max((width - len(_BETWEEN_SIDES)) // 2, 4), 2
        elif self._layout == "inline":
            opens = np.isin(np.arange(each.shape[1]), alignment.segments)
            self._widths = np.where(alignment.changes, each.sum(axis=0) + _INLINE_SIGNS * opens, each[0])
            self._room, self.height = max(width - _INLINE_SIGNS, 4), 1
        reached, self.starts = bounds_of(self._widths), [0]
        while self.starts[-1] < len(self._widths):
            fitting = int(reached.searchsorted(reached[self.starts[-1]] + self._room, "right")) - 1
            self.starts.append(max(fitting, self.starts[-1] + 1))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def lines(self, band: int) -> list[Text]:
        first, end = self.starts[band : band + 2]
        changes = list(map(Change, self._alignment.changes[first:end].tolist()))
        cells = [self._cells(place, first, end) for place in range(len(self._alignment.witnesses))]
        if self._layout == "inline":
            return [_inline(changes, *cells)]
        lines, signs = [Text() for _ in cells], Text()
        for change, width, *texts in zip(changes, self._widths[first:end].tolist(), *cells, strict=True):
            sign, style = SIGNS[change]
            words = [_TRAILING.sub("", text) for text in texts] if style else texts
            for line, text, word in zip(lines, texts, words, strict=True):
                line.append(word, style).append(text[len(word) :] + " " * (width - cell_len(text)))
            signs.append((sign * max(map(cell_len, words))).ljust(width), style)
        if self._layout == "side":
            padding = " " * (self._room - signs.cell_len)
            return [
                Text.assemble(left, padding, (_BETWEEN_SIDES, FAINT), right) for left, right in (lines, (signs, signs))
            ]
        labels = [*(witness.siglum for witness in self._alignment.witnesses), ""]
        return [
            Text.assemble((label.ljust(self._label_width), FAINT), line)
            for label, line in zip(labels, [*lines, signs], strict=True)
        ]

    def _cells(self, place: int, first: int, end: int) -> list[str]:
        witness, edges = self._alignment.witnesses[place], self._alignment.edges[place, first : end + 1].tolist()
        text = in_script(witness.text[edges[0] : edges[-1]], witness.script, self._script)
        return [squeeze(text[start - edges[0] : stop - edges[0]]) for start, stop in pairwise(edges)]


def _cell_offsets(text: str) -> Ints:
    """How many cells wide the text is up to each offset, once its white space is squeezed."""
    distinct, places = np.unique(code_points(text), return_inverse=True)
    shown = [squeeze(chr(point)) for point in distinct.tolist()]
    widths = np.array([get_character_cell_size(character) for character in shown], np.int64)[places]
    is_space = np.array([character == " " for character in shown], bool)[places]
    widths[1:][is_space[1:] & is_space[:-1]] = 0
    return bounds_of(widths)


def _inline(changes: list[Change], a: list[str], b: list[str]) -> Text:
    line = Text()
    for change, columns in groupby(range(len(changes)), changes.__getitem__):
        places = list(columns)
        old, new = ("".join(side[place] for place in places) for side in (a, b))
        sign, style = SIGNS[change]
        if not style:
            line.append(old)
            continue
        words = [_TRAILING.sub("", text) for text in (old, new) if text]
        line.append(f"[{sign}{'/'.join(words)}]", style).append(
            old[len(words[0]) :] if old else " " * new.endswith(" ")
        )
    return line


def citations(alignment: Alignment, width: int) -> Iterator[Text]:
    """As many to a line as fit."""
    line = Text()
    for witness in alignment.witnesses:
        name = fit(witness.citation, width - len(witness.siglum) - 1).rstrip()
        entry = Text.assemble((f"{witness.siglum} ", FAINT), (name, HEADING))
        if line and line.cell_len + entry.cell_len + 3 > width:
            yield line
            line = Text()
        line.append("   " * bool(line)).append(entry)
    yield line


def legend(width: int) -> list[Text]:
    parts = [Text(f"{sign}\u00a0{change.name.lower()}", style) for change, (sign, style) in SIGNS.items() if style]
    return list(wrap(Text("  ").join(parts), width))
