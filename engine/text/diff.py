"""Aligning two passages token by token."""

import itertools
from enum import StrEnum
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel

from engine.text.characters import Kind
from engine.text.stream import Lexicon
from engine.text.tokens import tokenize


class Change(StrEnum):
    """How the second passage differs from the first."""

    SAME = "same"
    VARIANT = "graphic variant"
    SUBSTITUTION = "substitution"
    INSERTION = "insertion"
    OMISSION = "omission"
    MOVE = "move"
    LACUNA = "lacuna"


class Segment(NamedTuple):
    """Offsets into each passage. Segments follow one another and leave nothing out."""

    change: Change
    a_start: int
    a_end: int
    b_start: int
    b_end: int


_SHORTEST_MOVE = 3


class _Side:
    """A passage's words. Punctuation goes with the word before it and is never a difference."""

    def __init__(self, text: str, lexicon: Lexicon, lacuna_key: int) -> None:
        tokens = tokenize(text)
        written = lexicon.number([tokens.forms])[0][tokens.ids]
        is_word = lexicon.kinds[written] != Kind.PUNCTUATION
        written = written[is_word]
        self.forms = [lexicon.forms[form].casefold() for form in written.tolist()]
        self.keys: list[int] = np.where(
            lexicon.kinds[written] == Kind.LACUNA, lacuna_key, lexicon.folded[written] + 2
        ).tolist()
        self.edges: list[int] = [0, *tokens.starts[is_word][1:].tolist(), len(text)]
        self.moved = [False] * len(self.keys)


def align(a_text: str, b_text: str) -> list[Segment]:
    lexicon = Lexicon()
    # Each side's lacunae get a key of their own, so that they match nothing.
    a, b = _Side(a_text, lexicon, 0), _Side(b_text, lexicon, 1)
    if not a.keys or not b.keys:
        change = Change.OMISSION if a.keys else Change.INSERTION if b.keys else Change.SAME
        return [Segment(change, 0, len(a_text), 0, len(b_text))]
    matches = _matches(a.keys, b.keys)
    gaps = [(i + size, next_i, j + size, next_j) for (i, j, size), (next_i, next_j, _) in itertools.pairwise(matches)]
    _mark_moves(a, b, gaps)
    pieces: list[tuple[Change, int, int]] = []
    for (i, j, size), gap in zip(matches, gaps, strict=False):
        pieces += [(Change.SAME if a.forms[i + k] == b.forms[j + k] else Change.VARIANT, 1, 1) for k in range(size)]
        pieces += _explain_gap(a, b, *gap)
    return _segments(pieces, a, b)


def _matches(a: list[int], b: list[int]) -> list[tuple[int, int, int]]:
    """Runs of a longest common subsequence, between empty runs at either end."""
    runs = [(0, 0, 0)]
    blocks = [(block.a, block.b, block.size) for block in Indel.opcodes(a, b).as_matching_blocks()]
    for (i, j, size), (next_i, next_j, _) in itertools.pairwise(blocks):
        last_i, last_j, last_size = runs[-1]
        before = max(i - last_i, j - last_j) - last_size
        after = max(next_i - i, next_j - j) - size
        # One word in common in the midst of different wording is chance, and only breaks up the reading.
        if size > 1 or min(before, after) < _SHORTEST_MOVE or i - j in (last_i - last_j, next_i - next_j):
            runs.append((i, j, size))
    return [*runs, (len(a), len(b), 0)]


def _mark_moves(a: _Side, b: _Side, gaps: list[tuple[int, int, int, int]], reach: int = 300) -> None:
    """Mark wording that both sides have, but at different places not far apart."""
    n = _SHORTEST_MOVE
    waiting: dict[tuple[int, ...], list[tuple[int, int]]] = {}
    for _, _, first, end in gaps:
        for j in range(first, end - n + 1):
            waiting.setdefault(tuple(b.keys[j : j + n]), []).append((j, end))
    for first, end, b_first, _ in gaps:
        for i in range(first, end - n + 1):
            for j, b_end in waiting.get(tuple(a.keys[i : i + n]), [])[:20]:
                if not a.moved[i] and not any(b.moved[j : j + n]) and abs(j - b_first) <= reach + end - first:
                    size = n
                    while (
                        i + size < end
                        and j + size < b_end
                        and a.keys[i + size] == b.keys[j + size]
                        and not b.moved[j + size]
                    ):
                        size += 1
                    a.moved[i : i + size] = b.moved[j : j + size] = [True] * size


def _explain_gap(a: _Side, b: _Side, i: int, a_end: int, j: int, b_end: int) -> list[tuple[Change, int, int]]:
    pieces = []
    while i < a_end or j < b_end:
        a_size, b_size = _run(a.moved, i, a_end, True), 0
        b_size = 0 if a_size else _run(b.moved, j, b_end, True)
        change = Change.MOVE
        if not a_size and not b_size:
            a_size, b_size = _run(a.moved, i, a_end, False), _run(b.moved, j, b_end, False)
            change = Change.SUBSTITUTION if a_size and b_size else Change.OMISSION if a_size else Change.INSERTION
            if set(a.keys[i : i + a_size]) == {0} or set(b.keys[j : j + b_size]) == {1}:
                change = Change.LACUNA
        pieces.append((change, a_size, b_size))
        i, j = i + a_size, j + b_size
    return pieces


def _run(flags: list[bool], first: int, end: int, value: bool) -> int:
    return next((place for place in range(first, end) if flags[place] != value), end) - first


def _segments(pieces: list[tuple[Change, int, int]], a: _Side, b: _Side) -> list[Segment]:
    segments = []
    i = j = 0
    for change, a_size, b_size in pieces:
        segments.append(Segment(change, a.edges[i], a.edges[i + a_size], b.edges[j], b.edges[j + b_size]))
        i, j = i + a_size, j + b_size
    return segments
