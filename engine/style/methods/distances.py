"""Methods that compare a text with one profile for each candidate: the Deltas, and n-gram profiles."""

from dataclasses import dataclass

import numpy as np

from engine.style.methods.base import Linear, Measured, Training
from engine.text.arrays import Floats
from engine.vectors.weights import over, unit_length


@dataclass(frozen=True)
class ZScores:
    centre: Floats
    scale: Floats
    to_unit_length: bool = False

    @classmethod
    def fit(cls, training: Training, to_unit_length: bool = False) -> "ZScores":
        centre = np.average(training.rates, axis=0, weights=training.weights)
        spread = np.sqrt(np.average(np.square(training.rates - centre), axis=0, weights=training.weights))
        return cls(centre, over(1, spread), to_unit_length)

    def __call__(self, texts: Measured) -> Floats:
        scores = (texts.rates - self.centre) * self.scale
        return unit_length(scores) if self.to_unit_length else scores


@dataclass(frozen=True)
class Delta:
    """Less the mean, over the features, of a weighted power of the difference in z-scores."""

    scaling: ZScores
    profiles: Floats
    weights: Floats
    power: int

    def scores(self, texts: Measured) -> Floats:
        z = self.scaling(texts)
        sums: Floats = np.column_stack([np.abs(z - profile) ** self.power @ self.weights for profile in self.profiles])
        return -np.power(sums, np.float64(1 / self.power))

    def shares(self, texts: Measured, candidate: int) -> Floats:
        shares: Floats = -self.weights * np.abs(self.scaling(texts)[0] - self.profiles[candidate]) ** self.power
        return shares


def delta(training: Training, *, power: int = 1, by_rank: bool = False) -> Delta:
    scaling, count = ZScores.fit(training), training.rates.shape[1]
    weights = np.full(count, 1 / count)
    if by_rank:
        # Eder's weights: (n - rank + 2) / n, the commonest feature having rank 1.
        weights[np.argsort(-scaling.centre, kind="stable")] *= (count - np.arange(count) + 1) / count
    return Delta(scaling, training.means(scaling(training)), weights, power)


def cosine_delta(training: Training) -> Linear:
    return Linear(
        ZScores.fit(training, to_unit_length=True), unit_length(training.means(ZScores.fit(training)(training)))
    )


@dataclass(frozen=True)
class Profiles:
    """Kešelj's dissimilarity between the commonest features of a text and those of a candidate."""

    profiles: Floats
    length: int

    def scores(self, texts: Measured) -> Floats:
        own = _commonest(texts.rates, self.length)
        return np.column_stack([self._terms(own, profile).sum(axis=1) for profile in self.profiles])

    def shares(self, texts: Measured, candidate: int) -> Floats:
        shares: Floats = self._terms(_commonest(texts.rates, self.length), self.profiles[candidate])[0]
        return shares

    def _terms(self, own: Floats, profile: Floats) -> Floats:
        return -np.square(over(2 * (own - profile), own + profile)) / self.length


def profiles(training: Training) -> Profiles:
    means = training.means(training.rates)
    # No profile may be longer than the poorest candidate can fill.
    length = max(min(int(np.count_nonzero(means, axis=1).min()), training.rates.shape[1] // 3), 1)
    return Profiles(_commonest(means, length), length)


def _commonest(rates: Floats, length: int) -> Floats:
    kept = np.zeros_like(rates)
    places = np.argsort(-rates, axis=1, kind="stable")[:, :length]
    np.put_along_axis(kept, places, np.take_along_axis(rates, places, axis=1), axis=1)
    return kept
