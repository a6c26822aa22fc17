"""Finding steps in a series of vectors that also drifts."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import cholesky, solve_triangular

from engine.text.arrays import Floats

FEWEST_UNITS = 8

_PERSISTENCES, _DRIFT_SHARES = (0.3, 0.6, 0.8, 0.9, 0.95, 0.99), np.geomspace(0.01, 10, 10)
_SHUFFLES, _SHORTEST_SIDE = 1999, 3


@dataclass(frozen=True)
class Steps:
    first: int  # the unit before which the first step is tried
    strengths: Floats  # of a step before each unit from there on; 1 is what drift and chance give on average
    by_chance: Floats  # the strongest step of each shuffle, ascending

    @property
    def best(self) -> int:
        return self.first + int(self.strengths.argmax())

    @property
    def p_value(self) -> float:
        return (1 + int(np.count_nonzero(self.by_chance >= self.strengths.max() * (1 - 1e-5)))) / (_SHUFFLES + 1)

    def bar(self, level: float) -> float:
        return float(np.quantile(self.by_chance, 1 - level))


def find_steps(vectors: Floats, seed: int) -> Steps:
    """Without a step, each unit is noise plus a drift that fades with distance. That is fitted and taken out.

    What is left of each unit is what its predecessors did not foretell. Those remainders are exchangeable if there is
    no step, so shuffling them shows how strong the strongest step can be by chance.
    """
    count = len(vectors)
    root, level, remainders = max((_whitened(vectors, *drift) for drift in _drifts()), key=lambda fit: fit[0])[1:]
    side = _SHORTEST_SIDE
    steps = solve_triangular(root, np.arange(count)[:, None] >= np.arange(side, count - side + 1), lower=True)
    steps -= np.outer(level, level @ steps)
    steps = (steps / np.linalg.norm(steps, axis=0)).T.astype(np.float32)
    remainders = (remainders / max(np.sqrt(np.square(remainders).sum() / (count - 1)), 1e-9)).astype(np.float32)

    def strengths(order: Floats) -> Floats:
        squares: Floats = np.square(steps @ order).sum(axis=1)
        return squares

    generator = np.random.default_rng(seed)
    by_chance = [strengths(generator.permutation(remainders)).max() for _ in range(_SHUFFLES)]
    return Steps(side, strengths(remainders), np.sort(by_chance))


def _drifts() -> list[tuple[float, float]]:
    return [(persistence, float(share)) for persistence in _PERSISTENCES for share in _DRIFT_SHARES]


def _whitened(vectors: Floats, persistence: float, share: float) -> tuple[float, Floats, Floats, Floats]:
    """The restricted likelihood of a drift; its covariance's root; and the constant and the vectors, whitened."""
    count = len(vectors)
    lags = np.abs(np.arange(count)[:, None] - np.arange(count))
    root = cholesky(np.eye(count) + share * persistence**lags, lower=True)
    level, remainders = (solve_triangular(root, values, lower=True) for values in (np.ones(count), vectors))
    weight = float(level @ level)
    level /= np.sqrt(weight)
    remainders -= np.outer(level, level @ remainders)
    misfit = (count - 1) * np.log(max(np.square(remainders).sum(), 1e-12))
    return -2 * np.log(np.diag(root)).sum() - np.log(weight) - misfit, root, level, remainders
