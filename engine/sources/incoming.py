"""The texts that some paths and addresses hold, found but not yet read."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Annotated

from engine.analysis import Option
from engine.errors import JianwenError
from engine.progress import Progress
from engine.sources.decoding import check_encoding
from engine.sources.files import SourceFile, find_files
from engine.sources.formats.choosing import FORMAT_OF, Format, extract
from engine.sources.formats.extract import Extract
from engine.sources.labels import CHINESE_NAMES, KEY_COLUMNS
from engine.sources.remote.addresses import fetch, is_address, source_of
from engine.sources.tables import Rows, read_table
from engine.store.corpus import RESERVED_FIELDS
from engine.text.chapters import NO_CHAPTERS
from engine.text.languages import code_of
from engine.text.patterns import compile_pattern
from engine.text.prepared import Prepared, prepare

AUTOMATIC = "auto"  # the chapter pattern that takes back an earlier one

_TEXT_COLUMNS = ("content", "body", "fulltext", "text")
_SYNONYMS = CHINESE_NAMES | dict.fromkeys(["正文", "內容", "原文", "文本"], "content")
_PROSE = re.compile(r"[。！？，]|\w[.!?](?:\s|$)|\n|.{80}")
_JUAN = re.compile(r"(KR\d[a-z]\d{4})_\d{3}\.txt")


@dataclass(frozen=True)
class ImportOptions:
    authors_from_folders: Annotated[
        bool, Option("Take each file's author from its folder; unknown and joint mean none.")
    ] = False
    encoding: Annotated[str, Option("Such as gb18030 or big5, if it is not found rightly.")] = ""
    chapters: Annotated[
        str,
        Option(
            "A regular expression for chapter headings, if the usual forms fail; none for one chapter; auto undoes it."
        ),
    ] = ""
    label: Annotated[tuple[str, ...], Option("Give every text this label, as FIELD=VALUE. May be repeated.")] = ()
    authors_from_names: Annotated[bool, Option("Take each file's author from a name like Author_Title.txt.")] = False
    read_as: Annotated[Format, Option("The format, if the file's name misleads. With text, nothing is set aside.")] = (
        "auto"
    )
    language: Annotated[
        str, Option("Such as lzh, zh or cs, if it is not found rightly; also the language for OCR.")
    ] = ""
    text_column: Annotated[str, Option("In a table with a text in each row, the column that holds it.")] = ""

    def check(self) -> None:
        check_encoding(self.encoding)
        compile_pattern(self.chapters)


@dataclass(frozen=True)
class Incoming:
    title: str  # if empty, the text's own
    source: str
    size: int
    read: Callable[[], Extract]
    labels: dict[str, str] = field(default_factory=dict)

    def prepared(self, found: Extract, chapter_pattern: str) -> Prepared:
        pattern = "" if chapter_pattern == AUTOMATIC else chapter_pattern
        text = prepare(
            self.title or found.title or "untitled",
            self.source,
            found.body,
            pattern or NO_CHAPTERS * (not found.has_chapters),
            found.asides,
        )
        if pattern not in ("", NO_CHAPTERS) and not text.document.chapters[-1].title:
            raise JianwenError(f"the chapter pattern {pattern} matches nothing in it")
        if not text.info.tokens:
            raise JianwenError("it holds no words outside headings")
        return replace(text, words=found.words)


@dataclass
class Arrivals:
    texts: list[Incoming]
    tables: list[SourceFile]  # of labels
    passed_over: list[tuple[str, str]]  # each a path and why
    failures: list[tuple[str, str]]


def gather(
    paths: Sequence[Path | str], options: ImportOptions, open_archives: ExitStack, progress: Progress
) -> Arrivals:
    options.check()
    found = find_files([Path(path) for path in paths if not is_address(path)], open_archives, options.read_as != "auto")
    arrivals = Arrivals([], [], found.passed_over, found.failures)
    reading = options.read_as, options.encoding, code_of(options.language)
    works = defaultdict(list)
    for file in found.texts:
        juan = _JUAN.fullmatch(file.path.name) if options.read_as == "auto" else None
        works[file.source.removesuffix(juan[0]) + juan[1] if juan else file.source].append(file)
    for source, files in works.items():
        labels = _author_of(files[0], options)
        if len({file.source for file in files}) > 1:
            read = partial(_read_juan, files, options.encoding)
            arrivals.texts.append(Incoming("", source, sum(file.size for file in files), read, labels))
        else:
            arrivals.texts += [Incoming(f.title, f.source, f.size, partial(_read, f, *reading), labels) for f in files]
    for file in found.tables:
        try:
            rows = _texts_in_rows(file, options, "" if found.texts else options.encoding) if file.was_named else []
            arrivals.texts += rows
            arrivals.tables += [file] * (not rows)
        except JianwenError as error:
            arrivals.failures.append((file.source, str(error)))
    for address in map(str, filter(is_address, paths)):
        arrivals.texts.append(Incoming("", source_of(address), 0, partial(fetch, address, *reading, progress)))
    return arrivals


def _read(file: SourceFile, format: Format, encoding: str, language: str) -> Extract:
    own = FORMAT_OF.get(file.path.suffix.lower(), "auto") if format == "auto" else format
    return extract(file.data(), own, encoding, language)


def _read_juan(files: list[SourceFile], encoding: str) -> Extract:
    found = extract("\n".join(file.read(encoding) for file in files).encode(), "mandoku", "utf-8")
    found.title = found.title or files[0].title.partition("_")[0]
    return found


def _author_of(file: SourceFile, options: ImportOptions) -> dict[str, str]:
    if options.authors_from_names and "_" in file.title:
        return {"author": file.title.partition("_")[0]}
    return {"author": file.folder} if options.authors_from_folders else {}


def _texts_in_rows(file: SourceFile, options: ImportOptions, encoding: str) -> list[Incoming]:
    """None if it is a table of labels. There a column called text holds titles, which are not prose."""
    wanted = " ".join(options.text_column.split()).casefold()
    header, rows = read_table(file, [wanted] if wanted else [*_TEXT_COLUMNS[:-1], *KEY_COLUMNS], _SYNONYMS, encoding)
    if wanted and wanted not in header:
        raise JianwenError(f"it has no column called {wanted}")
    column = wanted or next((name for name in _TEXT_COLUMNS if name in header and _is_prose(rows, name)), "")
    if not column or (not wanted and {"file", "path"} & set(header)):
        return []
    naming = next((name for name in ("title", "doc", "name", "id") if name in header and name != column), "")
    texts, seen = list[Incoming](), Counter[str]()
    for row in (row for _, row in rows if row.get(column)):
        title = " ".join(row.get(naming, "").split()) or f"{file.title} {len(texts) + 1}"
        seen[title] += 1
        # A column such as source or id is worth keeping, though its name is taken.
        labels = {
            f"own {f}" if f in RESERVED_FIELDS else f: v for f, v in row.items() if v and f not in (column, naming)
        }
        source = f"{file.source}#{title}" + f" ({seen[title]})" * (seen[title] > 1)
        body = row[column].replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
        texts.append(Incoming(title, source, 0, partial(Extract, body, format="row of a table"), labels))
    return texts


def _is_prose(rows: Rows, column: str) -> bool:
    cells = [cell for _, row in rows[:1000] if (cell := row.get(column))]
    return bool(cells) and (
        column != "text" or 2 * sum(_PROSE.search(cell[:200]) is not None for cell in cells) > len(cells)
    )
