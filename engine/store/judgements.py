"""The scholar's rulings and notes on pairs.

A judgement keeps the wording of both passages, so it finds them again after a text is edited, or removed and
imported anew.
"""

from typing import Any

import numpy as np

from engine.results.pairs import Judged, Ruling, matching
from engine.store.corpus import Corpus
from engine.store.database import now, writing
from engine.text.arrays import Ints
from engine.text.document import TextInfo

_EDGE = 12  # characters by which an edited passage's ends are recognised


def load_judged(corpus: Corpus) -> Judged:
    rows = corpus.db.records("SELECT * FROM judgements")
    homes: dict[Any, TextInfo] = {}
    for text in corpus.texts() if rows else ():
        homes |= {("digest", text.digest): text, ("source", text.source): text, (text.source, text.digest): text}
    placed = [(row, _place(corpus, homes, row, "a"), _place(corpus, homes, row, "b")) for row in rows]
    kept = [row for row, a, b in placed if a and b]
    spans = np.array([(a, b) for _, a, b in placed if a and b], np.int64).reshape(-1, 2, 3)
    return Judged(
        [r["id"] for r in kept], spans[:, 0], spans[:, 1], [r["ruling"] for r in kept], [r["note"] for r in kept]
    )


def judge(corpus: Corpus, a: Ints, b: Ints, ruling: Ruling | None = None, note: str | None = None) -> None:
    """Set the ruling or the note on a pair, leaving the other as it is."""
    with writing(corpus.db):
        judged = load_judged(corpus)
        row: dict[str, Any] = {"ruling": "", "note": "", "judged_at": now()}
        if (place := int(matching(a[None], b[None], judged.a, judged.b)[0])) >= 0:
            row |= {"ruling": judged.rulings[place], "note": judged.notes[place]}
            corpus.db.execute("DELETE FROM judgements WHERE id = ?", [judged.ids[place]])
        row |= {name: value for name, value in (("ruling", ruling), ("note", note)) if value is not None}
        for side, (text_id, start, end) in (("a", a.tolist()), ("b", b.tolist())):
            text, wording = corpus.info(text_id), corpus.document(text_id).body[start:end]
            row |= {
                f"{side}_source": text.source,
                f"{side}_digest": text.digest,
                f"{side}_start": start,
                f"{side}_text": wording,
            }
        if row["ruling"] or row["note"]:
            corpus.db.insert("judgements", row)


def _place(corpus: Corpus, homes: dict[Any, TextInfo], row: dict[str, Any], side: str) -> tuple[int, int, int] | None:
    source, digest, start, wording = (row[f"{side}_{name}"] for name in ("source", "digest", "start", "text"))
    text = homes.get((source, digest)) or homes.get(("source", source)) or homes.get(("digest", digest))
    if text is None:
        return None
    if text.digest == digest:
        return text.id, start, start + len(wording)
    body = corpus.document(text.id).body
    # The whole wording; or, if it was itself edited, either end of it.
    edge = min(_EDGE, max(len(wording) // 2, 4))
    for skipped, probe in ((0, wording), (0, wording[:edge]), (len(wording) - edge, wording[-edge:])):
        near = start + skipped
        found = [place for place in (body.rfind(probe, 0, near + len(probe)), body.find(probe, near)) if place >= 0]
        if found:
            first = max(min(found, key=lambda place: abs(place - near)) - skipped, 0)
            return text.id, first, min(first + len(wording), len(body))
    return None
