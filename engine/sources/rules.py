"""Rules that rewrite a text."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Annotated, Literal

import regex

from engine.analysis import Option
from engine.errors import CallError, JianwenError
from engine.extras import extra
from engine.sources.formats.packages import LARGEST_FILE
from engine.sources.wordlists import read_list
from engine.text.chapters import find_headings
from engine.text.document import TextInfo
from engine.text.folding import fold_characters
from engine.text.patterns import TIME_LIMIT_SECONDS, compile_pattern
from engine.text.scripts import in_script

_ARROW = regex.compile("=>|＝＞|→")
_BRACKETS = zip("(（[［〔【{〖", ")）]］〕】}〗", strict=True)
_NOTE = "|".join(rf"\{left}(?:[^\{left}\{right}\n]++|(?R))*+\{right}" for left, right in _BRACKETS)
# A paragraph that a label such as 【疏】 opens is commentary throughout.
_COMMENTARY = (regex.compile(r"(?m)^[^\S\n]*[【〔\[][注註疏箋笺校按批][】〕\]].*\n?"), regex.compile(_NOTE))
_SPACES_IN_CHINESE = regex.compile(r"(?<=[\p{Han}，。、；：！？」』]) +(?=[\p{Han}，。、；：！？「『])")
_HAN_RUN = regex.compile(r"(?:\p{Han}\p{Variation_Selector}?)+")


@dataclass(frozen=True)
class Rules:
    """They apply in this order."""

    drop_commentary: Annotated[
        bool, Option("Drop what is in brackets, and paragraphs opened by the like of 【疏】.")
    ] = False
    replace: Annotated[
        tuple[str, ...], Option(r"REGEX=>TEXT, where \1 is the first group. May be repeated.", short="-r")
    ] = ()
    script: Annotated[Literal["keep", "traditional", "simplified"], Option("Convert Chinese.")] = "keep"
    case: Annotated[Literal["keep", "lower", "upper"], Option("Convert letters.")] = "keep"
    segment: Annotated[
        Literal["keep", "none", "characters", "words"],
        Option("Spaces in Chinese. For words it needs a word list, or the segment extra for modern Chinese."),
    ] = "keep"
    word_list: Annotated[str, Option("A file of words; the longest that fits is taken first.")] = ""

    @property
    def described(self) -> str:
        changed = [
            f"{name} {value}" for name in ("script", "case", "segment") if (value := getattr(self, name)) != "keep"
        ]
        return "; ".join(["commentary dropped"] * self.drop_commentary + [*self.replace, *changed])

    def apply(self, body: str, text: TextInfo) -> str:
        for pattern in _COMMENTARY if self.drop_commentary else ():
            body = _substituted(pattern, "", body)
        for rule in self.replace:
            if len(sides := _ARROW.split(rule, 1)) != 2 or not sides[0]:
                raise CallError(f"Write a rule as REGEX=>TEXT, such as 于=>於, not {rule}.")
            body = _substituted(compile_pattern(sides[0]), sides[1], body)
        body = in_script(body, text.script, "" if self.script == "keep" else self.script)
        body = body if self.case == "keep" else body.lower() if self.case == "lower" else body.upper()
        return body if self.segment == "keep" else self._segmented(body)

    def _segmented(self, body: str) -> str:
        cut = _cutter(self.segment, self.word_list)
        headings = [(heading.start, heading.end) for heading in find_headings(body)]
        edges = [0, *(edge for heading in headings for edge in heading), len(body)]
        # Spaces would hide a heading, and with it the chapter.
        pieces = [body[start:end] for start, end in pairwise(edges)]
        pieces[::2] = [
            _HAN_RUN.sub(lambda run: " ".join(cut(run[0])), _SPACES_IN_CHINESE.sub("", p)) for p in pieces[::2]
        ]
        return "".join(pieces)


def _cutter(segment: str, word_list: str) -> Callable[[str], list[str]]:
    if segment != "words":
        return regex.compile(r"\X" if segment == "characters" else ".+").findall
    if not word_list:
        cut = extra("rjieba", "segment").cut
        # Its dictionary is in simplified script, so the cuts are found there and carried over.
        return lambda run: _like(run, cut(in_script(run, "traditional", "simplified")))
    words = {fold_characters(word) for word in read_list(word_list)[0]}
    lengths = sorted({1, *map(len, words)}, reverse=True)

    def longest_first(run: str) -> list[str]:
        folded, start, pieces = fold_characters(run), 0, []
        while start < len(run):
            end = start + next(n for n in lengths if n == 1 or folded[start : start + n] in words)
            pieces.append(run[start:end])
            start = end
        return pieces

    return longest_first


def _like(run: str, words: list[str]) -> list[str]:
    return [run[start:end] for start, end in pairwise(accumulate(map(len, words), initial=0))]


def _substituted(pattern: regex.Pattern[str], replacement: str, body: str) -> str:
    room = LARGEST_FILE

    def expanded(match: regex.Match[str]) -> str:
        nonlocal room
        room -= len(new := match.expand(replacement))
        if room < 0:
            raise JianwenError(f"The rule {pattern.pattern} makes a text past the limit of {LARGEST_FILE >> 20} MB.")
        return new

    try:
        return pattern.sub(expanded, body, timeout=TIME_LIMIT_SECONDS * (1 + len(body) // 10**6))
    except (regex.error, IndexError) as error:
        raise CallError(f"The replacement {replacement} is not valid: {error}.") from None
    except TimeoutError:
        raise JianwenError(f"The pattern {pattern.pattern} ran too long and was stopped.") from None
