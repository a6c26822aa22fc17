"""Reading and changing the texts of a corpus."""

import weakref
from collections import OrderedDict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from engine.errors import CallError, JianwenError
from engine.store import packing
from engine.store.database import Database, now, open_database, reading, writing
from engine.text.arrays import Ints
from engine.text.document import Chapter, Document, TextInfo
from engine.text.languages import detect
from engine.text.tags import Word
from engine.text.tokens import Tokens

if TYPE_CHECKING:
    from engine.results.pairs import Judged
    from engine.text.prepared import Prepared

_CACHED_CHARACTERS = 100_000_000
_NO_AUTHOR = ("unknown", "joint")
OWN_TAGS = "treebank"  # the tagger of a text that came tagged
RESERVED_FIELDS = ("id", "doc", "title", "source", "chapters", "tokens", "script")


class Corpus:
    """The Shelf over one database. It pickles as its path, so results can pass between processes."""

    layer = "text"

    def __init__(self, path: Path, *, is_samples: bool = False) -> None:
        self.path = path
        self.is_samples = is_samples
        self._guests: dict[int, Prepared] = {}
        self._guest_tags: dict[tuple[int, str, int], list[Word]] = {}
        self._stamp: int | None = None  # the revision from which the catalogue was read
        self._catalogue: dict[int, TextInfo] | None = None
        self._documents: OrderedDict[int, Document] = OrderedDict()
        self._cached_characters = 0

    def __getstate__(self) -> dict[str, Any]:
        # The catalogue goes along: it says which version of each text a result was made from.
        return {name: value for name, value in vars(self).items() if name != "db"} | {
            "_documents": OrderedDict(),
            "_cached_characters": 0,
        }

    @cached_property
    def db(self) -> Database:
        db = open_database(self.path)
        # Closing folds the write-ahead log into the file, so that a copy of the file alone is whole.
        weakref.finalize(self, db.close)
        return db

    @property
    def name(self) -> str:
        return "samples" if self.is_samples else self.path.stem

    def reopened(self) -> "Corpus":
        """The corpus as it stands now, whoever has changed it."""
        return Corpus(self.path, is_samples=self.is_samples)

    def has_changed(self) -> bool:
        """Whether another program has changed the texts or labels since they were read."""
        present = self.reopened()
        return present.db.value("SELECT stamp FROM revision") != self._stamp and present.texts() != self.texts()

    def texts(self) -> list[TextInfo]:
        return list(self._entries().values())

    def has_ever_held_texts(self) -> bool:
        return self.db.execute("SELECT 1 FROM sqlite_sequence WHERE name = 'texts'").fetchone() is not None

    def info(self, text_id: int) -> TextInfo:
        if text_id in self._guests:
            return self._guests[text_id].info
        if text_id not in self._entries():
            raise JianwenError(f"Text {text_id} is no longer in the corpus.")
        return self._entries()[text_id]

    def document(self, text_id: int) -> Document:
        if text_id in self._guests:
            return self._guests[text_id].document
        if text_id not in self._documents:
            with reading(self.db):
                body, spans = self._contents(text_id, "body, spans", "bodies")
                rows = self.db.execute(
                    "SELECT number, title, start FROM chapters WHERE text_id = ? ORDER BY number", [int(text_id)]
                )
                chapters = list(map(Chapter._make, rows))
                (asides,) = self.db.execute(
                    "SELECT max(asides) FROM asides WHERE text_id = ?", [int(text_id)]
                ).fetchone()
            while self._documents and self._cached_characters + len(body) > _CACHED_CHARACTERS:
                self._cached_characters -= len(self._documents.popitem(last=False)[1].body)
            self._documents[text_id] = Document(
                body, chapters, packing.unpack_paragraphs(spans), packing.unpack_asides(asides or "[]")
            )
            self._cached_characters += len(body)
        self._documents.move_to_end(text_id)
        return self._documents[text_id]

    def tokens(self, text_id: int) -> tuple[Tokens, Ints]:
        if text_id in self._guests:
            return self._guests[text_id].tokens, self._guests[text_id].document.paragraphs
        with reading(self.db):
            *packed, spans = self._contents(text_id, "count, runs, characters, words, steps, spans", "tokens")
            # A long blob is read twice as fast by itself as through a query.
            with self.db.blobopen("tokens", "ids", int(text_id), readonly=True) as ids:
                packed.append(ids.read())
        return packing.unpack_tokens(*packed), packing.unpack_paragraphs(spans)

    def tags(self, text_id: int, tagger: str, start: int) -> list[Word] | None:
        """Those of the stretch that starts here, if it has been tagged."""
        if text_id in self._guests:
            return (
                list(self._guests[text_id].words) or None
                if tagger == OWN_TAGS
                else self._guest_tags.get((text_id, tagger, start))
            )
        query = (
            "SELECT words FROM tags JOIN texts ON id = text_id WHERE id = ? AND digest = ? AND tagger = ? AND start = ?"
        )
        row = self.db.execute(query, [text_id, self.info(text_id).digest, tagger, start]).fetchone()
        return packing.unpack_words(row[0]) if row else None

    def keep_tags(self, text_id: int, tagger: str, start: int, words: list[Word]) -> None:
        if text_id in self._guests:
            self._guest_tags[text_id, tagger, start] = words
            return
        with writing(self.db, is_one_of_many=True):
            self.db.execute(
                "INSERT OR REPLACE INTO tags SELECT id, ?, ?, ? FROM texts WHERE id = ? AND digest = ?",
                [tagger, start, packing.pack_words(words), text_id, self.info(text_id).digest],
            )

    def chapter_pattern(self, text_id: int) -> str:
        if text_id in self._guests:
            return self._guests[text_id].chapter_pattern
        return str(self.db.value("SELECT chapter_pattern FROM texts WHERE id = ?", [text_id]))

    def judged(self) -> "Judged":
        from engine.store.judgements import load_judged

        return load_judged(self)

    def host(self, text: "Prepared") -> TextInfo:
        """Let analyses read a text that is not stored. Such guests have negative ids."""
        info = replace(text.info, id=-1 - len(self._guests))
        self._guests[info.id] = replace(text, info=info)
        return info

    def add(self, text: "Prepared", labels: Mapping[str, str], replacing: int | None = None) -> int:
        """Store a text whole. With `replacing`, it is a new state of that text, whose title and labels stay."""
        info = text.info
        row = {"source": info.source, "digest": info.digest, "script": info.script, "chapters": info.chapters}
        row |= {"tokens": info.tokens, "chapter_pattern": text.chapter_pattern, "imported_at": now()}
        row["language"] = info.detected_language or detect(text.document.searchable)
        execute = self.db.execute
        with self._changing():
            if replacing is None:
                text_id = self.db.insert("texts", {"title": info.title} | row)
            else:
                text_id = replacing
                self._update(text_id, row)
                for table in ("bodies", "chapters", "paragraphs", "tokens", "asides", "tags"):
                    execute(f"DELETE FROM {table} WHERE text_id = ?", [text_id])
            execute("INSERT INTO bodies VALUES (?, ?)", [text_id, text.document.body])
            self.db.executemany(
                "INSERT INTO chapters VALUES (?, ?, ?, ?)", [(text_id, *c) for c in text.document.chapters]
            )
            execute(
                "INSERT INTO paragraphs VALUES (?, ?)", [text_id, packing.pack_paragraphs(text.document.paragraphs)]
            )
            execute(
                "INSERT INTO tokens VALUES (?, ?, ?, ?, ?, ?, ?)",
                [text_id, *packing.pack_tokens(text.tokens)],
            )
            if asides := text.document.asides:
                execute("INSERT INTO asides VALUES (?, ?)", [text_id, packing.pack_asides(asides)])
            if text.words:
                execute("INSERT INTO tags VALUES (?, ?, 0, ?)", [text_id, OWN_TAGS, packing.pack_words(text.words)])
            self.relabel([text_id], labels)
        return text_id

    def retitle(self, text_id: int, title: str) -> None:
        if not title.strip():
            raise CallError("A title cannot be empty.")
        with self._changing():
            self._update(text_id, {"title": " ".join(title.split())})

    def relocate(self, text_id: int, source: str) -> None:
        with self._changing():
            self._update(text_id, {"source": source})

    def relabel(self, text_ids: Iterable[int], labels: Mapping[str, str]) -> None:
        """Set labels. An empty value takes the label off."""
        cleaned = dict(clean_label(field, value) for field, value in labels.items())
        with self._changing():
            for text_id in text_ids:
                for field, value in cleaned.items():
                    self.db.execute("DELETE FROM labels WHERE text_id = ? AND field = ?", [text_id, field])
                    if value:
                        self.db.execute("INSERT INTO labels VALUES (?, ?, ?)", [text_id, field, value])

    def save_selection(self, name: str, text_ids: Iterable[int]) -> None:
        """With no texts, it is forgotten."""
        if not (name := " ".join(name.split()).removeprefix("@")):
            raise CallError("Give the selection a name.")
        with self._changing():
            self.db.execute("DELETE FROM saved_selections WHERE name = ?", [name])
            self.db.executemany("INSERT INTO saved_selections VALUES (?, ?)", [(own, name) for own in text_ids])

    def remove(self, text_ids: Iterable[int]) -> None:
        with self._changing():
            self.db.executemany("DELETE FROM texts WHERE id = ?", [(text_id,) for text_id in text_ids])

    def _update(self, text_id: int, fields: dict[str, object]) -> None:
        settings = ", ".join(f"{name} = ?" for name in fields)
        if not self.db.execute(f"UPDATE texts SET {settings} WHERE id = ?", [*fields.values(), text_id]).rowcount:
            raise JianwenError(f"Text {text_id} is no longer in the corpus.")

    @contextmanager
    def _changing(self) -> Iterator[None]:
        if self.is_samples:
            raise JianwenError("The samples cannot be changed. Import your own texts; they get a corpus of their own.")
        self._catalogue, self._cached_characters = None, 0
        self._documents.clear()
        with writing(self.db):
            yield
            self.db.execute("UPDATE revision SET stamp = random()")

    def _entries(self) -> dict[int, TextInfo]:
        if self._catalogue is None:
            with reading(self.db):
                rows = self.db.execute(
                    "SELECT id, title, source, digest, script, chapters, tokens, language FROM texts ORDER BY id"
                )
                stamp = self.db.value("SELECT stamp FROM revision")
                catalogue = {row[0]: TextInfo(*row) for row in rows}
                for text_id, field, value in self.db.execute("SELECT text_id, field, value FROM labels"):
                    catalogue[text_id].labels[field] = value
                for text_id, name in self.db.execute("SELECT text_id, name FROM saved_selections"):
                    catalogue[text_id].selections.append(name)
            self._catalogue, self._stamp = catalogue, stamp
        return self._catalogue

    def _contents(self, text_id: int, fields: str, table: str) -> tuple[Any, ...]:
        info = self.info(text_id)
        query = f"""SELECT {fields} FROM {table} JOIN paragraphs USING (text_id) JOIN texts ON id = text_id
                    WHERE id = ? AND digest = ?"""
        row: tuple[Any, ...] | None = self.db.execute(query, [info.id, info.digest]).fetchone()
        if row is None:
            raise JianwenError(f"{info.title} has since been changed or removed. Run the analysis again.")
        return row


def clean_label(field: str, value: str) -> tuple[str, str]:
    field, value = " ".join(field.split()).casefold(), " ".join(value.split())
    if not field or field in RESERVED_FIELDS:
        raise CallError(f"A label cannot be called '{field}'. These names are taken: {', '.join(RESERVED_FIELDS)}.")
    return field, "" if field == "author" and value.casefold() in _NO_AUTHOR else value
