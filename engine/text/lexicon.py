"""One numbering of forms for many texts."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, count, islice, pairwise

import numpy as np

from engine.text.arrays import Ints, bounds_of, code_points, from_code_points, run_heads, sort_order
from engine.text.characters import kinds_of_forms
from engine.text.folding import Fold, fold_forms
from engine.text.tokens import Forms

STANDS_FOR = "\t"  # within a form, between a lemma or tag and the word as written


class Lexicon:
    """Numbers written forms and folded forms alike, in the order in which they are first met."""

    def __init__(self, fold: Fold = "all") -> None:
        self.fold = fold
        self.forms: list[str] = []
        self.folded: Ints = np.empty(0, np.int32)
        self.kinds: Ints = np.empty(0, np.uint8)
        self.lengths: Ints = np.empty(0, np.int32)
        self._form_ids: defaultdict[str, int] = defaultdict(count().__next__)
        self._key_ids: defaultdict[str, int] = defaultdict(count().__next__)
        self._by_point: Ints = np.empty(0, np.int32)  # a character's written id, or -1

    @property
    def keys(self) -> list[str]:
        """The folded forms, by folded id."""
        return list(self._key_ids)

    def keys_from(self, first: int) -> list[str]:
        """The last of those, from this folded id on."""
        return list(islice(reversed(self._key_ids), len(self._key_ids) - first))[::-1]

    def folded_id(self, key: str) -> int:
        """-1 for a folded form that has not been met."""
        return self._key_ids.get(key, -1)

    def blank(self) -> int:
        """The written id of a lacuna."""
        return int(self.number([Forms("□", [])])[0][0])

    def number(self, lists: Sequence[Forms]) -> list[Ints]:
        """The written id of each form of each list, adding those that are new."""
        ids, bounds = self.number_together(lists)
        return [ids[first:end] for first, end in pairwise(bounds.tolist())]

    def number_together(self, lists: Sequence[Forms]) -> tuple[Ints, Ints]:
        """The same end to end, with the bounds of the lists."""
        sizes = np.array([len(part) for forms in lists for part in forms], np.int64)
        is_string = np.repeat(np.arange(len(sizes)) % 2 == 1, sizes)
        points, singles = code_points("".join([forms.characters for forms in lists])), np.flatnonzero(~is_string)
        if (lacking := int(points.max(initial=0)) + 1 - len(self._by_point)) > 0:
            self._by_point = np.append(self._by_point, np.full(lacking, -1, np.int32))

        # Only the words, and the first sight of each character, need looking up as strings.
        unknown = np.flatnonzero(self._by_point.take(points) < 0)
        by_point, ordered = sort_order(points.take(unknown))
        firsts = unknown.take(by_point[run_heads(ordered)])
        firsts.sort()
        new, cuts = from_code_points(points.take(firsts)), pairwise(firsts.searchsorted(bounds_of(sizes[::2])).tolist())
        strings = (part for forms, (a, b) in zip(lists, cuts, strict=True) for part in (new[a:b], forms.words))
        is_string[singles.take(firsts)] = True
        ids = np.empty(len(is_string), np.int32)
        ids[is_string] = _look_up(self._form_ids, chain.from_iterable(strings))
        self._by_point[points.take(firsts)] = ids.take(singles.take(firsts))
        ids[singles] = self._by_point.take(points)
        self._describe(list(islice(self._form_ids, len(self.forms), None)))
        return ids, bounds_of(sizes)[::2]

    def _describe(self, new: list[str]) -> None:
        written = new
        if STANDS_FOR in "".join(new):
            new, written = ([form.split(STANDS_FOR)[side] for form in new] for side in (0, -1))
        if new:
            self.forms += new
            self.folded = np.append(self.folded, _look_up(self._key_ids, fold_forms(new, self.fold)))
            self.kinds = np.append(self.kinds, kinds_of_forms(written))
            self.lengths = np.append(self.lengths, np.fromiter(map(len, written), np.int32, len(written)))


def _look_up(ids: defaultdict[str, int], forms: Iterable[str]) -> Ints:
    return np.fromiter(map(ids.__getitem__, forms), np.int32)
