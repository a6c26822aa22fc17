"""Options that search and n-gram tables share, so that a count opens exactly its own hits."""

from typing import Annotated, TypeAlias

from engine.analysis import Option
from engine.text.stream import Breaks

PER = 10_000  # rates are per this many tokens

BreaksOption: TypeAlias = Annotated[Breaks, Option("Where a run of tokens is cut, besides the end of a chapter.")]
PunctuationOption: TypeAlias = Annotated[bool, Option("Treat punctuation marks as tokens.")]
WordsOption: TypeAlias = Annotated[bool, Option("Read Chinese by word where the text has spaces between words.")]
