"""The attribution model: ridge regression on scaled frequencies, one output for each author.

It is linear, so a score is exactly the sum of its features' shares.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.stats import rankdata
from sklearn.linear_model import Ridge
from sklearn.preprocessing import normalize

from engine.style.features import Features
from engine.text.arrays import Floats, Ints

_COMMONEST = 6000  # of single tokens, and again of pairs
_MOST_CELLS = 60_000_000
# Common features are habit and rare ones are subject matter, so weight falls with rank.
_RANK_SCALE = 50
_PAIR_WEIGHT = 0.8
# A feature is measured mostly against how much it varies within one author's works.
_WITHIN_AUTHOR = 0.8
_PENALTY = 0.15


@dataclass(frozen=True)
class Model:
    authors: Ints
    columns: Ints
    centre: Floats
    scale: Floats
    coefficients: Floats  # author by column
    rates: Floats  # author by column: the mean over that author's works

    def vectors(self, rows: sparse.csr_array) -> Floats:
        return _standardised(np.sqrt(rows[:, self.columns].toarray()), self.centre, self.scale)

    def scores(self, rows: sparse.csr_array) -> Floats:
        batches = [rows[first : first + 1000] for first in range(0, rows.shape[0], 1000)]
        return np.concatenate([self.vectors(batch) @ self.coefficients.T for batch in batches])


def fit(features: Features, rows: Ints, labels: Ints) -> Model:
    """Choose, scale and weigh features from these rows alone. Every author counts equally, however prolific."""
    authors, owners, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    weights = (1 / (len(authors) * sizes[owners])).astype(np.float32)
    known = features.works[rows]
    columns, importance = _choose(known, features)
    values = known[:, columns].toarray()
    averaging = sparse.csr_array((weights * len(authors), (owners, np.arange(len(rows)))))
    rates = averaging @ values
    np.sqrt(values, out=values)

    profiles = averaging @ values
    centre = profiles.mean(axis=0)
    within = weights @ np.square(values - profiles[owners])
    spread = np.sqrt(within + (1 - _WITHIN_AUTHOR) * profiles.var(axis=0))
    scale = np.divide(importance, spread, out=np.zeros_like(spread), where=spread > 1e-6)

    coefficients = np.zeros((len(authors), len(columns)), np.float32)
    if len(columns) and len(authors) > 1:
        targets = np.eye(len(authors), dtype=np.float32)[owners] - 1 / len(authors)
        ridge = Ridge(alpha=_PENALTY, fit_intercept=False, solver="cholesky", copy_X=False)
        coefficients = ridge.fit(_standardised(values, centre, scale), targets, weights * len(rows)).coef_
    return Model(authors, columns, centre, scale, coefficients, rates)


def _standardised(roots: Floats, centre: Floats, scale: Floats) -> Floats:
    roots -= centre
    roots *= scale
    vectors: Floats = normalize(roots, copy=False) if roots.size else roots
    return vectors


def _choose(known: sparse.csr_array, features: Features) -> tuple[Ints, Floats]:
    """The commonest columns and their weights. Ties share a rank, so the order of columns decides nothing."""
    totals = np.bincount(known.indices, known.data, known.shape[1])
    totals[np.bincount(known.indices, minlength=known.shape[1]) < features.fewest_texts] = 0
    most = min(_COMMONEST, _MOST_CELLS // (2 * known.shape[0]))
    columns, importance = [], []
    for first, end, weight in ((0, len(features.singles), 1), (len(features.singles), len(totals), _PAIR_WEIGHT)):
        family = totals[first:end]
        floor = np.partition(family, -most - 1)[-most - 1] if len(family) > most else 0
        chosen = np.flatnonzero(family > floor)
        columns.append(first + chosen)
        importance.append(weight / np.sqrt(1 + rankdata(-family[chosen]) / _RANK_SCALE))
    return np.concatenate(columns), np.concatenate(importance).astype(np.float32)
