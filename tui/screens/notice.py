"""Something to read and close, or to agree to."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Static

from tui.render.cells import safe, wrap
from tui.screens.dialog import Dialog
from tui.wording import worded

if TYPE_CHECKING:
    from tui.app import JianwenApp


class Notice(Dialog[bool]):
    """Closes with True only if it `asks` and the user answers y."""

    app: "JianwenApp"

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,enter,q,n,question_mark", "dismiss(False)"),
        Binding("y", "agree"),
        Binding("ctrl+y", "copy"),
    ]

    def __init__(self, heading: str, message: str | Sequence[Text], *, asks: bool = False) -> None:
        super().__init__()
        self._heading, self._asks = heading, asks
        self.lines = [Text(safe(worded(line))) for line in message.split("\n")] if isinstance(message, str) else message

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog") as dialog:
            dialog.border_title = Text(safe(worded(self._heading)))
            dialog.border_subtitle = worded("y yes · n no" if self._asks else "↑↓ scroll · ^y copy · esc close")
            yield Static(_Wrapped(self.lines))

    def action_copy(self) -> None:
        self.app.copy("\n".join(line.plain for line in self.lines))

    def action_agree(self) -> None:
        if self._asks:
            self.dismiss(True)


class _Wrapped:
    def __init__(self, lines: Sequence[Text]) -> None:
        self._lines = lines

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for line in self._lines:
            yield from list(wrap(line, options.max_width)) or [Text()]
