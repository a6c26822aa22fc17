"""CoNLL-U, in which treebanks are kept and UDPipe answers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from engine.errors import JianwenError
from engine.text.tags import Word

_ID = re.compile(r"(\d{1,6})(?:([-.])(\d{1,6}))?")
_NAME_TYPES = {"Giv": "person", "Sur": "person", "Prs": "person", "Pat": "person", "Geo": "place", "Nat": "place"}


@dataclass
class Sentence:
    comments: dict[str, str] = field(default_factory=dict)
    # Each token as written, whether a space follows, and its words: two for Spanish "al". They have no offsets yet.
    tokens: list[tuple[str, bool, list[Word]]] = field(default_factory=list)


def read_sentences(text: str) -> Iterator[Sentence]:
    sentence, joined_until, before = Sentence(), 0, ""
    for number, line in enumerate([*text.split("\n"), ""], 1):
        if not line.strip():
            if sentence.tokens:
                yield sentence
                sentence, joined_until, before = Sentence(), 0, ""
        elif line.startswith("#"):
            key, _, value = line[1:].partition("=")
            sentence.comments[key.strip()] = value.strip()
        elif len(cells := line.rstrip().split("\t")) != 10 or not (own := _ID.fullmatch(cells[0])):
            raise JianwenError(f"line {number:,} is not CoNLL-U, which has a number and nine more fields between tabs")
        elif own[2] != ".":
            if int(own[1]) > joined_until:
                sentence.tokens.append((cells[1], "SpaceAfter=No" not in cells[9], []))
            if own[2]:
                joined_until = int(own[3])
            elif sentence.tokens:
                sentence.tokens[-1][2].append(word := _word(cells, before))
                before = word.name.lstrip("+") if word.relation != "flat" or word.name else before


def _word(cells: list[str], before: str) -> Word:
    lemma, word_class, _, features, head, relation = (cell * (cell != "_") for cell in cells[2:8])
    name = ""
    if word_class == "PROPN":
        kind = re.search(r"NameType=(\w+)", features)
        name = _NAME_TYPES.get(kind[1] if kind else "", "name")
        # A given name follows its surname, whatever the parser has made of them.
        runs_on = relation.startswith("flat") or (before == name == "person" and "NameType=Giv" in features)
        name = "+" * bool(before and runs_on) + name
    return Word(
        0,
        0,
        int(cells[0]),
        lemma or cells[1],
        word_class,
        features,
        int(head[:6]) if head.isdecimal() else 0,
        relation,
        name,
    )
