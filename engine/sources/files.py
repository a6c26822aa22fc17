"""Finding the files to import among paths, folders and archives."""

import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePath

from engine.errors import JianwenError
from engine.sources.decoding import decode
from engine.sources.formats.choosing import FORMAT_OF
from engine.sources.formats.packages import LARGEST_FILE, check_unpacked
from engine.sources.locations import printable

_TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".jsonl")
_UNKNOWN = "it is not a known kind of file; to read it as text, use --read-as text"
# A lower-case source.txt may well be a text, beside its target.txt.
_ABOUT_THE_FOLDER = re.compile(
    r"(?i:(readme|licen[cs]e|copying)([._-][\w-]{1,8})*|sources?\.md)|(.*\.)?SOURCES?(\.\w+)?"
)
_READ_ERRORS = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error)


@dataclass(frozen=True)
class SourceFile:
    path: PurePath  # as the user knows it, absolute; within an archive it runs on through the archive's name
    source: str
    size: int
    _read: Callable[[], bytes]
    was_named: bool = False

    @property
    def title(self) -> str:
        return " ".join(unicodedata.normalize("NFC", _readable(self.path.stem)).split()) or "untitled"

    @property
    def folder(self) -> str:
        return unicodedata.normalize("NFC", _readable(self.path.parent.name)).removesuffix(".zip")

    def data(self) -> bytes:
        if self.size > LARGEST_FILE:
            raise JianwenError(f"it is larger than the limit of {LARGEST_FILE >> 20} MB for one file; split it")
        try:
            return self._read()
        except _READ_ERRORS as error:
            raise JianwenError(_cause(error)) from None

    def read(self, encoding: str = "") -> str:
        if not (text := decode(self.data(), encoding)).strip():
            raise JianwenError("it is empty")
        return text


@dataclass
class Found:
    takes_any: bool  # whatever its name ends in
    texts: list[SourceFile] = field(default_factory=list)
    tables: list[SourceFile] = field(default_factory=list)
    passed_over: list[tuple[str, str]] = field(default_factory=list)  # each a path and why
    failures: list[tuple[str, str]] = field(default_factory=list)
    incidental: list[SourceFile] = field(default_factory=list)  # code and images, which mostly just lie beside texts


def find_files(paths: Sequence[Path], open_archives: ExitStack, takes_any: bool = False) -> Found:
    found = Found(takes_any)
    for given in paths:
        path = Path(os.path.normpath(given.expanduser().absolute()))
        texts_before, before = len(found.texts), len(found.texts) + len(found.tables) + len(found.failures)
        if path.is_dir():
            _walk(path, found, open_archives)
        # Among several paths a README has come in by a shell's glob; alone, it is what was asked for.
        elif len(paths) > 1 and path.exists() and _ABOUT_THE_FOLDER.fullmatch(path.name):
            found.passed_over.append((printable(path), "it describes the folder"))
            continue
        else:
            _take_file(path, found, open_archives, was_named=True)
        if len(found.texts) == texts_before:
            found.texts += found.incidental
        else:
            found.passed_over += [
                (file.source, "code and images beside texts are read only if named") for file in found.incidental
            ]
        found.incidental.clear()
        if before == len(found.texts) + len(found.tables) + len(found.failures):
            found.failures.append((printable(path), "it holds no file of a known kind"))
    return found


def file_at(path: Path, *, was_named: bool = True) -> SourceFile:
    try:
        size = path.stat().st_size
    except OSError as error:
        raise JianwenError(_cause(error)) from None
    if not path.is_file():
        raise JianwenError("it is a folder; name the files in it" if path.is_dir() else "it is not an ordinary file")
    return SourceFile(path.absolute(), printable(path.resolve()), size, path.read_bytes, was_named)


def _readable(name: str) -> str:
    """Unpacking a Windows archive leaves names in its code page."""
    try:
        return name if printable(name) == name else decode(os.fsencode(name))
    except JianwenError:
        return printable(name)


