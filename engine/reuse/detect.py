"""Finding parallels, one pair of blocks at a time."""

import os
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from engine.progress import Progress
from engine.reuse.blocks import Block, BlockReader, Spool
from engine.reuse.chain import chain, rounded_off
from engine.reuse.extend import SCORE, SHARED, fragments, partners
from engine.reuse.rarity import Rarity, Side
from engine.text.arrays import Floats, Ints
from engine.text.document import Shelf, TextInfo
from engine.text.stream import blocks

BLOCK_TOKENS = 5_000_000
_STRETCH_TOKENS = 100_000
_FEWEST_SHARED = 4


@dataclass(frozen=True)
class Found:
    a: Ints  # rows of text id, start, end
    b: Ints
    scores: Floats
    shared: Ints


def find_parallels(
    shelf: Shelf,
    texts: list[TextInfo],
    others: list[TextInfo],
    bar: float,
    progress: Progress,
    block_tokens: int = BLOCK_TOKENS,
) -> tuple[list[Found], int]:
    """Parallels among `texts`, and between them and `others`. Also how many tokens were too common to search from."""
    own = list(blocks(texts, block_tokens))
    groups = own + list(blocks(others, block_tokens))
    reader, rarity = BlockReader(shelf), Rarity(sum(text.tokens for text in texts + others))
    with Spool[tuple[Block, Side]]() as prepared:
        with Spool[Block]() as read:
            for done, group in enumerate(groups):
                progress(
                    "Counting" if done else "Counting (a first run also compiles the search)", 0.15 * done / len(groups)
                )
                read.append(block := reader.read(group))
                rarity.count(block)
            for done, block in enumerate(read):
                progress("Indexing", 0.15 + 0.15 * done / len(groups))
                prepared.append((block, rarity.side(block)))
        too_common = rarity.too_common
        del rarity

        found = []
        done, total = 0, sum(len(groups) - first for first in range(len(own)))
        for first in range(len(own)):
            a = prepared[first]
            for second in range(first, len(groups)):
                for share, pairs in _compare(*a, *(a if first == second else prepared[second]), bar):
                    progress("Aligning", 0.3 + 0.7 * (done + share) / total)
                    found.append(pairs)
                done += 1
    return found, too_common


def _compare(a: Block, a_side: Side, b: Block, b_side: Side, bar: float) -> Iterator[tuple[float, Found]]:
    """Share out stretches of whole chapters among the cores."""
    is_same = a is b
    firsts, ends = partners(a_side, b_side)
    memory = threading.local()

    def search(stretch: tuple[int, int]) -> Found:
        # A thread takes its stretches in order, so what it has covered before is never in the way.
        if not hasattr(memory, "covered"):
            memory.covered = np.zeros(len(a.ids) + len(b.ids), np.int32)
        chains = chain(fragments(a_side, b_side, firsts, ends, *stretch, is_same, memory.covered), a, b, is_same)
        chains = chains[(chains[:, SCORE] >= bar) & (chains[:, SHARED] >= _FEWEST_SHARED)]
        a_start, a_end, b_start, b_end = chains[:, :SCORE].astype(np.int64).T
        (a_start, a_round), (b_round, b_end) = rounded_off(a, a_start, a_end), rounded_off(b, b_start, b_end)
        is_apart = (a_round <= b_round) | (not is_same)
        a_spans, b_spans = (
            a.spans(a_start, np.where(is_apart, a_round, a_end)),
            b.spans(np.where(is_apart, b_round, b_start), b_end),
        )
        return Found(a_spans, b_spans, chains[:, SCORE].astype(np.float32), chains[:, SHARED].astype(np.int32))

    _, heads = np.unique(a.chapter_starts // _STRETCH_TOKENS, return_index=True)
    stretches = list(pairwise([*a.chapter_starts[heads].tolist(), len(a.ids)]))
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 8))
    try:
        for done, pairs in enumerate(pool.map(search, stretches), 1):
            yield done / len(stretches), pairs
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
