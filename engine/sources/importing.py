"""Bringing files into a corpus, each whole or not at all."""

from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePath

from engine.errors import JianwenError
from engine.progress import Progress, silent
from engine.results.base import counted
from engine.sources.decoding import check_encoding
from engine.sources.files import SourceFile, file_at, find_files, printable
from engine.sources.labels import apply_table, conflict
from engine.store.corpus import Corpus
from engine.store.database import flush, writing
from engine.text.document import TextInfo
from engine.text.patterns import compile_pattern
from engine.text.prepared import Prepared, digest_of, prepare
from engine.text.threads import ahead
from engine.text.tokens import Tokens

AUTOMATIC = "auto"  # the chapter pattern that takes back an earlier one

_LISTED_NOTES = 10
# Smaller files gain nothing from another core, and several larger ones at once would strain the memory.
_PREPARED_AHEAD = range(20_000, 8_000_000)


@dataclass(frozen=True)
class ImportOptions:
    authors_from_folders: bool = False
    encoding: str = ""
    chapter_pattern: str = ""
    labels: dict[str, str] = field(default_factory=dict)


@dataclass
class ImportReport:
    outcomes: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)

    @property
    def summary(self) -> str:
        parts = [f"{counted(number, 'text')} {outcome}" for outcome, number in self.outcomes.items() if number]
        parts += [counted(len(self.failures), "problem")] if self.failures else []
        return (", ".join(parts) or "Nothing imported") + "."

    def lines(self) -> list[str]:
        return [self.summary, *(f"Not imported: {failure}" for failure in self.failures), *self.notes]


def import_paths(
    corpus: Corpus, paths: Sequence[Path], options: ImportOptions, progress: Progress = silent
) -> ImportReport:
    check_encoding(options.encoding)
    compile_pattern(options.chapter_pattern)
    corpus.relabel([], options.labels)  # refuses a bad label before any text is stored
    report, earlier = ImportReport(), {text.id for text in corpus.texts()}
    with ExitStack() as open_archives:
        found = find_files(paths, open_archives)
        report.notes += _at_most([f"Passed over {path}: {cause}." for path, cause in found.passed_over])
        report.failures += [f"{path}: {cause}." for path, cause in found.failures]
        total, done = sum(file.size for file in found.texts) + 1, 0
        stored = {text.digest for text in corpus.texts()}
        worth_it = (file for file in found.texts if file.size in _PREPARED_AHEAD)
        drafts = ahead(partial(_draft, options, stored), worth_it)
        for file in found.texts:
            progress(f"Importing {file.title}", done / total)
            done += file.size
            draft = next(drafts) if file.size in _PREPARED_AHEAD else None
            try:
                report.outcomes[_import_file(corpus, file, options, draft, report.notes)] += 1
            except JianwenError as error:
                report.failures.append(f"{file.source}: {str(error).rstrip('.')}.")
        for file in found.tables:
            # Beside texts, --encoding is about them: the table was most likely saved by another program.
            _import_table(
                corpus, file, "" if found.texts else options.encoding, set() if file.was_named else earlier, report
            )
    flush(corpus.db)
    return report


def host_file(corpus: Corpus, path: Path) -> TextInfo:
    """Read a file for one analysis, without storing it."""
    try:
        with ExitStack() as open_archives:
            found = find_files([path], open_archives)
        if found.failures or found.tables or path.suffix.lower() == ".zip":
            raise JianwenError(found.failures[0][1] if found.failures else "it is not a .txt or .md file")
        file = file_at(path)
        return corpus.host(_prepared(file, file.read(), ""))
    except JianwenError as error:
        raise JianwenError(f"{printable(path)}: {error}.") from None


def _prepared(file: SourceFile, body: str, chapter_pattern: str) -> Prepared:
    text = prepare(file.title, file.source, body, "" if chapter_pattern == AUTOMATIC else chapter_pattern)
    if text.chapter_pattern and not text.document.chapters[-1].title:
        raise JianwenError(f"the chapter pattern {chapter_pattern} matches nothing in it")
    if not text.info.tokens:
        raise JianwenError("it holds no words outside headings")
    return text


