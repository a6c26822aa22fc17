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
class Training:
    rates: Floats  # text by feature
    owners: Ints  # each text's candidate, from 0
    importance: Floats  # for each feature
    tokens: Callable[[], list[Ints]]  # each text's own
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
    def scores(self, rates: Floats, tokens: Callable[[], list[Ints]]) -> Floats:
        """Text by candidate."""
        ...


@dataclass(frozen=True)
class Scaling:
    """Centred and weighted square roots of rates, with each text of unit length."""

    centre: Floats
    scale: Floats
    origin: Floats | float = 0

    @classmethod
    def fit(cls, training: Training) -> "Scaling":
        roots = np.sqrt(training.rates)
        profiles = training.means(roots)
        roots -= profiles[training.owners]
        within = training.weights @ np.square(roots, out=roots) / len(roots)
        return cls(
            profiles.mean(axis=0),
            over(training.importance, np.sqrt(within + _BETWEEN_CANDIDATES * profiles.var(axis=0))),
        )

    def __call__(self, rates: Floats) -> Floats:
        roots = np.sqrt(rates)
        roots -= self.centre
        roots *= self.scale
        vectors = unit_length(roots)
        vectors -= self.origin
        return vectors


@dataclass(frozen=True)
class Linear:
    """A score that is exactly the sum of its features' shares."""

    scaling: Callable[[Floats], Floats]
    coefficients: Floats  # candidate by feature

    def scores(self, rates: Floats, tokens: object = None) -> Floats:
        return self.scaling(rates) @ self.coefficients.T

    def shares(self, rates: Floats, candidate: int) -> Floats:
        shares: Floats = self.scaling(rates)[0] * self.coefficients[candidate]
        return shares


def over(numerator: Floats | float, spread: Floats) -> Floats:
    """A quotient that is zero for a feature that never varies."""
    quotient: Floats = np.divide(numerator, spread, out=np.zeros_like(spread), where=spread > 1e-7)
    return quotient


def unit_length(vectors: Floats) -> Floats:
    """In place."""
    vectors *= over(1, np.sqrt(np.einsum("ij,ij->i", vectors, vectors)))[:, None]
    return vectors
