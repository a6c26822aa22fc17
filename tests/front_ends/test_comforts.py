"""Finding one's way, settings, and repeating."""

import csv
import re

import pytest
from textual import events

from engine import catalogue, history, running
from engine.errors import JianwenError
from engine.export.formats import written
from engine.results.base import Request
from tui import wording
from tui.app import bindings_by_page
from tui.screens.page import purpose_of
from tui.settings import load_settings, settings_path

TEXTS = {"甲/a": "天地玄黃，宇宙洪荒。", "乙/b": "天地不仁，天道無親。"}


@pytest.fixture
def configure():
    def configure(settings):
        settings_path().parent.mkdir(parents=True, exist_ok=True)
        settings_path().write_text(settings, encoding="utf-8")

    yield configure
    wording.speak("english")


@pytest.mark.parametrize(("keys", "sight"), [(["p", "v"], "score"), (["a"], "Hand B")])
async def test_a_first_finding_is_a_key_or_two_away(using, samples, keys, sight):
    async with using(samples) as user:
        assert "Who wrote it?  a attribute" in user.screen
        await user.press(*keys)
        assert sight in user.screen


async def test_keys_under_an_input_method_and_by_menu(using, samples):
    async with using(samples) as user:
        user.app.post_message(events.Key("fullwidth_question_mark", "？"))
        await user.settle()
        assert "Help" in user.screen
        await user.press("escape", "之")
        assert "F2 lists every action" in user.screen
        await user.press("f2", "enter")
        assert "Parallels" in user.screen
        await user.press("escape", "ф")
        assert "Attribution" in user.screen


async def test_filter_sort_copy_and_export_what_is_shown(using, samples, tmp_path):
    async with using(samples) as user:
        await user.press("n", "f", "谓", "enter", "right", "s", "s", "e", *str(tmp_path / "a.csv"), "enter", "ctrl+y")
        rows = list(csv.DictReader((tmp_path / "a.csv").open(encoding="utf-8-sig")))
        assert all({"謂", "谓"} & set(row["ngram"]) for row in rows) and rows[-1]["ngram"] == "之謂"
        assert user.app.clipboard.startswith(f"ngram: {rows[0]['ngram']}\ncount: 1")
        await user.press("enter", "ctrl+y")
        assert re.fullmatch(r".. \(.. · .. ¶\d\)", user.app.clipboard)


async def test_a_form_checks_as_one_types(using, samples):
    async with using(samples) as user:
        await user.press("n", "o", "x")
        assert "must be a whole number" in user.prose
        await user.press("backspace", "3")
        assert "must be" not in user.prose


async def test_selections_corpora_and_returning(using, fill, cli):
    corpus = fill(TEXTS)
    async with using(corpus) as user:
        await user.press("down", "space", "at", "enter", *"mine", "enter", "n", "enter", "enter", "q")
    assert [row["doc"] for row in cli("texts", "@mine", "--format", "jsonl").rows] == ["b"]
    async with using(corpus.reopened()) as user:
        assert " b " in user.current_line
        await user.press("ctrl+o")
        assert "Search 天地 › b" in user.screen
        await user.press("escape", "escape", "c", "enter")
        assert "修堤記" in user.screen
        await user.press("c", "enter", "at", "enter")
        assert "2 texts, 16 tokens. 1 selected." in user.screen


async def test_settings(using, samples, configure):
    configure('glyphs = "ascii"\ntheme = "light"\n[keys]\nsimilarity = "f5"')
    async with using(samples) as user:
        await user.press("f5")
        assert "Similarity" in user.screen
        lines = user.app.screen.query_one("Grid").render_lines(user.app.screen.region)
        assert all(line.text.isascii() and line.cell_length == 80 for line in lines[:10])
    configure('theme = "pink"')
    with pytest.raises(JianwenError, match="theme must be one of"):
        load_settings()


async def test_chinese_follows_the_locale(using, samples, configure, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "zh_CN.UTF-8")
    async with using(samples) as user:
        assert "谁写的？" in user.screen and "12 篇文本" in user.screen and "修堤記" in user.screen
        await user.press("a", "enter")
        assert "它明显最接近 Hand B" in user.screen


def test_all_keys_analyses_and_options_have_chinese():
    texts = [
        text for _, own in bindings_by_page() for binding in own for text in (binding.description, purpose_of(binding))
    ]
    for analysis in catalogue.ANALYSES.values():
        texts += [analysis.title, analysis.brief]
        texts += [text for own in analysis.parameters for text in (own.name.replace("_", " "), own.option.help)]
    assert [text for text in texts if not wording.has_chinese(text)] == []


def test_a_kept_result_is_never_shown_after_its_texts_change(fill, monkeypatch):
    corpus = fill(TEXTS)
    first = history.run_and_keep(corpus, Request("search", (), {"query": "天地"}))
    history.run_and_keep(corpus, Request("ngrams", (1,)))

    def states():
        return [row["state"] for row in history.list_runs(corpus).records()][::-1][:2]

    with monkeypatch.context() as patched:
        patched.setattr(running, "run", None)
        assert list(history.reopen(corpus, 1).records()) == list(first.records())
    assert history.rerun(corpus, 1).notes[0].endswith("its texts are unchanged; the result is the same.")
    fill({"c": "天地之間。"})
    assert states() == ["texts added", "current"]
    again = history.reopen(corpus, 1)
    assert (len(again), again.notes[0]) == (3, "Run 1 was run again: texts added; the result differs.")
    corpus.relabel([1], {"date": "500"})
    assert states() == ["labels changed"] * 2
    fill({"甲/a": TEXTS["甲/a"] + "日月"})
    assert states() == ["texts changed"] * 2


def test_stylo_and_gephi_layouts(fill, run):
    corpus = fill(TEXTS)
    table = b"".join(written(run(corpus, "count", terms="天 地", unit="work"), "stylo")).decode()
    assert table == '"甲_a" "乙_b"\n"天" 12.5 25\n"地" 12.5 12.5\n'
    heatmap = run(corpus, "similarity", terms="天 地", unit="work")
    assert b"".join(written(heatmap, "stylo")).decode().split()[2:5] == ['"a"', "0", "0.051317"]  # 1 - 3/√10
    assert b"".join(written(heatmap, "gephi")).decode() == "Source,Target,Weight,Type\na,b,0.948683,Undirected\n"


def test_titles_are_completed(fill, cli, monkeypatch):
    fill({"論語": "學而", "孟子": "王曰"})
    assert "_JIANWEN_COMPLETE" in cli("completion", "bash").stdout
    monkeypatch.setenv("JIANWEN_DB", str(fill({}).path))
    for name, value in {
        "_JIANWEN_COMPLETE": "bash_complete",
        "COMP_WORDS": "jianwen ngrams 论",
        "COMP_CWORD": "2",
    }.items():
        monkeypatch.setenv(name, value)
    assert cli().stdout == "plain,論語\n"
