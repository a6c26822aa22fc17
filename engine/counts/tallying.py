"""Counting the n-grams of any number of texts.

The n-grams are shared out by their first token. So each part's counts are final, and nothing has to be merged.
"""

from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from engine.analysis import Job
from engine.blockwork.resources import Resources
from engine.blockwork.tasks import Task, results
from engine.store.parts import Part, Parts
from engine.text.arrays import Ints, bounds_of, sort_order
from engine.text.document import distinct_titles
from engine.text.folding import Fold
from engine.text.grams import Spellings, count_among
from engine.text.lexicon import Lexicon
from engine.text.stream import Breaks, blocks, read_stream
from engine.text.threads import CORES
from engine.text.units import Unit, cut_units

if TYPE_CHECKING:
    from scipy.sparse import csc_array

_BASE_MEGABYTES, _HELD_BYTES, _WORKING_BYTES = 150, 6, 100  # the last two for each token
_QUICKEST_PART = 1_500_000


@dataclass(frozen=True)
class Wanted:
    n: int
    min_count: int
    unit: str
    breaks: Breaks
    punctuation: bool
    fold: Fold
    words: bool


@dataclass(frozen=True)
class Tally:
    spellings: Spellings  # commonest first
    counts: Ints
    has_any: bool  # counting those that were too rare to keep
    units: list[Unit]
    bounds: Ints  # of the units
    by_unit: "csc_array | None"


@dataclass(frozen=True)
class _Tokens:
    spellings: Spellings  # of no positions yet
    folded: Ints  # by written id
    parts: Ints  # for each token, the part that counts the n-gram starting there; 0 for none
    bounds: Ints


def tally(job: Job, wanted: Wanted, resources: Resources) -> Tally:
    held = _BASE_MEGABYTES + _HELD_BYTES * sum(text.tokens for text in job.texts) / 2**20
    size = min(resources.block_tokens(held, _WORKING_BYTES * CORES), _QUICKEST_PART)
    tokens, units = _read(job, wanted, size)
    numbers = range(1, int(tokens.parts.max(initial=1)) + 1)
    parts = Parts(job.corpus, job.texts, (wanted, size), may_keep=len(numbers) > 1)
    tasks = {str(n): Task(partial(_count, n, wanted), (0,)) for n in numbers if str(n) not in parts}
    job.progress("Counting", 0.3)
    for done, (name, part) in enumerate(results(tasks, lambda _: tokens, resources.cluster, side_by_side=True)):
        job.progress("Counting", 0.3 + 0.6 * done / len(tasks))
        parts.add(name, part)

    examples, counts, *cells = parts.joined(map(str, numbers))
    ranking = sort_order((counts.max(initial=0) - counts).astype(np.int64) * len(tokens.parts) + examples)[0]
    by_unit = None
    if wanted.unit:
        from scipy.sparse import csr_array

        sizes, columns, values = cells
        ends = bounds_of(sizes).astype(np.promote_types(np.int32, np.min_scalar_type(-len(values) - 1)))
        by_unit = csr_array((values, columns, ends), shape=(len(counts), len(units)))[ranking].tocsc()
    spellings = replace(tokens.spellings, positions=examples[ranking])
    return Tally(spellings, counts[ranking], bool(tokens.parts.any()), units, tokens.bounds, by_unit)


def _read(job: Job, wanted: Wanted, size: int) -> tuple[_Tokens, list[Unit]]:
    lexicon, titles = Lexicon(wanted.fold), iter(distinct_titles(job.texts))
    written, unbroken, units, openings, total, read = [], [], [], [], 0, 0
    uses: Ints = np.zeros(0, np.int64)
    for block in blocks(job.texts, size):
        job.progress("Reading the texts", 0.3 * read / len(job.texts))
        stream = read_stream(job.corpus, block, lexicon, punctuation=wanted.punctuation, words=wanted.words)
        written.append(stream.written.astype(np.min_scalar_type(len(lexicon.forms))))
        unbroken.append(stream.unbroken(wanted.n, wanted.breaks))
        # A sample will do, as it only balances the parts.
        sampled = 16 * np.bincount(stream.written[::16], minlength=len(lexicon.forms))
        uses = sampled + np.pad(uses, (0, len(sampled) - len(uses)))
        if wanted.unit:
            own, bounds = cut_units(job.corpus, stream, wanted.unit, [next(titles) for _ in block])
            units += own
            openings.append(total + bounds[:-1])
        total, read = total + len(stream), read + len(block)

    part_of_key = np.cumsum(np.bincount(lexicon.folded, uses)).astype(np.int64) // size
    part_of_form = np.unique(part_of_key, return_inverse=True)[1][lexicon.folded] + 1
    part_of_form = part_of_form.astype(np.min_scalar_type(part_of_form.max(initial=1)))
    parts = np.concatenate([part_of_form.take(ids) * unbroken.pop(0) for ids in written])
    spellings = Spellings(lexicon.forms, np.concatenate(written), np.arange(0), wanted.n, wanted.words)
    return _Tokens(spellings, lexicon.folded, parts, np.concatenate([*openings, [total]])), units


def _count(part: int, wanted: Wanted, tokens: _Tokens) -> Part:
    grams = count_among(replace(tokens.spellings, positions=np.flatnonzero(tokens.parts == part)), tokens.folded)
    kept = int(np.count_nonzero(grams.counts >= wanted.min_count))
    narrow = np.promote_types(np.int32, np.min_scalar_type(-len(tokens.parts) - 1))
    found = [grams.spellings.positions[:kept].astype(narrow), grams.counts[:kept].astype(narrow)]
    if wanted.unit:
        cells = grams.by_unit(tokens.bounds)[:kept]
        found += [np.diff(cells.indptr), cells.indices, cells.data]
    return found
