"""Importing from inside the app: the form, and the preview of what it finds."""

import glob
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar

from textual.binding import Binding, BindingType

from engine.analysis import Option, Parameter, parameters_of
from engine.errors import CallError
from engine.results.table import Table
from engine.sources.incoming import ImportOptions
from engine.sources.remote.addresses import is_address
from engine.store.selection import split_label
from tui.render.table import TableSheet
from tui.screens.form import Form
from tui.screens.result import ResultPage

_PATH = Option("A file, folder, archive, table or glob; or a URL, ctp:URN or kanripo:ID. → takes the suggestion.")
_PARAMETERS = [Parameter("path", str, _PATH), *parameters_of(ImportOptions)]


def import_form(
    values: dict[str, Any], start: Callable[[list[Path | str], ImportOptions, dict[str, Any]], None]
) -> Form:
    def accept(values: dict[str, Any]) -> None:
        typed = values["path"].strip()
        path = Path(typed).expanduser()
        paths: list[Path | str] = [typed if is_address(typed) else path]
        if not (is_address(typed) or path.exists()):
            paths = [*sorted(glob.glob(str(path)))]  # noqa: PTH207
        if not paths:
            raise CallError(f"There is no file or folder {path}.")
        options = ImportOptions(**{name: value for name, value in values.items() if name != "path"})
        options.check()
        for label in options.label:
            split_label(label)
        start(paths, options, values)

    return Form("Import", _PARAMETERS, values, accept)


class PreviewPage(ResultPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "accept", "import these", tooltip="Import all that was found."),
        Binding(
            "o", "correct", "correct", tooltip="Change the encoding, format, language or chapters, and look again."
        ),
    ]
    HINTS: ClassVar[tuple[str, ...]] = ("import these", "correct", "open", "back")

    def __init__(self, preview: Table, values: dict[str, Any], accept: Callable[[], None]) -> None:
        super().__init__(TableSheet(preview))
        self._values, self._accept = values, accept

    def summary(self) -> str:
        return f"{super().summary()} Press y to import. A cell opens the text, its chapters, or what is set aside."

    def action_accept(self) -> None:
        self._accept()

    def action_correct(self) -> None:
        self.leave()
        self.app.action_import(self._values)
