"""Results to standard output; progress, notes and errors to standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any, TypeAlias

import click

from engine.errors import CallError
from engine.export.formats import FORMATS, save, written
from engine.progress import Progress, silent
from engine.results.base import Result

_PIPED_WIDTH = 120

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
            type=click.Choice(["table", *FORMATS]),
            default="table",
            metavar="FORMAT",
            help="table, jsonl, csv, markdown or html; for a chart svg, pdf or png; or, where they suit, "
            + ", ".join(list(FORMATS)[7:])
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
    if not sys.stderr.isatty():
        yield silent
        return
    from rich.console import Console
    from rich.progress import BarColumn, TaskProgressColumn, TextColumn
    from rich.progress import Progress as Bar

    from tui.render.cells import fit

    columns = BarColumn(20), TaskProgressColumn(), TextColumn("{task.description}", markup=False)
    with Bar(*columns, console=Console(stderr=True), transient=True, refresh_per_second=4) as bar:
        task = bar.add_task("", total=1)
        yield lambda doing, share: bar.update(task, description=fit(doing, 52), completed=share)


def show(result: Result, output: Output) -> None:
    format = output.format
    if output.path:
        save(result, output.path, format * (format != "table"))
    elif format == "table":
        _print_table(result, output.top)
    elif format in ("pdf", "png") and sys.stdout.isatty():
        raise CallError(f"Name a file for that: --output chart.{format}")
    else:
        sys.stdout.buffer.writelines(written(result, format))
        sys.stdout.buffer.flush()
        if not len(result):
            tell(result.summary)
    for note in result.notes:
        tell(note)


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
