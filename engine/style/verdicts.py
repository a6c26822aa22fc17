"""From scores to a verdict, and a plain sentence on how far to trust it."""

import numpy as np

from engine.results.base import counted
from engine.results.ranking import Verdict
from engine.style.trials import FEWEST_TRIALS, Trials

FEWEST_TOKENS = 100

_SURE = 0.8
_MOST_STRANGERS = 0.93  # an attribution must outscore this share of works by no candidate
_WEAKEST_OWN = 0.05
# With too few candidates to spare one as a stranger, both bars are shares of the weakest own score.
_WITHOUT_STRANGERS = (0.5, 0.7)


def judge(best: str, score: float, probability: float, tokens: int, trials: Trials) -> tuple[Verdict, str]:
    if tokens < FEWEST_TOKENS:
        return (Verdict.TOO_SHORT, f"It has {counted(tokens, 'token')}; a verdict needs at least {FEWEST_TOKENS}.")
    if len(trials.own_scores) < FEWEST_TRIALS:
        return (Verdict.UNCERTAIN, f"{best} is nearest, but there are too few known works to tell what that is worth.")
    weak_own = float(np.quantile(trials.own_scores, _WEAKEST_OWN))
    if len(trials.stranger_scores):
        strong_stranger = float(np.quantile(trials.stranger_scores, _MOST_STRANGERS))
    else:
        weak_own, strong_stranger = weak_own * _WITHOUT_STRANGERS[0], weak_own * _WITHOUT_STRANGERS[1]
    if score < min(weak_own, strong_stranger):
        return Verdict.NONE, "It is less like any candidate than the candidates' own works are."
    if probability < _SURE:
        return Verdict.UNCERTAIN, f"{best} is nearest, but not by a clear margin."
    if score < strong_stranger:
        return Verdict.UNCERTAIN, f"{best} is nearest, but a work by someone else could come as near."
    return (Verdict.ATTRIBUTED, f"It is clearly nearest to {best}, and as near as a candidate's own works come.")


def trust(trials: Trials, authors: int) -> str:
    tried = len(trials.own_scores)
    if tried < FEWEST_TRIALS:
        return "There are too few known works to calibrate the probabilities. Give each candidate at least three."
    return (
        f"Held out in turn, {trials.right:,} of {tried:,} known texts by these {authors:,} authors are named rightly."
    )
