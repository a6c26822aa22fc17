"""Results to standard output; progress, notes and errors to standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

import click

from engine.export.formats import written
from engine.progress import Progress, silent
from engine.results.base import Result

_PIPED_WIDTH = 120

Decorator: TypeAlias = Callable[[Callable[..., None]], Callable[..., None]]


def output_options(top: int, more_formats: tuple[str, ...] = ()) -> Decorator:
    formats = click.option(
        "--format",
        type=click.Choice(["table", "jsonl", "csv", *more_formats]),
        default="table",
        help="jsonl and csv print every row.",
    )
    limit = click.option(
        "--top", type=click.IntRange(0), default=top, show_default=True, help="How many rows a table shows; 0 for all."
    )
    return lambda function: formats(limit(function))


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


def show(result: Result, format: str, top: int) -> None:
    if format == "table":
        _print_table(result, top)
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

    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    console = Console(highlight=False, width=None if sys.stdout.isatty() else _PIPED_WIDTH)
    sheet = sheet_for(result)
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


def show_text(text: str) -> None:
    """Into a pipe or file the text goes exactly as it is; a terminal is spared its control codes."""
    from tui.render.cells import safe

    if sys.stdout.isatty():
        text = "\n".join(map(safe, text.removesuffix("\n").split("\n"))) + "\n"
    click.echo(text.encode(), nl=False)
