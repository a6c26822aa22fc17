"""The schema, as numbered steps. A step that has been released is never edited."""

import sqlite3
from typing import TYPE_CHECKING

from engine.store.packing import pack_tokens, unpack_tokens
from engine.text.languages import detect
from engine.text.tokens import Forms, Tokens

if TYPE_CHECKING:
    from sqlite_utils import Database

APPLICATION_ID = int.from_bytes(b"jnwn")
HISTORY = "_sqlite_migrations"  # where sqlite-utils lists the steps that have been taken

_CORPUS_TABLES = """
CREATE TABLE texts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    title TEXT NOT NULL,
    source TEXT NOT NULL,
    digest TEXT NOT NULL,
    script TEXT NOT NULL,
    chapters INTEGER NOT NULL,
    tokens INTEGER NOT NULL,
    chapter_pattern TEXT NOT NULL,
    imported_at TEXT NOT NULL
);
CREATE INDEX texts_by_source ON texts (source);
CREATE INDEX texts_by_digest ON texts (digest);
CREATE TABLE bodies (
    text_id INTEGER PRIMARY KEY REFERENCES texts (id) ON DELETE CASCADE,
    body TEXT NOT NULL
);
CREATE TABLE chapters (
    text_id INTEGER NOT NULL REFERENCES texts (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    title TEXT NOT NULL,
    start INTEGER NOT NULL,
    PRIMARY KEY (text_id, number)
) WITHOUT ROWID;
CREATE TABLE paragraphs (
    text_id INTEGER PRIMARY KEY REFERENCES texts (id) ON DELETE CASCADE,
    spans BLOB NOT NULL
);
CREATE TABLE tokens (
    text_id INTEGER PRIMARY KEY REFERENCES texts (id) ON DELETE CASCADE,
    count INTEGER NOT NULL,
    forms TEXT NOT NULL,
    ids BLOB NOT NULL,
    steps BLOB NOT NULL
);
CREATE TABLE labels (
    text_id INTEGER NOT NULL REFERENCES texts (id) ON DELETE CASCADE,
    field TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (text_id, field)
) WITHOUT ROWID;
CREATE TABLE selections (
    id INTEGER PRIMARY KEY,
    fingerprint TEXT NOT NULL UNIQUE,
    texts TEXT NOT NULL
);
CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    analysis TEXT NOT NULL,
    parameters TEXT NOT NULL,
    chosen TEXT NOT NULL,
    selection_id INTEGER NOT NULL REFERENCES selections (id),
    version TEXT NOT NULL,
    finished_at TEXT NOT NULL,
    seconds REAL NOT NULL,
    summary TEXT NOT NULL
)
"""


def _corpus(db: "Database") -> None:
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    for statement in _CORPUS_TABLES.split(";"):
        db.execute(statement)


def _judgements(db: "Database") -> None:
    sides = {
        f"{side}_{name}": kind
        for side in "ab"
        for name, kind in (("source", str), ("digest", str), ("start", int), ("text", str))
    }
    columns = {"id": int, "ruling": str, "note": str, "judged_at": str, **sides}
    db.table("judgements").create(columns, pk="id", not_null=set(columns))


_LANGUAGE_TABLES = """
ALTER TABLE texts ADD COLUMN language TEXT NOT NULL DEFAULT '';
CREATE TABLE asides (
    text_id INTEGER PRIMARY KEY REFERENCES texts (id) ON DELETE CASCADE,
    asides TEXT NOT NULL
);
CREATE TABLE tags (
    text_id INTEGER NOT NULL REFERENCES texts (id) ON DELETE CASCADE,
    tagger TEXT NOT NULL,
    start INTEGER NOT NULL,
    words BLOB NOT NULL,
    PRIMARY KEY (text_id, tagger, start)
);
CREATE TABLE rulings (
    source TEXT NOT NULL,
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    term TEXT NOT NULL,
    is_right INTEGER NOT NULL,
    ruled_at TEXT NOT NULL,
    PRIMARY KEY (source, kind, key)
);
CREATE TABLE lookups (
    language TEXT NOT NULL,
    term TEXT NOT NULL,
    articles TEXT NOT NULL,
    fetched_at TEXT NOT NULL,
    PRIMARY KEY (language, term)
)
"""


def _language(db: "Database") -> None:
    for statement in _LANGUAGE_TABLES.split(";"):
        db.execute(statement)
    found = [(detect(body), text_id) for text_id, body in db.execute("SELECT text_id, body FROM bodies")]
    db.conn.executemany("UPDATE texts SET language = ? WHERE id = ?", found)


def _repeating(db: "Database") -> None:
    db.execute("ALTER TABLE runs ADD COLUMN result TEXT NOT NULL DEFAULT ''")
    db.execute("ALTER TABLE runs ADD COLUMN newest_text INTEGER")
    db.execute("""CREATE TABLE saved_selections (
        text_id INTEGER NOT NULL REFERENCES texts (id) ON DELETE CASCADE,
        name TEXT NOT NULL,
        PRIMARY KEY (text_id, name)
    ) WITHOUT ROWID""")


def _parts(db: "Database") -> None:
    db.execute("CREATE TABLE parts (work TEXT NOT NULL, name TEXT NOT NULL, arrays BLOB NOT NULL, UNIQUE (work, name))")


def _compact_tokens(db: "Database") -> None:
    db.execute("DROP INDEX texts_by_digest")
    db.execute("CREATE INDEX texts_by_digest ON texts (substr(digest, 1, 8))")
    db.execute("ALTER TABLE tokens RENAME TO old_tokens")
    # The longest blob comes last, so that the other fields can be read without it.
    db.execute("""CREATE TABLE tokens (
        text_id INTEGER PRIMARY KEY REFERENCES texts (id) ON DELETE CASCADE,
        count INTEGER NOT NULL,
        runs INTEGER NOT NULL,
        characters BLOB NOT NULL,
        words TEXT NOT NULL,
        steps BLOB NOT NULL,
        ids BLOB NOT NULL
    )""")
    while row := db.conn.execute("SELECT text_id, count, forms, steps, ids FROM old_tokens LIMIT 1").fetchone():
        text_id, count, forms, steps, ids = row
        tokens = unpack_tokens(count, 0, b"", forms, steps, ids)
        packed = pack_tokens(Tokens(Forms.of(tokens.forms), tokens.ids, tokens.steps))
        db.conn.execute("DELETE FROM old_tokens WHERE text_id = ?", [text_id])
        db.conn.execute("INSERT INTO tokens VALUES (?, ?, ?, ?, ?, ?, ?)", [text_id, *packed])
    db.execute("DROP TABLE old_tokens")


def _revision(db: "Database") -> None:
    db.execute("CREATE TABLE revision (stamp INTEGER NOT NULL)")
    db.execute("INSERT INTO revision VALUES (random())")


STEPS = {
    "001_corpus": _corpus,
    "002_judgements": _judgements,
    "003_language": _language,
    "004_repeating": _repeating,
    "005_parts": _parts,
    "006_compact_tokens": _compact_tokens,
    "007_revision": _revision,
}


def migrate(connection: sqlite3.Connection, stop_before: str | None = None) -> None:
    """Take the steps that are missing. sqlite-utils is slow to load, so nothing else uses it."""
    from sqlite_utils import Database, Migrations

    migrations = Migrations("jianwen")
    for name, step in STEPS.items():
        migrations(name=name)(step)
    migrations.apply(Database(connection, execute_plugins=False), stop_before=stop_before)
