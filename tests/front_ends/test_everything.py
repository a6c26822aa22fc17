"""Every analysis through both front ends and every export; random keys; and text that looks like something else."""

import csv
import io
import os
import random
import shlex
from contextlib import suppress
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from rich.cells import cell_len

from engine import catalogue, running
from engine.errors import JianwenError
from engine.export.formats import FORMATS, written
from engine.export.repeating import command_line, methods
from engine.results.base import Request
from engine.results.chart import chart_of
from engine.store.selection import Finder
from tui.app import bindings_by_page
from tui.cli import jianwen
from tui.render import _SHEETS, sheet_for
from tui.screens.form import Form
from tui.screens.notice import Notice

# The text to choose and the options to give, where the defaults will not do on the samples.
CASES = {
    "verify": ("舟說", {"author": "Hand B"}),
    "search": ("", {"query": "之謂"}),
    "trace": ("", {"passage": "朝移其根，暮責其實"}),
    "allusions": ("舟說", {}),
    "diff": ("", {"passages": ("水論@1", "舟說@1")}),
    "collate": ("", {"passages": ("水論", "舟說", "樹論")}),
    "keyness": ("問橘", {}),
    "reuse": ("舟說", {"against": ("*",)}),
    "rolling": ("舟說", {}),
    "changes": ("舟說", {"unit": "20", "level": 1}),
    "neighbours": ("", {"word": "之"}),
    "derive": ("問橘", {"script": "simplified", "preview": True}),
    "keywords": ("舟說", {}),
    "letters gaps": ("舟說", {}),
    "letters alphabet": ("舟說", {"characters": "9"}),
    "letters spectrum": ("舟說", {"characters": "5"}),
}
KINDS = {
    "Table": ("ngrams", {}),
    "Concordance": ("search", {}),
    "Matrix": ("similarity", {}),
    "Pairs": ("trace", {}),
    "Alignment": ("diff", {}),
    "Graph": ("reuse", {"by": "network"}),
    "DotPlot": ("reuse", {"by": "dots", "against": ("水論",)}),
    "Scatter": ("pca", {}),
    "Series": ("rolling", {"window": 60}),
    "Curves": ("letters alphabet", {}),
    "Panels": ("letters spectrum", {}),
    "Tree": ("cluster", {"by": "tree"}),
    "Strips": ("search", {"by": "dispersion"}),
    "Chart": ("ngrams", {}),
    "Ranking": ("attribute", {}),
}
HOSTILE = "=[/注][bold]\x1b[31m<script>$x^$&"


def result_of(corpus, name, **more):
    title, options = CASES.get(name, ("", {}))
    chosen = (Finder(corpus.texts()).one(title).id,) if title else ()
    return running.run(corpus, Request(name, chosen, options | more))


def of_kind(corpus, kind):
    result = result_of(corpus, KINDS[kind][0], **KINDS[kind][1])
    return chart_of(result, "bars") if kind == "Chart" else result


def invoke(*words):
    return CliRunner().invoke(jianwen, list(map(str, words)))


@pytest.mark.parametrize("name", catalogue.ANALYSES)
def test_its_command_line_repeats_it_and_every_export_works(samples, name):
    result = result_of(samples, name)
    assert len(result)
    for format in ("jsonl", "csv"):
        assert invoke(*shlex.split(command_line(result))[1:], "--format", format).stdout_bytes == b"".join(
            written(result, format)
        )
    assert invoke(*shlex.split(command_line(result))[1:]).stdout.strip()
    assert "jianwen" in methods(result) and "[" not in methods(result)
    for format in (format for format in FORMATS if isinstance(result, FORMATS[format].kinds)):
        try:
            assert b"".join(written(result, format))
        except JianwenError as error:
            assert "No installed font" in str(error)


@pytest.mark.parametrize("texts", [None, {}, {"a": "學而時習之，不亦說乎。"}], ids=["samples", "empty", "one line"])
async def test_every_analysis_ends_in_a_result_or_a_reason(using, samples, fill, texts):
    corpus = samples if texts is None else fill(texts)
    async with using(corpus) as user:
        for name in catalogue.ANALYSES:
            title, options = CASES.get(name, ("", {}))
            user.app.browser.marked.clear()
            user.app.browser.marked |= {text.id for text in corpus.texts() if text.title == title}
            user.app.action_analyse(name)
            await user.settle()
            if isinstance(form := user.app.screen, Form):
                for option, value in options.items():
                    typed = " ".join(value) if isinstance(value, tuple) else "yes" if value is True else str(value)
                    form.query_one(f"#{option}").value = typed
                await user.press("enter")
            assert len(user.app.screen_stack) == 2, name
            assert "fault in jianwen" not in user.prose, name
            assert (
                texts is not None
                or name in ("changes", "letters horizon")
                or not isinstance(user.app.screen, Notice | Form)
            ), name
            await user.press("escape")
            with suppress(SystemExit):
                done = invoke("--db", corpus.path, *name.split())
                assert isinstance(done.exception, JianwenError | SystemExit | None), name


