"""The lengths analysis: Mendenhall's curves."""

from functools import partial
from typing import Annotated

import numpy as np

from engine.analysis import Job, Option
from engine.results.base import counted
from engine.results.concordance import Concordance
from engine.results.table import Column, Table
from engine.text.arrays import Ints, piece_of
from engine.text.document import Shelf
from engine.text.lengths import BINS, Stretch, bins_of, histograms, stretches
from engine.text.lexicon import Lexicon
from engine.text.stream import read_stream
from engine.text.units import check_unit, cut_units, token_bounds

_HEIGHTS = " ▁▂▃▄▅▆▇█"
_LEADING = 3  # columns before those of the bins


def lengths(
    job: Job,
    *,
    of: Annotated[Stretch, Option("Words are measured in letters, the rest in tokens.")] = "sentence",
    unit: Annotated[str, Option("A curve for each work, chapter, paragraph, or N tokens.")] = "work",
    smoothed: Annotated[bool, Option("Share each length's count with its neighbours.")] = False,
) -> Table:
    """Compare the lengths of words, sentences, lines or paragraphs, as Mendenhall's curves."""
    lexicon = Lexicon("none")
    job.progress("Measuring", 0)
    units, _ = cut_units(job.corpus, read_stream(job.corpus, job.texts, lexicon), check_unit(unit))
    stream = read_stream(job.corpus, job.texts, lexicon, punctuation=True)
    bounds, (firsts, lasts, sizes) = token_bounds(stream, units), stretches(job.corpus, stream, of)
    shares, owners = histograms(of, firsts, sizes, bounds, smoothed=smoothed), piece_of(bounds, firsts)
    heights = np.ceil((len(_HEIGHTS) - 1) * shares / shares.max()).astype(int)
    means = np.bincount(owners, sizes, len(units)) / np.maximum(np.bincount(owners, minlength=len(units)), 1)
    highs = [
        f"–{following - 1}" * (following - 1 > low) for low, following in zip(BINS[of], BINS[of][1:], strict=False)
    ] + ["+"]
    layout = [
        Column.of("doc", [part.name for part in units]),
        Column.of("curve", ["".join(_HEIGHTS[height] for height in row) for row in heights.tolist()]),
        Column("mean", means.round(3), ".1f"),
        *(
            Column(f"{low}{high}", (100 * shares[:, place]).round(3), ".1f")
            for place, (low, high) in enumerate(zip(BINS[of], highs, strict=True))
        ),
    ]
    opener = partial(
        _open,
        job.corpus,
        of,
        stream.spans(firsts, lasts).astype(np.int32),
        owners.astype(np.int32),
        bins_of(of, sizes).astype(np.uint8),
    )
    return Table(
        title=f"{of.capitalize()} lengths",
        summary=f"The percentage of {of}s of each length, shortest first.",
        layout=layout,
        opener=opener,
    )


def _open(shelf: Shelf, of: str, spans: Ints, owners: Ints, bins: Ints, row: int, column: int) -> Concordance:
    hits = spans[(owners == row) & ((bins == column - _LEADING) | (column < _LEADING))]
    return Concordance(title=f"{of.capitalize()}s", summary=f"{counted(len(hits), of)}.", shelf=shelf, hits=hits)
