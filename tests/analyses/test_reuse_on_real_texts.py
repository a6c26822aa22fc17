import json
import subprocess
import sys

import numpy as np
import pytest

from engine.export.formats import save
from engine.results.pairs import overlaps
from engine.store.selection import Finder
from engine.text.words import Change


@pytest.fixture(scope="module")
def pairs(real, run):
    return run(real("early-chinese"), "reuse")


@pytest.fixture(scope="module")
def between(pairs, run):
    """The pairs that join one wording in one work to another in another."""

    def between(a_title, a_wording, b_title, b_wording):
        both = pairs.both_ways()
        sides = [(both.a, a_title, a_wording), (both.b, b_title, b_wording)]
        hits = [(spans, run(pairs.shelf, "search", title, query=wording).hits) for spans, title, wording in sides]
        rows = np.all([np.any([overlaps(spans, hit) > 2 for hit in places], axis=0) for spans, places in hits], axis=0)
        return both.only(np.flatnonzero(rows))

    return between


def test_the_labelled_parallels(pairs, data, tmp_path):
    scorer = [sys.executable, data.parent / "tools" / "score_reuse.py", "parallels", data / "early-chinese-parallels"]
    scores = json.loads(subprocess.check_output([*scorer, save(pairs, tmp_path / "pairs.jsonl")]))
    assert scores["precision"] >= 0.9
    assert scores["recall"] >= 0.82


@pytest.mark.parametrize(
    "case",
    [
        ("墨子", "染於蒼則蒼", "呂氏春秋", "染於蒼則蒼"),
        ("論語", "古之學者為己", "荀子", "古之學者為己"),
        ("論語", "巧言令色鮮矣仁", "論語", "巧言令色鮮矣仁"),
        ("論語", "寬則得眾", "論語", "寬則得眾"),
        ("荀子", "青取之於藍", "史記", "青采出於藍"),
        ("荀子", "殺盜非殺人也", "墨子", "殺盜人非殺人也"),
    ],
)
def test_known_parallels(between, case):
    assert len(between(*case))


def test_a_long_reordered_parallel_is_one_pair_with_its_moves_marked(between):
    found = between("莊子", "明日弟子問於莊子", "呂氏春秋", "弟子問於莊子")
    assert len(found) == 1
    assert found.shared[0] > 150
    assert Change.MOVE in found.beneath(0).compute().changes


def test_no_pair_shares_only_a_formula_and_the_formula_is_counted(pairs):
    short = pairs.only(np.flatnonzero(pairs.shared <= 5))
    assert not [
        row
        for row in short.records()
        if "此之謂也" in row["a_text"] and row["shared"] == 4 and "此之謂也" in row["b_text"]
    ]
    assert next(pairs.view("formula").records())["formula"] == "此之謂也"


def test_four_witnesses_make_one_group(pairs, run):
    titles = ["荀子", "呂氏春秋", "史記", "說苑"]
    ids = [text.id for text in Finder(pairs.shelf.texts()).select(titles)]
    groups = pairs.only(np.flatnonzero(np.isin(pairs.a[:, 0], ids) & np.isin(pairs.b[:, 0], ids))).view("group")
    found = [row for row in groups.records() if "順風而呼" in row["passage"]]
    assert any({title for title, _, _ in row["spans"]} == set(titles) for row in found)


def test_an_allusion(real, run):
    found = list(run(real("early-chinese"), "allusions", "論衡", passage="墨子哭練絲").records())
    assert any(row["b_doc"] == "墨子" and "所染" in row["b_heading"] for row in found[:10])


def test_two_editions_of_a_novel_give_a_few_long_alignments(real, run):
    found = run(real("chinese-novels"), "reuse", "三國演義", "三国演义", scope="between")
    assert found.shared[:130].sum() > 0.95 * found.shelf.info(found.a[0, 0]).tokens
