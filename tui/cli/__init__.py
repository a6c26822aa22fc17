"""The `jianwen` command."""

import gc
import sys
import warnings

import click

from engine import VERSION
from engine.errors import FAULTS, CallError, JianwenError, describe_fault
from tui.cli.commands import Commands
from tui.cli.interrupts import leave_promptly_on_interrupt
from tui.cli.output import tell
from tui.cli.place import Place, open_app, place_options, resource_options


@click.group(
    cls=Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(VERSION, prog_name="jianwen")
@resource_options
@place_options
def jianwen(place: Place) -> None:
    """Find parallel passages, count n-grams and attribute texts. With no command, open the terminal app.

    TEXT is a title in either script, a glob over titles, or an id. With no TEXT a command takes the whole corpus.
    """
    if click.get_current_context().invoked_subcommand is None:
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            raise CallError("The app needs a terminal. For scripts there are commands: see jianwen --help.")
        open_app(place.to_read(quietly=True), place.own())


@jianwen.command(epilog="Example: jianwen completion bash")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion(shell: str) -> None:
    """Print the script that completes commands, options and titles. Have your shell's start-up file source it."""
    from click.shell_completion import get_completion_class

    completer = get_completion_class(shell)
    assert completer
    click.echo(completer(jianwen, {}, "jianwen", "_JIANWEN_COMPLETE").source())


def main() -> None:
    if not sys.warnoptions:
        warnings.simplefilter("ignore")  # libraries address them to programmers
    leave_promptly_on_interrupt()
    try:
        jianwen(prog_name="jianwen")
    except JianwenError as error:
        tell(f"Error: {error}")
        sys.exit(2 if isinstance(error, CallError) else 1)
    except FAULTS as error:
        tell(f"Error: {describe_fault(error)}")
        sys.exit(1)
    finally:
        gc.freeze()  # spares a last collection through all that numba has loaded
