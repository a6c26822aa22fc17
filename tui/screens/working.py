"""The part of the app that has one piece of work in hand at a time, and tells how it goes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from textual.app import App
from textual.message import Message

from engine.errors import FAULTS, JianwenError, describe_fault
from tui.screens.notice import Notice
from tui.screens.page import Page
from tui.worker import Advanced, Failed, Report, Task, Worker


@dataclass
class Work:
    doing: str
    on_done: Callable[[Any], object]
    on_stopped: Callable[[], object]
    share: float = 0


@dataclass
class Reported(Message):
    work: Work
    report: Report


class WorkingApp(App[None]):
    def __init__(self, *, ansi_color: bool | None) -> None:
        super().__init__(ansi_color=ansi_color)
        self.work: Work | None = None
        self.message = ""
        self._worker = Worker()

    def on_mount(self) -> None:
        self.call_after_refresh(self._worker.start)

    def on_unmount(self) -> None:
        self._worker.stop()

    def say(self, message: str) -> None:
        """Put a message on the bottom line, until the next key."""
        self.message = message
        self._redraw_pages()

    def complain(self, message: str) -> None:
        self.call_later(self.push_screen, Notice("That did not work", message))

    @contextmanager
    def complaining(self) -> Iterator[None]:
        try:
            yield
        except (JianwenError, *FAULTS) as error:
            self.complain(describe_fault(error))

    def perform(
        self, doing: str, task: Task, on_done: Callable[[Any], object], on_stopped: Callable[[], object] = lambda: None
    ) -> None:
        if self.work:
            self.say("Other work is in hand. Esc cancels it.")
            return
        work = self.work = Work(doing, on_done, on_stopped)
        self.message = ""
        self._worker.submit(task, lambda report: self.post_message(Reported(work, report)))
        self._redraw_pages()

    def cancel(self) -> None:
        if work := self.work:
            self.work = None
            self._worker.stop()
            self._worker.start()
            work.on_stopped()
            self.say("Cancelled.")
            self._redraw_pages()

    def on_reported(self, message: Reported) -> None:
        work, report = message.work, message.report
        if work is not self.work:
            return
        self.message = ""
        if isinstance(report, Advanced):
            work.doing, work.share = report.doing, report.share
        elif isinstance(report, Failed):
            self.work = None
            work.on_stopped()
            self.complain(report.message)
        else:
            self.work = None
            work.on_done(report.value)
        self._redraw_pages()

    def action_interrupt(self) -> None:
        if self.work:
            self.cancel()
        else:
            self.say("Press q to quit.")

    def _redraw_pages(self) -> None:
        pages = [screen for screen in self.screen_stack if isinstance(screen, Page)]
        if pages and pages[-1].is_mounted:
            pages[-1].redraw()
