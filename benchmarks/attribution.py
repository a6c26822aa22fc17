"""Time the attribution of one text against qhchina's Stylometry, whole process against whole process.

    python benchmarks/attribution.py FOLDER [PYTHON]

FOLDER holds <author>/<title>.txt in an alphabet, and the questioned text in unknown/. PYTHON has qhchina.
"""

import json
import sys
import tempfile
from pathlib import Path

from timing import medians, timed

PEER = r"""
import pathlib, re, sys
from qhchina.analytics.stylometry import Stylometry
corpus = {}
for path in sorted(pathlib.Path(sys.argv[1]).glob("*/*.txt")):
    corpus.setdefault(path.parent.name, []).append(re.findall(r"\w+", path.read_text(encoding="utf-8").lower()))
questioned = corpus.pop("unknown")
model = Stylometry(n_features=500)
model.fit_transform(corpus)
print([model.predict(text) for text in questioned])
"""


def one_round(folder: str, peer_python: str) -> dict[str, dict[str, float]]:
    with tempfile.TemporaryDirectory() as scratch:
        command = [sys.executable, "-m", "tui", "--db", Path(scratch) / "corpus.db"]
        return {
            "jianwen import": timed(*command, "import", folder, "--authors-from-folders"),
            "jianwen attribute": timed(*command, "attribute"),
            "qhchina": timed(peer_python, "-c", PEER, folder),
        }


def main(folder: str, peer_python: str = sys.executable) -> None:
    importing, attributing, peer = medians(lambda: one_round(folder, peer_python))
    ratios = {"from_files": peer / (importing + attributing), "once_imported": peer / attributing}
    print(json.dumps({f"times_as_fast_{name}": round(ratio, 1) for name, ratio in ratios.items()}))


if __name__ == "__main__":
    main(*sys.argv[1:])
