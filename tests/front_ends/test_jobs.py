"""The jobs that scholars come with, by keyboard at 80x24."""

import csv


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
        assert "held out" in user.screen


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
