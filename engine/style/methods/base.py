"""What a method is given, and the scaling that most of them use."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np
from scipy import sparse

from engine.text.arrays import Floats, Ints

# A feature is measured mostly against how much it varies within one candidate's works.
_BETWEEN_CANDIDATES = 0.2


@dataclass(frozen=True)
class Measured:
    rates: Floats  # text by feature
    sizes: Ints  # in tokens
    tokens: Callable[[], list[Ints]]  # each text's own


@dataclass(frozen=True)
class Training(Measured):
    owners: Ints  # each text's candidate, from 0
    importance: Floats  # for each feature
    halves: Callable[[], tuple[Ints, Measured]]  # the short texts, and each one's first half and second half in turn
    penalty: float  # 1 is the method's usual
    seed: int

    @property
    def count(self) -> int:
        return int(self.owners.max()) + 1

    @cached_property
    def weights(self) -> Floats:
        """They average 1, and every candidate has the same total, however prolific."""
        return (len(self.owners) / (self.count * np.bincount(self.owners)[self.owners])).astype(np.float32)

    def means(self, values: Floats) -> Floats:
        """Candidate by feature."""
        shares = self.weights * np.float32(self.count / len(self.owners))
        means: Floats = sparse.csr_array((shares, (self.owners, np.arange(len(self.owners))))) @ values
        return means


class Scorer(Protocol):
    def scores(self, texts: Measured) -> Floats:
        """Text by candidate."""
        ...


@dataclass(frozen=True)
class Scaling:
    """Centred and weighted square roots of rates, with each text of unit length."""

    centre: Floats
    scale: Floats
    usual: Floats  # the rates of the candidates together
    origin: Floats | float = 0

    @classmethod
    def fit(cls, training: Training) -> "Scaling":
        usual = training.weights @ training.rates / len(training.rates)
        roots = excess_roots(training, usual)
        profiles = training.means(roots)
        roots -= profiles[training.owners]
        within = training.weights @ np.square(roots, out=roots) / len(roots)
        spread = np.sqrt(within + _BETWEEN_CANDIDATES * profiles.var(axis=0))
        return cls(profiles.mean(axis=0), over(training.importance, spread), usual)

    def __call__(self, texts: Measured) -> Floats:
        roots = excess_roots(texts, self.usual)
        roots -= self.centre
        roots *= self.scale
        vectors = unit_length(roots)
        vectors -= self.origin
        return vectors


@dataclass(frozen=True)
class Linear:
    """A score that is exactly the sum of its features' shares."""

    scaling: Callable[[Measured], Floats]
    coefficients: Floats  # candidate by feature

    def scores(self, texts: Measured) -> Floats:
        return self.scaling(texts) @ self.coefficients.T

    def shares(self, texts: Measured, candidate: int) -> Floats:
        shares: Floats = self.scaling(texts)[0] * self.coefficients[candidate]
        return shares


def excess_roots(texts: Measured, usual: Floats) -> Floats:
    """Square roots of rates, less what texts of these lengths would show at the usual rates.

    A short text lacks most rare features by chance, and would otherwise resemble whoever uses fewest of them.
    For a Poisson count with mean m, the mean square root is close to m / √(1 + m).
    """
    expected = usual + (1 / np.maximum(texts.sizes, 1)).astype(np.float32)[:, None]
    np.divide(usual, np.sqrt(expected, out=expected), out=expected)
    excess: Floats = np.subtract(np.sqrt(texts.rates), expected, out=expected)
    return excess


def over(numerator: Floats | float, spread: Floats) -> Floats:
    """A quotient that is zero for a feature that never varies."""
    quotient: Floats = np.divide(numerator, spread, out=np.zeros_like(spread), where=spread > 1e-7)
    return quotient


def unit_length(vectors: Floats) -> Floats:
    """In place."""
    vectors *= over(1, np.sqrt(np.einsum("ij,ij->i", vectors, vectors)))[:, None]
    return vectors
