"""From scores to a verdict, and a plain sentence on how far to trust it."""

from collections.abc import Callable

import numpy as np

from engine.results.base import counted
from engine.results.ranking import Verdict
from engine.style.trials import FEWEST_TRIALS, Trials
from engine.text.arrays import Mask

FEWEST_TOKENS = 100

_SURE = 0.7
_MOST_STRANGERS = 0.95  # an attribution must outscore this share of works by no candidate
_WEAKEST_OWN = 0.05
# With too few candidates to spare one as a stranger, both bars are shares of the weakest own strength.
_WITHOUT_STRANGERS = (0.4, 0.7)
_NEAR_IN_LENGTH, _FEWEST_NEAR = 2, 10


def judge(best: str, strength: float, probability: float, tokens: int, trials: Trials) -> tuple[Verdict, str]:
    if tokens < FEWEST_TOKENS:
        return Verdict.TOO_SHORT, f"It has {counted(tokens, 'token')}; a verdict needs at least {FEWEST_TOKENS}."
    if len(trials.own) < FEWEST_TRIALS:
        return Verdict.UNCERTAIN, f"{best} is nearest, but there are too few known works to tell what that is worth."
    weak_own = float(np.quantile(trials.own[trials.is_right] if trials.is_right.any() else trials.own, _WEAKEST_OWN))
    if len(trials.strangers):
        strong_stranger = float(np.quantile(trials.strangers, _MOST_STRANGERS))
    else:
        weak_own, strong_stranger = weak_own * _WITHOUT_STRANGERS[0], weak_own * _WITHOUT_STRANGERS[1]
    if strength < min(weak_own, strong_stranger):
        return Verdict.NONE, "It is less like any candidate than the candidates' own works are."
    if probability < _SURE:
        return Verdict.UNCERTAIN, f"{best} is nearest, but not by a clear margin."
    if strength < strong_stranger:
        return Verdict.UNCERTAIN, f"{best} is nearest, but a work by someone else could come as near."
    return Verdict.ATTRIBUTED, f"It is clearly nearest to {best}, and as near as a candidate's own works come."


def trust(trials: Trials, tokens: int, at_length: Callable[[int], Mask]) -> str:
    """How the method does here, and on texts about this long. `at_length` tries it on cuttings of known works."""
    if len(trials.own) < FEWEST_TRIALS:
        return "There are too few known works to calibrate the probabilities. Give each candidate at least three."
    overall = f"Held out, {trials.is_right.sum():,} of {len(trials.own):,} known texts are named rightly"
    is_near = (trials.sizes <= _NEAR_IN_LENGTH * tokens) & (tokens <= _NEAR_IN_LENGTH * trials.sizes)
    if is_near.all() or tokens > trials.sizes.max():
        return overall + "."
    is_right = (
        trials.is_right[is_near]
        if is_near.sum() >= _FEWEST_NEAR or tokens > np.median(trials.sizes)
        else at_length(tokens)
    )
    return (
        f"{overall}; at about this length, {is_right.mean():.0%} of {len(is_right):,}."
        if len(is_right)
        else overall + "."
    )
