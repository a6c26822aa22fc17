"""What a method is given, and the scaling that most of them use."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np
from scipy import sparse

from engine.text.arrays import Floats, Ints
from engine.vectors.weights import excess_roots, over, unit_length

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
        roots = excess_roots(training.rates, training.sizes, usual)
        profiles = training.means(roots)
        roots -= profiles[training.owners]
        within = training.weights @ np.square(roots, out=roots) / len(roots)
        spread = np.sqrt(within + _BETWEEN_CANDIDATES * profiles.var(axis=0))
        return cls(profiles.mean(axis=0), over(training.importance, spread), usual)

    def __call__(self, texts: Measured) -> Floats:
        roots = excess_roots(texts.rates, texts.sizes, self.usual)
        roots -= self.centre
        roots *= self.scale
        vectors: Floats = unit_length(roots)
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
