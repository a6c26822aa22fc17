"""From passages to their ranked echoes."""

from collections import defaultdict

import numpy as np

from engine.progress import Progress
from engine.reuse.allusion.concepts import concepts
from engine.reuse.allusion.echoes import SCORE, SHARED, STRIDE, WINDOW, Sources, best_echoes, build_index
from engine.reuse.detection.blocks import Block, BlockReader
from engine.reuse.detection.detect import Found
from engine.text.arrays import Floats, Ints, piece_of, run_heads
from engine.text.dates import year_of
from engine.text.document import Shelf, TextInfo
from engine.text.folding import fold_text

_NAMED = 12.0  # bits, where the passage gives the source's title or author
_WINDOWS_AT_ONCE = 500
_ROUNDING = 4


def find_allusions(shelf: Shelf, passages: Ints, sources: list[TextInfo], keep: int, progress: Progress) -> Found:
    """Echoes of passages (rows of text id, start, end) in sources that are not known to be later."""
    progress("Indexing (a first run also compiles the search)", 0)
    texts = list({text.id: text for text in [*map(shelf.info, passages[:, 0].tolist()), *sources]}.values())
    reader = BlockReader(shelf)
    block = reader.read(texts)
    asked = [_windows(block, *passage) for passage in passages.tolist()]
    wording_asked = np.concatenate([block.ids[own.min() : own.max()] if len(own) else block.ids[:0] for own in asked])
    index = build_index(block.ids, concepts(reader.lexicon, np.bincount(block.ids[block.ids >= 0])), wording_asked)
    text_ids = np.array([text.id for text in texts])
    bounds = np.append(block.chapter_starts[run_heads(block.chapter_texts)], len(block.ids))
    text_of = np.maximum(piece_of(bounds[:-1], np.arange(len(block.ids) // STRIDE + 2) * STRIDE), 0)
    years = {text.id: year_of(text) for text in texts}
    names = {
        text.id: [fold_text(name) for name in (text.title, text.author) if name and len(name) > 1] for text in sources
    }

    found: list[Floats] = [np.empty((0, 6))]
    for done, (text_id, windows) in enumerate(zip(passages[:, 0].tolist(), asked, strict=True)):
        year = years[text_id]
        earlier = [t.id for t in sources if t.id != text_id and (year is None or (years[t.id] or year) <= year)]
        is_allowed, body = np.isin(text_ids, earlier), shelf.document(text_id).body
        # Windows that name the same sources go together.
        by_names = defaultdict(list)
        for window, (_, first, last) in enumerate(block.spans(*windows.T).tolist()):
            wording = fold_text(body[first:last])
            by_names[tuple(i for i in earlier if any(name in wording for name in names[i]))].append(window)
        for named, rows in by_names.items():
            allowed = Sources(text_of, bounds, is_allowed, _NAMED * np.isin(text_ids, named))
            for first in range(0, len(rows), _WINDOWS_AT_ONCE):
                progress("Listening for echoes", (done + rows[first] / len(windows)) / len(passages))
                found.append(best_echoes(index, allowed, windows[rows[first : first + _WINDOWS_AT_ONCE]], keep))
    echoes = _distinct(np.concatenate(found))
    edges = echoes[:, :4].astype(np.int64)
    a, b = (block.spans(*_rounded(block, *side.T)) for side in (edges[:, :2], edges[:, 2:]))
    return Found(a, b, echoes[:, SCORE].astype(np.float32), echoes[:, SHARED].astype(np.int32))


def _windows(block: Block, text_id: int, start: int, end: int) -> Ints:
    """Overlapping windows over a passage, none of which leaves its chapter."""
    windows = []
    for place in np.flatnonzero(block.chapter_texts == text_id).tolist():
        first, last = block.chapter_range(place)
        first, last = (first + np.searchsorted(block.starts[first:last], [start, end])).tolist()
        openings = range(first, max(last - STRIDE, first + 1), STRIDE) if first < last else ()
        windows += [(opening, min(opening + WINDOW, last)) for opening in openings]
    return np.array(windows, np.int64).reshape(-1, 2)


def _distinct(echoes: Floats) -> Floats:
    """Best first. Neighbouring windows hear the same echo, which is kept once."""
    echoes = echoes[np.lexsort((echoes[:, 2], echoes[:, 0], -echoes[:, SCORE]))]
    kept, heard = [], defaultdict[int, list[list[float]]](list)
    for row, echo in enumerate(echoes[:, :4].tolist()):
        cell = int(echo[0]) // WINDOW
        near = (other for step in range(-2, 3) for other in heard[cell + step])
        if not any(abs(other[2] - echo[2]) <= WINDOW for other in near):
            heard[cell].append(echo)
            kept.append(row)
    return echoes[kept]


def _rounded(block: Block, starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """Carried on to the clauses' edges where those are close."""
    new_starts, new_ends = starts, ends
    for distance in range(_ROUNDING, -1, -1):
        new_starts = np.where(block.gaps[starts - distance] > 0, starts - distance, new_starts)
        new_ends = np.where(block.gaps[ends + distance] > 0, ends + distance, new_ends)
    return new_starts, new_ends
