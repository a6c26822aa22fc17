"""The finished parts of long work, kept so that it can be resumed, or shown again without being redone."""

import io
import sqlite3
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine import cached
from engine.errors import JianwenError
from engine.store.corpus import Corpus
from engine.store.database import writing
from engine.text.document import Shelf, TextInfo

Part: TypeAlias = list[NDArray[Any]]

WORTH_KEEPING_SECONDS = 6.0
_WORKS_KEPT = 3
_CODE = ("text/**/*.*", "counts/*.py", "reuse/detection/*.*")


class Parts:
    """Holds parts in memory until the work has proved slow, and from then on in the corpus, if that can be written."""

    def __init__(self, shelf: Shelf, texts: list[TextInfo], recipe: object, *, may_keep: bool = True) -> None:
        """`recipe` has in its repr all else that the parts depend on."""
        self._started = time.monotonic()
        self._held: dict[str, Part] = {}
        self._kept: set[str] = set()
        self._corpus = shelf if may_keep and type(shelf) is Corpus and all(text.id > 0 for text in texts) else None
        self._is_writable = self._corpus is not None
        if self._corpus:
            self._work = cached.fingerprint(code_files(), recipe, states_of(self._corpus, texts))
            self._kept = {name for (name,) in self._ask("SELECT name FROM parts WHERE work = ?")}

    def __contains__(self, name: str) -> bool:
        return name in self._held or name in self._kept

    def add(self, name: str, part: Part) -> None:
        self._held[name] = part
        if self._corpus and self._is_writable and time.monotonic() - self._started > WORTH_KEEPING_SECONDS:
            try:
                self._keep(self._corpus)
            except (sqlite3.OperationalError, sqlite3.DataError):
                self._is_writable = False

    def take(self, name: str) -> Part:
        if name in self._held:
            return self._held.pop(name)
        if not (row := self._ask("SELECT arrays FROM parts WHERE work = ? AND name = ?", name).fetchone()):
            raise JianwenError("Other runs on this corpus have cleared away this one's work. Run it again.")
        return list(np.load(io.BytesIO(row[0])).values())

    def joined(self, names: Iterable[str]) -> Part:
        """Like parts end to end. Each array's pieces are let go as soon as it is made."""
        pieces = list(zip(*map(self.take, names), strict=True))
        return [np.concatenate(pieces.pop(0)) for _ in range(len(pieces))]

    def _ask(self, query: str, *more: str) -> sqlite3.Cursor:
        assert self._corpus
        return self._corpus.db.execute(query, [self._work, *more])

    def _keep(self, corpus: Corpus) -> None:
        with writing(corpus.db, is_one_of_many=True):
            for name, part in self._held.items():
                np.savez(packed := io.BytesIO(), *part)
                corpus.db.execute(
                    "INSERT OR REPLACE INTO parts VALUES (?, ?, ?)", [self._work, name, packed.getbuffer()]
                )
            corpus.db.execute(
                "DELETE FROM parts WHERE work IN (SELECT work FROM parts GROUP BY work ORDER BY max(rowid) DESC "
                "LIMIT -1 OFFSET ?)",
                [_WORKS_KEPT],
            )
        self._kept |= self._held.keys()
        self._held.clear()


def states_of(corpus: Corpus, texts: list[TextInfo]) -> list[tuple[object, ...]]:
    """For each text, all that its tokens depend on."""
    patterns = dict(corpus.db.execute("SELECT id, chapter_pattern FROM texts").fetchall())
    return [(text.id, text.digest, text.tokens, text.chapters, patterns.get(text.id)) for text in texts]


def code_files() -> list[Path]:
    engine = Path(__file__).parents[1]
    code = [path for glob in _CODE for path in sorted(engine.glob(glob)) if "__" not in path.parent.name]
    return code + list(map(cached.file_of, ("yitizi", "opencc")))
