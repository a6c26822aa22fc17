"""Where the user was in each of their recent corpora."""

from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

import orjson
from platformdirs import user_state_path

from engine.drafts import draft_of
from engine.errors import JianwenError
from engine.sources.locations import printable

_MOST = 20


@dataclass
class Whereabouts:
    text: int = 0  # under the cursor
    selected: list[int] = field(default_factory=list)
    filter: str = ""
    run: int = 0
    reading: list[int] = field(default_factory=list)  # a text and an offset

    @property
    def is_worth_a_return(self) -> bool:
        return bool(self.selected or self.filter or self.run or self.reading)


def recent() -> dict[str, Whereabouts]:
    """By the corpus's path, the latest first."""
    with suppress(OSError, ValueError, TypeError, AttributeError):
        return {path: Whereabouts(**own) for path, own in orjson.loads(_path().read_bytes()).items()}
    return {}


def remember(corpus: Path, whereabouts: Whereabouts) -> None:
    entries = {printable(corpus): whereabouts} | {p: own for p, own in recent().items() if p != printable(corpus)}
    with suppress(OSError, JianwenError), draft_of(_path()) as draft:
        draft.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(orjson.dumps({path: asdict(own) for path, own in list(entries.items())[:_MOST]}))


def _path() -> Path:
    return user_state_path("jianwen") / "recent.json"
