"""What all pages share: the bars, the analyses, help and the palette. Help and palette follow from the keys."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen

from engine.catalogue import ANALYSES, FAMILIES, QUESTIONS
from engine.text.scripts import Script, other_script
from tui.render.cells import fit, prose, safe
from tui.screens.keys import bound
from tui.screens.menu import Entry, Menu
from tui.screens.notice import Notice
from tui.widgets.bars import Bar, breadcrumb, key_hints, progress_line
from tui.widgets.lines import Lines
from tui.wording import named, worded

if TYPE_CHECKING:
    from tui.app import JianwenApp

_ITS_BRIEF = "…"  # for `purpose_of` to fill in, since reading it loads the analysis
ANALYSIS_KEYS = [
    bound(analysis.key, f"app.analyse('{name}')", analysis.title.lower(), tooltip=_ITS_BRIEF)
    for name, analysis in ANALYSES.items()
    if analysis.key
] + [bound(key, f"app.choose('{name}')", name, tooltip=about) for name, (key, about) in FAMILIES.items()]
_MOVING = "Arrows or h j k l move; PgUp and PgDn turn the page; g and G go to the top and the bottom."


def purpose_of(binding: Binding) -> str:
    return ANALYSES[binding.action.split("'")[1]].brief if binding.tooltip == _ITS_BRIEF else binding.tooltip


class Page(Screen[None], inherit_bindings=False):
    app: "JianwenApp"

    BINDINGS: ClassVar[list[BindingType]] = [
        *ANALYSIS_KEYS,
        bound("escape", "back", "back", tooltip="Go back a level, or cancel the work in hand."),
        bound("t", "script", "script", tooltip="View Chinese in the other script, or as written again."),
        bound("i", "app.import", "import", tooltip="Import files, folders, archives or a metadata table."),
        bound("B", "app.samples", "samples", tooltip="Download a public corpus, and open it."),
        bound("J", "app.judgements", "judgements", tooltip="List the pairs that you have judged or annotated."),
        bound("H", "app.history", "history", tooltip="List past runs, and run one again."),
        bound("ctrl+k", "app.marks", "marks", tooltip="List the keywords and names that you have marked."),
        bound("percent_sign", "app.report", "report", tooltip="Save the results that you have added as one HTML file."),
        bound("ctrl+t", "app.theme", "theme", tooltip="Change the colours for now."),
        bound("ctrl+y", "copy", "copy", tooltip="Copy the passage with its citation, or else the row."),
        bound("f2,full_stop", "menu", "menu", tooltip="List every action, for the arrows and Enter."),
        bound("colon,ctrl+p", "app.command_palette", "commands", tooltip="Find any of these by name."),
        bound("question_mark,f1", "help", "help", tooltip="Explain this page and its keys."),
        bound("q", "app.quit", "quit", tooltip="Leave jianwen."),
    ]
    # The keys worth a place in the bottom line, most useful first.
    HINTS: ClassVar[tuple[str, ...]] = ()

    crumb = ""

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def about(self) -> str:
        raise NotImplementedError

    def position(self) -> str:
        return ""

    def bookmark(self) -> list[int]:
        """The stored text and the offset that are being read here, if any."""
        return []

    def written_script(self) -> Script:
        return self.app.usual_script

    def compose(self) -> ComposeResult:
        yield Bar(self._top_line, id="top")
        yield from self.body()
        yield Bar(self._bottom_line, id="bottom")

    def redraw(self) -> None:
        for lines in self.query(Lines):
            lines.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_descendant_focus(self) -> None:
        self.redraw()

    def on_moved(self) -> None:
        self.redraw()

    def commands(self) -> Iterator[tuple[str, Binding]]:
        """What can be done here, each with the keys that do it."""
        keys, bindings = defaultdict(list), {}
        for _, binding, is_enabled, _ in self.active_bindings.values():
            if is_enabled and binding.tooltip and binding.show and not binding.action.startswith("command_palette"):
                keys[binding.action].append(self.app.get_key_display(binding))
                bindings[binding.action] = binding
        hints = self.HINTS
        useful_first = sorted(bindings.values(), key=lambda b: [*hints, b.description].index(b.description))
        return ((" ".join(keys[binding.action]), binding) for binding in useful_first)

    def action_back(self) -> None:
        if self.app.work:
            self.app.cancel()
        else:
            self.leave()

    def leave(self) -> None:
        self.app.pop_screen()

    def copied(self) -> str:
        raise NotImplementedError

    def action_copy(self) -> None:
        with self.app.complaining():
            self.app.copy(self.copied())

    def action_menu(self) -> None:
        available = {
            b.action: Entry(b.action, b.description, purpose_of(b), keys.split()[0]) for keys, b in self.commands()
        }
        analyses = []
        for question, group in QUESTIONS.items():
            entries = (Entry(f"app.analyse('{own.name}')", own.title.lower(), own.brief) for own in group)
            analyses += [Entry("", question), *(available.pop(entry.value, entry) for entry in entries)]
        others = [Entry("", "Here"), *(entry for action, entry in available.items() if action != "menu")]
        is_home = len(self.app.screen_stack) == 1

        def act(action: str | None) -> None:
            if action:
                self.app.call_later(self.run_action, action)

        self.app.push_screen(Menu("Menu", analyses + others if is_home else others + analyses), act)

    def action_script(self) -> None:
        other = other_script(self.written_script())
        self.app.script = "" if self.app.script == other else other
        self.redraw()

    def action_help(self) -> None:
        lines = [Text(safe(worded(self.about()))), Text(), Text(worded(_MOVING)), Text()]
        for keys, binding in self.commands():
            for place, line in enumerate(prose(worded(purpose_of(binding)), max(min(self.size.width - 18, 76), 20))):
                lines.append(Text.assemble((fit("" if place else keys, 9), "bold cyan"), line))
        self.app.push_screen(Notice("Help", lines))

    def _top_line(self, width: int) -> Text:
        trail = [named(page.crumb) for page in self.app.screen_stack if isinstance(page, Page)]
        aside = " · ".join(filter(None, [self.app.script and f"as {self.app.script}", self.position()]))
        return breadcrumb(trail, aside, width)

    def _bottom_line(self, width: int) -> Text:
        if self.app.message:
            return Text(" " + fit(worded(self.app.message), width - 1), "bold")
        if work := self.app.work:
            return progress_line(worded(work.doing), work.share, width)
        available = {binding.description: keys.split()[0] for keys, binding in self.commands()}
        return key_hints(
            [(available[name], worded(name)) for name in [*self.HINTS, "menu", "help"] if name in available], width
        )
