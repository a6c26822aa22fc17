"""Holding known works out, and scoring them by the rest."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass

import numpy as np

from engine.errors import JianwenError
from engine.progress import Progress
from engine.results.base import Request
from engine.style.model import folds
from engine.style.recipe import Recipe
from engine.style.study import Study, prepare
from engine.style.trials import is_fair, losses, probabilities, sharpness_for
from engine.text.arrays import Floats, Ints, Mask
from engine.text.document import Shelf, TextInfo
from engine.text.units import Unit

MOST_ONE_AT_A_TIME, FOLDS_FOR_MANY = 500, 10


@dataclass(frozen=True)
class Plan:
    shelf: Shelf
    known: list[TextInfo]
    recipe: Recipe
    unit: str
    folds: int
    tested: frozenset[int]  # the ids on the test side of a fixed split
    is_whole_corpus: bool

    def study(self, progress: Progress) -> Study:
        return prepare(self.shelf, self.known, [], self.recipe, progress)

    def attribution_of(self, text: TextInfo) -> Request:
        known = () if self.is_whole_corpus else tuple(f"#{other.id}" for other in self.known)
        return Request("attribute", (text.id,), asdict(self.recipe) | {"unit": self.unit, "known": known})

    def fold_count(self, study: Study) -> int:
        groups = len(np.unique(study.groups))
        return min(self.folds or (groups if groups <= MOST_ONE_AT_A_TIME else FOLDS_FOR_MANY), groups)


@dataclass(frozen=True)
class Outcome:
    units: list[Unit]
    sizes: Ints
    labels: Ints
    groups: Ints
    scores: Floats

    @property
    def predicted(self) -> Ints:
        predicted: Ints = self.scores.argmax(axis=1)
        return predicted

    @property
    def is_fair(self) -> Mask:
        return is_fair(self.scores, self.labels)

    def chances(self) -> Floats:
        """The probability of each prediction, calibrated on the trials of the other works only."""
        fair = self.is_fair
        loss = losses(self.scores[fair], self.labels[fair])
        works, owners = np.unique(self.groups, return_inverse=True)
        own = np.zeros((len(works), loss.shape[1]))
        np.add.at(own, owners[fair], loss)
        trials = len(loss) - np.bincount(owners[fair], minlength=len(works))
        sharpnesses = np.array(list(map(sharpness_for, loss.sum(axis=0) - own, trials.tolist())))
        chances: Floats = probabilities(self.scores * sharpnesses[owners, None], 1).max(axis=1)
        return chances


def hold_out(plan: Plan, study: Study, progress: Progress) -> Outcome:
    units, parts = study.features.parts(plan.unit)
    owners = np.array([unit.row for unit in units])
    scores, is_tested = np.empty((len(units), len(study.names))), np.zeros(len(units), bool)
    splits = [(learned, np.flatnonzero(np.isin(owners, held))) for learned, held in _splits(plan, study)]
    if not all(len(learned) for learned, _ in splits):
        raise JianwenError(
            "Nothing is left to learn from: these texts are all one work, one author, or on the test side."
        )
    found = study.tried(((learned, parts.take(places)) for learned, places in splits), plan.recipe)
    for (_, places), own in zip(splits, found, strict=True):
        scores[places], is_tested[places] = own, True
        progress("Holding out each work", 0.3 + 0.7 * float(is_tested.mean()))
    rows = owners[is_tested]
    tested = [unit for unit, is_in in zip(units, is_tested, strict=True) if is_in]
    return Outcome(tested, parts.sizes[is_tested], study.labels[rows], study.groups[rows], scores[is_tested])


def _splits(plan: Plan, study: Study) -> Iterator[tuple[Ints, Ints]]:
    """The rows to learn from, of the same writing system where there are any, and the rows held out."""
    writings = study.features.writings
    for writing in np.unique(writings):
        rows = np.flatnonzero(writings == writing)
        if plan.tested:
            sides = iter([np.array([plan.known[row].id in plan.tested for row in rows])])
        else:
            sides = folds(study.labels[rows], study.groups[rows], plan.fold_count(study), plan.recipe.seed)
        for held in filter(np.any, sides):
            others = np.flatnonzero(~np.isin(study.groups, study.groups[rows[held]]))
            alike = others[writings[others] == writing]
            yield alike if len(alike) else others, rows[held]
