"""All the witnesses of one passage together.

Spans that are much the same are one witness. A group gathers round the witness with the most partners, and takes
in only those whom it or half its members pair with: following every link would join half the corpus. Of a longer
parallel that contains the passage, only the matching part is added.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.fuzz import partial_ratio_alignment

from engine.results.alignment import Alignment
from engine.results.base import View, back_to, counted
from engine.results.citations import Cited
from engine.results.concordance import Concordance
from engine.results.pairs import Pairs, overlaps
from engine.results.table import Column, Table
from engine.reuse.collation.analyses import collation
from engine.text.arrays import Ints
from engine.text.dates import by_date
from engine.text.document import Shelf
from engine.text.folding import fold_characters

_ALIKE = 0.6  # of the longer span
_LEAST_SIMILARITY = 60
_LONGEST_SOUGHT, _SLACK = 200, 120  # characters


def groups(pairs: Pairs) -> Table:
    both = pairs.both_ways()
    witnesses, numbers = _witnesses(both.a)
    centres, gathered = _gather(numbers.reshape(-1, 2), len(witnesses))
    members = [witnesses[group].tolist() for group in gathered]
    _add_contained(both, witnesses[centres], members)

    ranks = {
        text.id: rank
        for rank, text in enumerate(sorted(map(pairs.shelf.info, np.unique(both.a[:, 0]).tolist()), key=by_date))
    }
    best = np.zeros(len(witnesses))
    np.maximum.at(best, numbers, both.scores)
    best = best[centres]
    found = [sorted(spans, key=lambda span: (ranks[span[0]], span[1])) for spans in members]
    works = np.array([len({span[0] for span in spans}) for spans in found], np.int64)
    order = np.lexsort((-best, -works))
    found = [found[group] for group in order]
    firsts = np.array([spans[0] for spans in found], np.int64).reshape(-1, 3)
    layout = [
        Column("passage", Cited(pairs.shelf, witnesses[centres[order]], "text"), is_source_text=True),
        Column("works", works[order], ",d"),
        Column.of("witnesses", [len(spans) for spans in found], ",d"),
        Column("score", best[order].round(1), ".0f"),
        Column("first", Cited(pairs.shelf, firsts, "doc")),
        Column("spans", _Spans(pairs.shelf, found), is_shown=False),
    ]
    summary = f"{counted(len(found), 'passage')} with all their witnesses, those in most works first."
    opener = partial(_open, pairs.shelf, found)
    return Table(
        title="Groups", summary=summary, shelf=pairs.shelf, views=back_to(pairs, "pairs"), layout=layout, opener=opener
    )


def _witnesses(spans: Ints) -> tuple[Ints, Ints]:
    """The distinct places, and which of them each span is."""
    distinct, places = np.unique(spans, axis=0, return_inverse=True)
    leaders: list[list[int]] = []
    numbers: list[int] = []
    within_reach: list[int] = []
    for text_id, start, end in distinct.tolist():
        # Spans come in order, so a leader that this one starts too far into is out of reach for good.
        within_reach = [
            n
            for n in within_reach
            if leaders[n][0] == text_id and leaders[n][2] - start >= _ALIKE * (leaders[n][2] - leaders[n][1])
        ]
        for number in within_reach:
            _, first, last = leaders[number]
            if min(end, last) - start >= _ALIKE * max(end - start, last - first):
                break
        else:
            within_reach.append(number := len(leaders))
            leaders.append([text_id, start, end])
        numbers.append(number)
    return np.array(leaders, np.int64).reshape(-1, 3), np.array(numbers, np.int64)[places.ravel()]


def _gather(links: Ints, count: int) -> tuple[Ints, list[list[int]]]:
    """Each group's central witness, and all its witnesses."""
    partners: list[set[int]] = [set() for _ in range(count)]
    for one, other in links.tolist():
        partners[one].add(other)
        partners[other].add(one)
    centres, gathered, placed = [], [], set[int]()
    for centre in sorted(range(count), key=lambda witness: -len(partners[witness])):
        if centre not in placed:
            group = partners[centre] | {centre}
            votes = Counter(other for member in group for other in partners[member] if other not in placed)
            group |= {other for other, number in votes.items() if 2 * number >= max(len(group), 4)}
            placed |= group
            centres.append(centre)
            gathered.append(list(group))
    return np.array(centres, np.int64), gathered


