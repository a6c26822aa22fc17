"""What is sought, and what counts as finding it."""

from dataclasses import dataclass

from engine.text.folding import Fold
from engine.text.stream import Breaks


@dataclass(frozen=True)
class Query:
    text: str
    regex: bool = False
    fold: Fold = "all"
    breaks: Breaks = "never"
    punctuation: bool = False
    words: bool = False
    apostrophes: bool = True
    groups: bool = False  # a pattern's hits are then its groups
