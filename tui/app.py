"""The terminal app: a stack of pages over one corpus, and one piece of work in hand at a time."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.screen import Screen

from engine import catalogue
from engine.analysis import Option, Parameter
from engine.errors import FAULTS, JianwenError, describe_fault
from engine.results.base import Evidence, Passage, Pending, Request, Result, counted
from engine.sources.importing import ImportReport, import_paths
from engine.sources.incoming import ImportOptions
from engine.sources.preview import preview
from engine.sources.remote import samples
from engine.sources.remote.addresses import is_address
from engine.store.corpus import Corpus
from engine.store.listings import list_judgements, list_runs
from engine.store.passages import name_of
from engine.text.document import Shelf
from engine.text.scripts import Script
from tui.render import sheet_for
from tui.screens.browser import Browser
from tui.screens.findings import FindingsPage
from tui.screens.form import Form
from tui.screens.importing import PreviewPage, import_form
from tui.screens.menu import Menu
from tui.screens.notice import Notice
from tui.screens.page import Page
from tui.screens.reading import ReadingPage
from tui.screens.result import ResultPage
from tui.worker import Advanced, Failed, Report, Task, Worker, unwatched

_MIRROR = Parameter("mirror", str, Option("Leave it empty to download from GitHub, or give an address or folder."), "")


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


class JianwenApp(App[None]):
    TITLE = "jianwen"
    CSS_PATH = "app.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "interrupt", show=False, priority=True)]

    def __init__(self, corpus: Corpus, own: Corpus, suggestion: str = "") -> None:
        """`corpus` is opened; imports go to `own`, which is the same unless the samples are open."""
        super().__init__()
        self.animation_level = "none"
        self.browser = Browser(corpus)
        self.browser.suggestion = suggestion
        self.script: Script = ""
        self.work: Work | None = None
        self.message = ""
        self._collected: dict[str, None] = {}  # names of passages, in order and once each
        self._own, self._worker = own, Worker()

    @property
    def usual_script(self) -> Script:
        scripts = Counter(text.script for text in self.browser.corpus.texts()[:1000] if text.script)
        return scripts.most_common(1)[0][0] if scripts else ""

    def get_default_screen(self) -> Screen[None]:
        return self.browser

    def on_mount(self) -> None:
        self.call_after_refresh(self._worker.start)

    def on_unmount(self) -> None:
        self._worker.stop()

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        if isinstance(screen, Page):
            for keys, binding in screen.commands():
                if binding.description != "commands":
                    title = f"{binding.description.capitalize()}  ({keys})"
                    yield SystemCommand(
                        title.replace("[", r"\["), binding.tooltip, partial(self.run_action, binding.action, screen)
                    )
            for name, analysis in catalogue.ANALYSES.items():
                if not analysis.key:
                    yield SystemCommand(
                        name.capitalize(), analysis.help.split("\n")[0], partial(self.action_analyse, name)
                    )
        yield SystemCommand("Theme", "Change the colours.", self.action_change_theme)

    def say(self, message: str) -> None:
        """Put a message on the bottom line, until the next key."""
        self.message = message
        self._redraw_pages()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and self.message and not event.is_forwarded:
            self.say("")
        await super().on_event(event)

    def complain(self, message: str) -> None:
        self.call_later(self.push_screen, Notice("That did not work", message))

    @contextmanager
    def complaining(self) -> Iterator[None]:
        try:
            yield
        except (JianwenError, *FAULTS) as error:
            self.complain(describe_fault(error))

    def open(self, evidence: Evidence | None, shelf: Shelf | None = None) -> None:
        match evidence:
            case None:
                self.say("There is nothing beneath this.")
            case Result():
                self.push_screen(FindingsPage(sheet_for(evidence)))
            case Request():
                self.run_request(evidence, self.open)
            case Pending():
                self.perform(evidence.label, partial(unwatched, evidence.compute), self.open)
            case Passage():
                with self.complaining():
                    self.push_screen(ReadingPage(shelf or self.browser.corpus, evidence))

    def collect(self, passages: list[Passage]) -> None:
        with self.complaining():
            self._collected |= dict.fromkeys(name_of(self.browser.corpus, p) for p in passages if p.text_id > 0)
            self.say(f"{counted(len(self._collected), 'passage')} collected. D diffs two; C collates them.")

    def run_request(self, request: Request, on_done: Callable[[Result], object]) -> None:
        if self.browser.corpus.has_changed():
            self.browser.reload()
        analysis = catalogue.ANALYSES[request.analysis]

        def finish(result: Result) -> None:
            if analysis.adds_texts:
                self.browser.reload()
            on_done(result)

        self.perform(analysis.title, partial(catalogue.run, self.browser.corpus, request), finish)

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

    def action_analyse(self, name: str) -> None:
        analysis, corpus = catalogue.ANALYSES[name], self.browser.corpus

        def start(options: dict[str, Any]) -> None:
            self.open(Request(name, chosen, options))
            if analysis.takes == "passages":
                self._collected.clear()

        with self.complaining():
            chosen = self.browser.chosen()
            options = dict(analysis.in_app(len(chosen)))
            shown = self.screen.result.request if isinstance(self.screen, ResultPage) else None
            if shown and (counting := catalogue.counting_for(name, shown)):
                chosen, options = shown.text_ids, options | counting
            if analysis.takes in ("one text or file", "a few texts") and not chosen and self.browser.sheet.texts:
                chosen = (self.browser.current.id,)
            heading = f"{analysis.title}: {counted(len(chosen), 'chosen text') if chosen else 'all texts'}"
            if analysis.takes == "passages":
                options["passages"] = tuple(self._collected) or tuple(name_of(corpus, Passage(i)) for i in chosen)
                heading, chosen = analysis.title, ()
            if analysis.asks_first or any(parameter.default is None for parameter in analysis.parameters):
                self.push_screen(Form(heading, analysis.parameters, options, start))
            else:
                start(options)

    def action_choose(self, family: str) -> None:
        members = [analysis for analysis in catalogue.ANALYSES.values() if analysis.family == family]
        entries = {analysis.name.split()[-1]: analysis.help.split("\n")[0] for analysis in members}

        def start(name: str | None) -> None:
            if name:
                self.call_later(self.action_analyse, f"{family} {name}")

        self.push_screen(Menu(family.capitalize(), entries), start)

    def action_judgements(self) -> None:
        with self.complaining():
            self.open(list_judgements(self.browser.corpus))

    def action_history(self) -> None:
        self.open(list_runs(self.browser.corpus))

    def action_samples(self) -> None:
        catalogue = samples.catalogue()

        def ask(name: str | None) -> None:
            if name:
                heading = f"Download {name}: {catalogue[name].credit}"
                self.push_screen(Form(heading, [_MIRROR], {}, lambda values: start(name, values["mirror"].strip())))

        def start(name: str, mirror: str) -> None:
            self.perform(
                "Downloading", partial(samples.download, self._own.reopened(), name, mirror), partial(finish, name)
            )

        def finish(name: str, report: str) -> None:
            self.browser.suggestion = f"{catalogue[name].question} {catalogue[name].keys}"
            self._show_own_corpus()
            self.say(report.split("\n")[0])

        self.push_screen(Menu("Public corpora", {name: own.about for name, own in catalogue.items()}), ask)

    def action_import(self, values: dict[str, Any] | None = None) -> None:
        def start(paths: list[Path | str], options: ImportOptions, values: dict[str, Any]) -> None:
            task = partial(import_paths, self._own.reopened(), paths, options)
            accept = partial(self.perform, "Importing", task, finish, self._show_own_corpus)
            if is_address(paths[0]):
                accept()  # a preview would fetch it all twice
            else:
                reading = partial(preview, self._own.reopened(), paths, options)
                self.perform("Reading", reading, lambda table: self.push_screen(PreviewPage(table, values, accept)))

        def finish(report: ImportReport) -> None:
            self._show_own_corpus()
            if report.failures or report.notes:
                self.push_screen(Notice("Import", "\n".join(report.lines())))
            else:
                self.say(report.summary)

        self.push_screen(import_form(values or {}, start))

    def _show_own_corpus(self) -> None:
        if self._own.path.exists() and self._own.reopened().has_ever_held_texts():
            # Open results may cite texts that the import has changed, or a corpus that is no longer shown.
            while len(self.screen_stack) > 1:
                self.pop_screen()
            self.browser.reload(self._own)

    def _redraw_pages(self) -> None:
        pages = [screen for screen in self.screen_stack if isinstance(screen, Page)]
        if pages and pages[-1].is_mounted:
            pages[-1].redraw()
