"""The lines at the top and bottom of every page."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len
from rich.console import RenderableType
from rich.text import Text

from engine.catalogue import QUESTIONS
from tui.render.cells import fit
from tui.render.sheet import FAINT
from tui.widgets.lines import Lines
from tui.wording import worded

_QUESTION_WIDTH = 15


class Bar(Lines):
    """One line, from a function of its width."""

    def __init__(self, content: Callable[[int], Text], *, id: str) -> None:
        super().__init__(id=id)
        self._content = content

    def draw(self, width: int, height: int) -> Sequence[RenderableType]:
        return [self._content(width)]


def breadcrumb(trail: list[str], aside: str, width: int) -> Text:
    room = width - cell_len(aside) - 11
    path = " › ".join(trail)
    return Text.assemble((" jianwen ", "bold"), fit(path, room, right=cell_len(path) > room), " ", aside)


def key_hints(hints: list[tuple[str, str]], width: int) -> Text:
    """As many as fit. The last two are always among them."""
    *first, menu, last = (Text.assemble(" ", (key, "bold cyan"), f" {description} ") for key, description in hints)
    line, last = Text(), menu + last
    for hint in first:
        if line.cell_len + hint.cell_len + last.cell_len <= width:
            line.append(hint)
    return line.append(last)


def question_lines(keys: dict[str, str], width: int) -> list[Text]:
    """The analyses under the questions that they answer. `keys` has the key of each action."""
    lines = []
    for question, analyses in QUESTIONS.items():
        hints = []
        for analysis in analyses:
            action = f"app.choose('{analysis.family}')" if analysis.family else f"app.analyse('{analysis.name}')"
            key = keys.get(action, "") * (not analysis.family or analysis is analyses[0])
            hints.append(Text.assemble((key + " " * bool(key), "bold cyan"), (worded(analysis.title.lower()), FAINT)))
        is_roomy = _QUESTION_WIDTH + sum(hint.cell_len + 2 for hint in hints) <= width
        lines.append(Text(fit(worded(question), _QUESTION_WIDTH)) + Text(" " * (1 + is_roomy)).join(hints))
    return lines


def progress_line(doing: str, share: float, width: int) -> Text:
    filled = round(12 * share)
    bar = Text.assemble(" ", ("█" * filled, "cyan"), "░" * (12 - filled), f" {share:4.0%} ")
    return Text.assemble(bar, fit(doing, width - bar.cell_len - 12), (" esc", "bold cyan"), " ", worded("cancel"))
