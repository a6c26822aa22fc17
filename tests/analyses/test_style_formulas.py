import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.metrics import mutual_info_score

from engine.style.features.shape import richness
from engine.style.methods import distances
from engine.style.methods.base import Measured, Training
from engine.style.methods.trigrams import WittenBell
from engine.style.model import information_gain
from engine.vectors.weights import excess_roots

RATES = np.random.default_rng(1).random((7, 5))
OWNERS = np.array([0, 0, 1, 1, 2, 2])
TRAINING = Training(RATES[:6], np.full(6, 100), list, OWNERS, np.ones(5), None, 1, 0)


def test_the_deltas_agree_with_scipy():
    z = (RATES - RATES[:6].mean(axis=0)) / RATES[:6].std(axis=0)
    profiles = z[:6].reshape(3, 2, 5).mean(axis=1)
    ranks = np.argsort(np.argsort(-RATES[:6].mean(axis=0))) + 1
    expected = [
        (distances.delta(TRAINING), -cdist(z[6:], profiles, "cityblock") / 5),
        (distances.delta(TRAINING, power=2), -cdist(z[6:], profiles) / 5**0.5),
        (distances.delta(TRAINING, by_rank=True), -cdist(z[6:], profiles, "cityblock", w=(5 - ranks + 2) / 5) / 5),
        (distances.cosine_delta(TRAINING), 1 - cdist(z[6:], profiles, "cosine")),
    ]
    for scorer, scores in expected:
        assert scorer.scores(Measured(RATES[6:], np.array([100]), list)) == pytest.approx(scores, abs=1e-5)


def test_a_text_at_the_usual_rates_shows_no_excess_however_short():
    usual, sizes = np.geomspace(1e-5, 1e-2, 4), np.repeat([100, 1000, 100_000], 5000)
    rates = np.random.default_rng(0).poisson(sizes[:, None] * usual) / sizes[:, None]
    excess = excess_roots(rates, sizes, usual).reshape(3, -1, 4).mean(axis=1)
    uncorrected = np.sqrt(rates).reshape(3, -1, 4).mean(axis=1) - np.sqrt(usual)
    assert np.abs(excess / np.sqrt(usual)).max() < 0.08 < 0.9 < np.abs(uncorrected / np.sqrt(usual)).max()


def test_witten_bell_by_hand():
    """From 1 2 1 3 1 2: six tokens of three kinds; 1 is followed three times, by two kinds; 2 1 once."""
    chances = WittenBell([np.array([1, 2, 1, 3, 1, 2])]).probabilities(np.array([2, 1, 3]))
    one, two, three = (6 / 9 * count / 6 + 3 / 9 / 50_000 for count in (3, 2, 1))
    assert chances == pytest.approx([two, 1 / 2 + one / 2, 1 / 2 + (3 / 5 * 1 / 3 + 2 / 5 * three) / 2])


def test_information_gain_agrees_with_scikit_learn():
    expected = [mutual_info_score(OWNERS, column > np.median(column)) / np.log(2) for column in RATES[:6].T]
    assert information_gain(RATES[:6], OWNERS) == pytest.approx(expected)


def test_richness_by_hand():
    assert richness(np.array([1, 1, 1, 2, 2, 3])) == pytest.approx([3 / 6, 1 / 6, 1 / 6, (9 + 4 + 1 - 6) / 36])


def test_mendenhalls_curve_opens_its_words(fill, run):
    table = run(fill({"a": "I am a cat. We go!"}), "lengths", of="word")
    (row,) = table.records()
    assert [row[name] for name in ("mean", "1", "2", "3")] == pytest.approx([11 / 6, 100 / 3, 50, 100 / 6], abs=0.001)
    assert [hit["text"] for hit in table.beneath(0, 4).records()] == ["am", "We", "go"]
    assert next(run(fill({}), "lengths").records())["mean"] == 3
