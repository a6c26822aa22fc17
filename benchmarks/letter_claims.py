"""Measure Orlov's claims.

    python benchmarks/letter_claims.py ENGLISH RUSSIAN CZECH JOINT_AND_TRANSLATED

The first three hold <author>/<title>.txt. The last has joint/<Author>-<Author>_<title>.txt, and a translation into
English of a work by one of the Russian authors as translated/<Author>_<title>.txt.
"""

import json
import sys
import tempfile
from pathlib import Path
from statistics import median
from typing import Any

from engine import running
from engine.results.base import Request
from engine.sources.importing import import_paths
from engine.sources.incoming import ImportOptions
from engine.store.corpus import Corpus
from engine.text.document import TextInfo


def spread(values: list[float]) -> list[float]:
    return [round(figure(values), 3) for figure in (min, median, max)]


def report(claim: str, **figures: object) -> None:
    print(json.dumps({"claim": claim} | figures, ensure_ascii=False))


def main(english: str, russian: str, czech: str, others: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        corpus = Corpus(Path(scratch) / "corpus.db")
        import_paths(corpus, list(map(Path, (english, russian, czech, others))), ImportOptions(True))

        def under(folder: Path | str) -> list[TextInfo]:
            return [text for text in corpus.texts() if Path(text.source).is_relative_to(Path(folder).resolve())]

        def rows(analysis: str, texts: list[TextInfo], **options: Any) -> list[dict[str, Any]]:
            return list(running.run(corpus, Request(analysis, tuple(text.id for text in texts), options)).records())

        sets = {"English": under(english), "Russian": under(russian), "Czech": under(czech)}
        for language, texts in sets.items():
            if language != "Czech":  # most of whose authors have one work
                errors = rows("letters profiles", texts, by="methods")
                report("errors", set=language, **{row["method"]: row["error"] for row in errors})
            report("mu", set=language, mu=spread([r["mu"] for r in rows("letters spectrum", texts, by="texts")]))
            for options in ({}, {"vowels": False}, {"transliterate": True}):
                fits = rows("letters alphabet", texts, by="fits", **options)
                figures = {name: spread([r[name] for r in fits]) for name in ("r_squared", "n", "o", "o_with_all")}
                report("rank law", set=language, **options, **figures)
            for row in rows("letters stationarity", texts):
                size, expected, _ = row.pop("size"), row.pop("stationary"), row.pop("epsilon")
                shares = [share for share in row.values() if share is not None]
                below = sum(share < expected for share in shares)
                report("stationarity", set=language, size=size, explained=spread(shares), below=below, of=len(shares))
            report(
                "settling", set=language, share=spread([r["share"] for r in rows("letters length", texts, by="texts")])
            )
            found = rows("letters horizon", texts)
            totals = {name: sum(r[name] for r in found) for name in ("places", "shuffled")}
            report("top band", set=language, reach=sum(r["places"] > 0 for r in found), of=len(found), **totals)

        for joint in under(Path(others) / "joint"):
            names = joint.title.split("_")[0].casefold().split("-")
            solo = [text for text in sets["English"] if (text.author or "").casefold().endswith(tuple(names))]
            own, *theirs = (row["per_million"] for row in rows("letters horizon", [joint, *solo]))
            ranking = rows("attribute", [joint], method="pair-kl")
            ranks = {r["author"]: r["rank"] for r in ranking if r["author"] in {text.author for text in solo}}
            report("co-authors", doc=joint.title, per_million=own, solo=sorted(theirs), pair_kl_ranks=ranks)

        for translation in under(Path(others) / "translated"):
            nearest: dict[str, float] = {}
            for cell in rows("letters spectrum", [translation, *sets["English"]], by="distances"):
                nearest[cell["row"]] = min(nearest.get(cell["row"], 2), cell["distance"])
            own = nearest.pop(translation.title)
            mu = rows("letters spectrum", [translation], by="texts")[0]["mu"]
            report("translation", mu=mu, nearest_s=own, originals_lonelier=sum(d > own for d in nearest.values()))
            cells = rows(
                "letters spectrum", [translation, *sets["Russian"]], by="distances", pool="author", transliterate=True
            )
            order = [c["column"] for c in sorted(cells, key=lambda c: c["distance"]) if c["row"] == translation.author]
            report("translation", rank_of_author_by_s=order.index(translation.title.split("_")[0]) + 1, of=len(order))


if __name__ == "__main__":
    main(*sys.argv[1:])
