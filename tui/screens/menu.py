"""Choosing one of some names."""

from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tui.render.cells import fit, safe
from tui.render.sheet import FAINT, HEADING
from tui.screens.dialog import Dialog
from tui.wording import named, worded


class Entry(NamedTuple):
    value: str  # empty for a heading
    name: str
    about: str = ""
    key: str = ""


class Menu(Dialog[str | None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss(None)"),
        Binding("j", "move(1)"),
        Binding("k", "move(-1)"),
    ]

    def __init__(self, heading: str, entries: dict[str, str] | list[Entry]) -> None:
        super().__init__()
        self._entries = entries if isinstance(entries, list) else [Entry(n, n, about) for n, about in entries.items()]
        self._list = OptionList(*map(self._option, self._entries), classes="dialog menu")
        self._list.border_title, self._list.border_subtitle = worded(heading), worded("enter choose · esc cancel")

    def compose(self) -> ComposeResult:
        yield self._list

    def action_move(self, way: int) -> None:
        (self._list.action_cursor_down if way > 0 else self._list.action_cursor_up)()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(self._entries[event.option_index].value)

    def _option(self, entry: Entry) -> Option:
        if not entry.value:
            return Option(Text(worded(entry.name), HEADING), disabled=True)
        key = fit(entry.key, 4) * any(own.key for own in self._entries)
        return Option(Text.assemble((key, "bold cyan"), fit(named(entry.name), 15), (safe(worded(entry.about)), FAINT)))
