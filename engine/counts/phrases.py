"""Finding a word or phrase among tokens."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import count, pairwise
from operator import ior

import numpy as np

from engine.counts.query import Query
from engine.errors import CallError
from engine.progress import Progress
from engine.text.arrays import Ints, Mask, bounds_of, code_points, from_code_points, piece_of
from engine.text.characters import Kind, kinds_of_forms
from engine.text.document import Shelf, TextInfo
from engine.text.folding import fold_forms, folding_to, is_unified
from engine.text.lexicon import Lexicon
from engine.text.stream import Stream, blocks, read_tokens
from engine.text.tokens import Forms, tokenize

_BLOCK_TOKENS, _FEW = 1_000_000, 8


def wanted_tokens(query: Query) -> tuple[list[str], bool]:
    """A plain query's folded tokens, and whether they must be sought with punctuation as tokens."""
    tokens = tokenize(query.text, spaced_words=query.words)
    kinds = kinds_of_forms(tokens.forms)[tokens.ids]
    if not len(kinds):
        raise CallError("The query is empty.")
    if Kind.LACUNA in kinds:
        raise CallError("A lacuna matches nothing. To find the mark itself, search with a regular expression.")
    punctuation = query.punctuation or bool(np.all(kinds == Kind.PUNCTUATION))
    kept = tokens.ids[punctuation | (kinds != Kind.PUNCTUATION)]
    return fold_forms([tokens.forms[i] for i in kept], query.fold), punctuation


def hits_in(stream: Stream, wanted: list[str], query: Query) -> Ints:
    """For texts that have been read already."""
    accepted = _Accepted(stream.lexicon, wanted, query.apostrophes)
    found, _ = _runs(stream.written, accepted.masks(), accepted.order, np.zeros(len(stream.lexicon.forms), bool))
    for step in range(1, len(wanted) if len(found) else 0):
        found = found[stream.runs_on(found + step, query.breaks)]
    return stream.spans(found, found + len(wanted) - 1)


def hits_among(shelf: Shelf, texts: Sequence[TextInfo], query: Query, progress: Progress) -> Iterator[Ints]:
    """Each text is scanned as it is stored, which is far quicker than making a stream of it."""
    (wanted, punctuation), lexicon, done = wanted_tokens(query), Lexicon(query.fold), 0
    accepted, near = _Accepted(lexicon, wanted, query.apostrophes), folding_to(wanted)
    for block in blocks(texts, _BLOCK_TOKENS):
        progress(f"Searching {block[0].title}", done / len(texts))
        done += len(block)
        loaded = [read_tokens(shelf, text, words=query.words) for text in block]
        written, bounds = lexicon.number_together(_blurred([tokens.distinct for tokens, _ in loaded], near))
        masks, is_skipped = accepted.masks(), (lexicon.kinds == Kind.PUNCTUATION) & (not punctuation)
        # Among many short texts, most lack one of the first words.
        holders = (set(piece_of(bounds, np.flatnonzero(mask.take(written))).tolist()) for mask in masks[:_FEW])
        for row in sorted(set.intersection(*holders)):
            (tokens, paragraphs), own = loaded[row], written[bounds[row] : bounds[row + 1]]
            firsts, lasts = _runs(tokens.ids, masks.take(own, axis=1), accepted.order, is_skipped.take(own))
            if len(firsts):
                starts, last_starts = offsets = tokens.starts_at(np.array([firsts, lasts]))
                within = piece_of(paragraphs[:, 0], offsets)
                within = paragraphs[within, 2] if query.breaks == "never" else within
                is_whole = (within[0] == within[1]) & ((query.breaks != "punctuation") | (lasts - firsts < len(wanted)))
                ends = last_starts + lexicon.lengths.take(own.take(tokens.ids.take(lasts)))
                yield np.column_stack([np.full(len(starts), block[row].id), starts, ends])[is_whole]


class _Accepted:
    """Which written forms count as each word of a query, in a lexicon that may be growing."""

    def __init__(self, lexicon: Lexicon, wanted: list[str], apostrophes: bool) -> None:
        self._lexicon, self._keys_seen = lexicon, 0
        # A word, and whether it may also follow an apostrophe or come before one.
        roles = [(w, apostrophes and i == 0, apostrophes and i == len(wanted) - 1) for i, w in enumerate(wanted)]
        self._joined: dict[tuple[str, bool, bool], list[int]] = {role: [] for role in roles}
        numbers = {role: number for number, role in enumerate(self._joined)}
        self.order = [numbers[role] for role in roles]  # each word's row in the masks

    def masks(self) -> Mask:
        """A row for each different word, and a column for each written form."""
        lexicon, keys = self._lexicon, self._lexicon.keys_from(self._keys_seen)
        if "'" in "".join(keys).replace("’", "'"):
            for number, key in enumerate(keys, self._keys_seen):
                if len(parts := key.replace("’", "'").split("'")) > 1:
                    for role in {(parts[-1], True, len(self.order) == 1), (parts[0], len(self.order) == 1, True)}:
                        self._joined.get(role, []).append(number)
        self._keys_seen += len(keys)
        accepted = ([lexicon.folded_id(role[0]), *joined] for role, joined in self._joined.items())
        return np.array([_is_among(lexicon.folded, keys) for keys in accepted])


def _is_among(values: Ints, wanted: list[int] | Ints) -> Mask:
    if not 0 < len(wanted) <= _FEW:
        return np.isin(values, wanted)
    is_among: Mask = reduce(ior, (values == int(own) for own in wanted))
    return is_among


def _runs(ids: Ints, masks: Mask, order: list[int], is_skipped: Mask) -> tuple[Ints, Ints]:
    """The first and last place of each run of accepted forms, between which only skipped ones may stand."""
    firsts = lasts = np.flatnonzero(_is_among(ids, np.flatnonzero(masks[order[0]])))
    for row in order[1:]:
        if not len(firsts):
            break
        lasts = lasts + 1
        stuck, width = np.flatnonzero(is_skipped.take(ids.take(lasts, mode="clip"))), 2
        while len(stuck := stuck[lasts[stuck] < len(ids)]):
            skips = is_skipped.take(ids.take(lasts[stuck, None] + np.arange(width), mode="clip"))
            lasts[stuck] += np.where(is_still := skips.all(axis=1), width, skips.argmin(axis=1))
            stuck, width = stuck[is_still], 2 * width
        is_kept = np.flatnonzero(masks[row].take(ids.take(lasts, mode="clip")) & (lasts < len(ids)))
        firsts, lasts = firsts.take(is_kept), lasts.take(is_kept)
    return firsts, lasts


def _blurred(lists: list[Forms], kept: Ints) -> list[Forms]:
    """With one stand-in for all the ideographs that cannot match, which spares numbering tens of thousands."""
    points = code_points("".join([forms.characters for forms in lists]))
    stand_in = next(point for point in count(0x4E00) if point not in kept)
    blurred = from_code_points(np.where(is_unified(points) & ~_is_among(points, kept), np.uint32(stand_in), points))
    edges = pairwise(bounds_of([len(forms.characters) for forms in lists]).tolist())
    return [Forms(blurred[first:end], forms.words) for forms, (first, end) in zip(lists, edges, strict=True)]
