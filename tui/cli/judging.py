"""Commands for the scholar's judgements on pairs."""

from dataclasses import astuple

import click
import numpy as np

from engine.errors import CallError
from engine.results.pairs import Ruling
from engine.store import judgements as store
from engine.store.listings import list_judgements
from engine.store.passages import find_passage
from tui.cli.output import output_options, show, tell
from tui.cli.place import Place, place_options

_RULINGS: dict[str | None, Ruling | None] = {"accept": "accepted", "reject": "rejected", "undo": "", None: None}


@click.command(epilog="Example: jianwen judge 荀子@310:320 呂氏春秋@5120:5130 accept --note 'a proverb?'")
@click.argument("a")
@click.argument("b")
@click.argument("ruling", required=False, type=click.Choice(["accept", "reject", "undo"]))
@click.option("--note", help="A note on the pair. An empty one deletes it.")
@place_options
def judge(place: Place, a: str, b: str, ruling: str | None, note: str | None) -> None:
    """Accept, reject or annotate a pair of passages, each given as TEXT@START:END."""
    if ruling is None and note is None:
        raise CallError("Say accept, reject or undo, or give a --note.")
    corpus = place.to_read()
    first, second = (np.array(astuple(find_passage(corpus, name))[:3]) for name in (a, b))
    store.judge(corpus, first, second, _RULINGS[ruling], note)
    tell("Recorded.")


@click.command(epilog="Example: jianwen judgements --format csv")
@output_options(top=30)
@place_options
def judgements(place: Place, format: str, top: int) -> None:
    """List the pairs that you have judged or annotated."""
    show(list_judgements(place.to_read()), format, top)


COMMANDS = (judge, judgements)