def _draft(options: ImportOptions, stored: set[str], file: SourceFile) -> Prepared | None:
    """A new file, prepared ahead of its turn. Any fault is met again, and reported, when that comes."""
    with suppress(JianwenError):
        body = file.read(options.encoding)
        if not stored or digest_of(body) not in stored:
            return _prepared(file, body, options.chapter_pattern)
    return None


def _import_file(
    corpus: Corpus, file: SourceFile, options: ImportOptions, draft: Prepared | None, notes: list[str]
) -> str:
    body = draft.document.body if draft else file.read(options.encoding)
    labels = ({"author": file.folder} if options.authors_from_folders else {}) | options.labels
    digest = draft.info.digest if draft else digest_of(body)
    with writing(corpus.db, is_one_of_many=True):
        query = """SELECT id, source, digest, chapter_pattern FROM texts WHERE source = ? OR digest = ?
                   ORDER BY source = ? DESC, digest = ? DESC, id DESC"""
        relatives = corpus.db.conn.execute(query, [file.source, digest] * 2).fetchall()
        for text_id, source, stored_digest, stored_pattern in relatives:
            pattern = options.chapter_pattern or stored_pattern
            if stored_digest == digest and (source == file.source or _is_copy(corpus, file, labels, text_id, source)):
                if pattern != stored_pattern:
                    corpus.add(_prepared(file, body, pattern), labels, replacing=text_id)
                    return "updated"
                if source != file.source and not Path(source).exists():
                    corpus.relocate(text_id, file.source)
                corpus.relabel([text_id], labels)
                return "already there"
            if source == file.source:
                text = _prepared(file, body, pattern)
                if _is_revision(corpus.tokens(text_id)[0], text.tokens):
                    corpus.add(text, labels, replacing=text_id)
                    return "updated"
                notes.append(f"{file.source} now holds a different text. The earlier one is kept, with id {text_id}.")
                break
        corpus.add(draft or _prepared(file, body, options.chapter_pattern), labels)
    return "imported"


def _is_copy(corpus: Corpus, file: SourceFile, labels: dict[str, str], text_id: int, source: str) -> bool:
    """Whether a file with a stored text's very wording is that file again, moved or archived."""
    stored = dict(corpus.db.execute("SELECT field, value FROM labels WHERE text_id = ?", [text_id]).fetchall())
    return PurePath(source).stem == PurePath(file.source).stem and not conflict(stored, labels)


def _is_revision(old: Tokens, new: Tokens) -> bool:
    """Whether a changed file is the same work edited, and not another saved under its name."""
    samples = [[tokens.forms[token] for token in tokens.ids[:200_000].tolist()] for tokens in (old, new)]
    before, after = (set(zip(words, words[1:], words[2:], strict=False)) for words in samples)
    return 2 * len(before & after) >= min(len(before), len(after)) > 0


def _import_table(corpus: Corpus, file: SourceFile, encoding: str, settled: set[int], report: ImportReport) -> None:
    # A table that merely lies in the folder is a bonus; one that was asked for must work.
    problems = report.failures if file.was_named else report.notes
    try:
        labelling = apply_table(corpus, file, encoding, settled)
    except JianwenError as error:
        problems.append(f"{file.source}: {str(error).rstrip('.')}.")
        return
    report.outcomes[f"labelled from {printable(file.path.name)}"] += labelling.labelled
    if labelling.differing:
        report.notes.append(
            f"{counted(labelling.differing, 'text')} kept a title or label that differs from {file.source}. "
            "Import that file itself to apply it."
        )
    problems += _at_most([f"{file.source}, {problem}." for problem in labelling.problems])


def _at_most(lines: list[str]) -> list[str]:
    if len(lines) <= _LISTED_NOTES + 1:
        return lines
    return [*lines[:_LISTED_NOTES], f"And {len(lines) - _LISTED_NOTES:,} more like these."]
