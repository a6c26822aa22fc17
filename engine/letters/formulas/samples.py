"""Comparing samples by Kolmogorov and Smirnov's test, and how large a sample must be."""

from statistics import NormalDist

import numpy as np

from engine.text.arrays import Floats, Ints


def consistent_level(size: int) -> float:
    """The ε that two samples of a stationary series exceed with probability ε."""
    from scipy.optimize import brentq
    from scipy.special import kolmogorov

    return float(brentq(lambda epsilon: kolmogorov(np.sqrt(size / 2) * epsilon) - epsilon, 0, 1))


def cumulative(samples: Ints, order: Ints) -> Floats:
    """The distribution function of each row of letters, over the letters in a given order."""
    cells = np.arange(len(samples))[:, None] * len(order) + samples
    counts = np.bincount(cells.ravel(), minlength=len(samples) * len(order)).reshape(-1, len(order))
    shares: Floats = counts[:, order].cumsum(axis=1) / samples.shape[1]
    return shares


def deviations(these: Floats, those: Floats) -> Floats:
    """D for each of these distribution functions with each of those."""
    from scipy.spatial.distance import cdist

    found: Floats = cdist(these, those, "chebyshev")
    return found


def sufficient_length(frequency: float, epsilon: float) -> float:
    """The letters needed to know a frequency to within ε of itself, with probability 1 − ε."""
    return (NormalDist().inv_cdf(1 - epsilon / 2) / epsilon) ** 2 / frequency
