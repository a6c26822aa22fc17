"""Compiling inner loops, and running them on all cores."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar, cast

import numba

_Function = TypeVar("_Function", bound=Callable[..., Any])


def compiled(function: _Function) -> _Function:
    """Compile on first use, keep the result on disk, and let other threads run meanwhile."""
    return cast(_Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def inlined(function: _Function) -> _Function:
    """For helpers that allocate nothing, and so can skip numba's costly counting of references.

    They must share a file with their caller, since numba's cache does not notice changes in another.
    """
    options: dict[str, Any] = {"_nrt": False, "forceinline": True, "error_model": "numpy"}
    return cast(_Function, numba.njit(**options)(function))


@contextmanager
def cores() -> Iterator[ThreadPoolExecutor]:
    """Threads for compiled work. An interruption does not wait for what is queued."""
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 8))
    try:
        yield pool
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