def test_every_kind_of_result_has_a_snapshot():
    assert KINDS.keys() == _SHEETS.keys()


@pytest.mark.parametrize("kind", KINDS)
def test_snapshot(samples, kind):
    """Set UPDATE_SNAPSHOTS=1 to write them anew."""
    sheet = sheet_for(of_kind(samples, kind))
    sheet.width, sheet.height = 78, 14
    rows = sheet.lines(range(min(sheet.row_count, 14)), with_cursor=True)
    lines = [line.plain.rstrip() for line in [*sheet.header(), *rows]]
    assert max(map(cell_len, lines)) <= 78
    path = Path(__file__).with_name("snapshots") / f"{kind}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    assert path.read_text(encoding="utf-8") == "\n".join(lines) + "\n"


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def hostile(fill, samples):
    corpus = fill(
        {
            f"{t.author or 'unknown'}/{t.title}": samples.document(t.id).body.replace("之謂", f"之謂{HOSTILE}")
            for t in samples.texts()
        }
    )
    for text in corpus.texts():
        corpus.relabel([text.id], {"author": HOSTILE + text.author if text.author else ""})
        corpus.retitle(text.id, text.title if text.title in ("舟說", "水論") else HOSTILE + text.title)
    return corpus


@pytest.mark.parametrize("kind", KINDS)
def test_text_stays_text_in_every_export(hostile, kind):
    result = of_kind(hostile, kind)
    suited = [
        name for name, format in FORMATS.items() if isinstance(result, format.kinds) and name not in ("pdf", "png")
    ]
    for name in suited:
        with suppress(JianwenError):
            output = b"".join(written(result, name)).decode()
            assert "\x1b" not in output, name
            if name in ("html", "svg", "markdown", "gexf", "tei"):
                assert "script" not in Page(output).tags, name
            if name in ("svg", "gexf", "tei"):
                ElementTree.fromstring(output)
            if name in ("csv", "gephi"):
                assert not any(cell.startswith("=") for row in csv.reader(io.StringIO(output)) for cell in row)
            if name in ("html", "svg") and kind in ("Matrix", "Tree", "Ranking"):
                assert "=[/注][bold]�[31m<script>$x^$&" in Page(output).text


async def test_a_form_takes_one_of_two_enters_that_come_together(using, samples):
    async with using(samples) as user:
        taken = []
        await user.app.push_screen(form := Form("N-grams", catalogue.ANALYSES["ngrams"].parameters, {}, taken.append))
        await user.settle()
        form.action_submit()
        form.action_submit()
        form.dismiss()
        await user.settle()
        assert len(taken) == 1 and user.app.screen is user.app.browser


@pytest.mark.parametrize("seed", [1, 2])
async def test_random_keys_and_resizes_raise_nothing(using, hostile, tmp_path, monkeypatch, seed):
    monkeypatch.chdir(tmp_path)
    chance = random.Random(seed)
    # Not those that quit, or that would reach the network.
    bound = [
        b.key.split(",")[0]
        for _, own in bindings_by_page()
        for b in own
        if b.id not in ("quit", "samples", "Wikipedia")
    ]
    keys = [
        *(key for key in bound if key != "at"),
        *["enter", "down", "right", "escape"] * 14,
        "up",
        "left",
        "G",
        "之",
        "？",
        "ф",
    ]
    async with using(hostile) as user:
        assert "=[/注][bold]" in user.screen
        for _ in range(100):
            for key in chance.choices(keys, k=15):
                user.app.simulate_key(key)
                await user.pilot.pause(0)
            await user.pilot.resize_terminal(chance.randint(20, 170), chance.randint(5, 55))
            await user.pilot.pause(0.1 if user.app.work else 0)
            assert "\x1b" not in user.screen and "fault in jianwen" not in user.prose
