"""Time analyses in the app, which runs without a terminal at 160x50. `everything.py` calls this.

python benchmarks/in_app.py CORPUS PATIENCE [JOB]...
"""

import asyncio
import json
import sys
import time
from pathlib import Path
from statistics import median

from cases import forget_kept_work, requests
from textual import events

from engine.results.base import Request
from engine.store.corpus import Corpus
from tui.app import JianwenApp
from tui.screens.result import ResultPage

_TICK, _UNCHANGED_SECONDS = 0.01, 0.5


async def repainted(app: JianwenApp) -> None:
    painted = asyncio.Event()
    app.call_after_refresh(painted.set)
    await painted.wait()
    app.screen._compositor.render_strips()


async def key_milliseconds(app: JianwenApp, key: str) -> float | None:
    """Until the screen's contents differ. None if the key changes nothing."""
    before, started = app.screen._compositor.render_strips(), time.perf_counter()
    app.post_message(events.Key(key, None))
    while time.perf_counter() - started < _UNCHANGED_SECONDS:
        await asyncio.sleep(0.001)
        if app.screen._compositor.render_strips() != before:
            return 1000 * (time.perf_counter() - started)
    return None


async def measure(app: JianwenApp, request: Request, patience: float) -> dict[str, object]:
    started = last = time.perf_counter()
    app.run_request(request, app.open)
    stall = 0.0
    while app.work and last - started < patience:
        stall, last = max(stall, time.perf_counter() - last), time.perf_counter()
        await asyncio.sleep(_TICK)
    app.cancel()
    await repainted(app)
    figures = {
        "seconds": time.perf_counter() - started,
        "longest_stall_ms": 1000 * max(stall, time.perf_counter() - last),
    }
    if not isinstance(app.screen, ResultPage):
        return figures | {"failure": "no result"}
    keys = [taken for key in ("down", "up", "end", "home") if (taken := await key_milliseconds(app, key))]
    return figures | ({"key_ms": median(keys)} if keys else {}) | {"rows": len(app.screen.result)}


async def cancel_milliseconds(app: JianwenApp, request: Request) -> float:
    """From the key, a second into the work, until the worker is gone and the screen is drawn."""
    app.run_request(request, app.open)
    await asyncio.sleep(1)
    started = time.perf_counter()
    app.post_message(events.Key("escape", None))
    while app.work:
        await asyncio.sleep(0.001)
    await repainted(app)
    return 1000 * (time.perf_counter() - started)


async def main(path: str, patience: str, *jobs: str) -> None:
    corpus = Corpus(Path(path))
    asked = requests(corpus)
    async with (app := JianwenApp(corpus, corpus)).run_test(size=(160, 50)) as pilot:
        await pilot.pause(1)
        for job in jobs:
            forget_kept_work(corpus)
            figures = await measure(app, asked[job], float(patience))
            while len(app.screen_stack) > 1:
                await app.pop_screen()
            if figures["seconds"] > 3 and "failure" not in figures:
                forget_kept_work(corpus)
                figures["cancel_ms"] = await cancel_milliseconds(app, asked[job])
                await pilot.pause(0.5)  # for the new worker to start
            print(json.dumps({"job": job} | figures), file=sys.__stdout__, flush=True)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
