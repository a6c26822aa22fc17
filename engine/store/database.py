"""Opening the SQLite file, and writing to it all or nothing."""

import sqlite3
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from sqlite_utils import Database

from engine.errors import DAMAGED, JianwenError, describe_fault
from engine.store.migrations import APPLICATION_ID, migrations

_LOCK_WAIT_SECONDS = 30


def open_database(path: Path) -> Database:
    """Open a corpus, creating or upgrading it. Any other file is left as it is."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(path, timeout=_LOCK_WAIT_SECONDS, check_same_thread=False)
        db = Database(connection, execute_plugins=False)
        # Closing folds the write-ahead log into the file, so that a copy of the file alone is whole.
        weakref.finalize(db, connection.close)
        if set(db.table_names()) - {migrations.migrations_table} and _pragma(db, "application_id") != APPLICATION_ID:
            raise JianwenError(f"{path} is some other program's database, not a jianwen corpus.")
        if {step.name for step in migrations.applied(db)} - _known_steps():
            raise JianwenError(f"{path} was written by a newer jianwen. Upgrade to open it.")
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("PRAGMA synchronous = NORMAL")
        db.execute("PRAGMA wal_autocheckpoint = 2000")
        if migrations.pending(db):
            check_sound(db)
            db.execute("PRAGMA page_size = 16384")  # for a new file only; texts are long, and go in and out faster
            db.enable_wal()
            with writing(db):
                migrations.apply(db)
    except (sqlite3.Error, OSError) as error:
        raise JianwenError(f"Cannot open {path}. {describe_fault(error)}") from None
    return db


@contextmanager
def writing(db: Database, *, is_one_of_many: bool = False) -> Iterator[None]:
    """One transaction. It takes the write lock first, so that it waits for another writer rather than fails."""
    if not db.conn.in_transaction:
        db.conn.execute("BEGIN IMMEDIATE")
        with db.conn, db.atomic():
            yield
        if not is_one_of_many:
            flush(db)
    else:
        yield


def check_sound(db: Database) -> None:
    """Before much is written. It reads the whole file, which is too slow for every opening."""
    if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise JianwenError(DAMAGED)


def flush(db: Database) -> None:
    """Bring the file itself up to date, for whoever copies it while it is still open."""
    db.execute("PRAGMA wal_checkpoint(PASSIVE)")


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _pragma(db: Database, name: str) -> int:
    return int(db.execute(f"PRAGMA {name}").fetchone()[0])


def _known_steps() -> set[str]:
    return {step.name for step in migrations.pending(Database(memory=True, execute_plugins=False))}
