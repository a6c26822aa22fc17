"""The options that say which corpus a command works on. They may stand before or after the command."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, wraps
from pathlib import Path
from typing import Any

import click

from engine.blockwork.resources import CLUSTER_VARIABLE, MEMORY_VARIABLE, Resources
from engine.errors import CallError, JianwenError
from engine.sources.locations import corpus_to_read, own_corpus, sample_corpus
from engine.store.corpus import Corpus
from engine.text.folding import fold_text
from tui.cli.output import tell


@dataclass
class Place:
    db: Path | None = None
    samples: bool = False

    def own(self) -> Corpus:
        return own_corpus(self._named)

    def to_import_into(self) -> Corpus:
        if self.samples:
            raise CallError("Your texts are never mixed with the samples. Leave out --samples.")
        return self.own()

    def to_read(self, *, quietly: bool = False) -> Corpus:
        corpus = sample_corpus() if self.samples else corpus_to_read(self._named)
        if corpus.is_samples and not (self.samples or quietly):
            tell("Using the model-written samples, as nothing has been imported yet.")
        return corpus

    @property
    def _named(self) -> Path | None:
        return self.db or (Path(name) if (name := os.environ.get("JIANWEN_DB")) else None)


def place_options(function: Callable[..., None]) -> Callable[..., None]:
    """Give a command --db and --samples, and pass it a Place as its first argument."""

    @click.option(
        "--db",
        type=click.Path(dir_okay=False, path_type=Path),
        help="The corpus file. By default $JIANWEN_DB, else one in your data folder.",
    )
    @click.option("--samples", is_flag=True, help="Use the built-in samples.")
    @wraps(function)
    def with_place(db: Path | None, samples: bool, **arguments: Any) -> None:
        place = click.get_current_context().ensure_object(Place)
        place.db, place.samples = db or place.db, samples or place.samples
        function(place, **arguments)

    return with_place


where_option = click.option(
    "--where", multiple=True, metavar="FIELD=VALUE", help="Only texts with this label. May be repeated."
)


def resource_options(function: Callable[..., None]) -> Callable[..., None]:
    def pass_on(variable: str, context: click.Context, option: click.Parameter, value: str | None) -> None:
        if value is not None:
            os.environ[variable] = value
            Resources.from_environment()

    for flag, metavar, variable, about in (
        ("--cluster", "ADDRESS", CLUSTER_VARIABLE, "Send blocks of parallels and n-grams to this Dask scheduler"),
        ("--memory", "SIZE", MEMORY_VARIABLE, "Size the blocks of parallels and n-grams to fit, as in 800M or 2G"),
    ):
        function = click.option(
            flag,
            metavar=metavar,
            help=f"{about}. Or ${variable}.",
            callback=partial(pass_on, variable),
            expose_value=False,
        )(function)
    return function


def complete_titles(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    given = context.find_root().params | {name: value for name, value in context.params.items() if value}
    try:
        texts = Place(given.get("db"), bool(given.get("samples"))).to_read(quietly=True).texts()
    except JianwenError:
        return []
    return [
        text.title for text in texts if fold_text(text.title).startswith(fold_text(typed)) and text.title.isprintable()
    ]


def open_app(corpus: Corpus, own: Corpus, suggestion: str = "") -> None:
    from tui.app import JianwenApp

    app = JianwenApp(corpus, own, suggestion)
    app.run()
    raise SystemExit(app.return_code)
