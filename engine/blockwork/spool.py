"""Keeping large things on disk between uses."""

import pickle
import tempfile
from collections.abc import Iterator
from typing import Generic, TypeVar

_Item = TypeVar("_Item")


class Spool(Generic[_Item]):
    """A list that keeps only its newest item in memory. The rest wait in a nameless temporary file."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115 - closed with the spool
        self._offsets: list[int] = []
        self._newest: list[_Item] = []

    def __enter__(self) -> "Spool[_Item]":
        return self

    def __exit__(self, *failure: object) -> None:
        self._file.close()
        self._newest.clear()

    def __len__(self) -> int:
        return len(self._offsets) + len(self._newest)

    def append(self, item: _Item) -> None:
        if self._newest:
            self._offsets.append(self._file.seek(0, 2))
            pickle.dump(self._newest.pop(), self._file, pickle.HIGHEST_PROTOCOL)
        self._newest.append(item)

    def __getitem__(self, place: int) -> _Item:
        if place == len(self._offsets):
            return self._newest[0]
        self._file.seek(self._offsets[place])
        item: _Item = pickle.load(self._file)
        return item

    def __iter__(self) -> Iterator[_Item]:
        return (self[place] for place in range(len(self)))
