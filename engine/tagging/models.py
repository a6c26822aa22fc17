"""Which tagger serves a language: the user's own model, else an installed library, else the simple method."""

import os
import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from hashlib import sha256
from importlib import metadata
from pathlib import Path

from platformdirs import user_data_path

from engine.errors import CallError, JianwenError
from engine.results.table import Column, Table
from engine.sources.files import file_at
from engine.tagging.taggers import libraries, simple, udpipe
from engine.text.languages import CLASSICAL, MODERN, NAMES, code_of
from engine.text.tags import Word

SIMPLE = "simple"

_BUILT_IN = {
    CLASSICAL: ("udkanbun", "classical", udpipe.kyoto_tagger),
    MODERN: ("rjieba", "segment", libraries.jieba_tagger),
    "ru": ("natasha", "russian", libraries.natasha_tagger),
}


@dataclass(frozen=True)
class Tagger:
    name: str  # with its version, since its tags are kept under it
    load: Callable[[], Callable[[str], list[Word]]] = field(compare=False)

    @property
    def is_model(self) -> bool:
        return not self.name.startswith(SIMPLE)

    def __call__(self, paragraph: str) -> list[Word]:
        return _loaded(self)(paragraph)


@cache
def _loaded(tagger: Tagger) -> Callable[[str], list[Word]]:
    return tagger.load()


def tagger_for(language: str) -> Tagger:
    for path in _own_models(language):
        if path.is_dir():
            return Tagger(f"spaCy {path.name}", partial(libraries.spacy_tagger, str(path)))
        return Tagger(f"UDPipe {path.stem}", partial(udpipe.model_tagger, path))
    if language in _BUILT_IN and (version := _version(_BUILT_IN[language][0])):
        return Tagger(f"{_BUILT_IN[language][0]} {version}", _BUILT_IN[language][2])
    for name in _spacy_pipelines():
        if name.startswith(f"{language}_"):
            return Tagger(f"{name} {_version(name)}", partial(libraries.spacy_tagger, name))
    return Tagger(f"{SIMPLE} {language}", partial(simple.simple_tagger, language))


def how_to_get(language: str) -> str:
    if language in _BUILT_IN:
        library, extra, _ = _BUILT_IN[language]
        return f"install the {extra} extra (pipx inject jianwen {library})"
    return f"install a spaCy pipeline for it, or give a UDPipe model or a treebank to: jianwen models {language} FILE"


def list_models() -> Table:
    own = [path.name.partition("-")[0] for path in _own_models("*")]
    languages = list(dict.fromkeys([*NAMES, *own, *(name.partition("_")[0] for name in _spacy_pipelines())]))
    layout = [
        Column.of("language", languages),
        Column.of("name", [NAMES.get(language) for language in languages]),
        Column.of("tagger", [tagger_for(language).name for language in languages]),
    ]
    return Table(title="Taggers", summary=f"The {SIMPLE} method gives lemmas and names only.", layout=layout)


def set_model(language: str, path: Path | None, epochs: int = 10) -> str:
    """Keep a copy of a UDPipe model or a spaCy pipeline, or train a model on a .conllu file. None forgets it."""
    if not re.fullmatch("[a-z]{2,3}", language := code_of(language)):
        raise CallError("Name the language by its code, such as cs.")
    earlier, kept = _own_models(language), None
    if path:
        _folder().mkdir(parents=True, exist_ok=True)
        draft = _folder() / f".{os.getpid()}"
        try:
            kept = _folder() / f"{language}-{_copy(path, draft, epochs)}"
            if kept not in earlier:
                draft.replace(kept)
        except JianwenError as error:
            raise JianwenError(f"{path}: {str(error).rstrip('.')}.") from None
        finally:
            _remove(draft)
    for old in set(earlier) - {kept}:
        _remove(old)
    return f"{NAMES.get(language, language)} is now tagged by {tagger_for(language).name}."


def _copy(path: Path, draft: Path, epochs: int) -> str:
    """Gives the end of its name, which changes with its contents."""
    if path.is_dir():
        libraries.spacy_tagger(str(path))
        shutil.copytree(path, draft)
        return sha256(b"".join(own.read_bytes() for own in sorted(draft.rglob("*")) if own.is_file())).hexdigest()[:8]
    if path.suffix.lower() == ".conllu":
        draft.write_bytes(udpipe.train(file_at(path).read(), epochs))
    else:
        draft.write_bytes(file_at(path).data())
        udpipe.model_tagger(path)
    return sha256(draft.read_bytes()).hexdigest()[:8] + ".udpipe"


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def _folder() -> Path:
    return user_data_path("jianwen") / "models"


def _own_models(language: str) -> list[Path]:
    return sorted(_folder().glob(f"{language}-*")) if re.fullmatch(r"\w+|\*", language) else []


@cache
def _spacy_pipelines() -> list[str]:
    return sorted(point.name for point in metadata.entry_points(group="spacy_models"))


@cache
def _version(library: str) -> str:
    try:
        return metadata.version(library)
    except metadata.PackageNotFoundError:
        return ""
