"""Change points and rolling attribution."""

import random

import numpy as np
import pytest

from engine.errors import CallError
from engine.style.change_points import find_steps

WORDS = [
    "the",
    "of",
    "and",
    "to",
    "a",
    "in",
    "that",
    "it",
    "was",
    "he",
    "she",
    "with",
    "as",
    "for",
    "but",
    "not",
    "at",
    "on",
    "by",
    "had",
    "which",
    "so",
    "if",
    "from",
]


def writing(author, seed, length=600):
    habits = random.Random(author)
    weights = [habits.uniform(0.3, 1.7) for _ in WORDS]
    return " ".join(random.Random(f"{author}{seed}").choices(WORDS, weights, k=length))


def book(hands):
    return "\n".join(f"# Chapter {number}\n{writing(hand, number)}" for number, hand in enumerate(hands, 1))


def drifting(seed, count=50, terms=30):
    generator = np.random.default_rng(seed)
    walk = np.cumsum(generator.normal(0, 0.3, (count, terms)), axis=0)
    return walk + generator.normal(size=(count, terms))


def test_drift_alone_is_seldom_called_a_change_but_a_step_on_top_of_it_is():
    assert sum(find_steps(drifting(seed), 0).p_value <= 0.05 for seed in range(40)) <= 4
    stepped = [find_steps(drifting(seed) + 1.5 * (np.arange(50) >= 31)[:, None], 0) for seed in range(10)]
    assert sum(steps.best == 31 and steps.p_value <= 0.05 for steps in stepped) >= 9


def test_both_ends_of_an_interpolation_are_found(fill, run):
    text = book("A" * 15 + "B" * 12 + "A" * 13)
    plot = run(fill({"t": text, "plain": book("A" * 40)}), "changes", "t")
    found = {row["chapter"]: row["start"] for row in plot.records()}
    assert found == {16: text.index("# Chapter 16"), 28: text.index("# Chapter 28")}
    terms = plot.view("changes").beneath(0, 0)
    best = next(terms.records())
    assert (best["after"] > best["before"]) == (best["shift"] > 0)
    assert not len(run(fill({}), "changes", "plain"))


def test_a_text_without_chapters_or_listed_function_words(fill, run):
    halves = [writing(hand, 0, 5000).translate(str.maketrans("aeiouyb", "αειουψβ")) for hand in "AB"]
    (change,) = run(fill({"t": " ".join(halves)}), "changes").records()
    assert change["start"] == len(halves[0]) + 1


def test_it_takes_one_text(fill, run):
    with pytest.raises(CallError, match="one text"):
        run(fill({"a": book("A"), "b": book("B")}), "changes")


def test_rolling_attribution_follows_the_hands(fill, run):
    known = {f"{hand}/{hand}{seed}": writing(hand, f"known{seed}", 2000) for hand in "ABC" for seed in range(3)}
    corpus = fill(known | {"joint": book("AAAABBBBAA")})
    plot = run(corpus, "rolling", "joint", window=600)
    found = list(plot.records())
    assert len(found) == 37
    assert "".join(row["nearest"] for row in found[::4]) == "AAAABBBBAA"
    assert [row["chapter"] for row in found[::4]] == list(range(1, 11))
    features = plot.view("windows").beneath(16, 3)
    assert sum(row["weight"] for row in features.records()) / 100 == pytest.approx(found[16]["lead"], abs=1e-3)


@pytest.mark.parametrize("title", ["traditional/紅樓夢", "simplified/红楼梦"])
def test_the_red_chamber_changes_at_chapter_81_but_not_when_shuffled(data, fill, run, title):
    corpus = fill({"novel": (data / f"chinese-novels/{title}.txt").read_text(encoding="utf-8")})
    assert next(run(corpus, "changes", "novel").records())["chapter"] == 81
    document = corpus.document(1)
    chapters = [document.body[slice(*document.chapter_span(p))] for p, c in enumerate(document.chapters) if c.number]
    random.Random(0).shuffle(chapters)
    assert not len(
        run(fill({"shuffled": "\n".join("# " + chapter.lstrip() for chapter in chapters)}), "changes", "shuffled")
    )
