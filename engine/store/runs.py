"""The record of every analysis that has been run."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Any

import orjson

from engine import VERSION
from engine.results.base import Request
from engine.store.corpus import Corpus
from engine.store.database import now, writing
from engine.text.document import TextInfo


def record_run(corpus: Corpus, request: Request, read: Sequence[TextInfo], seconds: float, summary: str) -> None:
    """Keep a request with its effective parameters, and the state of each text that it read."""
    texts = orjson.dumps([[text.id, text.digest, text.author] for text in read])
    fingerprint = sha256(texts).hexdigest()
    with writing(corpus.db):
        # Runs over the same texts share one copy of the list.
        corpus.db.execute(
            "INSERT OR IGNORE INTO selections (fingerprint, texts) VALUES (?, ?)", [fingerprint, texts.decode()]
        )
        (selection_id,) = corpus.db.execute("SELECT id FROM selections WHERE fingerprint = ?", [fingerprint]).fetchone()
        corpus.db.table("runs").insert(
            {
                "analysis": request.analysis,
                "parameters": orjson.dumps(dict(request.options)).decode(),
                "chosen": orjson.dumps(request.text_ids).decode(),
                "selection_id": selection_id,
                "version": VERSION,
                "finished_at": now(),
                "seconds": round(seconds, 3),
                "summary": summary,
            }
        )


def past_runs(corpus: Corpus) -> list[dict[str, Any]]:
    """Newest first."""
    rows = corpus.db.table("runs").rows_where(order_by="id DESC")
    return [row | {name: orjson.loads(row[name]) for name in ("parameters", "chosen")} for row in rows]
