"""Ranking the windows of source texts as echoes of each window of a later text.

Rare words and word pairs call up candidates. Each is then scored by the rarity of the words in common, in any
order, with more for words that stand close together on both sides, more again if they stand alike, and a little
for rare words that the two neighbourhoods share.
"""

from typing import NamedTuple

import numpy as np

from engine.compiled import compiled, inlined
from engine.text.arrays import Floats, Ints, Mask, sort_order

WINDOW, STRIDE = 16, 8
SCORE, SHARED = 4, 5  # the columns of an echo, after its two spans

_CANDIDATES = 150
_MOST_POSTINGS = 4000
_COMMONPLACE = 4.0  # bits that say nothing, since any two windows share words this common
_OTHER_FORM = 0.8  # of its bits, for a word in another inflection
_CLOSENESS, _STRUCTURE = 0.6, 0.4
_AROUND, _TOPICAL, _SURROUNDINGS = 32, 9.0, 0.8
_SHORTEST_TEXT = 20_000  # a shorter one has too few words to tell which it is fond of


class Index(NamedTuple):
    forms: Ints  # below zero for padding and lacunae
    concepts: Ints
    form_bits: Floats
    bits: Floats  # for each concept
    keys: Ints  # of single concepts and of adjacent pairs, ascending
    positions: Ints


class Sources(NamedTuple):
    text_of: Ints  # by stride; the rest go by text
    bounds: Ints
    is_allowed: Mask
    bonus: Floats


def build_index(forms: Ints, concept_of: Ints, asked: Ints) -> Index:
    """Only the concepts of the `asked` forms can be looked up."""
    size = len(concept_of)
    concepts = np.append(concept_of, -1).astype(np.int32)[forms]
    is_asked = np.zeros(size + 1, bool)
    is_asked[concept_of[asked[asked >= 0]]] = True
    is_listed = is_asked[concepts]
    singles, pairs = (np.flatnonzero(own).astype(np.int32) for own in (is_listed, is_listed[:-1] & is_listed[1:]))
    keys = np.empty(len(singles) + len(pairs), np.int64)
    # Every pair's key is above every single's, so the two are sorted apart, in half the memory.
    order, keys[: len(singles)] = sort_order(concepts[singles])
    singles = singles[order]
    order, keys[len(singles) :] = sort_order((concepts[pairs] + 1) * np.int64(size) + concepts[pairs + 1])
    uses = np.bincount(forms + 1, minlength=size + 1)[1:]
    form_bits, bits = (np.log2((uses.sum() + 1000) / (own + 1)) for own in (uses, np.bincount(concept_of, uses, size)))
    return Index(forms, concepts, form_bits, bits, keys, np.concatenate([singles, pairs[order]]))


@compiled
def best_echoes(index: Index, sources: Sources, windows: Ints, keep: int) -> Floats:
    """For each window (a row of start and end), its `keep` best echoes."""
    found = np.empty((len(windows) * keep, 6))
    count = 0
    votes, voted = np.zeros(len(sources.text_of) + 1, np.float32), np.empty(4 * WINDOW * _MOST_POSTINGS, np.int64)
    scored, matches, is_near = (
        np.empty((_CANDIDATES, 6)),
        np.empty((3, WINDOW)),
        np.zeros(len(index.bits) + 1, np.bool_),
    )
    for window in range(len(windows)):
        start, end = windows[window, 0], windows[window, 1]
        postings = _postings(index, start, end)
        candidates = _candidates(index, sources, postings, votes, voted)
        for place in range(len(candidates)):
            source, text = candidates[place] * STRIDE, sources.text_of[candidates[place] + 1]
            shared = _match(
                index, start, end, source, postings, sources.bounds[text], sources.bounds[text + 1], matches
            )
            _score(matches, shared, scored[place])
            scored[place, SCORE] += sources.bonus[text] + _surroundings(index, start, end, source, is_near)
        first = count
        for place in np.argsort(-scored[: len(candidates), SCORE]):
            is_new = count - first < keep and scored[place, SHARED] >= 2
            for earlier in range(first, count):
                is_new = is_new and abs(found[earlier, 2] - scored[place, 2]) > WINDOW
            if is_new:
                for column in range(6):
                    found[count, column] = scored[place, column]
                count += 1
    return found[:count]


@compiled
def _postings(index: Index, start: int, end: int) -> Ints:
    """For each word of a window, the range of the index that holds it, and the range for it and the word before."""
    postings = np.zeros((end - start, 2, 2), np.int64)
    for i in range(start, end):
        word, before = np.int64(index.concepts[i]), np.int64(index.concepts[i - 1] if i > start else -1)
        for kind, key in enumerate((word, (before + 1) * len(index.bits) + word if min(before, word) >= 0 else -1)):
            postings[i - start, kind, 0], postings[i - start, kind, 1] = (
                _bisect(index.keys, key),
                _bisect(index.keys, key + 1),
            )
    return postings


