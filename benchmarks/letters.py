"""Time each letter analysis of one novel against CountVectorizer counting its letter pairs, as whole processes.

    python benchmarks/letters.py NOVEL.txt

The analyses read the file itself, with nothing imported. For profiles the novel is first cut into eight labelled parts.
"""

import json
import sys
import tempfile
from pathlib import Path

from timing import medians, timed

PEER = r"""
import pathlib, re, sys
from sklearn.feature_extraction.text import CountVectorizer
letters = re.sub(r"[\W\d_]+", "", pathlib.Path(sys.argv[1]).read_text(encoding="utf-8"))
print(CountVectorizer(analyzer="char", ngram_range=(2, 2)).fit_transform([letters]).sum())
"""
ANALYSES = ("length", "stationarity", "spectrum", "spectrum --by dichotomy", "horizon", "gaps", "alphabet")
PARTS = 8


def main(novel: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        text, folder = Path(novel).read_text(encoding="utf-8"), Path(scratch) / "parts"
        for part in range(PARTS):
            path = folder / "ab"[part % 2] / f"{part}.txt"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text[part * len(text) // PARTS : (part + 1) * len(text) // PARTS], encoding="utf-8")
        command = [sys.executable, "-m", "tui", "--db", Path(scratch) / "corpus.db"]
        timed(*command, "import", folder, "--authors-from-folders")
        runs = {name: [*name.split(), Path(novel).absolute()] for name in ANALYSES} | {"profiles": ["profiles"]}
        peer, *own = medians(
            lambda: (
                {"CountVectorizer": timed(sys.executable, "-c", PEER, novel)}
                | {name: timed(*command, "letters", *words) for name, words in runs.items()}
            )
        )
    print(json.dumps({name: round(seconds / peer, 2) for name, seconds in zip(runs, own, strict=True)}))


if __name__ == "__main__":
    main(*sys.argv[1:])
