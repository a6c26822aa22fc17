"""Opening the SQLite file, and writing to it all or nothing."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from engine.errors import DAMAGED, JianwenError, describe_fault
from engine.store.migrations import APPLICATION_ID, HISTORY, STEPS, migrate

_LOCK_WAIT_SECONDS = 30
_QUICK_TO_CHECK = 32 * 2**20  # bytes
_READING = threading.RLock()  # threads share a connection, and so its one transaction


class Database(sqlite3.Connection):
    is_checked = False

    def value(self, query: str, parameters: Sequence[object] = ()) -> Any:
        return self.execute(query, parameters).fetchone()[0]

    def records(self, query: str, parameters: Sequence[object] = ()) -> list[dict[str, Any]]:
        cursor = self.execute(query, parameters)
        names = [column[0] for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in cursor]

    def insert(self, table: str, row: dict[str, Any]) -> int:
        query = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        return self.execute(query, [*row.values()]).lastrowid or 0


def open_database(path: Path) -> Database:
    """Open a corpus, creating or upgrading it. Any other file is left as it is."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        db = sqlite3.connect(path, timeout=_LOCK_WAIT_SECONDS, check_same_thread=False, factory=Database)
        with reading(db):
            tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
            if tables - {HISTORY} and db.value("PRAGMA application_id") != APPLICATION_ID:
                raise JianwenError(f"{path} is some other program's database, not a jianwen corpus.")
            applied = {name for (name,) in db.execute(f"SELECT name FROM {HISTORY}")} if HISTORY in tables else set()
        if applied - STEPS.keys():
            raise JianwenError(f"{path} was written by a newer jianwen. Upgrade to open it.")
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("PRAGMA synchronous = NORMAL")
        db.execute("PRAGMA wal_autocheckpoint = 2000")
        if applied != STEPS.keys():
            check_sound(db)
            db.execute("PRAGMA page_size = 16384")  # for a new file only; texts are long, and go in and out faster
            db.execute("PRAGMA journal_mode = WAL")
            with writing(db):
                migrate(db)
    except (sqlite3.Error, OSError) as error:
        raise JianwenError(f"Cannot open {path}. {describe_fault(error)}") from None
    return db


@contextmanager
def reading(db: Database) -> Iterator[None]:
    """Several queries that see the corpus at one moment."""
    with _READING:
        if db.in_transaction:
            yield
            return
        db.execute("BEGIN")
        with db:
            yield


@contextmanager
def writing(db: Database, *, is_one_of_many: bool = False) -> Iterator[None]:
    """One transaction. It takes the write lock first, so that it waits for another writer rather than fails."""
    if db.in_transaction:
        yield
        return
    if not db.is_checked and db.value("PRAGMA page_count") * db.value("PRAGMA page_size") <= _QUICK_TO_CHECK:
        check_sound(db)
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield
    if not is_one_of_many:
        flush(db)


@contextmanager
def attempt(db: Database) -> Iterator[None]:
    """A part of a transaction that is undone by itself if it is refused."""
    db.execute("SAVEPOINT attempt")
    try:
        yield
    except JianwenError:
        db.execute("ROLLBACK TO attempt")
        raise
    db.execute("RELEASE attempt")


def check_sound(db: Database) -> None:
    """It reads the whole file, so a large one is checked only before much is written."""
    if db.value("PRAGMA quick_check(1)") != "ok":
        raise JianwenError(DAMAGED)
    db.is_checked = True


def flush(db: Database) -> None:
    """Bring the file itself up to date, for whoever copies it while it is still open."""
    db.execute("PRAGMA wal_checkpoint(PASSIVE)")


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
