"""The labelled texts: who wrote each, and which of them are one work."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from engine.errors import JianwenError
from engine.text.arrays import Ints
from engine.text.document import TextInfo
from engine.text.folding import fold_forms


@dataclass(frozen=True)
class Candidates:
    texts: list[TextInfo]
    names: list[str]
    authors: Ints  # for each text, a place in `names`
    works: Ints  # for each text, a number shared by copies and editions of one work

    def rows_that_are(self, text: TextInfo) -> Ints:
        """The rows that hold this very text, or another edition of it."""
        same = [row for row, known in enumerate(self.texts) if known.digest == text.digest]
        return np.flatnonzero(np.isin(self.works, self.works[same]))


def gather(texts: list[TextInfo]) -> Candidates:
    """Those of the texts that have an author. 蘇軾 and 苏轼 are one."""
    labelled = [text for text in texts if text.author]
    written = [text.author or "" for text in labelled]
    _, firsts, authors = np.unique(fold_forms(written), return_index=True, return_inverse=True)
    if len(firsts) < 2:
        raise JianwenError(
            f"This needs known texts by at least two authors, and there {'is one' if len(firsts) else 'are none'}. "
            "Label texts with author=NAME, or import with authors from folders."
        )
    titles = fold_forms([f"{text.author}\t{text.title}" for text in labelled])
    copies = [_first_alike(keys) for keys in (titles, [text.digest for text in labelled])]
    rows = np.tile(np.arange(len(labelled)), 2)
    links = sparse.coo_array((np.ones(len(rows)), (rows, np.concatenate(copies))), shape=(len(labelled),) * 2)
    return Candidates(labelled, [written[first] for first in firsts], authors, connected_components(links)[1])


def _first_alike(keys: list[str]) -> Ints:
    _, firsts, kinds = np.unique(keys, return_index=True, return_inverse=True)
    return firsts[kinds]
