"""How a result was made: the command that makes it again, and a paragraph for a paper's methods."""

import re
import shlex
import tomllib
from pathlib import Path
from typing import Any

from engine import VERSION
from engine.analysis import Parameter
from engine.catalogue import ANALYSES
from engine.results.base import Request, Result, counted
from engine.results.chart import Chart
from engine.store.corpus import Corpus
from engine.store.selection import Finder

_ATTRIBUTING = ("attribute", "evaluate", "rolling")


def command_line(result: Result) -> str:
    """Without --db, which would put a path of this machine into whatever is published."""
    request, corpus = result.request, result.shelf
    assert request and isinstance(corpus, Corpus)
    analysis, finder = ANALYSES[request.analysis], Finder(corpus.texts())
    options = dict(request.options)
    if any(p.name == "by" and result.view_name in p.choices for p in analysis.parameters):
        options["by"] = result.view_name
    arguments = [word for p in analysis.parameters if p.default is None for word in _words(options[p.name])]
    for text in map(corpus.info, request.text_ids):
        arguments.append(
            text.source if text.id < 0 else text.title if len(finder.titled(text.title)) == 1 else f"#{text.id}"
        )
    flags = [word for parameter, value in _changed(request.analysis, options) for word in _flag(parameter, value)]
    flags += ["--chart", result.kind, "--chart-column", result.measure.name] if isinstance(result, Chart) else []
    flags += ["--samples"] * corpus.is_samples
    is_ambiguous = any(word.startswith("-") for word in arguments)
    words = ["jianwen", *analysis.name.split(), *([*flags, "--", *arguments] if is_ambiguous else [*arguments, *flags])]
    return " ".join(word if re.fullmatch(r"[\w.,/:=@+-]+", word) else shlex.quote(word) for word in words)


def methods(result: Result) -> str:
    request, corpus = result.request, result.shelf
    assert request and isinstance(corpus, Corpus)
    wording = tomllib.loads(Path(__file__).with_name("methods.toml").read_text(encoding="utf-8"))
    family = "attribute" if request.analysis in _ATTRIBUTING else request.analysis.split()[0]

    def worded(value: Any) -> str:
        return str(
            wording["choices"].get(f"{family}.{value}") or wording["choices"].get(value) or ", ".join(_words(value))
        )

    cited: dict[str, str] = {}

    def cite(key: re.Match[str]) -> str:
        cited[key[1]] = wording["references"][key[1]]
        return f"({cited[key[1]].partition(':')[0]})"

    template = wording["analyses"][request.analysis.split()[0]]
    how = re.sub(r"\[(\w+)\]", cite, re.sub(r"\{(\w+)\}", lambda name: worded(request.options[name[1]]), template))
    settings = ", ".join(
        f"{p.name} = {' '.join(_words(value))}" for p, value in _changed(request.analysis, request.options)
    )
    seed = f" The random seed was {request.options['seed']}." if "seed" in request.options else ""
    return (
        f"Using jianwen {VERSION}, we analysed {_subject(corpus, request)}. {how} "
        + (f"Settings were the defaults, except for {settings}." if settings else "All settings were the defaults.")
        + seed
        + f" References: {'. '.join(sorted(cited.values()))}." * bool(cited)
    )


def _subject(corpus: Corpus, request: Request) -> str:
    texts, whole = list(map(corpus.info, request.text_ids)), corpus.texts()
    size = f"a corpus of {counted(len(whole), 'text')} ({counted(sum(text.tokens for text in whole), 'token')})"
    named = ", ".join(text.title for text in texts) if len(texts) <= 5 else counted(len(texts), "text")
    return f"{named}, in {size}" if texts else size


def _changed(analysis: str, options: Any) -> list[tuple[Parameter, Any]]:
    parameters = (p for p in ANALYSES[analysis].parameters if p.default is not None)
    return [(p, options[p.name]) for p in parameters if options.get(p.name, p.default) != p.default]


def _words(value: Any) -> list[str]:
    return list(map(str, value)) if isinstance(value, tuple) else [str(value)]


def _flag(parameter: Parameter, value: Any) -> list[str]:
    name = parameter.name.replace("_", "-")
    if parameter.type is bool:
        return [f"--{'no-' * (not value)}{name}"]
    return [word for own in _words(value) or [""] for word in (f"--{name}", own)]
