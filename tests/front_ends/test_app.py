import os
import random

from rich.cells import cell_len

from engine.sources.locations import sample_corpus
from tui.widgets.reader import Reader


async def test_ngrams_options_and_evidence(using, samples):
    async with using(samples) as user:
        await user.press("n")
        assert user.current_line.split()[1:3] == ["之謂", "16"]
        await user.press("o", "x", "enter")
        assert "must be a whole number" in user.screen
        await user.press("backspace", "3", "enter")
        assert user.current_line.split()[1:3] == ["不可以", "8"]
        await user.press("right", "enter")
        assert "8 hits for 不可以" in user.screen


async def test_importing_leaves_the_samples_behind(using, samples, corpus, write):
    write("set/甲/好.txt", "學而時習之")
    folder = write("set/空.txt", "").parent
    async with using(samples) as user:
        assert "model-written" in user.screen
        await user.press("i")
        await user.type(str(folder))
        await user.press("down", "space", "enter")
        assert "it is empty" in user.prose and not corpus.reopened().texts()
        await user.press("o", "down", "down", "down", *"none", "enter", "y")
        assert "it is empty" in user.prose
        await user.press("escape")
        assert user.current_line.split()[2:4] == ["好", "甲"]
        assert "舟說" not in user.screen
    assert [text.title for text in corpus.texts()] == ["好"]
    assert len(sample_corpus().texts()) == len(samples.texts())


async def test_managing_texts(using, fill):
    corpus = fill({"論語": "學而", "孟子": "王曰", "荀子": "勸學"})
    async with using(corpus) as user:
        await user.press("r")
        await user.type("[/注]")
        await user.press("enter")
        assert "[/注]" in user.current_line
        await user.press("f", "子", "enter", "asterisk", "m")
        await user.type('genre="諸子 書"')
        await user.press("enter", "escape", "escape", "d", "n", "d", "y")
    assert {t.title: t.labels for t in corpus.reopened().texts()} == {
        "孟子": {"genre": "諸子 書"},
        "荀子": {"genre": "諸子 書"},
    }


async def test_an_empty_corpus_says_what_to_do(using, corpus):
    async with using(corpus) as user:
        assert "Press i to import" in user.screen
        await user.press("enter", "space", "down", "p")
        assert "The corpus is empty" in user.screen


async def test_work_shows_progress_and_can_be_cancelled(using, fill):
    async with using(fill({"a": "a" * 80 + "!", "b": "文"})) as user:
        await user.press("slash")
        await user.type("(a|aa)+$")
        await user.pilot.press("tab", "space", "enter", "down")
        assert "esc cancel" in user.screen
        assert " b " in user.current_line
        await user.pilot.press("escape")
        assert not user.app.work
        await user.press("n", "o", "1", "enter")
        assert "2 different 1-grams" in user.screen


async def test_help_and_palette_offer_what_applies_here(using, samples):
    async with using(samples, (160, 50)) as user:
        await user.press("question_mark")
        assert "Select the text under the cursor" in user.screen
        await user.press("escape", "enter", "question_mark")
        assert "next chapter" in user.screen
        assert "Select the text under the cursor" not in user.screen
        await user.press("escape", "colon")
        await user.type("chapters")
        await user.pilot.pause(0.5)
        await user.press("enter")
        await user.press("down", "enter")
        assert "復築 ¶1" in user.screen.split("\n")[0]


async def test_the_reader_scrolls_through_an_endless_line_and_back(using, fill):
    text = "".join(random.Random(1).choices("學而時習之，不亦說乎", k=7000))
    async with using(fill({"a": text})) as user:
        await user.press("enter")
        reader, tops = user.app.screen.query_one(Reader), [0]
        for _ in range(250):
            reader.action_move(1)
            tops.append(reader.top)
        assert len(text) - 40 < tops[-1] < len(text)
        for top in sorted(set(tops), reverse=True):
            assert reader.top == top
            reader.action_move(-1)
        await user.settle()
        shown = user.screen.split("\n")[1:-1]
        assert text.startswith("".join(line[6:].strip() for line in shown))
        assert all(70 <= cell_len(line.rstrip()) <= 80 for line in shown)


async def test_random_keys_and_sizes_raise_nothing(using, samples, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    generator = random.Random(8)
    keys = (
        ["enter"] * 6
        + ["down", "right"] * 3
        + ["escape"] * 4
        + [
            "up",
            "left",
            "space",
            "G",
            "g",
            "pagedown",
            "slash",
            "之",
            *"pnavVtsocfHJyx12DC",
            "plus",
            "tab",
            "right_square_bracket",
        ]
    )
    async with using(samples) as user:
        for step in range(150):
            await user.press(generator.choice(keys))
            if step % 25 == 0:
                await user.pilot.resize_terminal(generator.randint(20, 160), generator.randint(6, 50))
            assert "fault in jianwen" not in user.screen
        assert user.app.is_running


def test_input_methods_are_not_garbled():
    assert os.environ["TEXTUAL_DISABLE_KITTY_KEY"] == "1"


async def test_stepping_through_differences_and_a_dot_plot(using, fill):
    text = "".join(chr(point) for point in random.Random(2).choices(range(0x4E00, 0x5200), k=3000))
    async with using(fill({"a": text, "b": text[:2000] + "龜" + text[2001:]})) as user:
        await user.press("asterisk", "D", "enter")
        assert "龜" not in user.screen
        await user.press("right_square_bracket")
        assert "龜" in user.screen
        await user.press("escape", "p", "V", "end", "enter", "right_square_bracket")
        assert "1 pair: a × b" in user.screen
        await user.press("enter")
        assert text[:5] in user.current_line
