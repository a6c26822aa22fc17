"""Choosing one of a few names."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import ModalScreen
from textual.widgets import OptionList

from tui.render.cells import fit
from tui.render.sheet import FAINT


class Menu(ModalScreen[str | None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss(None)"),
        Binding("j", "move(1)"),
        Binding("k", "move(-1)"),
    ]

    def __init__(self, heading: str, entries: dict[str, str]) -> None:
        super().__init__()
        self._names = list(entries)
        self._list = OptionList(
            *(Text.assemble(fit(name, 17), (about, FAINT)) for name, about in entries.items()), classes="dialog menu"
        )
        self._list.border_title, self._list.border_subtitle = heading, "enter choose · esc cancel"

    def compose(self) -> ComposeResult:
        yield self._list

    def action_move(self, way: int) -> None:
        self._list.highlighted = ((self._list.highlighted or 0) + way) % len(self._names)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(self._names[event.option_index])
