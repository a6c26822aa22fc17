"""Zip files, which are read in memory and never unpacked, so that their names cannot reach the file system."""

import io
import zipfile
from typing import Any

from engine.errors import JianwenError

LARGEST_FILE = 256 * 2**20
LARGEST_ARCHIVE = 8 * 2**30
MOST_COMPRESSION = 200  # prose shrinks to about a third


def check_unpacked(archive: zipfile.ZipFile, size: int, most: int = LARGEST_ARCHIVE) -> None:
    """zipfile gives no more of an entry than it declares, so the declared sizes can be trusted."""
    unpacked = sum(entry.file_size for entry in archive.infolist())
    if unpacked > most or unpacked > max(MOST_COMPRESSION * size, 2**26):
        raise JianwenError(
            f"it would unpack to {unpacked >> 20:,} MB, which is past the limit for an archive of its size"
        )


class Package:
    """A document that is a zip of XML parts."""

    def __init__(self, data: bytes) -> None:
        if data.startswith(b"\xd0\xcf\x11\xe0"):
            raise JianwenError("it is locked by a password, or is in Office's old format; save it again without one")
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        check_unpacked(self._archive, len(data), 2 * LARGEST_FILE)

    def has(self, name: str) -> bool:
        return name in self._archive.NameToInfo

    def read(self, name: str) -> bytes:
        if not self.has(name):
            raise JianwenError(f"it is damaged, or is not what its name says: it lacks {name or 'a list of contents'}")
        return self._archive.read(name)

    def tree(self, name: str) -> Any:
        from engine.sources.formats.markup import parse

        return parse(self.read(name))
