"""Measure the allusion search beside a plain shared-rare-word baseline.

    python benchmarks/allusions.py DATA

DATA holds lucan-vergil, huainanzi-parallels and early-chinese. For each labelled passage, both methods rank
sources, and the rank of the labelled source is noted. The baseline sums the IDF of the exact words that a window
of the source shares with the passage.
"""

import csv
import json
import sys
import tempfile
from itertools import accumulate
from pathlib import Path

import numpy as np
from scipy import sparse

from engine.progress import silent
from engine.reuse.allusion.echoes import STRIDE, WINDOW
from engine.reuse.allusion.search import find_allusions
from engine.sources.importing import import_paths
from engine.sources.incoming import ImportOptions
from engine.store.corpus import Corpus
from engine.text.document import TextInfo
from engine.text.lexicon import Lexicon
from engine.text.stream import read_stream

Span = tuple[int, int, int]
Case = tuple[Span, list[Span]]

DEPTH = 50


def lucan(data: Path, corpus: Corpus) -> tuple[list[Case], list[TextInfo]]:
    """Pairs graded 4 or 5."""
    folder = data / "lucan-vergil"
    import_paths(corpus, [folder / "lucan.txt", folder / "vergil.txt"], ImportOptions())
    starts = {i: [0, *accumulate(len(line) + 1 for line in corpus.document(i).body.split("\n"))] for i in (1, 2)}

    def phrase(text_id: int, line: str, words: str) -> Span:
        """Whole lines, from the given one until they hold as many letters as the phrase."""
        body, first = corpus.document(text_id).body, starts[text_id][int(line) - 1]
        letters = sum(map(str.isalpha, words))
        ends = (end for end in starts[text_id][int(line) :] if sum(map(str.isalpha, body[first:end])) >= letters)
        return text_id, first, next(ends, len(body))

    with (folder / "gold.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE) if int(row["grade"]) >= 4]
    cases = [
        (phrase(1, r["lucan_line"], r["lucan_words"]), [phrase(2, r["vergil_line"], r["vergil_words"])]) for r in rows
    ]
    return cases, [corpus.info(2)]


def huainanzi(data: Path, corpus: Corpus) -> tuple[list[Case], list[TextInfo]]:
    """The cited paragraphs are hidden among 400,000 characters of other early works."""
    folder = data / "huainanzi-parallels"
    others = [data / "early-chinese" / f"{name}.txt" for name in ("墨子", "韓非子", "管子", "孟子", "國語")]
    import_paths(corpus, [*folder.glob("*.txt"), folder / "sources", *others], ImportOptions())
    ids = {Path(text.source).name: text.id for text in corpus.texts()}
    cases = []
    for row in map(json.loads, (folder / "gold.jsonl").read_text(encoding="utf-8").splitlines()):
        source = ids[Path(row["source"]).name]
        start = sum(len(line) + 1 for line in corpus.document(source).body.split("\n")[: row["source_line"] - 1])
        cases.append(((1, row["start"], row["end"]), [(source, start + a, start + b) for a, b in row["source_spans"]]))
    return cases, corpus.texts()[1:]


def baseline(corpus: Corpus, cases: list[Case], sources: list[TextInfo]) -> list[list[Span]]:
    lexicon = Lexicon()
    later, stream = read_stream(corpus, [corpus.info(1)], lexicon), read_stream(corpus, sources, lexicon)
    firsts = np.arange(0, len(stream) - WINDOW, STRIDE)
    cells = stream.folded()[firsts[:, None] + np.arange(WINDOW)].ravel()
    shape = len(firsts), len(lexicon.keys)
    holds = sparse.csc_array((np.ones(len(cells)), (np.repeat(np.arange(len(firsts)), WINDOW), cells)), shape) > 0
    idf = np.log(len(firsts) / (1 + holds.sum(axis=0)))
    rankings = []
    for (_, start, end), _ in cases:
        words = np.unique(later.folded()[slice(*np.searchsorted(later.starts, [start, end]))])
        best: list[int] = []
        for window in np.argsort(-(holds[:, words] @ idf[words]), kind="stable")[: 3 * DEPTH].tolist():
            best += [window] if all(abs(window - other) > 1 for other in best) else []
        rankings.append(list(map(tuple, stream.spans(firsts[best], firsts[best] + WINDOW - 1).tolist())))
    return rankings


def product(corpus: Corpus, cases: list[Case], sources: list[TextInfo]) -> list[list[Span]]:
    found = (find_allusions(corpus, np.array([passage]), sources, DEPTH, silent) for passage, _ in cases)
    # An echo's span is just its shared words. Give it the baseline's width, so that both have the same target.
    half = WINDOW * sum(len(corpus.document(t.id).body) for t in sources) // sum(t.tokens for t in sources) // 2
    return [[(i, (a + b) // 2 - half, (a + b) // 2 + half) for i, a, b in echoes.b.tolist()] for echoes in found]


def figures(cases: list[Case], rankings: list[list[Span]]) -> dict[str, float]:
    def rank(wanted: list[Span], ranking: list[Span]) -> float:
        hits = (any(s[0] == w[0] and s[1] < w[2] and w[1] < s[2] for w in wanted) for s in ranking[:DEPTH])
        return next((place for place, is_hit in enumerate(hits, 1) if is_hit), np.inf)

    ranks = np.array([rank(wanted, ranking) for (_, wanted), ranking in zip(cases, rankings, strict=True)])
    shares = {f"top_{depth}": (ranks <= depth).mean() for depth in (1, 10, DEPTH)} | {"mrr": (1 / ranks).mean()}
    return {name: round(float(share), 3) for name, share in shares.items()}


def main(data: Path) -> None:
    for labelled in (lucan, huainanzi):
        with tempfile.TemporaryDirectory() as scratch:
            corpus = Corpus(Path(scratch) / "corpus.db")
            cases, sources = labelled(data, corpus)
            for method in (baseline, product):
                scores = figures(cases, method(corpus, cases, sources))
                print(json.dumps({"set": labelled.__name__, "cases": len(cases), "method": method.__name__} | scores))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
