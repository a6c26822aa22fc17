"""Bringing files into a corpus, each whole or not at all."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePath

from engine.errors import JianwenError
from engine.progress import Progress, silent
from engine.results.base import counted
from engine.sources.files import SourceFile
from engine.sources.formats.extract import Extract
from engine.sources.incoming import ImportOptions, Incoming, gather
from engine.sources.labels import apply_table, conflict
from engine.sources.locations import printable
from engine.store.corpus import Corpus
from engine.store.database import attempt, check_sound, flush, writing
from engine.store.selection import split_label
from engine.text.languages import code_of, detect
from engine.text.prepared import Prepared, digest_of
from engine.text.threads import ahead
from engine.text.tokens import Tokens

_LISTED_NOTES = 10
_BATCH_CHARACTERS, _BATCH_SECONDS = 10_000, 0.2
# Smaller files gain nothing from another core, and several larger ones at once would strain the memory.
_PREPARED_AHEAD = range(20_000, 8_000_000)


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
    corpus: Corpus, paths: Sequence[Path | str], options: ImportOptions, progress: Progress = silent
) -> ImportReport:
    """Each path may also be an address."""
    given = dict(map(split_label, options.label)) | (
        {"language": code_of(options.language)} if options.language else {}
    )
    check_sound(corpus.db)
    corpus.relabel([], given)  # refuses a bad label before any text is stored
    report, earlier = ImportReport(), {text.id for text in corpus.texts()}
    with ExitStack() as open_archives:
        found = gather(paths, options, open_archives, progress)
        report.notes += _at_most([f"Passed over {path}: {cause}." for path, cause in found.passed_over])
        report.failures += [f"{path}: {cause}." for path, cause in found.failures]
        for batch in _drafted(found.texts, options, {text.digest for text in corpus.texts()}, progress):
            with writing(corpus.db, is_one_of_many=True):
                for text, draft in batch:
                    try:
                        if isinstance(draft, JianwenError):
                            raise draft
                        outcome = _store(corpus, text, draft, options.chapters, text.labels | given, report.notes)
                        report.outcomes[outcome] += 1
                    except JianwenError as error:
                        report.failures.append(f"{text.source}: {str(error).rstrip('.')}.")
        for file in found.tables:
            # Beside texts, --encoding is about them: the table was most likely saved by another program.
            _import_table(
                corpus, file, "" if found.texts else options.encoding, set() if file.was_named else earlier, report
            )
    flush(corpus.db)
    return report


@dataclass(frozen=True)
class _Draft:
    extract: Extract
    digest: str
    text: Prepared | None  # if it is new


def _drafted(
    texts: list[Incoming], options: ImportOptions, stored: set[str], progress: Progress
) -> Iterator[list[tuple[Incoming, _Draft | JianwenError]]]:
    """In batches for one transaction each, since for a poem the commit would cost more than the writing."""
    total, done, characters, begun = sum(text.size + 1 for text in texts), 0, 0, time.monotonic()
    drafts = ahead(partial(_draft, options, stored), (text for text in texts if text.size in _PREPARED_AHEAD))
    batch = []
    for text in texts:
        progress(f"Importing {text.title}", done / total)
        done += text.size + 1
        batch.append((text, draft := next(drafts) if text.size in _PREPARED_AHEAD else _draft(options, stored, text)))
        characters += len(draft.extract.body) if isinstance(draft, _Draft) else 0
        if characters > _BATCH_CHARACTERS or time.monotonic() - begun > _BATCH_SECONDS or text is texts[-1]:
            yield batch
            batch, characters, begun = [], 0, time.monotonic()


def _draft(options: ImportOptions, stored: set[str], incoming: Incoming) -> _Draft | JianwenError:
    """All that can be done ahead of a text's turn. A fault is handed on, to be reported when that comes."""
    try:
        found = incoming.read()
    except JianwenError as error:
        return error
    digest, text = digest_of(found.body, found.asides), None
    with suppress(JianwenError):
        if digest not in stored:
            text = incoming.prepared(found, options.chapters)
            text = replace(text, info=replace(text.info, detected_language=detect(text.document.searchable)))
    return _Draft(found, digest, text)


def _store(
    corpus: Corpus, incoming: Incoming, draft: _Draft, chapters: str, labels: dict[str, str], notes: list[str]
) -> str:
    with attempt(corpus.db):
        query = """SELECT id, source, digest, chapter_pattern FROM texts
                   WHERE source = :source OR substr(digest, 1, 8) = substr(:digest, 1, 8) AND digest = :digest
                   ORDER BY source = :source DESC, digest = :digest DESC, id DESC"""
        relatives = corpus.db.execute(query, {"source": incoming.source, "digest": draft.digest}).fetchall()
        for text_id, source, digest, stored_pattern in relatives:
            pattern, is_same_place = chapters or stored_pattern, source == incoming.source
            if digest == draft.digest and (is_same_place or _is_copy(corpus, incoming.source, labels, text_id, source)):
                if pattern != stored_pattern:
                    corpus.add(incoming.prepared(draft.extract, pattern), labels, replacing=text_id)
                    return "updated"
                if not is_same_place and not Path(source).exists():
                    corpus.relocate(text_id, incoming.source)
                corpus.relabel([text_id], labels)
                return "already there"
            if is_same_place:
                text = incoming.prepared(draft.extract, pattern)
                if _is_revision(corpus.tokens(text_id)[0], text.tokens):
                    corpus.add(text, labels, replacing=text_id)
                    return "updated"
                notes.append(f"{source} now holds a different text. The earlier one is kept, with id {text_id}.")
                break
        corpus.add(draft.text or incoming.prepared(draft.extract, chapters), draft.extract.labels | labels)
    return "imported"


def _is_copy(corpus: Corpus, source: str, labels: dict[str, str], text_id: int, stored_source: str) -> bool:
    """Whether a file with a stored text's very wording is that file again, moved or archived."""
    stored = dict(corpus.db.execute("SELECT field, value FROM labels WHERE text_id = ?", [text_id]).fetchall())
    names = {(PurePath(own.partition("#")[0]).stem, own.partition("#")[2]) for own in (source, stored_source)}
    return len(names) == 1 and not conflict(stored, labels)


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
