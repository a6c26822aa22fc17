"""The record of every analysis that has been run."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from typing import Any

import orjson

from engine import VERSION
from engine.errors import CallError
from engine.results.base import Request, Result
from engine.store.corpus import Corpus
from engine.store.database import now, writing
from engine.text.document import TextInfo

CURRENT = "current"


@dataclass(frozen=True)
class Run:
    id: int
    request: Request
    version: str
    finished_at: str
    seconds: float
    summary: str
    fingerprint: str  # of its result; empty in a run from before these were kept
    state: str  # CURRENT, or what has happened to its texts since
    files: list[str]  # that it read without importing them


def record_run(corpus: Corpus, result: Result, read: Sequence[TextInfo], seconds: float) -> int:
    """Keep a request with its effective parameters, and the state of each text that it read."""
    request, texts = result.request, orjson.dumps(list(map(_entry, read)))
    assert request
    # Only a run that went beyond the texts chosen for it would take in those that are added later.
    newest = max((text.id for text in corpus.texts()), default=0) if len(read) != len(request.text_ids) else None
    row = {
        "analysis": request.analysis,
        "parameters": orjson.dumps(dict(request.options)).decode(),
        "chosen": orjson.dumps(request.text_ids).decode(),
        "version": VERSION,
        "finished_at": now(),
        "seconds": round(seconds, 3),
        "summary": result.summary,
        "result": result.fingerprint(),
        "newest_text": newest,
    }
    fingerprint, execute = sha256(texts).hexdigest(), corpus.db.execute
    with writing(corpus.db):
        # Runs over the same texts share one copy of the list.
        execute("INSERT OR IGNORE INTO selections (fingerprint, texts) VALUES (?, ?)", [fingerprint, texts.decode()])
        (row["selection_id"],) = execute("SELECT id FROM selections WHERE fingerprint = ?", [fingerprint]).fetchone()
        return corpus.db.insert("runs", row)


def past_runs(corpus: Corpus, only: int | None = None) -> list[Run]:
    """Newest first."""
    now_entries = {text.id: _entry(text) for text in corpus.texts()}

    @cache
    def since(selection_id: int) -> tuple[str, list[str]]:
        entries = orjson.loads(corpus.db.value("SELECT texts FROM selections WHERE id = ?", [selection_id]))
        pairs = [(entry, now_entries.get(entry[0], [])[: len(entry)]) for entry in entries if entry[0] > 0]
        files = [entry[4] for entry in entries if entry[0] < 0 and entry[4:] and entry[4]]
        if any(then[:2] != own[:2] for then, own in pairs):
            return "texts changed", files
        return "labels changed" if any(
            then != own for then, own in pairs
        ) else "read a file" if files else CURRENT, files

    runs, newest = [], max(now_entries, default=0)
    for row in corpus.db.records("SELECT * FROM runs WHERE ? IS NULL OR id = ? ORDER BY id DESC", [only, only]):
        state, files = since(row["selection_id"])
        if state == CURRENT and row["newest_text"] is not None and newest > row["newest_text"]:
            state = "texts added"
        request = Request(row["analysis"], tuple(orjson.loads(row["chosen"])), orjson.loads(row["parameters"]))
        facts = (row[name] for name in ("version", "finished_at", "seconds", "summary", "result"))
        runs.append(Run(row["id"], request, *facts, state=state, files=files))  # type: ignore[misc]
    return runs


def past_run(corpus: Corpus, number: int) -> Run:
    """0 is the latest."""
    number = number or corpus.db.value("SELECT max(id) FROM runs") or 0
    if not (found := past_runs(corpus, min(number, 2**62))):
        raise CallError(f"There is no run {number}. `jianwen runs` lists them.")
    return found[0]


def _entry(text: TextInfo) -> list[Any]:
    return [text.id, text.digest, text.author, text.labels, *[text.source] * (text.id < 0)]
