"""Writing a file so that it appears only when it is whole."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from engine.errors import JianwenError


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A hidden file to write to, which takes the path's name if all goes well."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.{threading.get_native_id()}")
    try:
        yield draft
        draft.replace(path)
    except OSError as error:
        raise JianwenError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        if os.path.lexists(draft):
            draft.unlink()
