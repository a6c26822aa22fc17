"""A Witten-Bell trigram model for each candidate."""

from dataclasses import dataclass

import numpy as np

from engine.style.methods.base import Measured, Training
from engine.text.arrays import Floats, Ints

_ID_BITS = 21
_UNSEEN_WORDS = 50_000


class WittenBell:
    """P(w|h) = λ·P_ML(w|h) + (1 − λ)·P(w|h′), with λ = c(h) / (c(h) + T(h)); T(h) counts different followers."""

    def __init__(self, texts: list[Ints]) -> None:
        self._orders = []
        for n in (1, 2, 3):
            grams, counts = np.unique(np.concatenate([_keys(text, n) for text in texts]), return_counts=True)
            histories, firsts, followers = np.unique(grams >> _ID_BITS, return_index=True, return_counts=True)
            self._orders.append((grams, counts, histories, np.add.reduceat(counts, firsts), followers))

    def probabilities(self, text: Ints) -> Floats:
        chances = np.full(len(text), 1 / _UNSEEN_WORDS)
        for n, (grams, counts, histories, totals, followers) in enumerate(self._orders, 1):
            keys = _keys(text, n)
            seen, (total, kinds) = (
                _look_up(grams, keys, counts)[0],
                _look_up(histories, keys >> _ID_BITS, totals, followers),
            )
            chances[n - 1 :] = np.where(
                total > 0, (seen + kinds * chances[n - 1 :]) / np.maximum(total + kinds, 1), chances[n - 1 :]
            )
        return chances


def _keys(text: Ints, n: int) -> Ints:
    ids, count = text.astype(np.int64) % (1 << _ID_BITS), max(len(text) - n + 1, 0)
    keys: Ints = sum(
        (ids[step : step + count] << _ID_BITS * (n - 1 - step) for step in range(n)), np.zeros(count, np.int64)
    )
    return keys


def _look_up(ascending: Ints, keys: Ints, *values: Ints) -> list[Ints]:
    places = ascending.searchsorted(keys)
    is_found = np.append(ascending, -1)[places] == keys
    return [np.where(is_found, np.append(column, 0)[places], 0) for column in values]


@dataclass(frozen=True)
class _Models:
    models: list[WittenBell]

    def scores(self, texts: Measured) -> Floats:
        """Bits per token, negated."""
        return np.array(
            [
                [np.log2(model.probabilities(text)).sum() / max(len(text), 1) for model in self.models]
                for text in texts.tokens()
            ]
        )


def trigram_models(training: Training) -> _Models:
    """Every candidate's model sees the same amount of text, taken from all that candidate's works alike."""
    texts = training.tokens()
    totals = np.bincount(training.owners, [len(text) for text in texts])
    shares = totals.min() / np.maximum(totals, 1)
    cut = [text[: round(len(text) * shares[owner])] for text, owner in zip(texts, training.owners, strict=True)]
    return _Models(
        [WittenBell([cut[row] for row in np.flatnonzero(training.owners == owner)]) for owner in range(training.count)]
    )
