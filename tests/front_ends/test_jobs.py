"""The jobs that scholars come with, by keyboard at 80x24."""

import csv
import random

import pytest
from textual import events


async def test_which_passages_of_a_work_recur_elsewhere(using, samples, tmp_path):
    async with using(samples) as user:
        await user.go_down_to("問橘")
        await user.press("space", "p")
        await user.go_down_to("樹論")
        assert "1 pair: 樹論 × 問橘" in user.screen
        await user.press("enter")
        assert "雖有嘉木，弗能成蔭" in user.screen
        assert "雖有嘉木，不能成陰" in user.screen
        assert "**" in user.screen
        await user.press("enter", "down", "enter")
        assert user.highlighted == "朝移其根，暮責其實，雖有嘉木，不能成陰"
        assert "移樹 ¶2" in user.screen
        await user.press("t")
        assert user.highlighted == "朝移其根，暮责其实，虽有嘉木，不能成阴"
        await user.press("t", "escape", "escape", "escape")
        assert "樹論" in user.current_line
        await user.press("v", "e")
        await user.type(str(tmp_path / "appendix.csv"))
        await user.press("enter")
    rows = list(csv.DictReader((tmp_path / "appendix.csv").open(encoding="utf-8-sig")))
    assert ("移樹", "2", "種梅記") in {(row["a_heading"], row["a_paragraph"], row["b_doc"]) for row in rows}


async def test_the_parallels_of_xunzi(using, real):
    async with using(real("early-chinese")) as user:
        await user.press("f")
        await user.type("荀子")
        await user.press("enter", "p")
        await user.go_down_to("呂氏春秋")
        await user.press("enter")
        await user.go_down_to("順說")
        await user.press("up", "right_square_bracket")
        while "順說" not in user.current_line:
            await user.press("right_square_bracket")
        assert "順說 × 勸學" in user.screen
        await user.press("enter", "enter", "enter")
        assert "順風而呼，聲不加疾也" in user.highlighted


async def test_who_wrote_this(using, samples):
    async with using(samples) as user:
        await user.press("a")
        assert "Hand B" in user.current_line
        assert "none of these" in user.screen
        await user.press("enter")
        assert "Attributed." in user.screen
        assert "9 of 9" in user.screen
        await user.press("enter")
        await user.go_down_to("之謂")
        await user.press("enter")
        assert "4 hits for 之謂 in 1 of 1 text" in user.screen
        await user.press("enter")
        assert user.highlighted == "之謂"
        await user.press(*["escape"] * 5, "A")
        assert "9 of 9 right" in user.screen
        await user.press("v", "enter", "enter")
        assert "Held out as the same work" in user.prose


async def test_trace_a_pattern_across_works(using, samples):
    async with using(samples) as user:
        await user.press("slash")
        await user.type(".之谓.")
        await user.press("tab", "space", "enter")
        assert "16 hits" in user.screen
        await user.press("v", "right", "right", "s")
        assert user.current_line.split() == ["▶", "舟說", "4", "229.88", "2", "2", "174"]
        await user.press("enter", "down", "enter")
        assert user.highlighted == "力之謂任"


async def test_judge_pairs_and_find_the_judgements_again(using, samples):
    async with using(samples) as user:
        await user.press("p", "v", "y", "x", "up", "m")
        await user.type("[/注] a saying")
        await user.press("enter")
        assert "✗†" in user.current_line
        assert "† [/注] a saying" in user.screen
        await user.press("escape", "p", "v")
        assert "✓" in user.current_line
        await user.press("J")
        assert "2 pairs" in user.screen


async def test_collate_the_witnesses_of_a_passage_into_an_apparatus(using, samples, tmp_path):
    async with using(samples) as user:
        await user.press("p", "V", *["down"] * 3, "enter")
        await user.go_down_to("朝移其根")
        await user.press("enter", "v")
        assert "雖有嘉木，弗能成蔭" in user.screen
        await user.press("V", "enter")
        assert "┌* 不" in user.screen
        await user.press("e")
        await user.type(str(tmp_path / "apparatus.txt"))
        await user.press("enter")
    assert "不 A C ] 弗 B" in (tmp_path / "apparatus.txt").read_text(encoding="utf-8")


async def test_from_the_shaded_reader_to_a_parallel_and_its_diff(using, samples):
    async with using(samples) as user:
        await user.go_down_to("種梅記")
        await user.press("enter", "p")
        assert "▒" in user.screen
        await user.press("tab")
        assert user.highlighted.startswith("朝移其根")
        await user.press("plus", "enter", "2")
        assert "問橘" in user.screen.split("\n")[0]
        await user.press("plus", "D", "enter", "v")
        assert "The wording is the same" in user.screen
        assert "不能成 │ 朝移" in " ".join(user.screen.split())


async def test_paste_a_passage_of_several_lines(using, samples):
    async with using(samples) as user:
        await user.press("P")
        user.app.post_message(events.Paste("叟曰\n浅汲者先饮而先渴"))
        await user.settle()
        await user.press("enter")
        assert "3 parallels" in user.screen
        await user.press("1")
        assert "浅汲者" in user.highlighted


async def test_walk_the_network_to_an_edges_passages(using, samples):
    async with using(samples) as user:
        await user.press("p", "V", *["down"] * 6, "enter")
        await user.go_down_to("種梅記")
        await user.press("right")
        assert "● 種梅記: " in user.screen
        await user.go_down_to("問橘")
        await user.press("enter")
        assert "朝移其根" in user.screen


async def test_the_evidence_on_an_attribution_and_a_verification(using, samples):
    async with using(samples) as user:
        await user.go_down_to("舟說")
        await user.press("space", "a")
        assert "shared with known texts" in user.prose
        await user.press("v", "enter")
        assert " A Hand B" in user.screen.split("\n")[1]
        await user.press("escape", "V", "down", "down", "enter")
        assert "function words alone" in user.screen
        await user.press("escape", "Y", "down")
        await user.type("Hand B")
        await user.press("enter")
        assert float(user.current_line.split()[2]) > 0.7


@pytest.mark.parametrize(
    ("title", "keys", "name", "content"),
    [
        ("問橘", ["space", "p", "v", "y", "f", *"accepted", "enter"], "appendix.md", "## 1 (accepted)"),
        ("舟說", ["a", "enter"], "ranking.html", "clearly nearest to Hand B"),
        ("問橘", ["slash", *".之謂.", "down", "space", "enter", "v"], "rates.csv", "舟說,4,229.88"),
    ],
)
async def test_a_job_ends_in_a_file(using, samples, tmp_path, title, keys, name, content):
    async with using(samples) as user:
        await user.go_down_to(title)
        await user.press(*keys, "e")
        await user.type(str(tmp_path / name))
        await user.press("enter")
    assert content in (tmp_path / name).read_text(encoding="utf-8")


async def test_a_change_of_style_and_a_control_end_in_a_report(using, fill, tmp_path):
    def novel(seed, *hands):
        chance = random.Random(seed)
        chapters = (
            "".join(chance.choices("之乎者也而以其所", hand, k=400)) for hand in hands for _ in range(24 // len(hands))
        )
        return "".join(f"第{number}回\n{chapter}。\n" for number, chapter in enumerate(chapters, 1))

    corpus = fill({"a": novel(1, range(1, 9), range(8, 0, -1)), "b": novel(2, range(1, 9))})
    async with using(corpus) as user:
        await user.press("Z", "ampersand", "escape", "down", "Z", "ampersand", "percent_sign")
        await user.type(str(tmp_path / "report.html"))
        await user.press("enter")
    report = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "at chapter 13" in report and "No change in b" in report and report.count("<svg") == 2
