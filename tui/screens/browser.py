"""The first page: the texts of the corpus, to choose from and to manage."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from engine.analysis import Option, Parameter
from engine.errors import JianwenError
from engine.results.base import Passage, Result, counted
from engine.sources.locations import corpus_to_read, is_sample_corpus, printable, sample_corpus
from engine.store.backup import back_up
from engine.store.corpus import Corpus
from engine.store.listings import list_texts
from engine.store.selection import Finder, split_label
from engine.text.document import TextInfo
from tui.render.cells import fit
from tui.render.sheet import FAINT
from tui.render.table import TableSheet
from tui.screens.form import Form
from tui.screens.keys import bound
from tui.screens.menu import Entry, Menu
from tui.screens.notice import Notice
from tui.screens.result import ResultPage
from tui.screens.session import Whereabouts, recent, remember
from tui.widgets.bars import question_lines
from tui.widgets.fields import Line
from tui.widgets.lines import Lines
from tui.wording import worded
from tui.worker import unwatched

_LEAST_HEIGHT_FOR_QUESTIONS = 20
_NAME = Parameter("name", str, Option("On the command line, @NAME then stands for these texts."))
_CORPUS = Parameter("path", str, Option("A corpus file. One that does not exist starts empty."))
_BACKUP = Parameter("path", str, Option("A new file for the copy."))
_TITLE = [Parameter("title", str, Option("The text's new title."))]
_LABELS = [
    Parameter(
        "labels", tuple, Option('Such as author=荀況 genre="court essay". FIELD= with no value takes a label off.')
    )
]


class TextsSheet(TableSheet):
    help = (
        "An analysis takes the selected texts, or else all that are shown. "
        "Parallels compares a single text with all the others. "
        "Attribute, with nothing chosen, judges the texts without an author."
    )

    def __init__(self, texts: list[TextInfo], marked: set[int]) -> None:
        super().__init__(list_texts(texts), frozen=2)
        self.texts, self.marked, self.column = texts, marked, 1

    def is_marked(self, row: int) -> bool:
        return self.texts[self.rows_at(range(row, row + 1))[0]].id in self.marked

    def detail(self, height: int) -> list[RenderableType]:
        text = self.texts[self.current]
        labels = [f"{field}={value}" for field, value in text.labels.items()]
        return [Text(fit("  ".join([text.title, *labels]), self.width), FAINT)]


class Browser(ResultPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        bound("enter", "open", "read", tooltip="Read the text under the cursor."),
        bound("escape", "back", "back", tooltip="Clear the filter, then the selection; or cancel the work in hand."),
        bound("space", "mark", "select", tooltip="Select the text under the cursor, or let it go."),
        bound("asterisk", "mark_all", "all", tooltip="Select all the texts shown, or none."),
        bound("f", "filter", "filter", tooltip="Show only texts whose title or labels match."),
        bound("r", "retitle", "retitle", tooltip="Give the text under the cursor another title."),
        bound("m", "relabel", "label", tooltip="Set the author or other labels of the selected texts."),
        bound("d,delete", "remove", "remove", tooltip="Take the selected texts out of the corpus."),
        bound("at", "selections", "selections", tooltip="Save the selection under a name, or take up a saved one."),
        bound("c", "corpora", "corpora", tooltip="Switch to another corpus."),
        bound("ctrl+o", "resume", "resume", tooltip="Return to where you left off."),
    ]
    HINTS: ClassVar[tuple[str, ...]] = ("select", "read", "filter", "import", "label", "history", "corpora", "quit")

    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self.marked = corpus, set[int]()
        super().__init__(TextsSheet(corpus.texts(), self.marked))
        self._filter = _Filter(
            placeholder=worded("Filter by title or label, such as 子 or author=蘇"), compact=True, id="filter"
        )
        self._filter.display = False
        self.crumb, self.suggestion = corpus.name, ""
        self._questions, self.earlier = _Questions(self), Whereabouts()
        self._recall()

    @property
    def sheet(self) -> TextsSheet:
        assert isinstance(self.grid.sheet, TextsSheet)
        return self.grid.sheet

    def body(self) -> ComposeResult:
        yield from super().body()
        yield self._questions

    def redraw(self) -> None:
        self._questions.display = self.app.size.height >= _LEAST_HEIGHT_FOR_QUESTIONS
        super().redraw()

    def summary(self) -> str:
        if not self.corpus.texts():
            return "This corpus is empty. Press i to import files or a folder, or B to download a public corpus."
        parts = [self.result.summary, f"{len(self.marked):,} selected." if self.marked else "", self.suggestion]
        parts += ["None matches the filter; esc clears it."] if not self.sheet.texts else []
        parts += (
            ["These are model-written samples. Try p or a; i imports your own, and B downloads real ones."]
            if self.corpus.is_samples
            else []
        )
        parts += ["Ctrl+O returns to where you left off."] * self.earlier.is_worth_a_return
        return " ".join(filter(None, parts))

    def chosen(self) -> tuple[int, ...]:
        """The texts for an analysis; none stands for the whole corpus."""
        if self.marked or not self._filter.value.strip():
            return tuple(sorted(self.marked))
        if not self.sheet.texts:
            raise JianwenError("No text matches the filter.")
        return tuple(text.id for text in self.sheet.texts)

    def reload(self, corpus: Corpus | None = None) -> None:
        if corpus and corpus.path != self.corpus.path:
            self.marked.clear()
            self._filter.value, self._filter.display, self.suggestion = "", False, ""
            self.corpus = corpus
            self._list(0)
            self._recall()
        self.corpus = (corpus or self.corpus).reopened()
        self.marked &= {text.id for text in self.corpus.texts()}
        self._list(self.sheet.row)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("mark", "mark_all", "retitle", "relabel", "remove"):
            return bool(self.sheet.texts)
        if action in ("resume", "filter"):
            return action == "filter" or self.earlier.is_worth_a_return
        return super().check_action(action, parameters)

    def leave(self) -> None:
        if self._filter.display:
            self._filter.value, self._filter.display = "", False
            self.grid.focus()
        else:
            self.marked.clear()
        self.redraw()

    def action_open(self) -> None:
        self.app.open(Passage(self.current.id))

    def action_mark(self) -> None:
        self.marked ^= {self.current.id}
        self.grid.action_move(1)

    def action_mark_all(self) -> None:
        shown = {text.id for text in self.sheet.texts}
        if shown <= self.marked:
            self.marked -= shown
        else:
            self.marked |= shown
        self.redraw()

    async def action_filter(self) -> None:  # type: ignore[override]
        await self._mount_filter()
        self._filter.display = True
        self.set_focus(self._filter)

    def on_input_changed(self) -> None:
        self._list(0)

    def on_input_submitted(self) -> None:
        self._filter.display = bool(self._filter.value.strip())
        self.set_focus(self.grid)

    def action_retitle(self) -> None:
        text = self.current

        def retitle(values: dict[str, Any]) -> None:
            self.corpus.retitle(text.id, values["title"])
            self.reload()

        self.app.push_screen(Form(f"Retitle {text.title}", _TITLE, {"title": text.title}, retitle))

    def action_relabel(self) -> None:
        text_ids, subject = self._targets()

        def relabel(values: dict[str, Any]) -> None:
            self.corpus.relabel(text_ids, dict(map(split_label, values["labels"])))
            self.reload()

        self.app.push_screen(Form(f"Label {subject}", _LABELS, {}, relabel))

    def action_remove(self) -> None:
        text_ids, subject = self._targets()

        def remove(is_agreed: bool | None) -> None:
            with self.app.complaining():
                if is_agreed:
                    self.corpus.remove(text_ids)
                    self.reload()

        self.app.push_screen(
            Notice("Remove", f"Take {subject} out of the corpus, labels and all? Files are left alone.", asks=True),
            remove,
        )

    def action_selections(self) -> None:
        texts = self.corpus.texts()
        counts = Counter(name for text in texts for name in text.selections)
        entries = [Entry(f"@{name}", f"@{name}", counted(count, "text")) for name, count in sorted(counts.items())]

        def save(values: dict[str, Any]) -> None:
            if not (chosen := self.chosen()):
                raise JianwenError("Select some texts first.")
            self.corpus.save_selection(values["name"], chosen)
            self.reload()

        def take(choice: str | None) -> None:
            if choice == "save":
                self.app.push_screen(Form("Selections", [_NAME], {}, save))
            elif choice:
                self.marked.clear()
                self.marked |= {text.id for text in texts if choice[1:] in text.selections}
                self.redraw()

        self.app.push_screen(Menu("Selections", [*entries, Entry("save", "save", "Save what is chosen now.")]), take)

    def action_corpora(self) -> None:
        paths = [Path(path) for path in recent() if Path(path).is_file() and Path(path) != self.corpus.path]
        entries = [Entry(str(path), path.name, str(path.parent)) for path in paths if not is_sample_corpus(path)]
        entries += [Entry("samples", "samples", "The model-written samples."), Entry("other", "other", "Name a file.")]
        entries += [Entry("backup", "backup", "Copy this corpus to a new file.")]

        def back_up_to(values: dict[str, Any]) -> None:
            task = partial(unwatched, partial(back_up, self.corpus, Path(values["path"].strip()).expanduser()))
            self.app.perform("Exporting", task, lambda saved: self.app.say(f"Saved {saved}"))

        def take(choice: str | None) -> None:
            if choice == "other":
                self.app.push_screen(Form("Corpora", [_CORPUS], {}, lambda values: self._switch_to(values["path"])))
            elif choice == "backup":
                self.app.push_screen(Form("Backup", [_BACKUP], {}, back_up_to))
            elif choice:
                with self.app.complaining():
                    self._switch_to(choice * (choice != "samples"))

        self.app.push_screen(Menu("Corpora", entries), take)

    async def action_resume(self) -> None:
        await self._mount_filter()
        from engine import history

        earlier: Whereabouts = self.earlier
        self.earlier, present = Whereabouts(), {text.id for text in self.corpus.texts()}
        self.marked |= set(earlier.selected) & present
        self._filter.value, self._filter.display = earlier.filter, bool(earlier.filter)

        def finish(result: Result | None) -> None:
            if result is not None:
                self.app.open(result)
            if earlier.reading and earlier.reading[0] in present:
                self.app.open(Passage(earlier.reading[0], focus=earlier.reading[1]))
            self.redraw()

        if earlier.run:
            self.app.perform("Opening", partial(history.reopen, self.corpus, earlier.run), finish)
        else:
            finish(None)

    def whereabouts(self) -> Whereabouts:
        return Whereabouts(self.current.id if self.sheet.texts else 0, sorted(self.marked), self._filter.value)

    async def _mount_filter(self) -> None:
        """Only when it is needed, as its styles are slow to parse."""
        if self._filter.parent is None:
            await self.mount(self._filter, before=self._questions)

    def _recall(self) -> None:
        self.earlier = recent().get(printable(self.corpus.path), Whereabouts())
        self.sheet.row = next((row for row, text in enumerate(self.sheet.texts) if text.id == self.earlier.text), 0)

    def _switch_to(self, path: str) -> None:
        remember(self.corpus.path, self.whereabouts())
        self.app.show_corpus(corpus_to_read(Path(path.strip())) if path else sample_corpus())

    @property
    def current(self) -> TextInfo:
        return self.sheet.texts[self.sheet.current]

    def _targets(self) -> tuple[list[int], str]:
        text_ids = sorted(self.marked) or [self.current.id]
        return text_ids, self.corpus.info(text_ids[0]).title if len(text_ids) == 1 else counted(len(text_ids), "text")

    def _list(self, row: int) -> None:
        texts = self.corpus.texts()
        sheet = TextsSheet(Finder(texts).filter(self._filter.value) if self._filter.value else texts, self.marked)
        sheet.row = max(min(row, len(sheet.texts) - 1), 0)
        self.show(sheet)
        self.crumb = self.corpus.name


class _Questions(Lines):
    def __init__(self, page: Browser) -> None:
        super().__init__(id="questions")
        self._page = page

    def draw(self, width: int, height: int) -> Sequence[RenderableType]:
        return question_lines({binding.action: keys.split()[0] for keys, binding in self._page.commands()}, width)


class _Filter(Line):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("down,up", "submit", show=False)]
