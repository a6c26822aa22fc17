"""Orlov's method: the distance from each candidate's length-weighted mean distribution."""

from dataclasses import dataclass

import numpy as np
from scipy.special import rel_entr

from engine.style.methods.base import Measured, Training
from engine.text.arrays import Floats

_NEAREST, _PIECE = 1e-9, 1000
_UNSEEN = 0.01  # the share of all the candidates' mean in each profile, so that nothing has no chance


@dataclass(frozen=True)
class Distances:
    """A score is less the logarithm of the distance, so that one scale of probabilities suits large and small."""

    profiles: Floats
    is_divergence: bool

    def scores(self, texts: Measured) -> Floats:
        rates = self._rates(texts)
        sums = np.column_stack([self._terms(rates, profile).sum(axis=1) for profile in self.profiles])
        scores: Floats = -np.log(np.maximum(sums, _NEAREST))
        return scores

    def shares(self, texts: Measured, candidate: int) -> Floats:
        shares: Floats = -self._terms(self._rates(texts), self.profiles[candidate])[0]
        return shares

    def _rates(self, texts: Measured) -> Floats:
        return _whole(texts.rates) if self.is_divergence else texts.rates

    def _terms(self, rates: Floats, profile: Floats) -> Floats:
        terms: Floats = rel_entr(rates, profile) if self.is_divergence else np.abs(rates - profile)
        return terms


def l1(training: Training) -> Distances:
    return Distances(_profiles(training), is_divergence=False)


def kl(training: Training) -> Distances:
    profiles = _whole(_profiles(training))
    return Distances((1 - _UNSEEN) * profiles + _UNSEEN * profiles.mean(axis=0) + 1e-12, is_divergence=True)


def _profiles(training: Training) -> Floats:
    sizes = np.eye(training.count)[training.owners].T * np.maximum(training.sizes, 1)
    # In pieces, since the product makes a copy of the rates at double width.
    pieces = (slice(first, first + _PIECE) for first in range(0, len(training.rates), _PIECE))
    profiles: Floats = sum(sizes[:, rows] @ training.rates[rows] for rows in pieces) / sizes.sum(axis=1, keepdims=True)
    return profiles


def _whole(rates: Floats) -> Floats:
    """Summing to 1 again, after what no known text has is left out."""
    whole: Floats = rates / np.maximum(rates.sum(axis=1, keepdims=True, dtype=float), 1e-30)
    return whole
