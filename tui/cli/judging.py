"""Commands for the scholar's judgements on pairs."""

from dataclasses import astuple

import click
import numpy as np

from engine.errors import CallError
from engine.results.pairs import Ruling
from engine.store import judgements as store
from engine.store.listings import list_judgements
from engine.store.passages import find_passage
from engine.store.rulings import key_of, list_rulings, rule
from engine.vectors.keywords.wikipedia import look_up
from tui.cli.analyses import text_or_file
from tui.cli.output import Output, output_options, show, tell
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
def judgements(place: Place, output: Output) -> None:
    """List the pairs that you have judged or annotated."""
    show(list_judgements(place.to_read()), output)


@click.command(epilog="Example: jianwen mark 論語 子曰 wrong")
@click.argument("text", metavar="TEXT or FILE")
@click.argument("term")
@click.argument("ruling", type=click.Choice(["right", "wrong", "undo"]))
@click.option("--name", is_flag=True, help="It is a name, not a keyword.")
@place_options
def mark(place: Place, text: str, term: str, ruling: str, name: bool) -> None:
    """Mark one of a text's keywords or names right or wrong. A wrong one is no longer listed."""
    corpus = place.to_read()
    is_right = None if ruling == "undo" else ruling == "right"
    info = text_or_file(corpus, text)
    if is_right is not None and key_of(term) not in key_of(corpus.document(info.id).searchable):
        raise CallError(f"{info.title} does not have {term}.")
    rule(corpus, info.source, "name" if name else "keyword", term, is_right)
    tell(list_rulings(corpus).summary)


@click.command(epilog="Example: jianwen marks")
@output_options(top=200)
@place_options
def marks(place: Place, output: Output) -> None:
    """List the marked keywords and names, with their precision."""
    show(list_rulings(place.to_read()), output)


@click.command(epilog="Example: jianwen lookup 論語 顏淵")
@click.argument("text", metavar="TEXT or FILE")
@click.argument("term")
@click.option("--refresh", is_flag=True, help="Ask again, though an answer is kept.")
@output_options(top=10)
@place_options
def lookup(place: Place, text: str, term: str, refresh: bool, output: Output) -> None:
    """Send a term to the Wikipedia of the text's language, and rank the articles by the term's context."""
    corpus = place.to_read()
    show(look_up(corpus, text_or_file(corpus, text), term, refresh=refresh), output)


COMMANDS = (judge, judgements, mark, marks, lookup)
