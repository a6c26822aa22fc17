"""Declaring an analysis: a function whose keyword parameters are its options.

Its command, options form, palette entry and run record all follow from the declaration.
"""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from functools import cached_property
from pkgutil import resolve_name
from typing import Annotated, Any, Literal, TypeAlias, get_args, get_origin, get_type_hints

from engine.errors import CallError
from engine.progress import Progress
from engine.results.base import Result
from engine.store.corpus import Corpus
from engine.text.document import TextInfo
from engine.text.folding import Fold


@dataclass(frozen=True)
class Option:
    """Goes with a parameter's type in `Annotated`."""

    help: str
    short: str = ""
    least: float | None = None
    most: float | None = None


FoldOption: TypeAlias = Annotated[
    Fold, Option("What matches alike: all (scripts, variants and case), case alone, or none.")
]


@dataclass(frozen=True)
class Parameter:
    name: str
    type: type  # bool, int, float, str, or tuple for any number of strings
    option: Option
    default: Any = None  # None if it must be given
    choices: tuple[str, ...] = ()

    def check(self, value: Any) -> Any:
        """The value as the analysis wants it. Numbers may come as the text that a user typed."""
        label, least, most = self.name.replace("_", " "), self.option.least, self.option.most
        if self.default is None and not value:
            raise CallError(f"Fill in the {label}.")
        try:
            value = self.type(value)
        except ValueError:
            raise CallError(f"The {label} must be a {'whole ' * (self.type is int)}number, not '{value}'.") from None
        # Python hands on bytes that the locale cannot read as lone surrogates.
        if any("\udc80" <= sign <= "\udcff" for sign in ("".join(value) if isinstance(value, str | tuple) else "")):
            raise CallError(f"The {label} is not in your locale's encoding. Use UTF-8, with LC_ALL=C.UTF-8.")
        if self.choices and value not in self.choices:
            raise CallError(f"The {label} must be one of {', '.join(self.choices)}.")
        if least is not None and not value >= least:
            raise CallError(f"The {label} must be at least {least:,}.")
        if most is not None and not value <= most:
            raise CallError(f"The {label} must be at most {most:,}.")
        return value


@dataclass
class Job:
    """What an analysis works on. Front ends stop it from outside, so it need not watch for that."""

    corpus: Corpus
    texts: list[TextInfo]
    is_whole_corpus: bool  # nothing was chosen
    progress: Progress
    also_read: list[TextInfo] = field(default_factory=list)  # for the run record

    def only_text(self) -> TextInfo:
        if len(self.texts) != 1:
            raise CallError(f"This works on one text, and {len(self.texts):,} are chosen. Choose one.")
        return self.texts[0]


@dataclass(frozen=True)
class Analysis:
    name: str  # two words for one of a family, which is a group of commands and, in the app, a menu
    title: str
    key: str
    example: str
    location: str  # of its function, as module:name within the engine
    # What the command's arguments name. An analysis that takes passages declares a parameter for them.
    # In the app, those that take one or a few fall back on the text under the cursor.
    takes: Literal["texts", "texts or files", "a few texts", "one text or file", "passages"] = "texts"
    brings_texts: str = ""  # an option that supplies texts of its own, so that the corpus may be empty
    adds_texts: bool = False
    in_blocks: bool = False  # whether it heeds a memory budget and can use a cluster
    asks_first: bool = False  # whether the app shows the options before running, even if none is required
    # Options that suit the app better than the defaults, given how many texts are chosen.
    in_app: Callable[[int], Mapping[str, Any]] = lambda chosen: {}

    @property
    def function(self) -> Callable[..., Result]:
        function: Callable[..., Result] = resolve_name(f"engine.{self.location}")
        return function

    @property
    def family(self) -> str:
        return self.name.rpartition(" ")[0]

    @property
    def help(self) -> str:
        return inspect.getdoc(self.function) or ""

    @property
    def brief(self) -> str:
        return self.help.split("\n")[0]

    @cached_property
    def parameters(self) -> list[Parameter]:
        return parameters_of(self.function)

    def call(self, job: Job, options: Mapping[str, Any]) -> Result:
        arguments = dict(options)
        for name, kind in get_type_hints(self.function).items():
            if name != "return" and kind is not Job and isinstance(kind, type) and is_dataclass(kind):
                arguments[name] = kind(**{member.name: arguments.pop(member.name) for member in fields(kind)})
        return self.function(job, **arguments)

    def effective(self, options: Mapping[str, Any]) -> dict[str, Any]:
        """Every parameter's checked value, defaults included."""
        return {p.name: p.check(options.get(p.name, p.default)) for p in self.parameters}


def parameters_of(declaration: Callable[..., object]) -> list[Parameter]:
    """A parameter that is a dataclass stands for its fields, which lets analyses share a set of options."""
    hints = get_type_hints(declaration, include_extras=True)
    parameters = []
    for name, declared in inspect.signature(declaration).parameters.items():
        if hints[name] is Job:
            continue
        if get_origin(hints[name]) is not Annotated:
            parameters += parameters_of(hints[name])
            continue
        kind, option = get_args(hints[name])
        default = None if declared.default is declared.empty else declared.default
        choices = get_args(kind) if get_origin(kind) is Literal else ()
        parameters.append(Parameter(name, str if choices else get_origin(kind) or kind, option, default, choices))
    return parameters