def _walk(top: Path, found: Found, open_archives: ExitStack) -> None:
    def report(error: OSError) -> None:
        found.failures.append((printable(error.filename), _cause(error)))

    visited = set()
    for folder, folders, names in os.walk(top, onerror=report, followlinks=True):
        if (real := Path(folder).resolve()) in visited:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted((name for name in folders if not _is_hidden(name)), key=_natural)
        for name in sorted(names, key=_natural):
            if not _is_hidden(name):
                _take_file(Path(folder, name), found, open_archives, was_named=False)


def _take_file(path: Path, found: Found, open_archives: ExitStack, *, was_named: bool) -> None:
    try:
        file = file_at(path, was_named=was_named)
        if path.suffix.lower() == ".zip":
            for member in _members(file, open_archives.enter_context(zipfile.ZipFile(path))):
                _sort_file(member, found)
        else:
            _sort_file(file, found)
    except (JianwenError, *_READ_ERRORS) as error:
        found.failures.append((printable(path), _cause(error)))


def _sort_file(file: SourceFile, found: Found) -> None:
    suffix = file.path.suffix.lower()
    if not file.was_named and _ABOUT_THE_FOLDER.fullmatch(file.path.name):
        found.passed_over.append((file.source, "it describes the folder"))
    elif suffix in _TABLE_SUFFIXES and (file.path.stem.lower() == "metadata" or not found.takes_any):
        if file.was_named or file.path.stem.lower() == "metadata":
            found.tables.append(file)
        else:
            found.passed_over.append((file.source, "a table is read only if it is named"))
    elif found.takes_any or (file.was_named and (suffix in FORMAT_OF or not suffix)):
        found.texts.append(file)
    elif FORMAT_OF.get(suffix) in ("code", "image"):
        found.incidental.append(file)
    elif suffix in FORMAT_OF and (suffix != ".xml" or b"<tei" in file.data()[:5000].replace(b"\0", b"").lower()):
        found.texts.append(file)
    else:
        (found.failures if file.was_named else found.passed_over).append((file.source, _UNKNOWN))


def _members(file: SourceFile, archive: zipfile.ZipFile) -> list[SourceFile]:
    """Members are read in memory and never unpacked, so their names cannot reach the file system."""
    entries = [entry for entry in archive.infolist() if not entry.is_dir()]
    check_unpacked(archive, file.size)
    members = []
    for entry, name in zip(entries, _names(entries), strict=True):
        parts = [part for part in re.split(r"[/\\]", name) if part not in ("", ".", "..")]
        if parts and not any(map(_is_hidden, parts)):
            source = "/".join([file.source, *parts])
            members.append(
                SourceFile(file.path.joinpath(*parts), source, entry.file_size, partial(archive.read, entry))
            )
    return sorted(members, key=lambda member: _natural(member.source))


def _names(entries: list[zipfile.ZipInfo]) -> list[str]:
    """Windows writes names in the local code page and does not say which; zipfile then assumes cp437."""
    legacy = [entry.filename for entry in entries if not entry.flag_bits & 0x800 and not entry.filename.isascii()]
    try:
        stems = "\n".join(legacy).encode("cp437")
        names = dict(zip(legacy, decode(stems).split("\n"), strict=False))
    except (JianwenError, UnicodeEncodeError):
        names = {}
    return [names.get(entry.filename, entry.filename) for entry in entries]


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name == "__MACOSX"


def _natural(name: str) -> list[str]:
    """Sorts 2 before 10."""
    return [piece.zfill(12) if piece.isdecimal() else piece for piece in re.split(r"(\d+)", name)]


def _cause(error: BaseException) -> str:
    if isinstance(error, FileNotFoundError):
        return "there is no such file or folder"
    if isinstance(error, OSError) and error.strerror:
        return f"it cannot be read ({error.strerror})"
    return str(error) if isinstance(error, JianwenError) else f"the archive cannot be read ({error})"
