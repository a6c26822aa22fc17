"""Which results can be written in which formats, and writing them to files."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine.errors import CallError, JianwenError
from engine.export import apparatus, graphs, rows, trees
from engine.progress import Progress, silent
from engine.results.alignment import Alignment
from engine.results.base import Result
from engine.results.graph import Graph
from engine.results.tree import Tree


@dataclass(frozen=True)
class Format:
    suffix: str
    write: Callable[[Any], Iterator[bytes]]
    kinds: tuple[type[Result], ...] = (Result,)


FORMATS = {
    "csv": Format(".csv", rows.csv_rows),
    "jsonl": Format(".jsonl", rows.jsonl),
    "apparatus": Format(".txt", apparatus.apparatus, (Alignment,)),
    "tei": Format(".xml", apparatus.tei, (Alignment,)),
    "collatex": Format(".json", apparatus.collatex, (Alignment,)),
    "gexf": Format(".gexf", graphs.gexf, (Graph, Alignment)),
    "dot": Format(".dot", graphs.dot, (Graph, Alignment)),
    "newick": Format(".nwk", trees.newick, (Tree,)),
}


def written(result: Result, format: str) -> Iterator[bytes]:
    if not isinstance(result, FORMATS[format].kinds):
        kind = "tree" if format == "newick" else "network"
        raise CallError(f"Only a {kind} can be written as {format}. Add --by {kind}.")
    return FORMATS[format].write(result)


def endings(result: Result) -> str:
    """The file names that suit a result, in words."""
    suited = [(name, format.suffix) for name, format in FORMATS.items() if isinstance(result, format.kinds)]
    return ", ".join(suffix if suffix[1:] == name else f"{suffix} ({name})" for name, suffix in suited)


def format_of(result: Result, path: Path) -> str:
    for name, format in FORMATS.items():
        if format.suffix == path.suffix.lower() and isinstance(result, format.kinds):
            return name
    raise CallError(f"The file's name must end in one of {endings(result)}.")


def save(result: Result, path: Path, progress: Progress = silent) -> Path:
    """Write a result in the format that the file's name gives. The file appears only when it is whole."""
    format = format_of(result, path)
    progress(f"Writing {path.name}", 0)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            # Without the byte order mark Excel takes UTF-8 for the local code page.
            file.write("\ufeff".encode() if format == "csv" else b"")
            file.writelines(written(result, format))
        draft.replace(path)
    except OSError as error:
        raise JianwenError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        if os.path.lexists(draft):
            draft.unlink()
    return path
