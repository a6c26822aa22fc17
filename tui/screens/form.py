"""A form made from declared parameters."""

import shlex
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input, Label, Static

from engine.analysis import Parameter
from engine.errors import FAULTS, CallError, JianwenError, describe_fault
from tui.render.cells import safe
from tui.widgets.fields import Choice, Line, PathSuggester

_YES_NO = ("no", "yes")


class Form(ModalScreen[None]):
    """`accept` gets the checked values. If it raises, the form stays open and says why."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", priority=True),
        Binding("escape", "dismiss"),
        Binding("down", "app.focus_next", priority=True),
        Binding("up", "app.focus_previous", priority=True),
    ]

    def __init__(
        self,
        heading: str,
        parameters: Sequence[Parameter],
        values: Mapping[str, Any],
        accept: Callable[[dict[str, Any]], None],
    ) -> None:
        super().__init__()
        self._heading, self._accept = heading, accept
        self._parameters = {parameter.name: parameter for parameter in parameters}
        self._fields = {name: _field(p, values.get(name, p.default)) for name, p in self._parameters.items()}

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog", can_focus=False) as dialog:
            dialog.border_title = Text(safe(self._heading))
            dialog.border_subtitle = (
                "↑↓ field · space change · enter go · esc cancel" if len(self._fields) > 1 else "enter go · esc cancel"
            )
            for name, field in self._fields.items():
                yield Horizontal(Label(name.replace("_", " ")), field, classes="field")
            yield Static(id="advice", markup=False)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        for label, field in zip(self.query(Label), self._fields.values(), strict=True):
            label.set_class(field is event.widget, "current")
        self._advise(self._parameters[event.widget.id or ""].option.help)

    def action_submit(self) -> None:
        try:
            self._accept({name: p.check(_value(p, self._fields[name].value)) for name, p in self._parameters.items()})
        except (JianwenError, *FAULTS) as error:
            self._advise(describe_fault(error), is_error=True)
        else:
            self.dismiss()

    def _advise(self, advice: str, *, is_error: bool = False) -> None:
        self.query_one("#advice", Static).set_class(is_error, "error").update(safe(advice))


def _field(parameter: Parameter, value: Any) -> Input | Choice:
    if parameter.type is bool:
        return Choice(_YES_NO, _YES_NO[value], id=parameter.name)
    if parameter.choices:
        return Choice(parameter.choices, value, id=parameter.name)
    if parameter.type is tuple:
        value = " ".join(f'"{word}"' if " " in word else word for word in value or ())
    suggester = (
        PathSuggester()
        if parameter.name in ("path", "source", "mirror", "gold", "pan", "train", "function_words", "word_list")
        else None
    )
    return Line(safe("" if value is None else str(value)), id=parameter.name, compact=True, suggester=suggester)


def _value(parameter: Parameter, typed: str) -> Any:
    if parameter.type is bool:
        return typed == "yes"
    if parameter.type is not tuple:
        return typed
    words = shlex.shlex(typed, posix=True)
    words.whitespace_split, words.commenters, words.quotes, words.escape = True, "", '"', ""
    words.whitespace += "\u3000"
    try:
        return tuple(words)
    except ValueError:
        raise CallError("A quotation mark is not closed.") from None
