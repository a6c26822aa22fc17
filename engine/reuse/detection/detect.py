"""Finding parallels, one pair of blocks at a time."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from engine.blockwork.resources import Resources
from engine.blockwork.spool import Spool
from engine.blockwork.tasks import Task, results
from engine.errors import JianwenError
from engine.progress import Progress
from engine.reuse.detection.blocks import Block, BlockReader
from engine.reuse.detection.census import count_wording
from engine.reuse.detection.chain import chain
from engine.reuse.detection.context import MOST_ECHO, weigh_context
from engine.reuse.detection.extend import A_END, A_START, B_END, B_START, SCORE, SHARED, fragments, partners
from engine.reuse.detection.rarity import Rarity, Side, Sought
from engine.reuse.detection.runs import plain_side, shared_runs
from engine.store.parts import Part, Parts
from engine.text.arrays import Floats, Ints, Mask
from engine.text.document import Shelf, TextInfo
from engine.text.stream import blocks
from engine.text.threads import ahead

MOST_PLAIN_MATCHES = 60_000_000

_BASE_MEGABYTES, _BYTES_PER_TOKEN = 300, 100
_QUICKEST_BLOCK = 4_000_000  # tokens, for texts that are only passed through
_FEWEST_SHARED = 4
_IDIOM = 8.0  # bits more for text in words, whose set phrases run longer than a bigram model can know


@dataclass(frozen=True)
class Method:
    bar: float = 0  # the least score to report
    n: int = 0  # if set, plain runs of at least this length instead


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
    method: Method,
    progress: Progress,
    block_tokens: int = 0,
) -> tuple[Found, Ints]:
    """Parallels among `texts` and between them and `others`, best first. Blocks by default fit the memory budget.

    Also the formulas in `texts`, as rows of text id, start, end and a key that equal formulas share.
    """
    resources, tokens = Resources.from_environment(), sum(text.tokens for text in texts + others)
    block_tokens = block_tokens or resources.block_tokens(_BASE_MEGABYTES + Rarity(tokens).megabytes, _BYTES_PER_TOKEN)
    own = list(blocks(texts, block_tokens))
    sizes = [sum(text.tokens for text in group) for group in own]
    passing = min(block_tokens, _QUICKEST_BLOCK)
    groups = own + list(blocks(others, min(block_tokens, max(passing, *sizes))))
    pairs = {f"{a} {b}": (a, b) for b in range(len(groups)) for a in range(min(b + 1, len(own)))}
    parts = Parts(shelf, texts + others, (method, len(texts), list(map(len, groups))), may_keep=len(groups) > 1)
    missing = {name: pair for name, pair in pairs.items() if name not in parts}
    if missing or "formulas" not in parts:
        done = len(pairs) - len(missing)

        def advance(share: float) -> None:
            progress("Aligning", 0.3 + 0.7 * (done + share) / len(pairs))

        compare = partial(_compare, method, None if resources.cluster else advance)
        tasks = {name: Task(compare, tuple(dict.fromkeys(pair))) for name, pair in missing.items()}
        with Spool[tuple[Block, Side]]() as spool:
            formulas, load = _prepare(shelf, own, groups[len(own) :], passing, method, spool, progress)
            parts.add("formulas", [formulas])
            for name, part in results(tasks, load, resources.cluster):
                parts.add(name, part)
                done += 1
                advance(0)
        del load
    arrays = parts.joined(pairs)
    places = [spans[:, 0].astype(np.int64) << 32 | spans[:, 1] for spans in (arrays[1], arrays[0])]
    order = np.lexsort((*places, -arrays[2]))
    del places
    return Found(*(arrays.pop(0)[order] for _ in range(len(arrays)))), parts.take("formulas")[0]


def _prepare(
    shelf: Shelf,
    own: list[list[TextInfo]],
    others: list[list[TextInfo]],
    counted_at_once: int,
    method: Method,
    spool: Spool[tuple[Block, Side]],
    progress: Progress,
) -> tuple[Ints, Callable[[int], tuple[Block, Side]]]:
    """The formulas of the chosen blocks, and a way to get any block. Others are made only when their turn comes."""
    reader, formulas = BlockReader(shelf, with_loans=not method.n), [np.empty((0, 4), np.int64)]
    side_of: Callable[[Block], Side] = partial(plain_side, n=method.n)

    def load(number: int) -> tuple[Block, Side]:
        if number < len(spool):
            return spool[number]
        return (block := reader.read((own + others)[number])), side_of(block)

    def advance(share: float) -> None:
        progress("Counting" if share else "Counting (a first run also compiles the search)", 0.15 * share)

    if method.n:
        for done in range(len(own)):
            progress("Indexing", 0.3 * done / len(own))
            spool.append(load(done))
        return formulas[0], load
    rarity = count_wording(shelf, reader, [text for group in own + others for text in group], counted_at_once, advance)
    sought = Sought(sum(text.tokens for group in own for text in group))
    for done, group in enumerate(own):
        progress("Indexing", 0.15 + 0.15 * done / len(own))
        spool.append((block := reader.read(group), side := rarity.side(block)))
        starts, ends, keys = rarity.formulas(block, side, method.bar).T
        formulas.append(np.column_stack([block.spans(starts, ends), keys]))
        if others:
            sought.add(side)
    side_of = partial(rarity.side, sought=sought)
    return np.concatenate(formulas), load if others else spool.__getitem__


def _compare(method: Method, advance: Callable[[float], None] | None, *sides: tuple[Block, Side]) -> Part:
    """The arrays of what is `Found` within one block or between two. Stretches of whole chapters go to the cores."""
    (a, a_side), (b, b_side), is_same = sides[0], sides[-1], len(sides) == 1
    firsts, ends = partners(a_side, b_side)
    if method.n and (ends - firsts).sum(dtype=np.int64) > MOST_PLAIN_MATCHES:
        raise JianwenError(f"These texts share too many {method.n}-grams to list. Raise n, or choose fewer texts.")
    memory = threading.local()

    def search(stretch: tuple[int, int]) -> Part:
        if method.n:
            rows = shared_runs(a_side, b_side, firsts, ends, *stretch, is_same, method.n)
        else:
            # A thread takes its stretches in order, so what it has covered before is never in the way.
            if not hasattr(memory, "covered"):
                memory.covered = np.zeros(len(a.ids) + len(b.ids), np.int32)
            rows = chain(fragments(a_side, b_side, firsts, ends, *stretch, is_same, memory.covered), a, b, is_same)
            rows = rows[(rows[:, SCORE] >= method.bar - MOST_ECHO) & (rows[:, SHARED] >= _FEWEST_SHARED)]
            weigh_context(rows, a_side, b_side, is_same)
            rows = rows[rows[:, SCORE] >= method.bar + _IDIOM * _is_in_words(a, rows)]
        edges = rows[:, :SCORE].astype(np.int64)
        a_spans, b_spans = a.spans(edges[:, A_START], edges[:, A_END]), b.spans(edges[:, B_START], edges[:, B_END])
        return [a_spans, b_spans, rows[:, SCORE].astype(np.float32), rows[:, SHARED].astype(np.int32)]

    stretches, found = a.stretches(), []
    for part in ahead(search, stretches):
        found.append(part)
        if advance:
            advance(len(found) / len(stretches))
    return list(map(np.concatenate, zip(*found, strict=True)))


def _is_in_words(block: Block, rows: Floats) -> Mask:
    """Chinese has under two characters to a token, even with its punctuation; an alphabet has five or six."""
    first, last = rows[:, A_START].astype(np.int64), rows[:, A_END].astype(np.int64) - 1
    is_in_words: Mask = block.starts[last] - block.starts[first] > 3 * (last - first)
    return is_in_words
