"""Timing whole processes."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from statistics import median

ROUNDS = 3


def timed(*command: object) -> dict[str, float]:
    started = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command[0]} failed")
    return {
        "seconds": time.perf_counter() - started,
        "cpu_seconds": usage.ru_utime + usage.ru_stime,
        "peak_mb": usage.ru_maxrss / 1024,
    }


def medians(one_round: Callable[[], dict[str, dict[str, float]]]) -> list[float]:
    """Print each process's median figures over some rounds, and give its median seconds."""
    rounds = [one_round() for _ in range(ROUNDS)]
    for name, figures in rounds[0].items():
        print(
            json.dumps({"process": name} | {unit: round(median(r[name][unit] for r in rounds), 2) for unit in figures})
        )
    return [median(r[name]["seconds"] for r in rounds) for name in rounds[0]]
