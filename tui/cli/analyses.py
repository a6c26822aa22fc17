"""A command for each declared analysis."""

from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import Any, get_args

import click

from engine import running
from engine.analysis import Analysis, Parameter
from engine.errors import CallError, JianwenError
from engine.results.base import Request, Result
from engine.results.chart import ChartKind, chart_of
from engine.results.table import Table
from engine.store.corpus import Corpus
from engine.store.selection import Finder
from engine.text.document import TextInfo
from engine.text.folding import fold_forms, fold_text
from tui.cli.output import Decorator, Output, output_options, progress_bar, show, tell
from tui.cli.place import Place, complete_titles, place_options, resource_options, where_option

_METAVARS = {"texts": "[TEXT]...", "texts or files": "[TEXT or FILE]...", "one text or file": "TEXT or FILE"}
_METAVARS["a few texts"] = _METAVARS["texts or files"]
_CHART_OPTIONS = [
    click.option("--chart", type=click.Choice(get_args(ChartKind)), help="Draw a table's numbers."),
    click.option("--chart-column", default="", help="Which of them; by default the first."),
]


def command_for(analysis: Analysis) -> click.Command:
    takes_files = "FILE" in _METAVARS.get(analysis.takes, "")

    def run(
        place: Place, output: Output, texts: tuple[str, ...] = (), where: tuple[str, ...] = (), **options: Any
    ) -> None:
        chart, chart_column = options.pop("chart", None), options.pop("chart_column", "")
        analysis.effective(options)
        corpus = place.to_read()
        files = [name for name in texts if takes_files and _is_file(corpus, name)]
        names = [name for name in texts if name not in files]
        chosen = Finder(corpus.texts()).select(names, where) if names or (where and not files) else []
        guests = [text_id for file in files if (text_id := _host(corpus, file))]
        if files and not guests and not chosen:
            raise SystemExit(1)
        with progress_bar() as progress:
            result = running.run(
                corpus, Request(analysis.name, (*(text.id for text in chosen), *guests), options), progress
            )
        show(_charted(result, chart or "bars", chart_column) if chart or chart_column else result, output)
        if len(guests) < len(files):
            raise SystemExit(1)

    required = [parameter for parameter in analysis.parameters if parameter.default is None]
    optional = [parameter for parameter in analysis.parameters if parameter.default is not None]
    texts = click.argument("texts", nargs=-1, metavar=_METAVARS.get(analysis.takes), shell_complete=complete_titles)
    function: Callable[..., None] = place_options(run)
    function = resource_options(function) if analysis.in_blocks else function
    selection = [] if analysis.takes == "passages" else [texts, where_option]
    for decorate in reversed([declared(required), *selection, declared(optional), output_options(30), *_CHART_OPTIONS]):
        function = decorate(function)
    return click.command(analysis.name.split()[-1], help=analysis.help, epilog=f"Example: {analysis.example}")(function)


def _charted(result: Result, kind: ChartKind, column: str) -> Result:
    if not isinstance(result, Table):
        raise CallError("Only a table can be charted. Choose a view that is one with --by.")
    names = [known.name if known.format else "" for known in result.layout]
    if column and fold_text(column) not in fold_forms(names):
        raise CallError(
            f"There is no column of numbers called {column}. Some are: {', '.join([*filter(None, names)][:12])}."
        )
    return chart_of(result, kind, fold_forms(names).index(fold_text(column)) if column else 0)


def declared(parameters: list[Parameter]) -> Decorator:
    return lambda function: reduce(lambda inner, own: _declaration(own)(inner), reversed(parameters), function)


def text_or_file(corpus: Corpus, name: str) -> TextInfo:
    from engine.sources.preview import host_file

    return host_file(corpus, name) if _is_file(corpus, name) else Finder(corpus.texts()).one(name)


def _declaration(parameter: Parameter) -> Decorator:
    if parameter.default is None:
        return click.argument(parameter.name, nargs=-1 if parameter.type is tuple else 1, required=True)
    flag = "--" + parameter.name.replace("_", "-")
    settings: dict[str, Any] = {
        "help": parameter.option.help,
        "default": parameter.default,
        "show_default": bool(parameter.default),
    }
    if parameter.type is bool:
        flag += f"/--no-{flag[2:]}" if parameter.default else ""
        settings["is_flag"] = True
    elif parameter.type is tuple:
        settings["multiple"] = True
    else:
        settings["type"] = click.Choice(parameter.choices) if parameter.choices else parameter.type
    return click.option(*filter(None, [parameter.option.short, flag]), parameter.name, **settings)


def _is_file(corpus: Corpus, name: str) -> bool:
    """An exact title wins. After that, whatever looks like a path is one, so that a missing file is called that."""
    from engine.sources.formats.choosing import FORMAT_OF
    from engine.sources.remote.addresses import is_address

    path = Path(name)
    looks_like_path = (
        "/" in name
        or is_address(name)
        or FORMAT_OF.get(path.suffix.lower(), "code") != "code"
        or (len(name.encode(errors="replace")) < 255 and path.is_file())
    )
    return looks_like_path and not any(text.title == name for text in corpus.texts())


def _host(corpus: Corpus, file: str) -> int | None:
    from engine.sources.preview import host_file

    try:
        return host_file(corpus, file).id
    except JianwenError as error:
        tell(f"Not read: {error}")
        return None
