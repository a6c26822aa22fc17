"""Making a table of counts from the options."""

from dataclasses import replace

import numpy as np

from engine.analysis import Job
from engine.counts.options import Counting
from engine.counts.table import Counts
from engine.counts.terms import Tallier
from engine.errors import JianwenError
from engine.text.arrays import Ints, piece_of
from engine.text.document import TextInfo
from engine.text.lexicon import Lexicon
from engine.text.stream import read_stream
from engine.text.units import check_unit, cut_units
from engine.text.verbatim import find_shared

_FEWEST_WORKS = 3


def unit_for(texts: list[TextInfo]) -> str:
    """Works if there are enough of them, else their chapters, else their paragraphs."""
    if len(texts) >= _FEWEST_WORKS:
        return "work"
    return "chapter" if sum(text.chapters for text in texts) >= _FEWEST_WORKS else "paragraph"


def count_units(job: Job, counting: Counting, *, with_front_matter: bool = False) -> Counts:
    """What stands before the first chapter is no chapter, and is left out from among them unless it is asked for."""
    from scipy import sparse

    unit, sizes = check_unit(counting.unit or unit_for(job.texts)), counting.gram_sizes()
    job.progress("Reading the texts", 0)
    lexicon = Lexicon(counting.fold)
    blank = lexicon.blank()
    stream = read_stream(job.corpus, job.texts, lexicon, punctuation=counting.punctuation, words=counting.words)
    units, bounds = cut_units(job.corpus, stream, unit)
    # A pattern may match a mark that stands before a text's first word.
    units = [replace(u, start=0) if not place or u.row != units[place - 1].row else u for place, u in enumerate(units)]
    lengths = np.diff(bounds)
    masked: Ints = np.empty((0, 3), np.int64)
    if counting.mask_shared:
        job.progress("Looking for shared passages", 0.1)
        shared = find_shared(replace(stream, bounds=bounds))
        masked, places = stream.spans(shared.starts, shared.ends - 1), np.unique(shared.places())
        stream.written[places] = blank
        lengths -= np.bincount(piece_of(bounds, places), minlength=len(units))

    job.progress("Counting", 0.2)
    counter = Tallier(job, counting, stream, units, bounds, masked)
    kinds = counter.listed() if counting.is_listed else [counter.grams(n) for n in sizes]
    kinds += [counter.letters()] if counting.letters else []
    values = sparse.hstack([values for _, values in kinds]).tocsr()
    counts = Counts(job.corpus, units, lengths, values, [kind for kind, _ in kinds], np.arange(values.shape[1]), masked)
    is_front = np.array([unit == "chapter" and not (part.chapter or with_front_matter) for part in units])
    if not (is_long := (lengths >= counting.min_tokens) & ~is_front).any():
        raise JianwenError(f"No unit has as many as {counting.min_tokens:,} tokens to count.")
    return counts if is_long.all() else counts.only(np.flatnonzero(is_long))
