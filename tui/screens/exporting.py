"""The form that asks where to save."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from engine.analysis import Option, Parameter
from engine.errors import CallError
from tui.render.cells import fit
from tui.screens.form import Form

_OVERWRITE = Parameter("overwrite", bool, Option("Replace the file if it exists."), False)


def export_form(title: str, suffix: str, endings: str, export: Callable[[Path], None]) -> Form:
    def accept(values: dict[str, Any]) -> None:
        path = Path(values["path"].strip()).expanduser().absolute()
        if path.exists() and not values["overwrite"]:
            raise CallError(f"{path.name} exists. Choose another name, or turn on overwrite.")
        export(path)

    name = "-".join("".join(sign if sign.isalnum() else " " for sign in title.lower()).split())
    where = Parameter("path", str, Option(f"The name's ending sets the format: {endings}."))
    return Form("Export", [where, _OVERWRITE], {"path": fit(name, 60).rstrip() + suffix}, accept)
