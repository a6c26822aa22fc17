"""Orlov's formulas against brute force and worked values."""

from collections import Counter
from math import factorial, log

import numpy as np
import pytest
from scipy import stats

from engine.letters.formulas.horizon import ceiling, horizons
from engine.letters.formulas.laws import Gamma, Logarithm, RankLaw
from engine.letters.formulas.operator import Operator, pair_counts
from engine.letters.formulas.prefixes import settling_lengths
from engine.letters.formulas.samples import consistent_level, cumulative, deviations, sufficient_length


def drawn(seed, length, size):
    generator = np.random.default_rng(seed)
    return generator.choice(size, length, p=generator.dirichlet(np.ones(size))).astype(np.uint8)


@pytest.mark.parametrize("seed", range(12))
def test_the_horizon_series_by_its_definition(seed):
    tau, hundredths, size = [(1, 20, 2), (3, 25, 3), (5, 30, 9), (4, 100, 4), (6, 50, 40), (2, 7, 3)][seed % 6]
    series, top = drawn(seed, 130, size).tolist(), ceiling(tau, hundredths / 100)

    def holds(t, window):
        before = Counter(series[t - window + 1 : t + 1])
        slid = (Counter(series[t + k - window + 1 : t + k + 1]) for k in range(tau + 1))
        return all(100 * ((before - after).total() + (after - before).total()) <= hundredths * window for after in slid)

    expected = [
        1 + max((window for window in range(1, t + 2) if not holds(t, window)), default=0)
        for t in range(top - 1, len(series) - tau)
    ]
    assert horizons(np.array(series), tau, hundredths / 100).tolist() == expected


def test_a_horizon_reaches_but_never_passes_its_ceiling():
    assert set(horizons(np.arange(30_000), 10, 0.05).tolist()) == {400}
    assert set(horizons(np.zeros(500, int), 10, 0.05).tolist()) == {1}
    assert not len(horizons(np.arange(409), 10, 0.05))


@pytest.mark.parametrize("seed", range(8))
def test_settling_lengths_by_all_pairs_of_prefixes(seed):
    size = 2 + seed
    letters = np.concatenate([drawn(seed, 700, size), drawn(seed + 100 * (seed % 2), 500, size)])
    prefixes = np.eye(size)[letters].cumsum(axis=0) / np.arange(1, len(letters) + 1)[:, None]
    farthest = np.array([np.abs(prefixes[n:] - prefixes[n]).sum(axis=1).max() for n in range(len(letters))])
    epsilons = np.array([0.01, 0.03, 0.1, 0.25, 0.9, 2])
    expected = [np.flatnonzero(farthest > epsilon + 1e-12).max(initial=-1) + 2 for epsilon in epsilons]
    assert settling_lengths(letters, size, epsilons).tolist() == expected


@pytest.mark.parametrize("lag", [1, 3, 7])
def test_the_operator_and_its_eigenvectors(lag):
    letters = np.where(np.arange(3000) % 2, drawn(1, 3000, 3), drawn(2, 3000, 6))
    operator = Operator.of(pair_counts(letters, 6, lag))
    followers = [letters[(place + lag) % 3000] for place in np.flatnonzero(letters == 1)]
    assert operator.matrix[0, 1] == pytest.approx(followers.count(0) / len(followers))
    assert operator.eigenvalues[0] == pytest.approx(1)
    assert operator.right_vector(0).real == pytest.approx(np.bincount(letters) / 3000)
    mu = operator.eigenvalues[place := operator.most_negative]
    right, left = operator.right_vector(place), operator.left_vector(place)
    assert operator.matrix @ right == pytest.approx(mu * right)
    assert left @ operator.matrix == pytest.approx(mu * left)
    assert left @ operator.frequencies == pytest.approx(0, abs=1e-12)


def test_the_epsilon_spectrum_by_resolvents_and_by_perturbing():
    operator = Operator.of(pair_counts(drawn(3, 200, 5), 5))
    matrix, generator = operator.matrix, np.random.default_rng(0)
    norm, identity = np.linalg.norm(matrix, 2), np.eye(len(matrix))
    points = generator.uniform(-1, 1, 200) + 1j * generator.uniform(-1, 1, 200)
    resolvents = [np.linalg.norm(np.linalg.inv(point * identity - matrix), 2) for point in points]
    assert operator.least_epsilons(points) == pytest.approx(1 / (norm * np.array(resolvents)))
    for change in generator.normal(size=(50, *matrix.shape)):
        moved = np.linalg.eigvals(matrix + change * 0.03 * norm / np.linalg.norm(change, 2))
        assert operator.least_epsilons(moved).max() <= 0.03

    radii = np.array([0.3, 0.6, 0.99, 1.2])
    circles = radii[:, None] * np.exp(2j * np.pi * np.arange(4000) / 4000)
    norms = np.linalg.norm(np.linalg.inv(circles[..., None, None] * identity - matrix), 2, axis=(2, 3))
    assert operator.dichotomy(radii) == pytest.approx(norm**2 * np.square(norms).mean(axis=1), rel=0.05)


def test_samples_against_scipy_and_the_lectures_levels():
    samples = drawn(4, 600, 7).reshape(3, 200)
    functions = cumulative(samples, np.arange(7))
    assert deviations(functions, functions)[0, 2] == pytest.approx(stats.ks_2samp(samples[0], samples[2]).statistic)
    assert [round(1 - consistent_level(n), 2) for n in (1000, 10_000, 50_000)] == [0.94, 0.98, 0.99]
    assert sufficient_length(0.056, 0.05) == pytest.approx(27_400, abs=50)


def test_laws_are_recovered_from_their_own_values():
    shares = np.array([(1 + log(factorial(20) / k**20) / 23) / 20 for k in range(1, 21)])
    law = RankLaw.fit(np.append(shares, [1e-5, 1e-5]))
    assert (law.n, law.o) == (20, 3)
    line = Logarithm.fit(shares)
    assert (line.b, line.r_squared) == pytest.approx((1 / 23, 1))

    gaps = np.random.default_rng(0).geometric(0.05, 2000)
    shape, _, scale = stats.gamma.fit(gaps, floc=0)
    assert (Gamma.fit(gaps).rate, Gamma.fit(gaps).power) == pytest.approx((1 / scale, shape - 1))
    assert Gamma.fit(np.array([3, 3])) is None
    assert Gamma.predicted(0.05).rate == pytest.approx(1 / 16.5107, rel=1e-4)
