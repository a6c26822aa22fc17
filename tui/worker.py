"""Long work runs in a second process, so that the screen stays alive and the work can always be stopped."""

import os
import pickle
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, TypeAlias

from engine.errors import FAULTS, JianwenError, describe_fault

# Anything that pickles and takes a `progress` keyword.
Task: TypeAlias = Callable[..., Any]

_SECONDS_BETWEEN_REPORTS = 0.15


@dataclass(frozen=True)
class Advanced:
    doing: str
    share: float


@dataclass(frozen=True)
class Finished:
    value: Any


@dataclass(frozen=True)
class Failed:
    message: str


Report: TypeAlias = Advanced | Finished | Failed


class Worker:
    """The app's end. The process outlives a task, so that what it has imported stays loaded."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> subprocess.Popen[bytes]:
        if self._process is None or self._process.poll() is not None:
            # -P keeps the user's working folder, which may hold an `engine` of its own, out of the path.
            root = str(Path(__file__).parents[1])
            code = f"import sys; sys.path.append({root!r}); from tui.worker import serve; serve()"
            pipe = subprocess.PIPE
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", code], stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL
            )
        return self._process

    def submit(self, task: Task, on_report: Callable[[Report], object]) -> None:
        """Start a task. `on_report` is called from another thread."""
        threading.Thread(
            target=_converse, args=(self.start(), pickle.dumps(task, pickle.HIGHEST_PROTOCOL), on_report), daemon=True
        ).start()

    def stop(self) -> None:
        """Kill the work. Every write is a transaction, so nothing is left half done."""
        if self._process is not None:
            self._process.kill()
            self._process.wait()
            self._process = None


def _converse(process: subprocess.Popen[bytes], task: bytes, on_report: Callable[[Report], object]) -> None:
    assert process.stdin and process.stdout
    try:
        process.stdin.write(task)
        process.stdin.flush()
        while isinstance(report := pickle.load(process.stdout), Advanced):
            on_report(report)
    except (EOFError, OSError, pickle.UnpicklingError):
        report = Failed("The work stopped unexpectedly. The machine may have run out of memory.")
    on_report(report)


def serve() -> None:
    """The other end: run tasks until the app goes away."""
    reports = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    # Loaded while the user is still looking at the first screen.
    import engine.history  # noqa: F401
    from engine.catalogue import ANALYSES

    for analysis in ANALYSES.values():
        _ = analysis.function

    with suppress(EOFError, BrokenPipeError):
        while True:
            _send(reports, _outcome(pickle.load(sys.stdin.buffer), reports))


def _send(reports: IO[bytes], report: Report) -> None:
    pickle.dump(report, reports, pickle.HIGHEST_PROTOCOL)
    reports.flush()


def _outcome(task: Task, reports: IO[bytes]) -> Report:
    last_sent, last_doing = 0.0, ""

    def progress(doing: str, share: float) -> None:
        nonlocal last_sent, last_doing
        if time.monotonic() - last_sent > _SECONDS_BETWEEN_REPORTS or doing.split()[0] != last_doing:
            last_sent, last_doing = time.monotonic(), doing.split()[0]
            _send(reports, Advanced(doing, share))

    try:
        return Finished(task(progress=progress))
    except JianwenError as error:
        return Failed(str(error))
    except FAULTS as error:
        return Failed(describe_fault(error))
    except Exception:
        return Failed(f"This is a fault in jianwen; please report it.\n{traceback.format_exc(limit=-4)}")


def unwatched(compute: Callable[[], Any], progress: object) -> Any:
    """Makes a task of work that reports no progress."""
    return compute()
