"""Which results can be written in which formats, and writing them to files."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from engine.drafts import draft_of
from engine.errors import CallError, JianwenError
from engine.export import apparatus, graphs, layouts, rows, trees
from engine.export.figures import CHARTS, figure, is_drawable
from engine.export.markdown import markdown
from engine.export.report import report
from engine.progress import Progress, silent
from engine.results.alignment import Alignment
from engine.results.base import Result
from engine.results.graph import Graph
from engine.results.matrix import Matrix
from engine.results.table import Frequencies
from engine.results.tree import Tree


@dataclass(frozen=True)
class Format:
    suffix: str
    write: Callable[[Any], Iterator[bytes]]
    kinds: tuple[type[Result], ...] = (Result,)
    suits: str = ""  # those kinds, and how to get one


_NETWORK, _CHART = "a network: add --by network", "a chart: add --chart bars, or choose a view that is one with --by"
FORMATS = {
    "csv": Format(".csv", rows.csv_rows),
    "jsonl": Format(".jsonl", rows.jsonl),
    "markdown": Format(".md", markdown),
    "html": Format(".html", lambda result: report([result])),
    **{name: Format(f".{name}", partial(figure, name), CHARTS, _CHART) for name in ("svg", "pdf", "png")},
    "apparatus": Format(".txt", apparatus.apparatus, (Alignment,), "a diff or a collation"),
    "tei": Format(".xml", apparatus.tei, (Alignment,), "a diff or a collation"),
    "collatex": Format(".json", apparatus.collatex, (Alignment,), "a diff or a collation"),
    "gexf": Format(".gexf", graphs.gexf, (Graph, Alignment), _NETWORK),
    "dot": Format(".dot", graphs.dot, (Graph, Alignment), _NETWORK),
    "newick": Format(".nwk", trees.newick, (Tree,), "a tree: add --by tree"),
    "stylo": Format(".txt", layouts.stylo, (Frequencies, Matrix), "the table of count, or the heatmap of similarity"),
    "gephi": Format(".edges.csv", layouts.gephi, (Matrix, Graph), "a heatmap or a network"),
}


def written(result: Result, format: str) -> Iterator[bytes]:
    if not isinstance(result, FORMATS[format].kinds):
        raise CallError(f"{format} is only for {FORMATS[format].suits}.")
    if FORMATS[format].kinds is CHARTS and not is_drawable(result):
        raise JianwenError(f"There is nothing to draw. {result.summary}")
    return FORMATS[format].write(result)


def endings(result: Result) -> str:
    """The file names that suit a result, in words."""
    suited = [(name, format.suffix) for name, format in FORMATS.items() if isinstance(result, format.kinds)]
    return ", ".join(suffix if suffix[1:] == name else f"{suffix} ({name})" for name, suffix in suited)


def format_of(result: Result, path: Path) -> str:
    for name, format in sorted(FORMATS.items(), key=lambda entry: -len(entry[1].suffix)):
        if path.name.lower().endswith(format.suffix) and isinstance(result, format.kinds):
            return name
    raise CallError(f"The file's name must end in one of {endings(result)}.")


def save(result: Result, path: Path, format: str = "", progress: Progress = silent) -> Path:
    """By default in the format that the file's name gives."""
    format = format or format_of(result, path)
    # Without the byte order mark Excel takes UTF-8 for the local code page.
    return _write(path, "\ufeff".encode() * (format == "csv"), written(result, format), progress)


def save_report(results: list[Result], path: Path, progress: Progress = silent) -> Path:
    return _write(path, b"", report(results), progress)


def _write(path: Path, opening: bytes, pieces: Iterable[bytes], progress: Progress) -> Path:
    """The file appears only when it is whole."""
    progress(f"Writing {path.name}", 0)
    with draft_of(path) as draft, draft.open("wb") as file:
        file.write(opening)
        file.writelines(pieces)
    return path