@compiled
def _bisect(ascending: Ints, value: int | np.int64) -> int:
    return int(np.searchsorted(ascending, value))


@compiled
def _candidates(index: Index, sources: Sources, postings: Ints, votes: Floats, voted: Ints) -> Ints:
    """The strides at which the most promising windows begin."""
    count = 0
    for word in range(len(postings)):
        for kind in range(2):
            first, last = postings[word, kind, 0], postings[word, kind, 1]
            is_usable = 0 < last - first <= _MOST_POSTINGS
            for earlier in range(word):
                is_usable = is_usable and postings[earlier, kind, 0] != first
            if not is_usable:
                continue
            weight = max(np.log2(len(index.concepts) / (last - first)) - _COMMONPLACE, 0.1) / (1 + kind)
            latest = 0
            for position in index.positions[first:last]:
                for stride in range(max(position // STRIDE - 1, latest), position // STRIDE + 1):
                    text = sources.text_of[stride + 1]
                    if sources.is_allowed[text]:
                        if not votes[stride]:
                            voted[count], votes[stride] = stride, sources.bonus[text] / 2
                            count += 1
                        votes[stride] += weight
                latest = position // STRIDE + 1
    totals = np.empty(count)
    for place in range(count):
        totals[place], votes[voted[place]] = -votes[voted[place]], 0
    best: Ints = voted[np.argsort(totals)[:_CANDIDATES]]
    return best


@inlined
def _match(
    index: Index, start: int, end: int, source: int, postings: Ints, text_start: int, text_end: int, matches: Floats
) -> int:
    """List the words in common as columns of position here, position there and bits. Gives their number."""
    concepts, count = index.concepts, 0
    for i in range(start, end):
        best, best_fit = -1, -1.0
        for j in range(max(source, text_start), min(source + WINDOW, text_end)):
            if concepts[j] == concepts[i] >= 0:
                fit = (
                    0.5 * (index.forms[j] == index.forms[i])
                    + (concepts[j - 1] == concepts[i - 1])
                    + (concepts[j + 1] == concepts[i + 1])
                )
                if fit > best_fit:
                    best, best_fit = j, fit
        for earlier in range(start, i):
            best = -1 if concepts[earlier] == concepts[i] else best
        if best < 0:
            continue
        is_same_form = index.forms[best] == index.forms[i]
        bits = index.form_bits[index.forms[i]] if is_same_form else index.bits[concepts[i]]
        # A word that the source uses on every page points to no one place in it.
        places = index.positions[postings[i - start, 0, 0] : postings[i - start, 0, 1]]
        uses = _bisect(places, text_end) - _bisect(places, text_start)
        bits -= max(index.bits[concepts[i]] - np.log2(max(text_end - text_start, _SHORTEST_TEXT) / uses), 0)
        weight = (bits - _COMMONPLACE) * (1 if is_same_form else _OTHER_FORM)
        if i > start and concepts[best - 1] == concepts[i - 1] >= 0:
            # Nor is the second half of a name or a set phrase any news.
            before, together = postings[i - start - 1, 0], postings[i - start, 1]
            weight = min(weight, np.log2((before[1] - before[0] + 20) / max(together[1] - together[0] - 1, 1)))
        if weight > 0:
            matches[0, count], matches[1, count], matches[2, count] = i, best, weight
            count += 1
    return count


@inlined
def _score(matches: Floats, count: int, row: Floats) -> None:
    row[0], row[1], row[2], row[3], row[SCORE], row[SHARED] = np.inf, 0, np.inf, 0, 0, count
    for one in range(count):
        support = 0.0
        for other in range(count):
            here, there = matches[0, other] - matches[0, one], matches[1, other] - matches[1, one]
            if other != one:
                closeness = 2 * _CLOSENESS / (abs(here) + abs(there)) + _STRUCTURE * (here == there)
                support = max(support, closeness * min(matches[2, one], matches[2, other]))
        row[SCORE] += matches[2, one] + support
        for side in range(2):
            row[2 * side] = min(row[2 * side], matches[side, one])
            row[2 * side + 1] = max(row[2 * side + 1], matches[side, one] + 1)


@inlined
def _surroundings(index: Index, start: int, end: int, source: int, is_near: Mask) -> float:
    here = index.concepts[max(start - _AROUND, 0) : end + _AROUND]
    for concept in here:
        is_near[concept] = concept >= 0
    bits = 0.0
    for concept in index.concepts[max(source - _AROUND, 0) : source + WINDOW + _AROUND]:
        if is_near[concept]:
            is_near[concept] = False
            bits += max(index.bits[concept] - _TOPICAL, 0)
    for concept in here:
        is_near[concept] = False
    return _SURROUNDINGS * bits
