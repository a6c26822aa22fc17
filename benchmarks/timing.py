"""Timing whole processes."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from statistics import median

ROUNDS = 3


def attempt(*command: object, patience: float = 3600) -> tuple[dict[str, float], str]:
    """A process's figures, and why it failed if it did."""
    with tempfile.TemporaryFile() as errors:
        started = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=errors)
        (limit := threading.Timer(patience, process.kill)).start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        limit.cancel()
        errors.seek(0)
        said = "stopped" if seconds > patience else errors.read().decode().strip().rpartition("\n")[2] or "failed"
    figures = {"seconds": seconds, "cpu_seconds": usage.ru_utime + usage.ru_stime, "peak_mb": usage.ru_maxrss / 1024}
    return figures, said if status else ""


def timed(*command: object) -> dict[str, float]:
    figures, failure = attempt(*command)
    if failure:
        sys.exit(f"{command[0]}: {failure}")
    return figures


def medians(one_round: Callable[[], dict[str, dict[str, float]]]) -> list[float]:
    """Print each process's median figures over some rounds, and give its median seconds."""
    rounds = [one_round() for _ in range(ROUNDS)]
    for name, figures in rounds[0].items():
        print(
            json.dumps({"process": name} | {unit: round(median(r[name][unit] for r in rounds), 2) for unit in figures})
        )
    return [median(r[name]["seconds"] for r in rounds) for name in rounds[0]]
