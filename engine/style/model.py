"""Fitting a recipe. Everything is chosen, scaled, tuned and learned from the given rows alone."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

import numpy as np
from scipy.special import entr

from engine.errors import JianwenError
from engine.style.features.measuring import Features, Sample
from engine.style.methods import distances, orlov
from engine.style.methods.base import Measured, Scorer, Training
from engine.style.methods.ridge import ridge
from engine.style.methods.trigrams import trigram_models
from engine.style.recipe import LETTER_METHODS, Measuring, Recipe
from engine.text.arrays import Floats, Ints, Mask

_METHODS: dict[str, Callable[[Training], Scorer]] = {
    "default": ridge,
    "burrows": distances.delta,
    "eder": partial(distances.delta, by_rank=True),
    "argamon": partial(distances.delta, power=2),
    "cosine": distances.cosine_delta,
    "profiles": distances.profiles,
    "trigram-model": trigram_models,
    **{name: orlov.kl if name.endswith("kl") else orlov.l1 for name in LETTER_METHODS},
}
# Features of each family, for the methods that drown in rare ones.
_COMMONEST = {"burrows": 150, "eder": 150, "argamon": 150, "cosine": 500, "gaussian-bayes": 300, "tree": 300}
_COMMONEST |= {"forest": 500, "network": 500, "winnow": 500, "profiles": 1500}
USUAL_COMMONEST = 6000
_MOST_CELLS = 60_000_000
# Common features are habit and rare ones are subject matter, so weight falls with rank.
_RANK_SCALE = 50
_TUNING_GRID, _RANDOM_TRIES, _TUNING_FOLDS = list(product((100, 500, 3000), (0.2, 1.0, 5.0))), 6, 3
_BATCH = 1000
# Long texts, or many, show well enough how a candidate varies, and are spared the cost of being halved.
_LONGEST_HALVED, _MOST_HALVED = 10_000, 500


@dataclass(frozen=True)
class Model:
    labels: Ints  # the candidates that it knows
    columns: Ints
    training: Training
    scorer: Scorer
    impostors: list[Floats] | None = None  # for each candidate, what the others' texts score for it, ascending

    def scores(self, features: Features, sample: Sample) -> Floats:
        batches = (
            sample.take(np.arange(first, min(first + _BATCH, len(sample)))) for first in range(0, len(sample), _BATCH)
        )
        scores = np.concatenate([self.scorer.scores(measured(features, batch, self.columns)) for batch in batches])
        return scores if self.impostors is None else _ranked(scores, self.impostors)


def fit(features: Features, rows: Ints, labels: Ints, groups: Ints, recipe: Recipe, penalty: float = 1) -> Model:
    """`labels` and `groups` go by known row. Rows of one group are never parted in tuning."""
    if recipe.tune != "none":
        return fit(features, rows, labels, groups, *_tuned(features, rows, labels, groups, recipe))
    candidates, owners = np.unique(labels[rows], return_inverse=True)
    most = recipe.commonest or _COMMONEST.get(recipe.method, USUAL_COMMONEST)
    columns, importance = choose(features, rows, recipe, most)
    rates = features.rates(rows, columns)
    if 0 < recipe.select < len(columns):
        best = np.sort(np.argsort(-information_gain(rates, owners), kind="stable")[: recipe.select])
        columns, importance, rates = columns[best], importance[best], rates[:, best]
    tokens, halves = partial(_tokens, features, features.whole.ranges[rows]), partial(_halves, features, rows, columns)
    training = Training(rates, features.whole.sizes[rows], tokens, owners, importance, halves, penalty, recipe.seed)
    model = Model(candidates, columns, training, _method(recipe.method if len(candidates) > 1 else "default")(training))
    if recipe.ranks and len(candidates) > 1:
        scores = model.scorer.scores(training)
        return replace(model, impostors=[np.sort(scores[owners != owner, owner]) for owner in range(len(candidates))])
    return model


def measured(features: Features, sample: Sample, columns: Ints) -> Measured:
    return Measured(sample.values[:, columns].toarray(), sample.sizes, partial(_tokens, features, sample.ranges))


def _halves(features: Features, rows: Ints, columns: Ints) -> tuple[Ints, Measured]:
    short = np.flatnonzero((features.whole.sizes[rows] < _LONGEST_HALVED) & (len(rows) <= _MOST_HALVED))
    sample = (
        features.halves.take(np.add.outer(2 * rows[short], np.arange(2)).ravel())
        if len(short)
        else features.whole.take([])
    )
    return short, measured(features, sample, columns)


def choose(features: Features, rows: Ints, recipe: Measuring, most: int, power: float = 1) -> tuple[Ints, Floats]:
    """The commonest columns of each family, and their weights. Ties share a rank, so their order decides nothing.

    A `power` below 1 favours what is spread through many texts over what is heaped in one.
    """
    totals, spread = features.totals(rows, power), features.totals(rows, 0)
    totals[spread < max(min(features.fewest_texts, len(rows)), recipe.culling * len(rows) / 100)] = 0
    most = min(most, _MOST_CELLS // (len(features.families) * len(rows)))
    columns, importance = [], []
    for family, first, end in zip(features.families, features.family_bounds, features.family_bounds[1:], strict=False):
        own = totals[first:end]
        floor = np.partition(own, -most - 1)[-most - 1] if family.is_open and len(own) > most else 0
        chosen = np.flatnonzero(own > floor)
        if floor and not len(chosen):
            chosen = np.flatnonzero(own == floor)
        descending = np.sort(-own[chosen])
        ranks = (descending.searchsorted(-own[chosen]) + descending.searchsorted(-own[chosen], "right") + 1) / 2
        columns.append(first + chosen)
        importance.append(family.weight / np.sqrt(1 + family.is_open * ranks / _RANK_SCALE))
    if not sum(map(len, columns)):
        raise JianwenError(
            "The known texts share none of these features. Use other features, less culling, or longer texts."
        )
    return np.concatenate(columns), np.concatenate(importance).astype(np.float32)


def information_gain(rates: Floats, owners: Ints) -> Floats:
    """In bits, for knowing whether a feature is above its median. All candidates count equally."""
    is_high = rates > np.median(rates, axis=0)
    high = np.stack([is_high[owners == owner].mean(axis=0) for owner in range(owners.max() + 1)])

    def entropy(share: Floats) -> Floats:
        bits: Floats = (entr(share) + entr(1 - share)) / np.log(2)
        return bits

    gain: Floats = entropy(high.mean(axis=0)) - entropy(high).mean(axis=0)
    return gain


def folds(labels: Ints, groups: Ints, count: int, seed: int = 0) -> Iterator[Mask]:
    """Deal whole groups out in turn, so that each label is spread evenly. Seed 0 keeps their order."""
    _, firsts, places = np.unique(groups, return_index=True, return_inverse=True)
    order = np.random.default_rng(seed).permutation(len(firsts)) if seed else firsts
    turns = np.argsort(np.lexsort((order, labels[firsts])))[places] % count
    return (turns == turn for turn in np.unique(turns))


def _method(name: str) -> Callable[[Training], Scorer]:
    if name in _METHODS:
        return _METHODS[name]
    from engine.style.methods.learners import LEARNERS

    return LEARNERS[name]


def _tuned(features: Features, rows: Ints, labels: Ints, groups: Ints, recipe: Recipe) -> tuple[Recipe, float]:
    generator = np.random.default_rng(recipe.seed)
    drawn = [
        (int(10 ** generator.uniform(1.7, 3.8)), float(10 ** generator.uniform(-1, 1))) for _ in range(_RANDOM_TRIES)
    ]
    settings = [(recipe.commonest, 1.0), *(_TUNING_GRID if recipe.tune == "grid" else drawn)]
    tries = [(replace(recipe, tune="none", commonest=commonest), penalty) for commonest, penalty in settings]

    def right(attempt: tuple[Recipe, float]) -> int:
        total = 0
        for held in folds(labels[rows], groups[rows], _TUNING_FOLDS, recipe.seed):
            if not held.all():
                model = fit(features, rows[~held], labels, groups, *attempt)
                total += int(
                    np.count_nonzero(
                        model.labels[model.scores(features, features.whole.take(rows[held])).argmax(axis=1)]
                        == labels[rows[held]]
                    )
                )
        return total

    return max(tries, key=right)


def _ranked(scores: Floats, impostors: list[Floats]) -> Floats:
    """The share of impostors outscored. Past the best of them, the lead breaks the tie."""
    spread = float(np.concatenate(impostors).std()) + 1e-9
    leads = np.maximum(scores - [others[-1] for others in impostors], 0) / spread
    ranks = np.column_stack(
        [others.searchsorted(own) / len(others) for own, others in zip(scores.T, impostors, strict=True)]
    )
    ranked: Floats = ranks + 0.1 * np.log1p(leads)
    return ranked


def _tokens(features: Features, ranges: Ints) -> list[Ints]:
    blank = features.stream.lexicon.folded_id("□")
    return [(ids := features.ids[first:end])[ids != blank] for first, end in ranges.tolist()]
