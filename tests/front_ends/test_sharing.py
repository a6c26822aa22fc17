"""The app and commands at work on one corpus at once."""

import random
import subprocess
import sys
from pathlib import Path

from engine.store.corpus import Corpus
from engine.store.runs import past_runs


async def test_the_app_and_two_commands_lose_nothing_of_each_others(using, fill, write):
    generator = random.Random(3)
    texts = {f"{n}.txt": "".join(generator.choices("天地玄黃宇宙洪荒，\n", k=20_000)) for n in range(40)}
    paths = [write(f"new/{name}", body) for name, body in texts.items()]
    corpus = fill({"first": "天地玄黃，宇宙洪荒。"})
    async with using(corpus) as user:
        command = [sys.executable, "-m", "tui", "--db", corpus.path]
        others = [
            subprocess.Popen([*command, *words], stdout=subprocess.DEVNULL, cwd=Path(__file__).parents[2])
            for words in (["import", *paths], ["ngrams", "-n", "3"])
        ]
        rounds = 0
        while not rounds or any(other.poll() is None for other in others):
            await user.press("m", *f"round{rounds}=done", "enter", "n")
            assert "2-grams" in user.screen
            await user.press("escape")
            rounds += 1
        await user.press("n")
        assert "in 41 texts" in user.prose
    assert [other.returncode for other in others] == [0, 0]
    after = corpus.reopened()
    assert after.info(1).labels == {f"round{n}": "done" for n in range(rounds)}
    assert [after.document(text.id).body for text in after.texts()[1:]] == list(texts.values())
    assert len(past_runs(after)) == rounds + 2 and after.db.value("PRAGMA integrity_check") == "ok"


async def test_a_backup_from_the_app(using, fill, tmp_path):
    corpus = fill({"first": "天地玄黃"})
    async with using(corpus) as user:
        await user.press("c", "end", "enter")
        await user.type(str(tmp_path / "copy.db"))
        await user.press("enter")
        assert "Saved" in user.screen
    assert Corpus(tmp_path / "copy.db").document(1).body == "天地玄黃"
