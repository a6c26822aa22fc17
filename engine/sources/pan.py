"""PAN's layout for verification: a folder for each problem, with known*.txt and unknown.txt, and a truth.txt."""

from dataclasses import dataclass
from pathlib import Path

import regex

from engine.errors import JianwenError
from engine.sources.files import file_at
from engine.sources.locations import printable
from engine.sources.preview import host_file
from engine.store.corpus import Corpus
from engine.text.document import TextInfo

_ANSWERS = {"y": True, "yes": True, "1": True, "true": True, "n": False, "no": False, "0": False, "false": False}


@dataclass(frozen=True)
class PanProblem:
    name: str
    known: list[TextInfo]
    unknown: TextInfo


def read_problems(corpus: Corpus, folder: Path) -> list[PanProblem]:
    """The texts are hosted, not imported."""
    problems = []
    for inner in sorted(folder.iterdir()) if folder.is_dir() else ():
        files = {path.name.casefold(): path for path in inner.iterdir()} if inner.is_dir() else {}
        known = [path for name, path in sorted(files.items()) if name.startswith("known") and name.endswith(".txt")]
        if bool(known) != ("unknown.txt" in files):
            raise JianwenError(f"{printable(inner)} needs both known*.txt and unknown.txt.")
        if known:
            problems.append(
                PanProblem(
                    printable(inner.name),
                    [host_file(corpus, path) for path in known],
                    host_file(corpus, files["unknown.txt"]),
                )
            )
    if not problems:
        raise JianwenError(f"{printable(folder)} holds no problems: folders with known*.txt and unknown.txt.")
    return problems


def read_truth(folder: Path, problems: list[PanProblem]) -> list[bool]:
    path = folder / "truth.txt"
    try:
        lines = [regex.split(r"[\s,;]+", line.strip()) for line in file_at(path).read().split("\n")]
    except JianwenError as error:
        raise JianwenError(f"{printable(path)}: {error}.") from None
    answers = {line[0]: _ANSWERS.get(line[-1].casefold()) for line in lines}
    if missing := [problem.name for problem in problems if answers.get(problem.name) is None]:
        raise JianwenError(f"{printable(path)} has no Y or N for {missing[0]}.")
    return [bool(answers[problem.name]) for problem in problems]
