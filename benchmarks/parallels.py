"""Time `jianwen reuse` against qhchina, whole process against whole process, in turns.

    python benchmarks/parallels.py FOLDER [PYTHON]

FOLDER holds Chinese .txt files with `# ` headings. PYTHON is an interpreter that has qhchina; by default this one.
Each jianwen run is on a freshly imported corpus. A first run, not timed, compiles the inner loops.
"""

import json
import sys
import tempfile
from pathlib import Path

from timing import medians, timed

PEER = r"""
import pathlib, re, sys
from qhchina.analytics.textreuse import find_shared_sequences
texts = [path.read_text(encoding="utf-8") for path in sorted(pathlib.Path(sys.argv[1]).glob("*.txt"))]
chapters = [re.findall(r"\w", chapter) for text in texts for chapter in re.split(r"(?m)^# .*$", text)[1:]]
print(len(find_shared_sequences(chapters, n=4, min_length=8, min_similarity=0.7, _max_distance=100)))
"""


def jianwen(folder: str) -> dict[str, dict[str, float]]:
    with tempfile.TemporaryDirectory() as scratch:
        command = [sys.executable, "-m", "tui", "--db", Path(scratch) / "corpus.db"]
        return {
            "jianwen import": timed(*command, "import", folder),
            "jianwen reuse": timed(*command, "reuse", "--format", "jsonl"),
        }


def main(folder: str, peer_python: str = sys.executable) -> None:
    jianwen(folder)
    _, reusing, peer = medians(lambda: jianwen(folder) | {"qhchina": timed(peer_python, "-c", PEER, folder)})
    print(json.dumps({"times_as_fast": round(peer / reusing, 1)}))


if __name__ == "__main__":
    main(*sys.argv[1:])
