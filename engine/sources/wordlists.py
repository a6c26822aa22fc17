"""Lists of words to count: the built-in function words, the user's own, and the runs of letters within words."""

from collections import defaultdict
from itertools import count
from pathlib import Path

import regex

from engine.errors import JianwenError
from engine.sources.files import file_at

_LETTERS = (3, 4)


def read_list(own_list: str = "") -> tuple[list[str], list[str]]:
    """The words and the /regexes/ of a file, by default that of the function words."""
    path = Path(own_list).expanduser() if own_list else Path(__file__).with_name("function_words.txt")
    try:
        lines = [line.strip() for line in file_at(path).read().split("\n") if not line.startswith("#")]
    except JianwenError as error:
        raise JianwenError(f"{own_list}: {error}.") from None
    patterns = [line[1:-1] for line in lines if len(line) > 2 and line[0] == line[-1] == "/"]
    words = [word for line in lines if line[:1] != "/" for word in regex.split(r"[\s,;，、]+", line) if word]
    return words, patterns


def letter_runs(words: list[str]) -> tuple[list[str], list[tuple[int, int]]]:
    """The runs of three and four letters, _ standing for a word's edge; and each word's place with each run's."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    edged = enumerate(f"_{word.casefold()}_" for word in words)
    links = [(row, numbers[word[i : i + n]]) for row, word in edged for n in _LETTERS for i in range(len(word) - n + 1)]
    return list(numbers), links


def run_pattern(run: str) -> str:
    """The regular expression that finds a run of letters."""
    return r"(?<!\w)" * run.startswith("_") + regex.escape(run.strip("_")) + r"(?!\w)" * run.endswith("_")
