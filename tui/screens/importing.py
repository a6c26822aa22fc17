"""The form for importing from inside the app."""

import glob
from collections.abc import Callable
from pathlib import Path
from typing import Any

from engine.analysis import Option, Parameter
from engine.errors import CallError
from engine.sources.decoding import check_encoding
from engine.sources.importing import ImportOptions
from engine.text.patterns import compile_pattern
from tui.screens.form import Form

_PARAMETERS = [
    Parameter(
        "path", str, Option("A .txt or .md file, a folder, a .zip, a metadata .csv, or a glob. → takes the suggestion.")
    ),
    Parameter(
        "authors_from_folders",
        bool,
        Option("Take each file's author from its folder; unknown and joint mean none."),
        False,
    ),
    Parameter("chapters", str, Option("A regular expression for chapter headings, if the usual forms fail."), ""),
    Parameter("encoding", str, Option("Such as gb18030 or big5, if it is not found rightly."), ""),
]


def import_form(start: Callable[[list[Path], ImportOptions], None]) -> Form:
    def accept(values: dict[str, Any]) -> None:
        typed = Path(values["path"].strip()).expanduser()
        paths = [typed] if typed.exists() else [Path(found) for found in sorted(glob.glob(str(typed)))]  # noqa: PTH207
        if not paths:
            raise CallError(f"There is no file or folder {typed}.")
        check_encoding(values["encoding"])
        compile_pattern(values["chapters"])
        start(paths, ImportOptions(values["authors_from_folders"], values["encoding"], values["chapters"]))

    return Form("Import", _PARAMETERS, {}, accept)
