"""The laws that are fitted to ranks and to gaps."""

from dataclasses import dataclass
from math import lgamma

import numpy as np

from engine.text.arrays import Floats, Ints

_OFFSETS = np.arange(-30, 61)


@dataclass(frozen=True)
class Logarithm:
    """f(k) = a − b ln k."""

    a: float
    b: float
    r_squared: float

    @classmethod
    def fit(cls, descending: Floats) -> "Logarithm":
        logs = np.log(np.arange(1, len(descending) + 1))
        slope, a = np.polyfit(logs, descending, 1)
        misfit, spread = np.square(descending - a - slope * logs).sum(), len(descending) * descending.var()
        return cls(float(a), float(-slope), float(1 - misfit / spread) if spread > 1e-15 else 1.0)

    def at(self, ranks: Ints) -> Floats:
        return self.a - self.b * np.log(ranks)


@dataclass(frozen=True)
class RankLaw:
    """f(k) = (1 + ln(n! / kⁿ) / (n + o)) / n for the first n ranks."""

    n: int
    o: int
    error: float = 0  # in L1, with all that lies past rank n

    @classmethod
    def fit(cls, descending: Floats, least_n: int = 2) -> "RankLaw":
        """The whole n and o with the least error."""
        laws = []
        for n in range(least_n, len(descending) + 1):
            offsets = _OFFSETS[-n < _OFFSETS]
            errors = np.abs(_rank_law(np.arange(1, n + 1), n, offsets[:, None]) - descending[:n]).sum(axis=1)
            laws.append(cls(n, int(offsets[errors.argmin()]), float(errors.min() + descending[n:].sum())))
        return min(laws, key=lambda law: law.error)

    def at(self, ranks: Ints) -> Floats:
        return np.where(ranks <= self.n, _rank_law(ranks, self.n, self.o), np.nan)


def _rank_law(ranks: Ints, n: int, o: Ints | int) -> Floats:
    shares: Floats = (1 + (lgamma(n + 1) - n * np.log(ranks)) / (n + o)) / n
    return shares


@dataclass(frozen=True)
class Gamma:
    """A density in proportion to (λl)^ν e^(−λl)."""

    rate: float  # λ
    power: float  # ν

    @classmethod
    def fit(cls, gaps: Ints) -> "Gamma | None":
        """By maximum likelihood, which needs gaps that are not all alike."""
        from scipy.optimize import brentq
        from scipy.special import digamma

        if len(gaps) < 2 or (skew := np.log(gaps.mean()) - np.log(gaps).mean()) < 1e-7:
            return None
        shape = brentq(lambda shape: np.log(shape) - digamma(shape) - skew, 1e-3, 1e8)
        return cls(float(shape / gaps.mean()), shape - 1)

    @classmethod
    def predicted(cls, frequency: float) -> "Gamma":
        rate = 1 / (4 + 1 / frequency + 2.5 * float(np.log(frequency)))
        return cls(rate, rate / frequency - 1)

    def shares(self, edges: Floats) -> Floats:
        from scipy.special import gammainc

        shares: Floats = np.diff(gammainc(self.power + 1, self.rate * edges))
        return shares
