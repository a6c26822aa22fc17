"""The terminal app: a stack of pages over one corpus, and what can be done from any of them."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from platformdirs import user_cache_path
from rich.console import Console
from textual import events
from textual.app import SystemCommand
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.reactive import Reactive
from textual.screen import Screen
from textual.widgets import Input

from engine import catalogue
from engine.errors import CallError
from engine.results.base import Evidence, Passage, Pending, Request, Result, counted
from engine.store.corpus import Corpus
from engine.store.listings import list_judgements
from engine.text.document import Shelf
from engine.text.scripts import Script
from tui.render import sheet_for
from tui.render.cells import safe
from tui.render.glyphs import Glyphs
from tui.screens.browser import Browser
from tui.screens.dialog import Palette
from tui.screens.form import Form
from tui.screens.keys import key_for
from tui.screens.menu import Menu
from tui.screens.notice import Notice
from tui.screens.page import Page, purpose_of
from tui.screens.result import ResultPage
from tui.screens.session import Whereabouts, remember
from tui.screens.working import WorkingApp
from tui.settings import load_settings, settings_path
from tui.widgets.looks import PALETTES, THEMES, StandIns
from tui.wording import speak, worded
from tui.worker import unwatched


class JianwenApp(WorkingApp):
    TITLE = "jianwen"
    CSS_PATH = "app.tcss"
    ansi_theme_dark = Reactive(PALETTES["dark"], init=False)  # setting it later would parse every style again
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "interrupt", show=False, priority=True)]

    def __init__(self, corpus: Corpus, own: Corpus, suggestion: str = "") -> None:
        """`corpus` is opened; imports go to `own`, which is the same unless the samples are open."""
        self.settings = load_settings()
        self._stand_ins = StandIns(Glyphs(self.settings))
        has_colours = not os.environ.get("NO_COLOR") and Console().color_system not in ("standard", "windows")
        theme = self.settings.theme if self.settings.theme != "auto" else "dark" if has_colours else "terminal"
        super().__init__(ansi_color=True if os.environ.get("NO_COLOR") else None)
        speak(self.settings.chosen_language)
        self.animation_level = "none"
        self.wear(theme)
        self.own, self.browser = own, Browser(corpus)
        self.browser.suggestion = suggestion
        self.script: Script = ""
        self.reported: list[Result] = []
        self._collected: dict[str, None] = {}  # names of passages, in order and once each
        self._remembered: Whereabouts | None = None

    @property
    def usual_script(self) -> Script:
        scripts = Counter(text.script for text in self.browser.corpus.texts()[:1000] if text.script)
        return scripts.most_common(1)[0][0] if scripts else ""

    def get_default_screen(self) -> Screen[None]:
        return self.browser

    def on_mount(self) -> None:
        if self.settings.keys:
            names = {binding.description for _, own in bindings_by_page() for binding in own}
            if unknown := ", ".join(name for name in self.settings.keys if name not in names):
                self.complain(f"{settings_path()}: no action is called {unknown}. The key reference lists them.")
        self.set_keymap(self.settings.keys)
        # Often, since a dropped connection gives no warning.
        self.set_interval(1, self._remember)

    async def action_quit(self) -> None:
        self._remember()
        self.exit()

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *[self._stand_ins] * self._stand_ins.enabled]

    def wear(self, theme: str | None) -> None:
        if theme:
            self.ansi_theme_dark, self.ansi_theme_light = PALETTES.get(theme, PALETTES["dark"]), PALETTES["light"]
            self.theme = THEMES[theme]

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded:
            if self.message:
                self.say("")
            if event.character and not isinstance(self.focused, Input):
                if pressed := key_for(event.character):
                    event = events.Key(*pressed)
                elif max(event.character or "") >= "\u2e80":
                    self.say("An input method is on. F2 lists every action, for the arrows and Enter.")
        await super().on_event(event)

    def action_command_palette(self) -> None:
        # Textual's own gives it an id, which clashes if a result has since opened over an earlier palette.
        if not isinstance(self.screen, Palette):
            self.push_screen(Palette())

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        if isinstance(screen, Page):
            for keys, binding in screen.commands():
                if binding.description != "commands":
                    title = f"{worded(binding.description).capitalize()}  ({keys})".replace("[", r"\[")
                    yield SystemCommand(
                        title, worded(purpose_of(binding)), partial(self.run_action, binding.action, screen)
                    )
            for name, analysis in catalogue.ANALYSES.items():
                if not analysis.key:
                    yield SystemCommand(name.capitalize(), worded(analysis.brief), partial(self.action_analyse, name))

    def open(self, evidence: Evidence | None, shelf: Shelf | None = None) -> None:
        from tui.screens.findings import FindingsPage
        from tui.screens.reading import ReadingPage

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
        from engine.store.passages import name_of

        with self.complaining():
            self._collected |= dict.fromkeys(name_of(self.browser.corpus, p) for p in passages if p.text_id > 0)
            self.say(f"{counted(len(self._collected), 'passage')} collected. D diffs two; C collates them.")

    def run_request(self, request: Request, on_done: Callable[[Result], object]) -> None:
        from engine import history

        if self.browser.corpus.has_changed():
            self.browser.reload()
        analysis = catalogue.ANALYSES[request.analysis]

        def finish(result: Result) -> None:
            if analysis.adds_texts:
                self.browser.reload()
            on_done(result)

        self.perform(analysis.title, partial(history.run_and_keep, self.browser.corpus, request), finish)

    def action_analyse(self, name: str) -> None:
        from engine import running
        from engine.store.passages import name_of

        analysis, corpus = catalogue.ANALYSES[name], self.browser.corpus

        def start(options: dict[str, Any]) -> None:
            self.run_request(Request(name, chosen, options), finish)

        def finish(result: Result) -> None:
            self.open(result)
            if analysis.takes == "passages":
                self._collected.clear()

        with self.complaining():
            chosen = self.browser.chosen()
            options = dict(analysis.in_app(len(chosen)))
            shown = self.screen.result.request if isinstance(self.screen, ResultPage) else None
            if shown and (counting := running.counting_for(name, shown)):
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
        entries = {analysis.name.split()[-1]: analysis.brief for analysis in members}

        def start(name: str | None) -> None:
            if name:
                self.call_later(self.action_analyse, f"{family} {name}")

        self.push_screen(Menu(family.capitalize(), entries), start)

    def action_judgements(self) -> None:
        with self.complaining():
            self.open(list_judgements(self.browser.corpus))

    def action_history(self) -> None:
        from engine import history

        with self.complaining():
            self.open(history.list_runs(self.browser.corpus.reopened()))

    def action_marks(self) -> None:
        from engine.store.rulings import list_rulings

        with self.complaining():
            self.open(list_rulings(self.browser.corpus))

    def action_theme(self) -> None:
        self.push_screen(Menu("Theme", dict.fromkeys(THEMES, "")), self.wear)

    def action_import(self, values: dict[str, Any] | None = None) -> None:
        from tui.screens.importing import ask_to_import

        ask_to_import(self, values or {})

    def action_samples(self) -> None:
        from tui.screens.importing import ask_for_a_sample

        ask_for_a_sample(self)

    def action_report(self) -> None:
        from engine.export.formats import save_report
        from tui.screens.exporting import export_form

        def export(path: Path) -> None:
            if path.suffix.lower() != ".html":
                raise CallError("The file's name must end in .html.")
            self.perform(
                "Exporting", partial(save_report, list(self.reported), path), lambda _: self.say(f"Saved {path}")
            )

        if self.reported:
            self.push_screen(export_form("report", ".html", ".html", export))
        else:
            self.say("The report is empty. On a result, & adds it.")

    def copy(self, text: str) -> None:
        text = "\n".join(map(safe, text.split("\n")))
        if self.settings.copy == "terminal":
            self.copy_to_clipboard(text)
            self.say("Copied. If your terminal lacks OSC 52, set copy to file in the settings.")
            return
        with self.complaining():
            path = user_cache_path("jianwen", ensure_exists=True) / "copied.txt"
            path.write_text(text + "\n", encoding="utf-8")
            self.say(f"Saved {path}")

    def show_corpus(self, corpus: Corpus) -> None:
        """Open results may cite texts that have changed, or a corpus that is no longer shown, so they are closed."""
        corpus.reopened().texts()  # a file that is no corpus is refused before anything changes
        while len(self.screen_stack) > 1 and isinstance(self.screen, Page | Notice):
            self.pop_screen()
        if corpus.path != self.browser.corpus.path:
            self._collected.clear()
        self.own = self.own if corpus.is_samples else corpus
        self.browser.reload(corpus)

    def _remember(self) -> None:
        here = self.browser.whereabouts()
        for screen in self.screen_stack:
            if isinstance(screen, ResultPage):
                here.run = screen.result.run_id or here.run
            elif isinstance(screen, Page):
                here.reading = screen.bookmark() or here.reading
        # Merely opening a corpus must not forget where one was.
        if here != self._remembered and (here.is_worth_a_return or not self.browser.earlier.is_worth_a_return):
            remember(self.browser.corpus.path, here)
        self._remembered = here


def bindings_by_page() -> list[tuple[str, list[Binding]]]:
    from tui.screens.findings import FindingsPage
    from tui.screens.importing import PreviewPage
    from tui.screens.reading import ReadingPage

    pages: dict[str, type[Page]] = {
        "Anywhere": Page,
        "The list of texts": Browser,
        "A result": ResultPage,
        "Pairs, hits and keywords": FindingsPage,
    }
    pages |= {"The reader": ReadingPage, "An import's preview": PreviewPage}
    return [(name, [b for b in page.BINDINGS if isinstance(b, Binding) and b.id]) for name, page in pages.items()]
