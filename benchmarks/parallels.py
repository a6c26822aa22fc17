"""Time `jianwen reuse` against qhchina, whole process against whole process, in turns.

    python benchmarks/parallels.py FOLDER [PYTHON]

FOLDER holds Chinese .txt files with `# ` headings. PYTHON is an interpreter that has qhchina; by default this one.
Each jianwen run is on a freshly imported corpus. A first run, not timed, compiles the inner loops.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

ROUNDS = 3

PEER = r"""
import pathlib, re, sys
from qhchina.analytics.textreuse import find_shared_sequences
texts = [path.read_text(encoding="utf-8") for path in sorted(pathlib.Path(sys.argv[1]).glob("*.txt"))]
chapters = [re.findall(r"\w", chapter) for text in texts for chapter in re.split(r"(?m)^# .*$", text)[1:]]
print(len(find_shared_sequences(chapters, n=4, min_length=8, min_similarity=0.7, _max_distance=100)))
"""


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


def jianwen(folder: str) -> dict[str, dict[str, float]]:
    with tempfile.TemporaryDirectory() as scratch:
        command = [sys.executable, "-m", "tui", "--db", Path(scratch) / "corpus.db"]
        return {
            "jianwen import": timed(*command, "import", folder),
            "jianwen reuse": timed(*command, "reuse", "--format", "jsonl"),
        }


def main(folder: str, peer_python: str = sys.executable) -> None:
    jianwen(folder)
    rounds = [jianwen(folder) | {"qhchina": timed(peer_python, "-c", PEER, folder)} for _ in range(ROUNDS)]
    medians = {
        name: {unit: round(median(r[name][unit] for r in rounds), 2) for unit in figures}
        for name, figures in rounds[0].items()
    }
    for name, figures in medians.items():
        print(json.dumps({"process": name} | figures))
    print(json.dumps({"times_as_fast": round(medians["qhchina"]["seconds"] / medians["jianwen reuse"]["seconds"], 1)}))


if __name__ == "__main__":
    main(*sys.argv[1:])
