"""Trying the model on works that it has not seen, to learn what its scores are worth."""

from dataclasses import dataclass

import numpy as np
from scipy.special import log_softmax, softmax

from engine.progress import Progress
from engine.style.model import folds
from engine.style.recipe import Recipe
from engine.style.study import ABSENT, Study
from engine.text.arrays import Floats, Ints, Mask

FEWEST_TRIALS = 6

_FOLDS = 5
_SMALL_CORPUS = 30
_CUTTINGS = 10
_SHARPNESSES = np.geomspace(0.01, 1000, 151)
_CAUTIOUS_SHARPNESS = 3.0


def is_fair(scores: Floats, authors: Ints) -> Mask:
    """Whether the true author, and a rival, were there to be chosen."""
    is_present = scores > ABSENT
    fair: Mask = is_present[np.arange(len(scores)), authors] & (is_present.sum(axis=1) > 1)
    return fair


def losses(scores: Floats, authors: Ints) -> Floats:
    """The log loss of each trial at each sharpness.

    As in Platt's method, the truth is softened by the number of trials: ten right out of ten is not certainty.
    """
    doubt = 1 / (len(scores) + 2)
    rows = np.arange(len(scores))
    rivals = np.where(np.arange(scores.shape[1]) == authors[:, None], -np.inf, scores).argmax(axis=1)
    logs = (log_softmax(sharpness * scores, axis=1) for sharpness in _SHARPNESSES)
    return np.column_stack([-(1 - doubt) * log[rows, authors] - doubt * log[rows, rivals] for log in logs])


def sharpness_for(total_losses: Floats, trials: int) -> float:
    return float(_SHARPNESSES[total_losses.argmin()]) if trials >= FEWEST_TRIALS else _CAUTIOUS_SHARPNESS


def probabilities(scores: Floats, sharpness: float) -> Floats:
    chances: Floats = softmax(sharpness * scores.astype(float), axis=-1)
    return chances


def strength(scores: Floats, chosen: Ints) -> Floats:
    """How far a candidate's score stands above the mean of the candidates'."""
    strengths: Floats = scores[np.arange(len(scores)), chosen] - scores.mean(axis=1, where=scores > ABSENT)
    return strengths


@dataclass(frozen=True)
class Trials:
    sharpness: float
    is_right: Mask
    sizes: Ints
    own: Floats  # the strength of held-out works for their true candidate
    strangers: Floats  # the best strength of works whose own candidate was left out


def run_trials(study: Study, rows: Ints, recipe: Recipe, progress: Progress) -> Trials:
    labels, whole = study.labels[rows], study.features.whole
    scores = np.full((len(rows), len(study.names)), ABSENT)
    count = len(rows) if len(rows) <= _SMALL_CORPUS else _FOLDS
    own = [held for held in folds(labels, study.groups[rows], count, recipe.seed) if not held.all()]
    # Among few candidates, taking one away changes the task too much for the scores to compare.
    present, turns = np.unique(labels, return_inverse=True)
    absent = [turns % _FOLDS == turn for turn in range(_FOLDS)] if len(present) >= _FOLDS else []
    strangers: list[Floats] = [np.empty(0)]
    splits = ((rows[~held], whole.take(rows[held])) for held in own + absent)
    for done, found in enumerate(study.tried(splits, recipe)):
        progress("Trying the method on known works", 0.4 + 0.55 * done / len(own + absent))
        if done < len(own):
            scores[own[done]] = found
        else:
            strangers.append(strength(found, found.argmax(axis=1)))
    fair = is_fair(scores, labels)
    scores, truths = scores[fair], labels[fair]
    sharpness = sharpness_for(losses(scores, truths).sum(axis=0), len(scores))
    return Trials(
        sharpness,
        scores.argmax(axis=1) == truths,
        whole.sizes[rows[fair]],
        strength(scores, truths),
        np.concatenate(strangers),
    )


def right_at_length(study: Study, rows: Ints, recipe: Recipe, tokens: int) -> Mask:
    """Whether cuttings of so many tokens, a few from each held-out work, are named rightly."""
    units, parts = study.features.parts(str(tokens))
    owners = np.array([unit.row for unit in units])
    is_right = [np.zeros(0, bool)]
    for held in folds(study.labels[rows], study.groups[rows], _FOLDS, recipe.seed):
        full = [np.flatnonzero((owners == row) & (2 * parts.sizes > tokens)) for row in rows[held]]
        tested = np.concatenate([places[:: len(places) // _CUTTINGS + 1] for places in full])
        if len(tested) and not held.all():
            scores, labels = study.scores(rows[~held], recipe, parts.take(tested)), study.labels[owners[tested]]
            is_right.append((scores.argmax(axis=1) == labels)[is_fair(scores, labels)])
    return np.concatenate(is_right)
