"""Scores for a term that is commoner in one place than in another."""

import numpy as np

from engine.text.arrays import Floats, Ints


def log_likelihood(here: Ints, there: Ints, size_here: int, size_there: int) -> Floats:
    """Dunning's G² on the whole two-by-two table, negative where the term is rarer here."""
    share = (here + there) / max(size_here + size_there, 1)
    cells = (
        (here, size_here * share),
        (there, size_there * share),
        (size_here - here, size_here * (1 - share)),
        (size_there - there, size_there * (1 - share)),
    )
    terms = [seen * np.log(np.maximum(seen, 1e-9) / np.maximum(expected, 1e-9)) for seen, expected in cells]
    signed: Floats = 2 * np.sum(terms, axis=0) * np.sign(here - size_here * share)
    return signed


def log_ratio(here: Ints, there: Ints, size_here: int, size_there: int) -> Floats:
    """Hardie's binary logarithm of the ratio of rates. A count of zero is taken as a half."""
    ratios: Floats = np.log2(np.maximum(here, 0.5) / max(size_here, 1) / (np.maximum(there, 0.5) / max(size_there, 1)))
    return ratios
