"""Arrays that are costly to work out, kept in the user's cache folder. Any of them may be deleted at any time."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

from engine import VERSION
from engine.drafts import draft_of
from engine.errors import JianwenError

_KEPT_OF_A_KIND = 2


def fingerprint(code: Iterable[Path], *facts: object) -> str:
    """A name for what these files make of these facts. Between releases the version stands while the code moves."""
    return sha256(repr((VERSION, [path.stat().st_mtime for path in code], facts)).encode()).hexdigest()


def file_of(package: str) -> Path:
    spec = find_spec(package)
    assert spec and spec.origin
    return Path(spec.origin)


def names(kind: str) -> list[str]:
    """The newest first."""
    with suppress(OSError):
        return [path.name for path in sorted(_folder(kind).iterdir(), key=lambda path: -path.stat().st_mtime)]
    return []


def load(kind: str, name: str) -> list[NDArray[Any]] | None:
    with suppress(OSError, ValueError, EOFError), (_folder(kind) / name).open("rb") as file:
        return [np.load(file) for _ in range(int(np.load(file)))]
    return None


def keep(kind: str, name: str, arrays: Sequence[NDArray[Any]]) -> None:
    """If there is room. The oldest of its kind make way."""
    folder = _folder(kind)
    with suppress(OSError, JianwenError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for old in names(kind)[_KEPT_OF_A_KIND - 1 :]:
            (folder / old).unlink()
        with draft_of(folder / name) as draft, draft.open("wb") as file:
            for array in (np.array(len(arrays)), *arrays):
                np.save(file, array)
            file.flush()
            os.fsync(file.fileno())


def _folder(kind: str) -> Path:
    return user_cache_path("jianwen") / kind
