"""The first page: the texts of the corpus, to choose from and to manage."""

from typing import Any, ClassVar

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input

from engine.analysis import Option, Parameter
from engine.errors import JianwenError
from engine.results.base import Passage, counted
from engine.store.corpus import Corpus
from engine.store.listings import list_texts
from engine.store.selection import Finder, split_label
from engine.text.document import TextInfo
from tui.render.cells import fit
from tui.render.sheet import FAINT
from tui.render.table import TableSheet
from tui.screens.form import Form
from tui.screens.notice import Notice
from tui.screens.result import ResultPage

_TITLE = [Parameter("title", str, Option("The text's new title."))]
_LABELS = [
    Parameter(
        "labels", tuple, Option('Such as author=荀況 genre="court essay". FIELD= with no value takes a label off.')
    )
]


class TextsSheet(TableSheet):
    help = (
        "An analysis takes the selected texts, or else those that the filter shows, or else all. "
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
        Binding("enter", "open", "read", tooltip="Read the text under the cursor."),
        Binding("escape", "back", "back", tooltip="Clear the filter, then the selection; or cancel the work in hand."),
        Binding("space", "mark", "select", tooltip="Select the text under the cursor, or let it go."),
        Binding("asterisk", "mark_all", "all", tooltip="Select all the texts shown, or none."),
        Binding("f", "filter", "filter", tooltip="Show only texts whose title or labels match."),
        Binding("r", "retitle", "retitle", tooltip="Give the text under the cursor another title."),
        Binding("m", "relabel", "label", tooltip="Set the author or other labels of the selected texts."),
        Binding("d,delete", "remove", "remove", tooltip="Take the selected texts out of the corpus."),
    ]
    HINTS: ClassVar[tuple[str, ...]] = (
        "select",
        "search",
        "parallels",
        "n-grams",
        "attribute",
        "import",
        "filter",
        "read",
        "evaluate",
        "label",
        "retitle",
        "remove",
        "quit",
    )

    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self.marked = corpus, set[int]()
        super().__init__(TextsSheet(corpus.texts(), self.marked))
        self._filter = _Filter(
            placeholder="Filter by title or label, such as 子 or author=蘇", compact=True, id="filter"
        )
        self._filter.display = False
        self.crumb, self.suggestion = corpus.name, ""

    @property
    def sheet(self) -> TextsSheet:
        assert isinstance(self.grid.sheet, TextsSheet)
        return self.grid.sheet

    def body(self) -> ComposeResult:
        yield from super().body()
        yield self._filter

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
            self._filter.value, self._filter.display = "", False
        self.corpus = (corpus or self.corpus).reopened()
        self.marked &= {text.id for text in self.corpus.texts()}
        self._list(self.sheet.row)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("mark", "mark_all", "retitle", "relabel", "remove"):
            return bool(self.sheet.texts)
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

    def action_filter(self) -> None:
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


class _Filter(Input):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("down,up", "submit", show=False)]
