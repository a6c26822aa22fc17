"""Reading texts without storing them: to see what an import would find, or for one analysis."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

from engine.errors import JianwenError
from engine.progress import Progress, silent
from engine.results.base import Evidence, Passage, counted
from engine.results.table import Column, Table
from engine.sources.incoming import ImportOptions, gather
from engine.sources.locations import printable
from engine.sources.remote.addresses import source_of
from engine.store.corpus import Corpus
from engine.store.listings import describe_asides, list_asides, list_chapters
from engine.text.document import TextInfo
from engine.text.languages import code_of, detect

_MOST_SHOWN = 40
_FIELDS = {"doc": "", "format": "", "encoding": "", "language": "", "chapters": ",d", "tokens": ",d", "set_aside": ""}


def host_file(corpus: Corpus, path: Path | str, progress: Progress = silent) -> TextInfo:
    """Read a file or an address for one analysis."""
    try:
        with ExitStack() as open_archives:
            arrivals = gather([path], ImportOptions(), open_archives, progress)
            if arrivals.failures or len(arrivals.texts) != 1:
                raise JianwenError(arrivals.failures[0][1] if arrivals.failures else "it is not one text; import it")
            return corpus.host(arrivals.texts[0].prepared(arrivals.texts[0].read(), ""))
    except JianwenError as error:
        raise JianwenError(f"{source_of(printable(path))}: {str(error).rstrip('.')}.") from None


def preview(corpus: Corpus, paths: Sequence[Path | str], options: ImportOptions, progress: Progress = silent) -> Table:
    """Its notes are the problems."""
    rows, texts = [], []
    with ExitStack() as open_archives:
        arrivals = gather(paths, options, open_archives, progress)
        for done, incoming in enumerate(shown := arrivals.texts[:_MOST_SHOWN]):
            progress(f"Reading {incoming.title}", done / len(shown))
            try:
                text = incoming.prepared(found := incoming.read(), options.chapters)
            except JianwenError as error:
                arrivals.failures.append((incoming.source, str(error).rstrip(".")))
                continue
            language = code_of(options.language) or detect(text.document.searchable)
            texts.append(info := corpus.host(replace(text, info=replace(text.info, detected_language=language))))
            figures = info.chapters, info.tokens, describe_asides(found.asides)
            rows.append((info.title, found.format, found.encoding, language, *figures))
    summary = f"Found {counted(len(arrivals.texts), 'text')}"
    summary += f", of which the first {_MOST_SHOWN} were read" * (len(arrivals.texts) > _MOST_SHOWN)
    summary += f" and {counted(len(arrivals.tables), 'table')} of labels" * bool(arrivals.tables)
    return Table(
        title="Preview",
        summary=f"{summary}. Nothing is imported yet.",
        notes=[f"Cannot be imported: {path}: {cause}." for path, cause in arrivals.failures],
        shelf=corpus,
        layout=[Column.of(name, [row[p] for row in rows], format) for p, (name, format) in enumerate(_FIELDS.items())],
        opener=partial(_open, corpus, texts),
    )


def _open(corpus: Corpus, texts: list[TextInfo], row: int, column: int) -> Evidence:
    listing = {"chapters": list_chapters, "set_aside": list_asides}.get(list(_FIELDS)[column])
    return replace(listing(corpus, texts[row]), shelf=corpus) if listing else Passage(texts[row].id)
