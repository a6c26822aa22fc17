"""Sorting a concordance by context."""

from dataclasses import replace

import numpy as np

from engine.counts.surroundings import Company, Surroundings
from engine.results.base import back_to
from engine.results.citations import cite
from engine.results.concordance import Concordance
from engine.text.folding import fold_forms
from engine.text.stream import Gap

_DEPTH = 4  # tokens compared


def sorted_by(side: str, company: Company, concordance: Concordance) -> Concordance:
    """By folded tokens, nearest first, so that one wording stays together in any script."""
    around, hits = Surroundings.of(concordance, company), concordance.hits
    lexicon = around.stream.lexicon
    ranks = np.argsort(np.argsort(np.array(lexicon.keys, object)))[lexicon.folded]
    places = around.beside(-1 if side == "left" else 1, _DEPTH, Gap.CHAPTER)
    keys = list(np.where(places >= 0, ranks[around.stream.written[places]], -1).T)
    if side == "match":
        wordings = [" ".join(text.split()) for text in cite(concordance.shelf, hits)["text"]]
        keys.insert(0, np.unique(np.array(fold_forms(wordings, company.fold), object), return_inverse=True)[1])
    return replace(
        concordance,
        title=f"{concordance.title} by {side}",
        hits=hits[np.lexsort(keys[::-1])],
        views=back_to(concordance, "hits"),
    )