def _add_contained(both: Pairs, centres: Ints, members: list[list[list[int]]]) -> None:
    """Look for each short central witness on the far side of the longer pairs that it lies in."""
    group_of = np.lexsort((centres[:, 1], centres[:, 0]))
    witnesses = centres[group_of]
    keys = witnesses[:, 0] * 2**32 + witnesses[:, 1]
    firsts, ends = (np.searchsorted(keys, both.a[:, 0].astype(np.int64) * 2**32 + both.a[:, edge]) for edge in (1, 2))
    rows = np.repeat(np.arange(len(both)), ends - firsts)
    inner = np.arange(len(rows)) - np.repeat(np.cumsum(ends - firsts) - ends, ends - firsts)
    spans, lengths = witnesses[inner], witnesses[inner, 2] - witnesses[inner, 1]
    kept = (
        (overlaps(spans, both.a[rows]) >= 0.8 * lengths)
        & (lengths < _ALIKE * (both.a[rows, 2] - both.a[rows, 1]))
        & (lengths <= _LONGEST_SOUGHT)
    )
    rows, inner = rows[kept], inner[kept]
    folded = {
        i: fold_characters(both.shelf.document(i).body) for i in np.union1d(both.a[rows, 0], both.b[rows, 0]).tolist()
    }
    taken = defaultdict(list)
    for group, spans_so_far in enumerate(members):
        for span in spans_so_far:
            taken[group, span[0]].append(span)

    for (text_id, start, end), group, (_, a_start, a_end), (other, b_start, b_end) in zip(
        witnesses[inner].tolist(), group_of[inner].tolist(), both.a[rows].tolist(), both.b[rows].tolist(), strict=True
    ):
        guess = b_start + (start - a_start) * (b_end - b_start) // (a_end - a_start)
        slack = _SLACK + abs(b_end - b_start - a_end + a_start)
        first, last = max(guess - slack, b_start), min(guess + end - start + slack, b_end)
        if any(span[1] < last and first < span[2] for span in taken[group, other]) or last - first < end - start:
            continue
        match = partial_ratio_alignment(
            folded[text_id][start:end], folded[other][first:last], score_cutoff=_LEAST_SIMILARITY
        )
        if match:
            span = [other, *_trimmed(folded[other], first + match.dest_start, first + match.dest_end)]
            taken[group, other].append(span)
            members[group].append(span)


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    while start < end - 1 and not text[start].isalnum():
        start += 1
    while start < end - 1 and not text[end - 1].isalnum():
        end -= 1
    # Matching by character may have cut into a word.
    while start and text[start - 1].isalpha() and text[start - 1] < "\u2e80" > text[start]:
        start -= 1
    while end < len(text) and text[end].isalpha() and text[end] < "\u2e80" > text[end - 1]:
        end += 1
    return start, end


def _open(shelf: Shelf, found: list[list[list[int]]], row: int, column: int) -> Concordance:
    summary = f"{counted(len(found[row]), 'witness', 'witnesses')}, earliest first where texts have a date label."
    return Concordance(
        title="Witnesses",
        summary=summary,
        shelf=shelf,
        hits=np.array(found[row]),
        views={"collate": View("an alignment table", _collated)},
    )


def _collated(witnesses: Concordance) -> Alignment:
    return collation(witnesses.shelf, witnesses.hits)


@dataclass(frozen=True)
class _Spans:
    shelf: Shelf
    found: list[list[list[int]]]

    def __len__(self) -> int:
        return len(self.found)

    def take(self, rows: Ints) -> NDArray[np.object_]:
        lists = ([[self.shelf.info(i).title, start, end] for i, start, end in self.found[row]] for row in rows.tolist())
        return np.fromiter(lists, object, len(rows))
