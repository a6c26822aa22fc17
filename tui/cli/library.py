"""Commands that list and change texts."""

import sys
from pathlib import Path

import click

from engine.errors import CallError
from engine.results.base import counted
from engine.store.backup import back_up
from engine.store.listings import list_asides, list_chapters, list_selections, list_texts
from engine.store.selection import Finder, split_label
from engine.text.dates import year_of
from engine.text.scripts import Script, in_script
from engine.text.units import span_of
from tui.cli.output import Output, output_options, show, show_text, tell
from tui.cli.place import Place, place_options, where_option


@click.command(epilog="Example: jianwen texts --where author=蘇軾")
@click.argument("names", nargs=-1, metavar="[TEXT]...")
@where_option
@output_options(top=200)
@place_options
def texts(place: Place, names: tuple[str, ...], where: tuple[str, ...], output: Output) -> None:
    """List the texts and their labels."""
    show(list_texts(Finder(place.to_read().texts()).select(names, where)), output)


@click.command(epilog="Example: jianwen chapters 論語")
@click.argument("text")
@output_options(top=200)
@place_options
def chapters(place: Place, text: str, output: Output) -> None:
    """List a text's chapters. Number 0 is what stands before the first."""
    corpus = place.to_read()
    show(list_chapters(corpus, Finder(corpus.texts()).one(text)), output)


@click.command(epilog="Example: jianwen asides 荀子 --format csv")
@click.argument("text")
@output_options(top=200)
@place_options
def asides(place: Place, text: str, output: Output) -> None:
    """List what is set aside in a text: notes, licences, page furniture and marks."""
    corpus = place.to_read()
    show(list_asides(corpus, Finder(corpus.texts()).one(text)), output)


@click.command(epilog="Example: jianwen read 論語 --chapter 1 --script simplified")
@click.argument("text")
@click.option("--chapter", type=int, help="Only this chapter.")
@click.option("--span", default="", metavar="START:END", help="Only what lies between these offsets.")
@click.option("--script", type=click.Choice(["traditional", "simplified"]), help="Convert to this script.")
@place_options
def read(place: Place, text: str, chapter: int | None, span: str, script: Script | None) -> None:
    """Print a text as it is stored, or part of it."""
    corpus = place.to_read()
    info = Finder(corpus.texts()).one(text)
    document = corpus.document(info.id)
    start, end = span_of(span)
    if chapter is not None:
        numbers = [known.number for known in document.chapters]
        if chapter not in numbers:
            raise CallError(f"{info.title} has {counted(info.chapters, 'chapter')}, and no chapter {chapter}.")
        first, last = document.chapter_span(numbers.index(chapter))
        start, end = max(start, first), min(end, last)
    show_text(in_script(document.body[start:end], info.script, script or ""))


@click.command(epilog="Example: jianwen retitle lunyu 論語")
@click.argument("text")
@click.argument("title")
@place_options
def retitle(place: Place, text: str, title: str) -> None:
    """Give a text another title."""
    corpus = place.to_read()
    info = Finder(corpus.texts()).one(text)
    corpus.retitle(info.id, title)
    tell(f"{info.title} is now {title}.")


@click.command(epilog="Example: jianwen label '荀子*' author=荀況 genre=essay")
@click.argument("words", nargs=-1, required=True, metavar="[TEXT]... FIELD=VALUE...")
@where_option
@place_options
def label(place: Place, words: tuple[str, ...], where: tuple[str, ...]) -> None:
    """Set labels, such as author or date. FIELD= with no value takes one off."""
    corpus = place.to_read()
    names = [word for word in words if "=" not in word.replace("＝", "=")]
    labels = dict(split_label(word) for word in words if word not in names)
    if not labels or not (names or where):
        raise CallError("Name the texts ('*' is all of them), then the labels as FIELD=VALUE.")
    chosen = Finder(corpus.texts()).select(names, where)
    corpus.relabel([text.id for text in chosen], labels)
    tell(f"{counted(len(chosen), 'text')} relabelled.")
    if labels.get("date") and year_of(corpus.info(chosen[0].id)) is None:
        tell(f"No year can be read from {labels['date']}, so it will not put texts in order.")


@click.command(epilog="Example: jianwen remove 'draft*' --yes")
@click.argument("names", nargs=-1, metavar="TEXT...")
@click.option("--yes", is_flag=True, help="Do not ask when a glob or a label matches several texts.")
@where_option
@place_options
def remove(place: Place, names: tuple[str, ...], where: tuple[str, ...], yes: bool) -> None:
    """Take texts out of the corpus. Their files are left alone."""
    if not names and not where:
        raise CallError("Name the texts to remove ('*' is all of them).")
    corpus = place.to_read()
    chosen = Finder(corpus.texts()).select(names, where)
    if len(chosen) > max(len(names), 1) and not yes:
        if not sys.stdin.isatty():
            raise CallError(f"That would remove {len(chosen):,} texts. Add --yes if you mean it.")
        click.confirm(f"Remove {len(chosen):,} texts and their labels?", abort=True, err=True)
    corpus.remove([text.id for text in chosen])
    tell(f"{counted(len(chosen), 'text')} removed.")


@click.command(epilog="Example: jianwen selection confucian 論語 孟子 荀子")
@click.argument("name", default="")
@click.argument("names", nargs=-1, metavar="[TEXT]...")
@click.option("--forget", is_flag=True, help="Forget this selection. Its texts stay.")
@where_option
@output_options(top=0)
@place_options
def selection(
    place: Place, name: str, names: tuple[str, ...], forget: bool, where: tuple[str, ...], output: Output
) -> None:
    """List the saved selections, or save some texts as one. @NAME then stands for them."""
    corpus = place.to_read()
    if name and bool(names or where) == forget:
        raise CallError("Give either the texts to save, or --forget.")
    if name:
        corpus.save_selection(name, [] if forget else [text.id for text in Finder(corpus.texts()).select(names, where)])
    show(list_selections(corpus.texts()), output)


@click.command(epilog="Example: jianwen backup before-relabelling.db")
@click.argument("file", type=click.Path(path_type=Path))
@place_options
def backup(place: Place, file: Path) -> None:
    """Copy the whole corpus to a new file, safely even while it is in use. Open the copy with --db."""
    corpus = place.to_read()
    tell(f"{counted(len(corpus.texts()), 'text')} backed up to {back_up(corpus, file)}.")


COMMANDS = (texts, chapters, asides, read, retitle, label, remove, selection, backup)
