"""The views that a run's pairs offer."""

from functools import partial

import numpy as np

from engine.results.base import View
from engine.reuse.views.accuracy import accuracy
from engine.reuse.views.coverage import coverage
from engine.reuse.views.dots import DOTS_ABOUT, dot_plot
from engine.reuse.views.formulas import formula_table
from engine.reuse.views.groups import groups
from engine.reuse.views.heatmaps import heatmap, network
from engine.reuse.views.substitutions import substitutions
from engine.text.document import TextInfo


def views_of_pairs(texts: list[TextInfo], others: list[TextInfo], by_length: bool, gold: str) -> dict[str, View]:
    chosen, everything = [text.id for text in texts], [text.id for text in texts + others]
    shaded = partial(heatmap, down=everything, across=chosen, by_length=by_length)
    views = {
        "work": View("heatmap", partial(shaded, by="work")),
        "chapter": View("heatmap", partial(shaded, by="chapter")),
        "group": View("all the witnesses of each passage", groups),
        "coverage": View("how much of each chapter recurs", partial(coverage, text_ids=chosen)),
        "substitution": View("words that stand for one another", substitutions),
        "network": View("works, joined by their pairs", partial(network, text_ids=everything, by="work")),
        "chapter-network": View("chapters, joined by their pairs", partial(network, text_ids=everything, by="chapter")),
        "formula": View("what was set aside", partial(formula_table, formulas=np.empty((0, 4), np.int64))),
        "accuracy": View("precision and recall", partial(accuracy, text_ids=everything, chosen_ids=chosen, gold=gold)),
    }
    if len(everything) <= 2:
        views["dots"] = View(DOTS_ABOUT, partial(dot_plot, text_ids=everything))
    for field in sorted({field for text in texts + others for field in text.labels}):
        views.setdefault(field, View("heatmap by this label", partial(shaded, by=field)))
    return views
