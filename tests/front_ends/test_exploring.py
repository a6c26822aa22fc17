"""Plots and their keys, at 80x24."""

import re

import pytest
from rich.cells import cell_len

from tui.render import sheet_for


async def test_pca_of_seven_characters_by_chapter(using, real):
    async with using(real("chinese-novels/traditional")) as user:
        await user.press("X", "o")
        await user.type("chapter")
        await user.press("down")
        await user.type("以 此 之 而 如 是 則")
        await user.press("enter")
        assert "716 units on 7 terms" in user.prose
        assert "● 三國演義" in user.screen

        def across():
            return float(re.search(r"PC1 \(\d+%\) ([-+][\d.]+)", user.screen)[1])

        start = across()
        await user.press("left", "left", "z")
        assert across() < start
        assert "zoomed 3×" in user.screen
        heading = re.search(r"第\w+回", user.screen)[0]
        await user.press("enter")
        assert heading in user.screen
        await user.press("escape", "v", "enter", "enter")
        assert set(user.highlighted) == {"之"}


async def test_does_the_style_of_the_red_chamber_change(using, real):
    async with using(real("chinese-novels/traditional")) as user:
        await user.go_down_to("紅樓夢")
        await user.press("Z")
        assert "at chapter 81" in user.prose
        await user.press("enter")
        assert "第八十一回" in user.screen
        await user.press("escape", "v", "enter")
        assert "between the 80 units before and 40 after" in user.prose


async def test_from_a_heatmap_cell_to_its_terms_to_the_text(using, samples):
    async with using(samples) as user:
        await user.press("S", "v", "enter")
        assert "add up to the cosine" in user.prose
        term = user.current_line.split()[1]
        await user.press("right", "right", "enter", "enter")
        assert user.highlighted.casefold() == term.casefold()


async def test_a_table_of_patterns_feeds_a_tree_and_charts(using, samples):
    async with using(samples) as user:
        await user.press("number_sign", "down")
        await user.type("之 而 也 者")
        await user.press("enter", "right", "right", "b")
        assert "█" in user.screen
        await user.press("escape", "v")
        commonest = user.current_line.split()[1]
        await user.press("w")
        assert f"[[ {commonest} ]]" in user.screen
        await user.press("enter")
        assert f"hits for {commonest}" in user.screen
        await user.press("escape", "escape", "U")
        assert "of 4 terms" in user.prose
        await user.press("v", "left", "enter")
        assert "apart from the rest" in user.prose


async def test_a_derived_text_joins_the_list(using, fill):
    async with using(fill({"a": "天地（注）玄黃"})) as user:
        await user.press("space", "E", "space", "enter", "enter")
        assert "天地玄黃" in user.screen
        await user.press("escape", "escape")
        assert "a derived" in user.screen


PLOTS = [
    ("pca", {"unit": "30", "colour": "work"}),
    ("mds", {"colour": "work", "marks": "author"}),
    ("cluster", {"by": "tree", "unit": "chapter"}),
    ("cluster", {"by": "consensus"}),
    ("search", {"query": "之", "by": "dispersion"}),
    ("changes", {"unit": "2"}),
    ("rolling", {"window": 8}),
]


@pytest.mark.parametrize(("analysis", "options"), PLOTS)
@pytest.mark.parametrize("size", [(38, 8), (78, 17), (158, 44)])
def test_charts_keep_to_their_space_wherever_the_cursor_goes(samples, run, analysis, options, size):
    sheet = sheet_for(run(samples, analysis, *["舟說"] * (analysis in ("changes", "rolling")), **options))
    sheet.width, sheet.height = size
    for move in [lambda: sheet.across(1), lambda: sheet.down(1), sheet.zoom, lambda: sheet.jump(True)] * 3:
        move()
        lines = sheet.header() + sheet.lines(range(sheet.row_count), with_cursor=True)
        assert max(cell_len(line.plain) for line in lines) <= size[0]


def test_every_point_can_be_reached(samples, run):
    sheet = sheet_for(run(samples, "pca", unit="chapter"))
    reached = set()
    for _ in sheet.result.names:
        sheet.step(1)
        reached.add(sheet.beneath())
    assert len(reached) == len(sheet.result.names)


async def test_letter_statistics_from_the_menu_down_to_the_text(using, samples):
    async with using(samples) as user:
        await user.go_down_to("A Village")
        await user.press("space", "space", "O")
        assert "One author or several?" in user.screen
        await user.press("down", "down", "down", "enter")
        assert "A Village Almanac" in user.screen and "The Ferryman's Letter" in user.screen
        await user.press("right", "right", "enter")
        assert "eigenvectors in The Ferryman's Letter" in user.prose
        await user.press("enter", "enter")
        assert user.highlighted.lower() == "e"


async def test_what_a_file_is_about_then_marking_and_tags(using, corpus, write):
    async with using(corpus) as user:
        await user.press("I")
        await user.type(str(write("a.txt", "顏淵問仁。子路問政。顏淵退。")))
        await user.press("enter")
        assert "Classical Chinese" in user.prose and "person" in user.screen
        await user.press("y", "x")
        assert "precision 50%" in user.screen
        await user.press("g", "enter", "enter", "w", "enter")
        assert "└─obj" in user.screen
