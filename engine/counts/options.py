"""Options that the counting analyses share, so that a count opens exactly its own hits."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

import regex

from engine.analysis import FoldOption, Option
from engine.errors import CallError
from engine.text.stream import Breaks

PER = 10_000  # rates are per this many tokens
FUNCTION_WORDS = "function"

_LONGEST_GRAM = 10

BreaksOption: TypeAlias = Annotated[Breaks, Option("Where a run of tokens is cut, besides the end of a chapter.")]
PunctuationOption: TypeAlias = Annotated[bool, Option("Treat punctuation marks as tokens.")]
WordsOption: TypeAlias = Annotated[bool, Option("Read Chinese by word where the text has spaces between words.")]


@dataclass(frozen=True)
class Counting:
    """The options of every analysis that works on a table of counts."""

    unit: Annotated[
        str, Option("A row for each work, chapter, paragraph, or N tokens. If empty, what suits the texts.")
    ] = ""
    terms: Annotated[
        str, Option("Count only these: words, or phrases between commas; a .txt file of them; or 'function' words.")
    ] = ""
    pattern: Annotated[tuple[str, ...], Option("Count this regular expression. May be repeated.", short="-p")] = ()
    columns: Annotated[
        Literal["pattern", "match", "group"], Option("A column for each pattern, matched string, or matched (group).")
    ] = "pattern"
    whole_tokens: Annotated[bool, Option("Patterns may not start or end inside a word.")] = False
    n: Annotated[str, Option("Otherwise count n-grams of this size, or sizes such as 1-2.", short="-n")] = ""
    letters: Annotated[bool, Option("Also count runs of three and four letters within words.")] = False
    commonest: Annotated[
        int, Option("Keep so many terms of each kind; 0 is what suits the analysis.", least=0, most=10**8)
    ] = 0
    min_tokens: Annotated[int, Option("Leave out shorter units.", least=1, most=2**31)] = 1
    mask_shared: Annotated[bool, Option("First leave out passages that two units share word for word.")] = False
    breaks: BreaksOption = "never"
    punctuation: PunctuationOption = False
    fold: FoldOption = "all"
    words: WordsOption = False

    @property
    def is_listed(self) -> bool:
        """Whether the user has said which terms."""
        return bool(self.terms.strip() or self.pattern)

    def most(self, usual: int) -> int:
        """How many terms to keep. Listed ones are all kept."""
        return self.commonest or (2**31 if self.is_listed and self.terms != FUNCTION_WORDS else usual)

    def gram_sizes(self) -> range:
        sizes = regex.fullmatch(r"\s*(\d{1,3})\s*(?:[-–]\s*(\d{1,3})\s*)?", self.n or "1")
        if not sizes or not 1 <= int(sizes[1]) <= int(sizes[2] or sizes[1]) <= _LONGEST_GRAM:
            raise CallError(f"Write n as a size from 1 to {_LONGEST_GRAM} or a range such as 1-2, not {self.n}.")
        return range(int(sizes[1]), int(sizes[2] or sizes[1]) + 1)
