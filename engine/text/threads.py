"""Using more than one core for array work and compiled loops, which release the interpreter's lock."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, islice
from typing import TypeVar

import numpy as np

from engine.text.arrays import Ints, run_heads

Item = TypeVar("Item")
Made = TypeVar("Made")

BATCH = 200_000  # tokens, whose arrays fit a processor's cache
# Those that this process may use, which taskset or a batch system can narrow.
CORES = min(len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1, 8)


def batches(bounds: Ints) -> list[range]:
    """The numbers of some consecutive pieces, with small ones taken together."""
    heads = np.flatnonzero(run_heads(bounds[:-1] // BATCH) | (np.diff(bounds) > BATCH)).tolist()
    return list(map(range, heads, [*heads[1:], len(bounds) - 1]))


def ahead(work: Callable[[Item], Made], items: Iterable[Item], depth: int = 4) -> Iterator[Made]:
    """Like `map`, but working ahead of the reader by so many items for each core."""
    opening = list(islice(items := iter(items), 2))
    if len(opening) < 2:
        yield from map(work, opening)
        return
    pool = ThreadPoolExecutor(CORES)
    try:
        waiting: deque[Future[Made]] = deque()
        for item in chain(opening, items):
            waiting.append(pool.submit(work, item))
            if len(waiting) > depth * CORES:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)  # an interruption does not wait for what is queued
