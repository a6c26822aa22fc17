"""The translation operator and its spectrum."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.text.arrays import Floats, Ints
from engine.text.threads import ahead

Complex = NDArray[np.complexfloating]

_ANGLES = 32  # on half a circle; the other half mirrors it
_AT_ONCE = 64


def pair_counts(letters: Ints, size: int, lag: int = 1) -> Ints:
    """[k, j] counts j standing `lag` places after k.

    The text is closed into a ring, so that every letter begins one pair and ends one, and f is an exact eigenvector.
    """
    pairs = letters.astype(np.intp) * size
    pairs += np.roll(letters, -lag)
    return np.bincount(pairs, minlength=size * size).reshape(size, size)


@dataclass(frozen=True)
class Operator:
    letters: Ints  # those that occur, which number the rows and columns
    frequencies: Floats
    matrix: Floats  # [j, k] is the probability of j after k
    eigenvalues: Complex  # by falling size
    right: Complex  # an eigenvector in each column

    @classmethod
    def of(cls, pairs: Ints) -> "Operator":
        letters = np.flatnonzero(pairs.sum(axis=1))
        counts = pairs.sum(axis=1)[letters]
        matrix = pairs[np.ix_(letters, letters)].T / counts
        values, vectors = np.linalg.eig(matrix)
        order = np.lexsort((-values.imag, -values.real, -np.abs(values).round(12)))
        return cls(letters, counts / counts.sum(), matrix, values[order].astype(complex), vectors[:, order] + 0j)

    @property
    def norm(self) -> float:
        return float(np.linalg.norm(self.matrix, 2))

    @property
    def most_negative(self) -> int | None:
        """The place of μ, the least real eigenvalue, if that is below zero."""
        real = np.where(self.eigenvalues.imag == 0, self.eigenvalues.real, 0)
        return int(real.argmin()) if real.min(initial=0) < -1e-9 else None

    def right_vector(self, place: int) -> Complex:
        """Of length 1 in L1, and turned so that its product with f is positive."""
        return _turned(self.right[:, place], self.frequencies)

    def left_vector(self, place: int) -> Complex:
        """Of length 1 in L1, and turned so that its product with the right one is positive."""
        values, vectors = np.linalg.eig(self.matrix.T)
        return _turned(vectors[:, np.abs(values - self.eigenvalues[place]).argmin()], self.right_vector(place))

    def subconscious(self, size: int) -> Floats:
        """S, over a whole alphabet. It is zero if there is no μ."""
        vector = np.zeros(size)
        if (place := self.most_negative) is not None:
            vector[self.letters] = self.right_vector(place).real
        return vector

    def least_epsilons(self, points: Complex) -> Floats:
        """For each point, the least ε whose ε-spectrum holds it."""
        identity = np.eye(len(self.matrix))

        def least(batch: Complex) -> Floats:
            return np.linalg.svd(batch[:, None, None] * identity - self.matrix, compute_uv=False)[:, -1]

        found = np.concatenate(list(ahead(least, np.array_split(points.ravel(), points.size // _AT_ONCE + 1))))
        epsilons: Floats = found.reshape(points.shape) / self.norm
        return epsilons

    def dichotomy(self, radii: Floats) -> Floats:
        """‖P‖² times the mean of ‖(λI − P)⁻¹‖² round each circle. It has no bound on one through an eigenvalue."""
        found = []
        for radius in radii.tolist():
            # The resolvent peaks beside each eigenvalue, so the samples crowd there.
            gaps = np.maximum(np.abs(np.abs(self.eigenvalues) - radius), 1e-9) / radius
            near = np.argsort(gaps)[:4]
            offsets = np.outer(gaps[near], [-4, -2, -1, -0.5, 0, 0.5, 1, 2, 4])
            crowded = np.abs(np.angle(self.eigenvalues[near]))[:, None] + offsets
            angles = np.union1d(np.linspace(0, np.pi, _ANGLES), crowded[(crowded > 0) & (crowded < np.pi)])
            least = np.maximum(self.least_epsilons(radius * np.exp(1j * angles)), 1e-12)
            # Exact for a norm that falls as one over the distance.
            found.append(float((np.diff(angles) / (least[1:] * least[:-1])).sum() / np.pi))
        return np.array(found)


def _turned(vector: Complex, towards: Floats | Complex) -> Complex:
    turned: Complex = vector * np.exp(-1j * np.angle(vector @ towards)) / np.abs(vector).sum()
    return turned
