"""Methods that learn from each text: scikit-learn's, and Winnow."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.neural_network import MLPClassifier
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from engine.style.methods.base import Linear, Measured, Scaling, Scorer, Training
from engine.text.arrays import Floats, Ints

_NEIGHBOURS = 3
_WINNOW_ROUNDS, _WINNOW_STEP = 20, 0.1
_PRIOR_VARIANCE = 30.0
_COUNTS_PER_TEXT = 10_000


def _fitted(estimator: Any, vectors: Floats, training: Training) -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.filterwarnings("ignore", "The number of unique classes")
        return estimator.fit(vectors, training.owners, sample_weight=training.weights)


def _linear(estimator: Any, training: Training) -> Linear:
    scaling = Scaling.fit(training)
    coefficients = _fitted(estimator, scaling(training), training).coef_
    return Linear(scaling, np.vstack([-coefficients, coefficients]) / 2 if training.count == 2 else coefficients)


def svm(training: Training) -> Scorer:
    return _linear(LinearSVC(C=3 / training.penalty, fit_intercept=False, random_state=training.seed), training)


def logistic(training: Training) -> Linear:
    return _linear(LogisticRegression(C=_PRIOR_VARIANCE / training.penalty, fit_intercept=False), training)


@dataclass(frozen=True)
class _Moderated:
    """Logistic regression averaged over its Gaussian posterior: Laplace's approximation, with MacKay's moderation."""

    mode: Linear
    vectors: Floats
    inverses: list[Floats]  # for each candidate, its posterior's inverse in the space of the known texts
    prior: float

    def scores(self, texts: Measured) -> Floats:
        near = self.mode.scaling(texts) @ self.vectors.T
        variances = np.column_stack(
            [self.prior * (1 - ((near @ inverse) * near).sum(axis=1)) for inverse in self.inverses]
        )
        moderated: Floats = self.mode.scores(texts) / np.sqrt(1 + np.pi * np.maximum(variances, 0) / 8)
        return moderated


def bayesian_logistic(training: Training) -> Scorer:
    mode, prior = logistic(training), _PRIOR_VARIANCE / training.penalty
    vectors, odds = mode.scaling(training), np.exp(mode.scores(training))
    chances = odds / odds.sum(axis=1, keepdims=True)
    kernel, curvatures = vectors @ vectors.T, training.weights[:, None] * chances * (1 - chances)
    return _Moderated(
        mode, vectors, [np.linalg.inv(kernel + np.diag(1 / (prior * c + 1e-9))) for c in curvatures.T], prior
    )


@dataclass(frozen=True)
class _Predicting:
    scaling: Scaling
    predict: Callable[[Floats], Floats]
    per: float = 1

    def scores(self, texts: Measured) -> Floats:
        return self.predict(self.scaling(texts)) / self.per


def _probabilistic(estimator: Any, training: Training) -> Scorer:
    scaling = Scaling.fit(training)
    return _Predicting(scaling, _fitted(estimator, scaling(training), training).predict_proba)


def tree(training: Training) -> Scorer:
    return _probabilistic(DecisionTreeClassifier(criterion="entropy", random_state=training.seed), training)


def forest(training: Training) -> Scorer:
    return _probabilistic(RandomForestClassifier(100, random_state=training.seed), training)


def network(training: Training) -> Scorer:
    estimator = MLPClassifier(
        (64,), solver="lbfgs", alpha=0.01 * training.penalty, max_iter=60, random_state=training.seed
    )
    return _probabilistic(estimator, training)


def gaussian_bayes(training: Training) -> Scorer:
    scaling = Scaling.fit(training)
    estimator = _fitted(GaussianNB(var_smoothing=0.05 * training.penalty), scaling(training), training)
    return _Predicting(scaling, estimator.predict_joint_log_proba, training.rates.shape[1])


def multinomial_bayes(training: Training) -> Scorer:
    estimator = _fitted(
        MultinomialNB(alpha=0.3 * training.penalty, fit_prior=False), training.rates * _COUNTS_PER_TEXT, training
    )
    return Linear(attrgetter("rates"), estimator.feature_log_prob_)


@dataclass(frozen=True)
class _Neighbours:
    scaling: Scaling
    vectors: Floats
    groups: list[Ints]

    def scores(self, texts: Measured) -> Floats:
        near = cosine_similarity(self.scaling(texts), self.vectors)
        return np.column_stack([np.sort(near[:, group])[:, -_NEIGHBOURS:].mean(axis=1) for group in self.groups])


def neighbours(training: Training) -> Scorer:
    """The mean likeness to a candidate's nearest works. Each candidate enters the same number of them."""
    generator, fewest, scaling = (
        np.random.default_rng(training.seed),
        np.bincount(training.owners).min(),
        Scaling.fit(training),
    )
    groups: list[Ints] = [
        generator.permutation(np.flatnonzero(training.owners == owner))[:fewest] for owner in range(training.count)
    ]
    return _Neighbours(scaling, scaling(training), groups)


def winnow(training: Training) -> Scorer:
    """Balanced Winnow: each feature has a weight for and a weight against, and a mistake multiplies them."""
    scaling, generator = Scaling.fit(training), np.random.default_rng(training.seed)
    vectors = scaling(training) * np.sqrt(training.rates.shape[1])
    logs = np.zeros((training.count, vectors.shape[1]))
    for row in generator.choice(
        len(vectors), _WINNOW_ROUNDS * len(vectors), p=training.weights / training.weights.sum(dtype=float)
    ):
        signs = np.where(np.arange(training.count) == training.owners[row], 1, -1)
        wrong = signs * (np.sinh(logs) @ vectors[row]) <= np.sqrt(vectors.shape[1])
        logs[wrong] += _WINNOW_STEP / training.penalty * np.outer(signs[wrong], np.clip(vectors[row], -2, 2)) / 4
    return Linear(scaling, np.sinh(logs))


LEARNERS: dict[str, Callable[[Training], Scorer]] = {
    "neighbours": neighbours,
    "svm": svm,
    "gaussian-bayes": gaussian_bayes,
    "multinomial-bayes": multinomial_bayes,
    "logistic": logistic,
    "bayesian-logistic": bayesian_logistic,
    "tree": tree,
    "forest": forest,
    "network": network,
    "winnow": winnow,
}
