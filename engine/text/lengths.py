"""The lengths of words, sentences, lines and paragraphs, and their histograms."""

from typing import Literal, TypeAlias

import numpy as np

from engine.text.arrays import Floats, Ints, Mask, code_points, piece_of, run_heads
from engine.text.characters import Kind
from engine.text.document import Shelf
from engine.text.stream import Gap, Stream

Stretch: TypeAlias = Literal["word", "sentence", "line", "paragraph"]

# The least length in each bin: letters for a word, tokens for the rest.
BINS: dict[Stretch, list[int]] = {
    "word": list(range(1, 17)),
    "sentence": [1, *range(4, 41, 3), 50, 65, 80],
    "line": [1, *range(3, 21, 2), 25, 32, 50, 100, 200],
    "paragraph": [1, 5, 10, 15, 22, 32, 45, 64, 90, 128, 180, 256, 360, 512],
}
_SENTENCE_ENDS = frozenset(".!?…。．！？")


def stretches(shelf: Shelf, stream: Stream, of: Stretch) -> tuple[Ints, Ints, Ints]:
    """Each one's first token, last token and length, in a stream that has its punctuation."""
    lexicon = stream.lexicon
    words = np.flatnonzero((lexicon.kinds != Kind.PUNCTUATION)[stream.written])
    if of == "word":
        return words, words, lexicon.lengths[stream.written[words]]
    opens: Mask = stream.gaps >= Gap.PARAGRAPH
    if of == "sentence":
        opens[1:] |= np.array([form in _SENTENCE_ENDS for form in lexicon.forms])[stream.written[:-1]]
    elif of == "line":
        for text, first, end in zip(stream.texts, stream.bounds, stream.bounds[1:], strict=False):
            newlines = np.flatnonzero(code_points(shelf.document(text.id).body) == ord("\n"))
            opens[first:end] |= run_heads(newlines.searchsorted(stream.starts[first:end]))
    heads = np.append(0, words.searchsorted(np.flatnonzero(opens)))
    heads = heads[run_heads(heads) & (heads < len(words))]
    lengths = np.diff(heads, append=len(words))
    return words[heads], words[heads + lengths - 1], lengths


def bins_of(of: Stretch, lengths: Ints) -> Ints:
    return piece_of(np.array(BINS[of]), lengths)


def histograms(of: Stretch, firsts: Ints, lengths: Ints, bounds: Ints, *, smoothed: bool = True) -> Floats:
    """For each unit, the share of its stretches in each bin. Smoothing passes a quarter to either neighbour."""
    shape = len(bounds) - 1, len(BINS[of])
    counts = np.bincount(
        piece_of(bounds, firsts) * shape[1] + bins_of(of, lengths), minlength=shape[0] * shape[1]
    ).reshape(shape)
    shares: Floats = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    if smoothed:
        padded = np.pad(shares, ((0, 0), (1, 1)), mode="edge")
        shares = (padded[:, :-2] + 2 * shares + padded[:, 2:]) / 4
    return shares
