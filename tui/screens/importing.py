"""Importing from inside the app: the form, the preview of what it finds, and the public corpora."""

import glob
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from textual.binding import BindingType

from engine.analysis import Option, Parameter, parameters_of
from engine.errors import CallError
from engine.results.table import Table
from engine.sources.importing import ImportReport, import_paths
from engine.sources.incoming import ImportOptions
from engine.sources.preview import preview
from engine.sources.remote import samples
from engine.sources.remote.addresses import is_address
from engine.store.selection import split_label
from tui.render.table import TableSheet
from tui.screens.form import Form
from tui.screens.keys import bound
from tui.screens.menu import Menu
from tui.screens.notice import Notice
from tui.screens.result import ResultPage

if TYPE_CHECKING:
    from tui.app import JianwenApp

_MIRROR = Parameter("mirror", str, Option("Leave it empty to download from GitHub, or give an address or folder."), "")
_PATH = Option("A file, folder, archive, table or glob; or a URL, ctp:URN or kanripo:ID. → takes the suggestion.")
_PARAMETERS = [Parameter("path", str, _PATH), *parameters_of(ImportOptions)]


def _form(values: dict[str, Any], start: Callable[[list[Path | str], ImportOptions, dict[str, Any]], None]) -> Form:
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


def ask_to_import(app: "JianwenApp", values: dict[str, Any]) -> None:
    def start(paths: list[Path | str], options: ImportOptions, values: dict[str, Any]) -> None:
        task = partial(import_paths, app.own.reopened(), paths, options)
        accept = partial(app.perform, "Importing", task, finish, partial(_show_own_corpus, app))
        if is_address(paths[0]):
            accept()  # a preview would fetch it all twice
        else:
            reading = partial(preview, app.own.reopened(), paths, options)
            app.perform("Reading", reading, lambda table: app.push_screen(PreviewPage(table, values, accept)))

    def finish(report: ImportReport) -> None:
        _show_own_corpus(app)
        if report.failures or report.notes:
            app.push_screen(Notice("Import", "\n".join(report.lines())))
        else:
            app.say(report.summary)

    app.push_screen(_form(values, start))


def ask_for_a_sample(app: "JianwenApp") -> None:
    catalogue = samples.catalogue()

    def ask(name: str | None) -> None:
        if name:
            heading = f"Download {name}: {catalogue[name].credit}"
            app.push_screen(Form(heading, [_MIRROR], {}, lambda values: start(name, values["mirror"].strip())))

    def start(name: str, mirror: str) -> None:
        app.perform("Downloading", partial(samples.download, app.own.reopened(), name, mirror), partial(finish, name))

    def finish(name: str, report: str) -> None:
        _show_own_corpus(app)
        app.browser.suggestion = f"{catalogue[name].question} {catalogue[name].keys}"
        app.say(report.split("\n")[0])

    app.push_screen(Menu("Public corpora", {name: own.about for name, own in catalogue.items()}), ask)


def _show_own_corpus(app: "JianwenApp") -> None:
    with app.complaining():
        if app.own.path.exists() and app.own.reopened().has_ever_held_texts():
            app.show_corpus(app.own)


class PreviewPage(ResultPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        bound("y", "accept", "import these", tooltip="Import all that was found."),
        bound("o", "correct", "correct", tooltip="Change the encoding, format, language or chapters, and look again."),
    ]
    HINTS: ClassVar[tuple[str, ...]] = ("import these", "correct", "open", "back")

    def __init__(self, found: Table, values: dict[str, Any], accept: Callable[[], None]) -> None:
        super().__init__(TableSheet(found))
        self._values, self._accept = values, accept

    def summary(self) -> str:
        return f"{super().summary()} Press y to import. A cell opens the text, its chapters, or what is set aside."

    def action_accept(self) -> None:
        self._accept()

    def action_correct(self) -> None:
        self.leave()
        self.app.action_import(self._values)
