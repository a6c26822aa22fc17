"""Results to standard output; progress, notes and errors to standard error."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any, TypeAlias

import click

from engine.errors import CallError
from engine.export import FORMAT_NAMES
from engine.progress import Progress, silent
from engine.results.base import Result

_PIPED_WIDTH = 120
_SECONDS_BETWEEN_FRAMES = 0.25

Decorator: TypeAlias = Callable[[Callable[..., None]], Callable[..., None]]


@dataclass(frozen=True)
class Output:
    format: str
    top: int
    path: Path | None


def output_options(top: int) -> Decorator:
    """Give a command --format, --top and --output, and pass it them together as `output`."""

    def decorate(function: Callable[..., None]) -> Callable[..., None]:
        @click.option(
            "--format",
            type=click.Choice(["table", *FORMAT_NAMES]),
            default="table",
            metavar="FORMAT",
            help="table, jsonl, csv, markdown or html; for a chart svg, pdf or png; or, where they suit, "
            + ", ".join(FORMAT_NAMES[7:])
            + ".",
        )
        @click.option(
            "--top",
            type=click.IntRange(0),
            default=top,
            show_default=True,
            help="How many rows a table shows; 0 for all.",
        )
        @click.option(
            "-o",
            "--output",
            type=click.Path(dir_okay=False, path_type=Path),
            help="Write this file, by default in the format of its name's ending.",
        )
        @wraps(function)
        def with_output(*arguments: Any, format: str, top: int, output: Path | None, **options: Any) -> None:
            function(*arguments, output=Output(format, top, output), **options)

        return with_output

    return decorate


def tell(message: str) -> None:
    from tui.render.cells import safe

    click.echo("\n".join(map(safe, message.split("\n"))), err=True)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """It appears only if the work lasts."""
    if not sys.stderr.isatty():
        yield silent
        return
    latest, is_over = ("", 0.0), threading.Event()

    def note(doing: str, share: float) -> None:
        nonlocal latest
        latest = doing, share

    def draw() -> None:
        if is_over.wait(_SECONDS_BETWEEN_FRAMES):
            return
        from rich.console import Console
        from rich.progress import BarColumn, TaskProgressColumn, TextColumn
        from rich.progress import Progress as Bar

        from tui.render.cells import fit

        columns = BarColumn(20), TaskProgressColumn(), TextColumn("{task.description}", markup=False)
        with Bar(*columns, console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
            task = bar.add_task("", total=1)
            while not is_over.is_set():
                bar.update(task, description=fit(latest[0], 52), completed=latest[1], refresh=True)
                is_over.wait(_SECONDS_BETWEEN_FRAMES)

    (drawer := threading.Thread(target=draw, daemon=True)).start()
    try:
        yield note
    finally:
        is_over.set()
        drawer.join()


def show(result: Result, output: Output) -> None:
    if output.format == "table" and not output.path:
        _print_table(result, output.top)
    else:
        _export(result, output.format * (output.format != "table"), output.path)
    for note in result.notes:
        tell(note)


def _export(result: Result, format: str, path: Path | None) -> None:
    from engine.export.formats import save, written

    if path:
        save(result, path, format)
    elif format in ("pdf", "png") and sys.stdout.isatty():
        raise CallError(f"Name a file for that: --output chart.{format}")
    else:
        sys.stdout.buffer.writelines(written(result, format))
        sys.stdout.buffer.flush()
        if not len(result):
            tell(result.summary)


def _print_table(result: Result, top: int) -> None:
    from rich.console import Console

    from tui.render import sheet_for
    from tui.render.cells import prose
    from tui.render.glyphs import Glyphs
    from tui.settings import load_settings

    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    console = Console(highlight=False, width=None if sys.stdout.isatty() else _PIPED_WIDTH)
    sheet, glyphs = sheet_for(result), Glyphs(load_settings())
    console.begin_capture()
    sheet.width = console.width
    rows = range(sheet.row_count if sheet.is_plot or not top else min(top, sheet.row_count))
    left_out = []
    if rows:
        for renderable in sheet.printed(rows):
            console.print(renderable, no_wrap=True, overflow="crop")
        left_out = [f"{sheet.row_count - len(rows):,} more rows"] * (len(rows) < sheet.row_count) + [sheet.left_out()]
    closing = result.summary
    if any(left_out):
        closing += f"\nNot shown: {' and '.join(filter(None, left_out))}. --format csv or jsonl prints everything."
    for line in prose(closing, console.width):
        console.print(line)
    printed = console.end_capture()
    sys.stdout.write(printed.translate(glyphs) if glyphs.is_needed else printed)
    sys.stdout.flush()


def show_text(text: str) -> None:
    """Into a pipe or file the text goes exactly as it is; a terminal is spared its control codes."""
    from tui.render.cells import safe

    if sys.stdout.isatty():
        text = "\n".join(map(safe, text.removesuffix("\n").split("\n"))) + "\n"
    click.echo(text.encode(), nl=False)
