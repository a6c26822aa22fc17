"""Known texts with their labels, measured and ready to learn from."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from threadpoolctl import threadpool_limits

from engine.errors import JianwenError
from engine.progress import Progress
from engine.style.features.measuring import Features, Sample
from engine.style.model import Model, fit
from engine.style.recipe import Measuring, Recipe
from engine.text.arrays import Floats, Ints
from engine.text.document import Shelf, TextInfo
from engine.text.folding import fold_forms
from engine.text.threads import ahead

ABSENT = -1e6  # the score of a candidate who had no work left to learn from
_MOST_AT_ONCE = 500  # known texts


@dataclass(frozen=True)
class Study:
    features: Features
    names: list[str]  # of the candidates
    labels: Ints  # for each known text, a place in `names`
    groups: Ints  # for each known text, a number shared by all that must stay on one side of a test

    @property
    def texts(self) -> list[TextInfo]:
        return self.features.texts

    def rows_for(self, row: int) -> Ints:
        """What may be learned from to judge a text: not itself, its editions or, for another target, its author."""
        author, rows = self.texts[row].author, self.features.others_than(row)
        if self.features.recipe.target != "author" and author:
            own, *theirs = fold_forms([author, *(self.texts[other].author or "" for other in rows)])
            return rows[np.flatnonzero(np.array(theirs, object) != own)]
        return rows

    def written_alike(self, rows: Ints, row: int) -> tuple[Ints, int]:
        """Those of the rows in a text's writing system, or all if under two candidates use it; and how many do."""
        alike = rows[self.features.writings[rows] == self.features.writings[row]]
        candidates = len(np.unique(self.labels[alike]))
        return alike if candidates > 1 else rows, candidates

    def fit(self, rows: Ints, recipe: Recipe) -> Model:
        return fit(self.features, rows, self.labels, self.groups, recipe)

    def scores(self, learned: Ints, recipe: Recipe, tested: Sample) -> Floats:
        """Scores for every candidate from a model that knows only the `learned` rows."""
        model = self.fit(learned, recipe)
        everyone = np.full((len(tested), len(self.names)), ABSENT)
        everyone[:, model.labels] = model.scores(self.features, tested)
        return everyone

    def tried(self, splits: Iterable[tuple[Ints, Sample]], recipe: Recipe) -> Iterator[Floats]:
        """`scores` for each of some splits, on several cores."""
        # Large fits use every core anyway, and scikit-learn's solvers share one random generator.
        is_apart = self.features.known <= _MOST_AT_ONCE and recipe.method == "default"
        with threadpool_limits(1 if is_apart else None):
            yield from (ahead if is_apart else map)(lambda split: self.scores(split[0], recipe, split[1]), splits)


def known_among(texts: list[TextInfo], target: str) -> list[TextInfo]:
    known = [text for text in texts if target in text.labels]
    if (values := len(set(fold_forms([text.labels[target] for text in known])))) < 2:
        advice = "Label texts with author=NAME, or import with authors from folders." if target == "author" else ""
        kind = "by at least two authors" if target == "author" else f"with at least two values of {target}"
        raise JianwenError(
            f"This needs known texts {kind}, and there {'is one' if values else 'are none'}. {advice}".strip()
        )
    return known


def prepare(
    shelf: Shelf, known: list[TextInfo], questioned: list[TextInfo], recipe: Measuring, progress: Progress
) -> Study:
    """With nothing questioned, each known text is to be judged in its turn. 蘇軾 and 苏轼 are one label."""
    # A questioned text that is also known gets a second row, since only what is judged is masked.
    features = Features(shelf, known + questioned, len(known), recipe, progress, all_judged=not questioned)
    written = [text.labels.get(recipe.target, "") for text in known]
    _, firsts, labels = np.unique(fold_forms(written), return_index=True, return_inverse=True)
    groups = features.works
    if recipe.target != "author":
        # Otherwise a model could learn each author, and pass for knowing their gender or period.
        authors = np.unique(fold_forms([text.author or f"#{text.id}" for text in known]), return_inverse=True)[1]
        links = sparse.coo_array((np.ones(len(known)), (groups, len(known) + authors)), shape=(2 * len(known),) * 2)
        groups = connected_components(links)[1][groups]
    return Study(features, [written[first] for first in firsts], labels, groups)
