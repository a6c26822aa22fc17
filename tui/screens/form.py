"""A form made from declared parameters."""

import shlex
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Input, Label, Static

from engine.analysis import Parameter
from engine.errors import FAULTS, CallError, JianwenError, describe_fault
from tui.render.cells import safe
from tui.screens.dialog import Dialog
from tui.widgets.fields import Choice, Line, PathSuggester
from tui.wording import worded

_YES_NO = ("no", "yes")


class Form(Dialog[None]):
    """`accept` gets the checked values. If it raises, the form stays open and says why."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit"),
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
            dialog.border_title = Text(safe(": ".join(map(worded, self._heading.split(": ", 1)))))
            dialog.border_subtitle = worded(
                "↑↓ field · space change · enter go · esc cancel" if len(self._fields) > 1 else "enter go · esc cancel"
            )
            for name, field in self._fields.items():
                yield Horizontal(Label(worded(name.replace("_", " "))), field, classes="field")
            yield Static(id="advice", markup=False)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        for label, field in zip(self.query(Label), self._fields.values(), strict=True):
            label.set_class(field is event.widget, "current")
        parameter = self._parameters[event.widget.id or ""]
        self._advise(parameter.option.help, more=" ".join(parameter.choices) * (len("".join(parameter.choices)) > 30))

    def on_input_submitted(self) -> None:
        self.action_submit()

    def on_input_changed(self, event: Input.Changed) -> None:
        parameter = self._parameters[event.input.id or ""]
        is_regex = "regex" in self._fields and self._fields["regex"].value == "yes"
        try:
            if event.value.strip():
                _check_typed(parameter, _value(parameter, event.value), is_regex)
        except JianwenError as error:
            self._advise(str(error), is_error=True)
        else:
            if event.input.has_focus:
                self._advise(parameter.option.help)

    def action_submit(self) -> None:
        if not self.is_active:
            return
        try:
            self._accept({name: p.check(_value(p, self._fields[name].value)) for name, p in self._parameters.items()})
        except (JianwenError, *FAULTS) as error:
            self._advise(describe_fault(error), is_error=True)
        else:
            self.dismiss()

    def _advise(self, advice: str, *, is_error: bool = False, more: str = "") -> None:
        self.query_one("#advice", Static).set_class(is_error, "error").update(safe(f"{worded(advice)} {more}"))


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


def _check_typed(parameter: Parameter, value: Any, is_regex: bool) -> None:
    """All that can be told of a value without running anything."""
    from engine.sources.decoding import check_encoding
    from engine.text.patterns import compile_pattern
    from engine.text.units import check_unit, span_of

    parameter.check(value)
    if parameter.name == "unit":
        check_unit(value)
    elif parameter.name == "span":
        span_of(value)
    elif parameter.name == "encoding":
        check_encoding(value)
    elif parameter.name == "pattern" or (parameter.name == "query" and is_regex):
        for pattern in value if isinstance(value, tuple) else [value]:
            compile_pattern(pattern)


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
