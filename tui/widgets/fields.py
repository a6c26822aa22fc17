"""The fields of a form."""

import glob
import os
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.suggester import Suggester
from textual.widget import Widget
from textual.widgets import Input


class Choice(Widget, can_focus=True):
    """A few alternatives on one line."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("space,right,l", "step(1)"), Binding("left,h", "step(-1)")]

    def __init__(self, choices: tuple[str, ...], value: str, *, id: str) -> None:
        super().__init__(id=id)
        self.choices, self.value = choices, value

    def render(self) -> Text:
        if sum(len(choice) + 3 for choice in self.choices) > self.size.width:
            return Text.assemble(
                (f"[{self.value}]", "bold"), (f" {self.choices.index(self.value) + 1} of {len(self.choices)}", "dim")
            )
        shown = (
            Text(f"[{choice}]", "bold") if choice == self.value else Text(f" {choice} ", "dim")
            for choice in self.choices
        )
        return Text(" ").join(shown)

    def action_step(self, way: int) -> None:
        self.value = self.choices[(self.choices.index(self.value) + way) % len(self.choices)]
        self.refresh()


class PathSuggester(Suggester):
    def __init__(self) -> None:
        super().__init__(use_cache=False, case_sensitive=True)

    async def get_suggestion(self, value: str) -> str | None:
        typed = os.path.expanduser(value)  # noqa: PTH111 - Path would drop the trailing slash
        found = sorted(glob.glob(glob.escape(typed) + "*"))  # noqa: PTH207
        return value + found[0].removeprefix(typed) if found and found[0].isprintable() else None


class Line(Input):
    """Input keeps only the first line of what is pasted, which would silently cut a passage short."""

    def on_mount(self) -> None:
        self.cursor_blink = False

    def _on_paste(self, event: events.Paste) -> None:
        event.text = " ".join(event.text.splitlines())
