"""Commands that bring texts and models in."""

import sys
from pathlib import Path
from typing import Any

import click

from engine.analysis import parameters_of
from engine.errors import CallError
from engine.sources.importing import import_paths
from engine.sources.incoming import ImportOptions
from engine.sources.preview import preview as preview_of
from engine.sources.remote.samples import catalogue, download, list_samples
from engine.tagging.models import list_models, set_model
from tui.cli.analyses import declared
from tui.cli.output import Output, output_options, progress_bar, show, tell
from tui.cli.place import Place, open_app, place_options


@click.command("import", epilog="Example: jianwen import essays/ --authors-from-folders")
@click.argument("paths", nargs=-1, metavar="PATH...")
@declared(parameters_of(ImportOptions))
@click.option("--metadata", multiple=True, metavar="FILE", help="A table of labels, with a file, title or id column.")
@click.option("--preview", is_flag=True, help="Show what would be found, and import nothing.")
@output_options(top=0)
@place_options
def import_(
    place: Place,
    paths: tuple[str, ...],
    metadata: tuple[str, ...],
    preview: bool,
    output: Output,
    **options: Any,
) -> None:
    """Import documents, folders, .zip archives and tables; or a URL, ctp:URN or kanripo:ID."""
    if not paths + metadata:
        raise CallError("Name a file, folder, archive or address to import.")
    if wrong := [path for path in metadata if not path.lower().endswith((".csv", ".tsv", ".xlsx", ".jsonl"))]:
        raise CallError(f"Save {wrong[0]} as .csv, .tsv or .xlsx to use it as metadata.")
    with progress_bar() as progress:
        if preview:
            table = preview_of(place.own(), paths + metadata, ImportOptions(**options), progress)
        else:
            report = import_paths(place.to_import_into(), paths + metadata, ImportOptions(**options), progress)
    if preview:
        show(table, output)
    else:
        tell("\n".join(report.lines()))
    if table.notes if preview else report.failures:
        raise SystemExit(1)


@click.command(epilog="Example: jianwen samples masters")
@click.argument("name", default="")
@click.option("--mirror", default="", help="An address or folder with the same files. By default $JIANWEN_MIRROR.")
@click.option("--open/--no-open", "opens", default=True, help="In a terminal, open the app afterwards.")
@output_options(top=0)
@place_options
def samples(place: Place, name: str, mirror: str, opens: bool, output: Output) -> None:
    """List the public sample corpora, or download, verify and import one."""
    if not name:
        show(list_samples(), output)
        return
    corpus = place.to_import_into()
    with progress_bar() as progress:
        report = download(corpus, name, mirror, progress)
    sample = catalogue()[name]
    tell(f"{report} Try: {sample.command}")
    if opens and sys.stdin.isatty() and sys.stdout.isatty():
        open_app(corpus, corpus, f"{sample.question} {sample.keys}")


@click.command(epilog="Example: jianwen models cs cs_pdt-ud-train.conllu")
@click.argument("language", default="")
@click.argument("path", required=False, type=click.Path(path_type=Path), metavar="[FILE]")
@click.option("--forget", is_flag=True, help="Go back to the built-in tagger for the language.")
@click.option("--epochs", type=click.IntRange(1, 1000), default=10, show_default=True, help="How long to train.")
@output_options(top=0)
def models(language: str, path: Path | None, forget: bool, epochs: int, output: Output) -> None:
    """List each language's tagger, or set one: a UDPipe model, a spaCy folder, or a .conllu file to train on."""
    if not language:
        show(list_models(), output)
    elif bool(path) == forget:
        raise CallError("Give either a FILE or --forget.")
    else:
        tell(set_model(language, path, epochs))


COMMANDS = (import_, samples, models)
