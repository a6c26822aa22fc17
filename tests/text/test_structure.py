import textwrap

import pytest

from engine.text.numerals import read_number
from engine.text.prepared import structure

PROSE = "話說天下大勢，分久必合。"


def titles(text, pattern=""):
    return [chapter.title for chapter in structure(text, pattern).chapters if chapter.number]


def paragraphs(text):
    return [text[start:end] for start, end, _ in structure(text).paragraphs]


def book(*headings):
    return "".join(f"{heading}\n{PROSE}\n" for heading in headings)


@pytest.mark.parametrize(
    ("numeral", "value"),
    [
        ("十", 10),
        ("二十叁", 23),
        ("一百零五", 105),
        ("一二零", 120),
        ("廿一", 21),
        ("１２", 12),
        ("XLIV", 44),
        ("Twenty-Eight", 28),
        ("тридцать седьмая", 37),
    ],
)
def test_numerals(numeral, value):
    assert read_number(numeral) == value


@pytest.mark.parametrize(
    "headings",
    [
        ["# 學而", "# 為政"],
        ["第一回 起", "第二回 承", "第叁回 智撲“擎天柱”", "第四 回 合"],
        ["第1章", "第2章"],
        ["卷一", "卷二上", "卷二下"],
        ["學而第一", "為政第二"],
        ["CHAPTER I. Down", "CHAPTER II. The Pool", "Chapter Three"],
        ["Chapter 1", "Chapter 2", "Chapter 1", "Chapter 2"],
        ["第四十八回", "第四十九回", "第四十九回", "第五十一回"],
        ["Глава первая", "ГЛАВА II"],
        ["I", "II", "III", "IV", "V"],
    ],
)
def test_headings_open_chapters_and_are_not_text(headings):
    assert titles(book(*headings)) == [heading.removeprefix("# ") for heading in headings]
    assert paragraphs(book(*headings)) == [PROSE] * len(headings)


@pytest.mark.parametrize("front", ["《書》某某\n", "楔子　開端\n" + PROSE + "\n", "# 書名\n"])
def test_front_matter_is_kept_but_not_numbered(front):
    document = structure(front + book("第一回 起", "第二回 承"))
    assert [chapter.number for chapter in document.chapters] == [0, 1, 2]
    assert document.body.startswith(front)


def test_markdown_title_preface_and_subheadings():
    assert titles("# Book\n" + book("## One", "### a", "## Two")) == ["One", "Two"]
    assert titles(book("# 序", "# 第一回", "# 第二回")) == ["第一回", "第二回"]


def test_prose_that_begins_like_a_heading_is_prose():
    text = book("第一回 起", "第二回 承") + "第一回中既已表明，此回不寫\n" + book("第三回 轉") + "第九回再說。且住。\n"
    assert titles(text) == ["第一回 起", "第二回 承", "第三回 轉"]
    assert "第一回中既已表明，此回不寫" in paragraphs(text)
    assert titles("He wrote, in\nchapter 2 of that book, thus.\n") == [""]


def test_a_repeated_heading_and_a_table_of_contents_open_nothing():
    assert len(titles(book("第一回 起", "第二回 承", "第二回承——", "第三回 轉"))) == 3
    text = "卷一 甲\n卷二 乙\n卷三 丙\n" + book("卷一 甲", "卷二 乙", "卷三 丙")
    assert titles(text) == ["卷一 甲", "卷二 乙", "卷三 丙"]
    assert paragraphs(text) == [PROSE] * 3


def test_a_title_on_the_next_line_joins_its_heading():
    assert titles(book("第一回\n靈根育孕", "第二回\n悟徹菩提")) == ["第一回 靈根育孕", "第二回 悟徹菩提"]


def test_volumes_around_chapters_are_headings_too():
    text = "卷一\n" + book("第一回", "第二回") + "卷二\n" + book("第三回")
    assert titles(text) == ["第一回", "第二回", "第三回"]
    assert paragraphs(text) == [PROSE] * 3


def test_headings_that_run_into_the_text():
    assert len(titles("".join(f"第{n}回{PROSE}" for n in "一二三四五六"))) == 6


def test_the_users_pattern():
    assert titles(book("== a ==", "== b ==", "# c"), "^==") == ["== a ==", "== b =="]


@pytest.mark.parametrize(("line_end", "between"), [("\n", "\n\n"), ("\n\n", "\n\n\n"), ("\n", "\n")])
def test_wrapped_lines_make_one_paragraph(line_end, between):
    paragraph = line_end.join(textwrap.wrap("and the river ran on past the mill " * 9 + "to sea.", 70))
    assert paragraphs(between.join([paragraph] * 3)) == [paragraph] * 3


def test_lines_of_verse_stay_apart():
    assert len(paragraphs("關關雎鳩在河之洲\n" * 12)) == 12


@pytest.mark.parametrize(
    ("name", "chapters"),
    {
        **{
            "traditional/紅樓夢": 120,
            "traditional/水滸傳": 120,
            "traditional/三國演義": 120,
            "traditional/西遊記": 100,
        },
        **{"traditional/儒林外史": 56, "traditional/金瓶梅-one-line": 100, "traditional/封神演義-one-line": 100},
        **{"simplified/红楼梦": 120, "simplified/水浒传": 120, "simplified/三国演义": 120, "simplified/西游记": 100},
        **{"simplified/金瓶梅": 100, "simplified/封神演义": 100},
    }.items(),
)
def test_real_novels(data, name, chapters):
    assert len(titles((data / "chinese-novels" / f"{name}.txt").read_text(encoding="utf-8"))) == chapters
