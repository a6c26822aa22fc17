"""Metadata tables: one column names the text, and every other is a label."""

import posixpath
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from engine.errors import JianwenError
from engine.sources.files import SourceFile
from engine.sources.tables import read_table
from engine.store.corpus import RESERVED_FIELDS, Corpus, clean_label
from engine.store.database import writing
from engine.store.selection import Finder
from engine.text.document import TextInfo
from engine.text.folding import fold_text

_FILE_COLUMNS = ("source", "path", "file", "filename", "file name", "file_name")
KEY_COLUMNS = (*_FILE_COLUMNS, "doc", "title", "text", "work", "name", "id")
CHINESE_NAMES = {
    **dict.fromkeys(["文件", "文件名", "檔案", "檔名"], "file"),
    **dict.fromkeys(["標題", "書名", "篇名", "題名"], "title"),
    **{"作者": "author", "年代": "date", "文體": "genre"},
}


@dataclass
class Labelling:
    labelled: int = 0
    differing: int = 0
    problems: list[str] = field(default_factory=list)


def conflict(stored: dict[str, str], given: dict[str, str]) -> bool:
    return any(stored.get(field, value) != value for field, value in (clean_label(*label) for label in given.items()))


def apply_table(corpus: Corpus, file: SourceFile, encoding: str, settled: set[int]) -> Labelling:
    """Label texts from a table. Empty cells change nothing; beside a file column, `title` retitles.

    The `settled` texts only gain labels that they lack, since what they have may be the user's own correction.
    """
    header, rows = read_table(file, KEY_COLUMNS, CHINESE_NAMES, encoding)
    match = _Matcher(corpus.texts(), posixpath.dirname(file.source))
    keys = [name for name in KEY_COLUMNS if name in header]
    if not keys or len(header) < 2:
        raise JianwenError(f"it needs two columns or more, one of them called {' or '.join(KEY_COLUMNS)}")
    # A table's own row numbers would match ids by accident, so ids count only when nothing else is given.
    candidates = [name for name in keys if name != "id"] or keys
    key = max(candidates, key=lambda name: sum(len(match(name, row.get(name, ""))) == 1 for _, row in rows))
    outcome, seen = Labelling(), dict[int, dict[str, str]]()
    with writing(corpus.db):
        for line, row in rows:
            name = row.get(key, "")
            texts = match(key, name)
            labels = {f: value for f, value in row.items() if f not in (key, *RESERVED_FIELDS) and value}
            if len(texts) != 1:
                cause = (
                    f"{len(texts)} texts are called {name}; use a file column" if texts else f"no text is called {name}"
                )
                outcome.problems.append(f"line {line}: {cause if name else f'the {key} is missing'}")
            elif any(seen.setdefault(texts[0].id, labels).get(f, value) != value for f, value in labels.items()):
                outcome.problems.append(f"line {line}: an earlier line gives {name} other labels")
            elif texts[0].id in settled:
                own, title = texts[0].labels, row.get("title") if key != "title" else ""
                outcome.differing += title not in ("", None, texts[0].title) or conflict(own, labels)
                corpus.relabel([texts[0].id], {f: value for f, value in labels.items() if f not in own})
            else:
                corpus.relabel([texts[0].id], labels)
                if key != "title" and row.get("title"):
                    corpus.retitle(texts[0].id, row["title"])
    outcome.labelled = len(seen)
    return outcome


class _Matcher:
    """Finds the texts that a cell names: by path, by the end of a path, by title or by id."""

    def __init__(self, texts: list[TextInfo], folder: str) -> None:
        self._finder, self._folder = Finder(texts), folder
        self._by_id = {str(text.id): [text] for text in texts}
        self._by_source = {text.source: [text] for text in texts}
        self._by_ending = defaultdict(list)
        for text in texts:
            path = PurePosixPath(fold_text(text.source))
            for parts in {path.parts, path.with_suffix("").parts}:
                for first in range(1, len(parts)):
                    self._by_ending["/".join(parts[first:])].append(text)

    def __call__(self, column: str, name: str) -> list[TextInfo]:
        if column == "id":
            return self._by_id.get(name, [])
        path = posixpath.normpath(name.replace("\\", "/"))
        by_path = self._by_source.get(posixpath.join(self._folder, path)) or self._by_ending.get(fold_text(path), [])
        by_title = self._finder.titled(name)
        found = (by_path or by_title) if column in _FILE_COLUMNS else (by_title or by_path)
        nearby = [text for text in found if text.source.startswith(self._folder + "/")]
        return nearby or found
