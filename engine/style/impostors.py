"""Verification: is a text nearer to some known ones than impostors are?"""

from dataclasses import dataclass

import numpy as np

from engine.results.table import Table
from engine.style.evidence import Side, feature_table
from engine.style.features.family import Feature
from engine.style.features.measuring import Features
from engine.style.methods.base import Scaling
from engine.style.model import choose, measured
from engine.text.arrays import Floats
from engine.vectors.weights import excess_roots, over, unit_length

FEWEST_IMPOSTORS, FEWEST_OF_EACH = 5, 3

_COMMONEST = 3000


@dataclass(frozen=True)
class Problem:
    name: str
    known: list[int]  # rows
    questioned: int
    barred: list[int]  # rows that may not be impostors


class Verifier:
    """Features are chosen and scaled on the known rows, which are also the impostors."""

    def __init__(self, features: Features) -> None:
        self._features, recipe = features, features.recipe
        pool = np.unique(features.works, return_index=True)[1]
        self._columns, importance = choose(features, pool, recipe, recipe.commonest or _COMMONEST, power=0.25)
        texts = measured(features, features.whole, self._columns)
        self._rates, usual = texts.rates, texts.rates[pool].mean(axis=0)
        roots = excess_roots(texts.rates, texts.sizes, usual)[pool]
        # Against its own mean, a lone text would be nothing at all.
        is_few = len(pool) < FEWEST_IMPOSTORS
        scaling = (
            Scaling(0 * usual, importance, 0 * usual)
            if is_few
            else Scaling(roots.mean(axis=0), over(importance, roots.std(axis=0)), usual)
        )
        self._vectors, self._pool = scaling(texts), pool

    def measure(self, problem: Problem) -> tuple[float, float, float, int]:
        """The cosine; the share of impostors that it beats; how alike the sides rank those; and their number."""
        works = self._features.works
        own = [*problem.known, *problem.barred]
        allowed = self._pool[np.isin(self._pool, self._features.others_than(problem.questioned))]
        allowed = allowed[
            ~np.isin(works[allowed], works[own])
            & (self._features.writings[allowed] == self._features.writings[problem.questioned])
        ]
        ends = np.stack([_profile(self._vectors, problem), self._vectors[problem.questioned]])
        likeness = float(ends[0] @ ends[1])
        theirs = (self._vectors @ ends.T)[allowed]
        agreement = float(np.nan_to_num(np.corrcoef(theirs.T)[0, 1])) if len(allowed) >= FEWEST_IMPOSTORS else 0.0
        return likeness, (np.count_nonzero(theirs < likeness) + 0.5) / (2 * len(allowed) + 1), agreement, len(allowed)

    def explainer(self) -> "Explanation":
        return Explanation(
            self._features.describe(self._columns),
            self._rates,
            self._vectors,
            [text.id for text in self._features.texts],
        )


@dataclass(frozen=True)
class Explanation:
    features: list[Feature]
    rates: Floats
    vectors: Floats
    text_ids: list[int]

    def table(self, problem: Problem) -> Table:
        sides = [
            Side("this text", self.rates[problem.questioned], (self.text_ids[problem.questioned],)),
            Side("known", self.rates[problem.known].mean(axis=0), tuple(self.text_ids[row] for row in problem.known)),
        ]
        summary = "Above zero, both stray from the impostors the same way; below zero, they stray apart."
        weights = _profile(self.vectors, problem) * self.vectors[problem.questioned]
        return feature_table(problem.name, summary, self.features, weights, sides)


def _profile(vectors: Floats, problem: Problem) -> Floats:
    profile: Floats = unit_length(vectors[problem.known].mean(axis=0, keepdims=True))[0]
    return profile


def calibrated(trials: Floats, is_same: list[bool], measures: Floats) -> Floats | None:
    """Probabilities at even prior odds, from rows of measures. None if the trials are too few."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    if min(sum(is_same), len(is_same) - sum(is_same)) < FEWEST_OF_EACH:
        return None
    model = make_pipeline(StandardScaler(), LogisticRegression(C=0.3, class_weight="balanced")).fit(
        trials[:, :3], is_same
    )
    chances: Floats = model.predict_proba(measures[:, :3])[:, 1]
    return chances
