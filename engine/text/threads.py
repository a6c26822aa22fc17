"""Using more than one core for array work and compiled loops, which release the interpreter's lock."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain
from typing import TypeVar

import numpy as np

from engine.text.arrays import Ints

Item = TypeVar("Item")
Made = TypeVar("Made")

BATCH = 200_000  # tokens, whose arrays fit a processor's cache
# Those that this process may use, which taskset or a batch system can narrow.
CORES = min(len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1, 8)


def by_size(work: Callable[[int], Made], bounds: Ints) -> list[Made]:
    """The work on each of some consecutive pieces, by its number. Small pieces go to a thread together."""
    batches = np.split(np.arange(len(bounds) - 1), np.flatnonzero(np.diff(bounds[:-1] // BATCH)) + 1)
    return list(chain.from_iterable(ahead(lambda batch: list(map(work, batch.tolist())), batches)))


def ahead(work: Callable[[Item], Made], items: Iterable[Item]) -> Iterator[Made]:
    """Like `map`, but working a few items ahead of the reader."""
    pool = ThreadPoolExecutor(CORES)
    try:
        waiting: deque[Future[Made]] = deque()
        for item in items:
            waiting.append(pool.submit(work, item))
            if len(waiting) > 4 * CORES:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)  # an interruption does not wait for what is queued
