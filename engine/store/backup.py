"""Copying a corpus while it may be in use."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from engine.drafts import draft_of
from engine.errors import CallError, JianwenError
from engine.store.corpus import Corpus


def back_up(corpus: Corpus, path: Path) -> Path:
    """The copy is of one moment, and takes its name only once it has passed SQLite's integrity check."""
    if os.path.lexists(path):
        raise CallError(f"{path} already exists. A backup never overwrites; choose another name.")
    with draft_of(path) as draft:
        # The copy is to be no more widely readable than the corpus.
        draft.touch(corpus.path.stat().st_mode & 0o777 | 0o600)
        with closing(sqlite3.connect(draft)) as copy:
            corpus.db.backup(copy)
            if (verdict := copy.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
                raise JianwenError(f"{corpus.path} is damaged, so no backup was made: {' '.join(verdict.split())}.")
    return path
