"""Measuring texts by a recipe, with its guards applied."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from engine.progress import Progress
from engine.store.corpus import Corpus
from engine.style.features import shape, vocabulary
from engine.style.features.family import Family, Feature, spread_in
from engine.style.features.grammar import EVENTS, grammar_family
from engine.style.features.letters import Lettering, mean_sentence_family
from engine.style.features.names import find_names
from engine.style.recipe import Measuring
from engine.text import verbatim
from engine.text.alphabets import CHINESE, writings
from engine.text.arrays import Floats, Ints, Mask, bounds_of, piece_of
from engine.text.characters import Kind
from engine.text.document import Shelf, TextInfo
from engine.text.folding import fold_forms
from engine.text.lexicon import Lexicon
from engine.text.stream import Stream, read_stream, without
from engine.text.units import Unit, cut_units, token_bounds


@dataclass(frozen=True)
class Sample:
    """Stretches of text as a model takes them."""

    values: sparse.csr_array
    ranges: Ints  # rows of first token and end, in `Features.ids`
    sizes: Ints  # tokens counted

    def __len__(self) -> int:
        return len(self.ranges)

    def take(self, rows: Ints | list[int]) -> "Sample":
        return Sample(self.values[rows], self.ranges[rows], self.sizes[rows])


class Features:
    """The texts of one study, of which the first `known` may be learned from.

    With `all_judged`, every text will be judged in its turn, and so is masked against all the others.
    """

    def __init__(
        self,
        shelf: Shelf,
        texts: list[TextInfo],
        known: int,
        recipe: Measuring,
        progress: Progress,
        *,
        all_judged: bool = False,
    ) -> None:
        progress("Reading the texts", 0)
        self.shelf, self.texts, self.known, self.recipe = shelf, texts, known, recipe
        lexicon = Lexicon(recipe.fold)
        blank = lexicon.blank()
        self._as_written = read_stream(shelf, texts, lexicon, punctuation=True)
        self.writings = np.array(writings(self._as_written))
        # Chinese punctuation is an editor's. In an alphabet it is mostly the author's, and tells much.
        is_chinese = self.writings == CHINESE
        stream = self._as_written
        if is_chinese.any():
            stream = without(stream, self._is_punctuation(stream) & np.repeat(is_chinese, np.diff(stream.bounds)))

        progress("Looking for shared passages", 0.1)
        shared = verbatim.find_shared(stream)
        self.editions = _editions(texts, verbatim.editions(shared, stream))
        self.works = _works(self.editions, known)
        is_judged = (shared.texts >= known) | all_judged
        is_edition = np.isin(shared.texts * len(texts) + shared.other_texts, self.editions @ [len(texts), 1])
        self.shared = shared.only(is_judged & (shared.other_texts < known) & ~is_edition & recipe.mask_shared)
        self._unmasked = stream
        masked = self.shared.places()
        if recipe.mask_names:
            masked = np.append(
                masked, np.flatnonzero(find_names(shelf, stream, [text.author or "" for text in texts[:known]]))
            )
        self.stream = replace(stream, written=stream.written.copy()) if len(masked) else stream
        self.stream.written[masked] = blank
        self._is_counted = (lexicon.kinds > Kind.LACUNA)[self.stream.written]

        progress("Counting", 0.2)
        self._whole = cut_units(shelf, stream, "work")[0]
        self.families = self._families(progress)
        blocks = [family.values(self._whole) for family in self.families]
        self.fewest_texts = 2 if known >= vocabulary.FEW_TEXTS else 1
        self._kept = [np.flatnonzero(spread_in(block, known) >= self.fewest_texts) for block in blocks]
        self.family_bounds = bounds_of([len(kept) for kept in self._kept])
        self._by_column = self._joined(blocks)
        self._powers = {1.0: self._by_column}
        self.whole = self._sample(self._whole, self._by_column)

    @cached_property
    def ids(self) -> Ints:
        """Folded, with masked tokens left at a blank's id."""
        return self.stream.folded()

    @cached_property
    def halves(self) -> Sample:
        """Each text's first half, then its second."""
        bounds = self.stream.bounds
        middles = self.stream.starts[(bounds[:-1] + bounds[1:]) // 2].tolist()
        pairs = ((replace(u, end=m), replace(u, start=m)) for u, m in zip(self._whole, middles, strict=True))
        return self._sample([half for pair in pairs for half in pair])

    def totals(self, rows: Ints, power: float) -> Floats:
        """For each column, the sum over some texts of a power of its rate. Power 0 counts the texts that have it."""
        if power not in self._powers:
            values = self._by_column
            self._powers[power] = sparse.csc_array((values.data**power, values.indices, values.indptr), values.shape)
        totals: Floats = np.bincount(rows, minlength=len(self.texts)).astype(np.float32) @ self._powers[power]
        return totals

    def rates(self, rows: Ints, columns: Ints) -> Floats:
        rates: Floats = self._by_column[:, columns].toarray(order="C")[rows]
        return rates

    def parts(self, unit: str) -> tuple[list[Unit], Sample]:
        if unit == "work":
            return self._whole, self.whole
        units = cut_units(self.shelf, without(self._as_written, self._is_punctuation(self._as_written)), unit)[0]
        return units, self._sample(units)

    def windows(self, step: int, steps: int) -> tuple[list[Unit], Sample]:
        """Overlapping stretches of the last text, each of so many steps."""
        words = read_stream(self.shelf, self.texts[-1:], self.stream.lexicon)
        own = [replace(unit, row=len(self.texts) - 1) for unit in cut_units(self.shelf, words, str(step))[0]]
        parts = self._sample(self._whole[:-1] + own).take(np.arange(len(own)) + len(self.texts) - 1)
        steps = min(steps, len(own))
        count = len(own) - steps + 1
        sums = sparse.diags_array([1.0] * steps, offsets=range(steps), shape=(count, len(own)), format="csr")
        sizes = (sums @ parts.sizes).astype(np.int64)
        shares = sparse.diags_array(1 / np.maximum(sizes, 1)) @ sums @ sparse.diags_array(parts.sizes.astype(float))
        ranges = np.column_stack([parts.ranges[:count, 0], parts.ranges[steps - 1 :, 1]])
        units = [replace(own[w], end=own[w + steps - 1].end, chapter=own[w + steps // 2].chapter) for w in range(count)]
        return units, Sample((shares @ parts.values).astype(np.float32).tocsr(), ranges, sizes)

    def piece(self, unit: Unit) -> Sample:
        """One unit of the last text."""
        if unit.end is None:
            return self.whole.take([unit.row])
        # Units must make up all the texts, so what lies before and after goes along.
        units = [
            *self._whole[:-1],
            replace(unit, start=0, end=unit.start),
            unit,
            replace(unit, start=unit.end, end=None),
        ]
        return self._sample(units).take([len(units) - 2])

    def describe(self, columns: Ints) -> list[Feature]:
        """For columns in ascending order."""
        owners = piece_of(self.family_bounds[:-1], columns)
        parts = (
            family.describe(kept[columns[owners == place] - self.family_bounds[place]])
            for place, (family, kept) in enumerate(zip(self.families, self._kept, strict=True))
        )
        return [feature for part in parts for feature in part]

    def others_than(self, row: int) -> Ints:
        """The known rows, less this text and its other editions."""
        itself = [other for other in (row, *self.editions[self.editions[:, 0] == row, 1]) if other < self.known]
        return np.flatnonzero(~np.isin(self.works, self.works[itself]))

    def masked_spans(self, row: int) -> tuple[Ints, Ints]:
        """The passages left out of a text, and where the known texts have them."""
        shared = self.shared.only(self.shared.texts == row)
        last = shared.ends - shared.starts - 1
        return self._unmasked.spans(shared.starts, shared.starts + last), self._unmasked.spans(
            shared.other_starts, shared.other_starts + last
        )

    def _is_punctuation(self, stream: Stream) -> Mask:
        is_punctuation: Mask = (stream.lexicon.kinds == Kind.PUNCTUATION)[stream.written]
        return is_punctuation

    def _sizes(self, units: Sequence[Unit]) -> Ints:
        bounds = token_bounds(self.stream, units)
        return np.array([np.count_nonzero(self._is_counted[first:end]) for first, end in itertools.pairwise(bounds)])

    def _joined(self, blocks: list[sparse.csc_array]) -> sparse.csc_array:
        pairs = zip(blocks, self._kept, strict=True)
        return sparse.hstack([b if len(kept) == b.shape[1] else b.tocsc()[:, kept] for b, kept in pairs], format="csc")

    def _sample(self, units: Sequence[Unit], values: sparse.csc_array | None = None) -> Sample:
        bounds = token_bounds(self.stream, units)
        values = self._joined([family.values(units) for family in self.families]) if values is None else values
        return Sample(values.tocsr(), np.column_stack([bounds[:-1], bounds[1:]]), self._sizes(units))

    def _families(self, progress: Progress) -> list[Family]:
        shelf, written = self.shelf, self._as_written

        @cache
        def grams(n: int) -> Family:
            return vocabulary.grams_family(
                self.stream, n, self._sizes, self._whole, self.known, bool((self.writings != CHINESE).all())
            )

        def totals() -> Floats:
            totals: Floats = grams(1).values(self._whole)[: self.known].sum(axis=0)
            return totals

        lettering = Lettering(self.stream, self.writings.tolist(), self.recipe.function_words)
        makers: dict[str, Callable[[], Family]] = {
            "tokens": lambda: grams(1),
            "pairs": lambda: grams(2),
            "triples": lambda: grams(3),
            "letters": lambda: vocabulary.letters_family(grams(1), totals()),
            "function": lambda: vocabulary.function_family(grams(1), len(totals()), self.recipe.function_words),
            "word-length": lambda: shape.length_family(shelf, written, "word"),
            "sentence-length": lambda: shape.length_family(shelf, written, "sentence"),
            "line-length": lambda: shape.length_family(shelf, written, "line"),
            "paragraph-length": lambda: shape.length_family(shelf, written, "paragraph"),
            "typography": lambda: shape.typography_family(shelf),
            "richness": lambda: shape.richness_family(self.stream),
            "repetition": lambda: shape.repetition_family(shelf, written),
            "spelling": lambda: shape.spelling_family(self.stream, grams(1), len(totals())),
            "alphabet": lettering.singles,
            "letter-pairs": lettering.pairs,
            "subconscious": lettering.subconscious,
            "function-share": lettering.function_share,
            "pair-entropy": lettering.entropy,
            "vowel-share": lettering.vowel_share,
            "mean-sentence": lambda: mean_sentence_family(shelf, written),
        }
        assert isinstance(shelf, Corpus)
        makers |= {name: partial(grammar_family, name, shelf, self.stream, self._sizes, progress) for name in EVENTS}
        return [makers[name]() for name in self.recipe.features]


def _editions(texts: list[TextInfo], overlapping: Ints) -> Ints:
    """Pairs of texts that are one work, both ways round: alike in wording, or in both author and title."""
    titles = fold_forms([f"{text.author}\t{text.title}" if text.author else str(text.id) for text in texts])
    links = [overlapping]
    for keys in (titles, [text.digest for text in texts]):
        _, firsts, kinds = np.unique(keys, return_index=True, return_inverse=True)
        links.append(np.column_stack([np.arange(len(texts)), firsts[kinds]]))
    one_way = np.concatenate(links)
    return np.concatenate([one_way, one_way[:, ::-1]])


def _works(editions: Ints, known: int) -> Ints:
    """For each known text, a number that its editions share."""
    links = editions[(editions < known).all(axis=1)]
    works: Ints = connected_components(sparse.coo_array((np.ones(len(links)), tuple(links.T)), shape=(known, known)))[1]
    return works
