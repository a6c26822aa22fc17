"""What forms, menus, notices and the palette share."""

from typing import TypeVar

from textual.await_complete import AwaitComplete
from textual.command import CommandPalette
from textual.screen import ModalScreen

Answer = TypeVar("Answer")


class Dialog(ModalScreen[Answer]):
    CSS_PATH = "dialog.tcss"

    def dismiss(self, result: Answer | None = None) -> AwaitComplete:
        """Once only. Over a slow line keys come in bursts, and a second Enter may arrive after the dialog has gone."""
        return super().dismiss(result) if self.is_active else AwaitComplete()


class Palette(CommandPalette, Dialog[None]):
    pass
