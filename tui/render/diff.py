"""Two passages one above the other, with a line of signs that says what colour says."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import regex
from rich.cells import cell_len
from rich.text import Text

from engine.results.alignment import Alignment
from engine.results.base import Passage
from engine.text.diff import Change
from engine.text.scripts import Script, in_script
from tui.render.cells import fit, line_end, squeeze, wrap
from tui.render.sheet import FAINT, HEADING, Sheet

SIGNS = {
    Change.SAME: (" ", ""),
    Change.SUBSTITUTION: ("*", "bold yellow"),
    Change.INSERTION: ("+", "bold green"),
    Change.OMISSION: ("-", "bold red"),
    Change.VARIANT: ("~", "cyan"),
    Change.MOVE: (">", "bold magenta"),
    Change.LACUNA: ("?", "blue"),
}
_LABEL_WIDTH = 2
_TRAILING = regex.compile(r"(?r)[\p{P}\s]*$")


@dataclass
class Band:
    """One line of each passage, and their signs."""

    offsets: tuple[int, int]
    pieces: list[tuple[Change, str, str, int]] = field(default_factory=list)

    def lines(self) -> list[Text]:
        a, b, signs = Text.assemble(("A ", FAINT)), Text.assemble(("B ", FAINT)), Text(" " * _LABEL_WIDTH)
        for change, *texts, width in self.pieces:
            sign, style = SIGNS[change]
            words = [_TRAILING.sub("", text) for text in texts]
            for line, text, word in zip((a, b), texts, words, strict=True):
                line.append(word, style).append(text[len(word) :] + " " * (width - cell_len(text)))
            signs.append((sign * max(map(cell_len, words))).ljust(width), style)
        return [a, b, signs]


def bands(alignment: Alignment, width: int, script: Script) -> Iterator[Band]:
    width = max(width - _LABEL_WIDTH, 4)
    a_text, b_text = (in_script(witness.text, witness.script, script) for witness in (alignment.a, alignment.b))
    band, room = Band((0, 0)), width
    for change, a_start, a_end, b_start, b_end in alignment.segments:
        a, b = squeeze(a_text[a_start:a_end]), squeeze(b_text[b_start:b_end])
        while a or b:
            needed = max(cell_len(a[: 4 * width]), cell_len(b[: 4 * width]))
            if needed > room and room < width // 3:
                yield band
                band, room = Band((max(a_end - len(a), a_start), max(b_end - len(b), b_start))), width
            a_cut, b_cut = (
                (len(a), len(b)) if needed <= room else (line_end(text, 0, len(text), room - 1) for text in (a, b))
            )
            used = max(cell_len(a[:a_cut]), cell_len(b[:b_cut]))
            band.pieces.append((change, a[:a_cut], b[:b_cut], used))
            a, b = a[a_cut:], b[b_cut:]
            room = 0 if a or b else room - used
    yield band


def citations(alignment: Alignment, width: int) -> list[Text]:
    return [
        Text.assemble((f"{name} ", FAINT), (fit(w.citation, width - 2).rstrip(), HEADING))
        for name, w in (("A", alignment.a), ("B", alignment.b))
    ]


def legend(width: int) -> list[Text]:
    parts = [
        Text(f"{sign}\u00a0{change.value.removeprefix('graphic ')}", style)
        for change, (sign, style) in SIGNS.items()
        if style
    ]
    return list(wrap(Text("  ").join(parts), width))


class AlignmentSheet(Sheet[Alignment]):
    help = "Signs say how B differs from A; punctuation is not compared. Open a line of A or B to read it in place."

    def __init__(self, result: Alignment) -> None:
        super().__init__(result)
        self._laid_out: tuple[int, Script, list[Band]] = (0, "", [])

    @property
    def _bands(self) -> list[Band]:
        if self._laid_out[:2] != (self.width, self.script):
            self._laid_out = self.width, self.script, list(bands(self.result, self.width, self.script))
        return self._laid_out[2]

    @property
    def row_count(self) -> int:
        return 3 * len(self._bands)

    def header(self) -> list[Text]:
        return [*citations(self.result, self.width), *legend(self.width), Text()]

    def lines(self, rows: range, *, with_cursor: bool = False) -> list[Text]:
        lines = [line for band in self._bands[rows.start // 3 : rows.stop // 3 + 1] for line in band.lines()]
        return lines[rows.start % 3 :][: len(rows)]

    def beneath(self) -> Passage:
        band, line = divmod(self.row, 3)
        passage = (self.result.b if line == 1 else self.result.a).passage
        return replace(passage, focus=passage.start + self._bands[band].offsets[line == 1])
