"""Trying the model on works that it has not seen, to learn what its scores are worth."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import log_softmax, softmax

from engine.progress import Progress
from engine.style.candidates import Candidates
from engine.style.features import Features
from engine.style.model import fit
from engine.text.arrays import Floats, Ints, Mask

FEWEST_TRIALS = 6

_FOLDS = 5
_SMALL_CORPUS = 30
_ABSENT = -1e6  # the score of an author who had no work left to learn from
_SHARPNESSES = np.geomspace(0.1, 100, 121)
_CAUTIOUS_SHARPNESS = 3.0


def folds(candidates: Candidates, rows: Ints, count: int) -> Iterator[Mask]:
    """Deal whole works out in turn, so that each author is spread evenly."""
    _, firsts, works = np.unique(candidates.works[rows], return_index=True, return_inverse=True)
    turns = np.argsort(np.lexsort((firsts, candidates.authors[rows][firsts])))[works] % count
    return (turns == turn for turn in np.unique(turns))


def held_out_scores(features: Features, candidates: Candidates, learned: Ints, tested: sparse.csr_array) -> Floats:
    """Scores for every author from a model that knows only the `learned` rows."""
    model = fit(features, learned, candidates.authors[learned])
    scores = model.scores(tested)
    everyone = np.full((len(scores), len(candidates.names)), _ABSENT)
    everyone[:, model.authors] = scores
    return everyone


def is_fair(scores: Floats, authors: Ints) -> Mask:
    """Whether the true author, and a rival, were there to be chosen."""
    is_present = scores > _ABSENT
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


@dataclass(frozen=True)
class Trials:
    right: int
    sharpness: float
    own_scores: Floats  # what held-out works scored for their true author
    stranger_scores: Floats  # the best that works scored when their author was no candidate


def run_trials(features: Features, candidates: Candidates, rows: Ints, progress: Progress) -> Trials:
    authors = candidates.authors[rows]
    scores = np.full((len(rows), len(candidates.names)), _ABSENT)
    count = len(rows) if len(rows) <= _SMALL_CORPUS else _FOLDS
    for done, held in enumerate(folds(candidates, rows, count)):
        progress("Trying the method on known works", 0.4 + 0.3 * done / count)
        if not held.all():
            scores[held] = held_out_scores(features, candidates, rows[~held], features.works[rows[held]])
    fair = is_fair(scores, authors)
    scores, truths = scores[fair], authors[fair]

    # Among few authors, taking one away changes the task too much for the scores to compare.
    strangers = [np.empty(0)]
    turns = np.unique(authors, return_inverse=True)[1] % _FOLDS
    for turn in np.unique(turns) if len(np.unique(authors)) >= _FOLDS else ():
        progress("Trying it on works by no candidate", 0.7 + 0.25 * turn / _FOLDS)
        held = turns == turn
        strangers.append(held_out_scores(features, candidates, rows[~held], features.works[rows[held]]).max(axis=1))
    return Trials(
        right=int(np.count_nonzero(scores.argmax(axis=1) == truths)),
        sharpness=sharpness_for(losses(scores, truths).sum(axis=0), len(scores)),
        own_scores=scores[np.arange(len(scores)), truths],
        stranger_scores=np.concatenate(strangers),
    )
