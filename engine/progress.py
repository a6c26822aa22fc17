"""How long work reports on itself."""

from collections.abc import Callable
from typing import TypeAlias

# Called with what is being done and the share of the whole, from 0 to 1, that is finished.
Progress: TypeAlias = Callable[[str, float], None]


def silent(doing: str, share: float) -> None:
    """For callers that do not watch."""
