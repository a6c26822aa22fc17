"""Keywords and names that the user has marked right or wrong. They are kept by source, and outlive a re-import."""

from typing import Literal, TypeAlias

from engine.errors import CallError
from engine.results.base import counted
from engine.results.table import Column, Table
from engine.store.corpus import Corpus
from engine.store.database import now, writing
from engine.text.folding import fold_text

TermKind: TypeAlias = Literal["keyword", "name"]


def key_of(term: str) -> str:
    return fold_text(" ".join(term.split()))


def rule(corpus: Corpus, source: str, kind: TermKind, term: str, is_right: bool | None) -> None:
    """None takes the mark off."""
    if not term.strip():
        raise CallError("Name the keyword or name.")
    with writing(corpus.db):
        corpus.db.execute("DELETE FROM rulings WHERE source = ? AND kind = ? AND key = ?", [source, kind, key_of(term)])
        if is_right is not None:
            corpus.db.execute(
                "INSERT INTO rulings VALUES (?, ?, ?, ?, ?, ?)", [source, kind, key_of(term), term, is_right, now()]
            )


def rulings_on(corpus: Corpus, source: str, kind: TermKind) -> dict[str, bool]:
    rows = corpus.db.execute("SELECT key, is_right FROM rulings WHERE source = ? AND kind = ?", [source, kind])
    return {key: bool(is_right) for key, is_right in rows}


def precision(marks: list[bool]) -> str:
    return f"{sum(marks):,} of {len(marks):,} marked right (precision {sum(marks) / len(marks):.0%})" if marks else ""


def list_rulings(corpus: Corpus) -> Table:
    rows = corpus.db.execute(
        "SELECT term, kind, is_right, source FROM rulings ORDER BY source, kind, ruled_at"
    ).fetchall()
    layout = [
        Column.of("term", [row[0] for row in rows], is_source_text=True),
        Column.of("kind", [row[1] for row in rows]),
        Column.of("mark", ["right" if row[2] else "wrong" for row in rows]),
        Column.of("source", [row[3] for row in rows]),
    ]
    shares = {kind: precision([row[2] for row in rows if row[1] == kind]) for kind in ("keyword", "name")}
    summary = " ".join(
        [f"{counted(len(rows), 'mark')}.", *(f"{k.capitalize()}s: {v}." for k, v in shares.items() if v)]
    )
    return Table(title="Marks", summary=summary, layout=layout)
