"""Commands on past runs."""

from pathlib import Path

import click

from engine import history
from engine.errors import CallError
from engine.export import repeating
from engine.export.formats import save_report
from tui.cli.output import Output, output_options, progress_bar, show, show_text, tell
from tui.cli.place import Place, place_options

_run_argument = click.argument("run", type=click.IntRange(0), default=0)


@click.command(epilog="Example: jianwen runs --format jsonl")
@output_options(top=30)
@place_options
def runs(place: Place, output: Output) -> None:
    """List the analyses that have been run, with their parameters and whether their texts have changed since."""
    show(history.list_runs(place.to_read()), output)


@click.command(epilog="Example: jianwen rerun 1")
@_run_argument
@output_options(top=30)
@place_options
def rerun(place: Place, run: int, output: Output) -> None:
    """Run a past analysis again, by default the latest, and say whether its texts or its result have changed."""
    with progress_bar() as progress:
        result = history.rerun(place.to_read(), run, progress)
    show(result, output)


@click.command(epilog="Example: jianwen methods 1")
@_run_argument
@place_options
def methods(place: Place, run: int) -> None:
    """Print a methods paragraph with references for a run, by default the latest, and the command that repeats it."""
    with progress_bar() as progress:
        result = history.reopen(place.to_read(), run, progress)
    show_text(f"{repeating.methods(result)}\n\n{repeating.command_line(result)}\n")
    for note in result.notes:
        tell(note)


@click.command(epilog="Example: jianwen report 1 2 -o report.html")
@click.argument("numbers", nargs=-1, type=click.IntRange(0), metavar="[RUN]...")
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), required=True, help="The HTML file.")
@place_options
def report(place: Place, numbers: tuple[int, ...], output: Path) -> None:
    """Write some runs, by default the latest, as one HTML file with diffs, charts and citations."""
    if output.suffix.lower() not in (".html", ".htm"):
        raise CallError("The file's name must end in .html.")
    corpus = place.to_read()
    with progress_bar() as progress:
        save_report([history.reopen(corpus, number, progress) for number in numbers or (0,)], output, progress)


COMMANDS = (runs, rerun, methods, report)
