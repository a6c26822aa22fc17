import zipfile
from collections import Counter
from itertools import pairwise
from math import log

import numpy as np
import pytest

from engine import running
from engine.errors import JianwenError
from engine.results.base import Passage
from engine.sources.importing import import_paths
from engine.sources.incoming import ImportOptions
from engine.style.recipe import LETTER_METHODS


def frequencies(result):
    return {row["letter"]: row["frequency"] for row in result.records()}


def babble(seed, letters, words=1500):
    generator = np.random.default_rng(seed)
    return " ".join("".join(generator.choice(list(letters), 4)) for _ in range(words)) + "."


def test_what_counts_as_a_letter(fill, run):
    corpus = fill({"ru": "Ёж, еж и «ЕЖ»; 1812 oui еж", "en": "Abba's " * 200 + "bá", "zh": "學而學，学之而已"})
    assert frequencies(run(corpus, "letters alphabet", "ru")) == pytest.approx(
        {"е": 4 / 9, "ж": 4 / 9, "и": 1 / 9}, abs=1e-5
    )
    assert set(frequencies(run(corpus, "letters alphabet", "ru", transliterate=True))) == set("ezhi")
    assert list(frequencies(run(corpus, "letters alphabet", "en"))) == ["a", "b", "s"]
    assert list(frequencies(run(corpus, "letters alphabet", "en", vowels=False))) == ["b", "s"]
    assert frequencies(run(corpus, "letters alphabet", "zh", characters="2")) == {"學": 0.6, "而": 0.4}
    assert len(run(corpus, "letters spectrum", "zh", characters="学")) == 2


@pytest.mark.parametrize("text", ["Ёж, еж и «ЕЖ»; еж", "Žluť žluč, úl a lůžka", "學而學，学之而已"])
def test_a_letter_and_a_pair_open_their_own_uses(fill, run, text):
    corpus = fill({"a": text})
    plot = run(corpus, "letters alphabet")
    counts = [len(running.run(corpus, plot.table.beneath(row, 1))) for row in range(len(plot))]
    assert np.array(counts) / sum(counts) == pytest.approx(list(frequencies(plot).values()), abs=1e-5)
    matrix = run(corpus, "letters spectrum", by="operator")
    cells = (divmod(cell, len(counts)) for cell in matrix.cells.tolist())
    assert sum(len(running.run(corpus, matrix.beneath(*cell))) for cell in cells) == sum(counts) - 1


def test_the_longest_gap_opens_its_passage(fill, run):
    corpus = fill({"a": "ox ox, and then an ox"})
    plot = run(corpus, "letters gaps")
    row, found = next((place, row) for place, row in enumerate(plot.records()) if row["letter"] == "x")
    assert found["longest"] == 11
    assert plot.table.beneath(row, 2) == Passage(1, 3, 21)
    with pytest.raises(JianwenError, match="q is not a letter that repeats"):
        run(corpus, "letters gaps", letter="q")


def test_a_splice_is_not_stationary_and_its_shuffle_is(fill, run):
    corpus = fill({"even": babble(0, "abcde"), "spliced": babble(1, "aaabc") + babble(2, "bcdee")})
    (even,), (spliced,) = (run(corpus, "letters stationarity", t, size=1000).records() for t in ("even", "spliced"))
    assert even["explained"] >= even["stationary"] <= spliced["shuffled"]
    assert spliced["explained"] == pytest.approx(30 / 66, abs=0.04)
    assert next(run(corpus, "letters stationarity", size=1000).records())["one with the other"] == 0


def test_a_run_of_strange_gaps_reaches_the_top_band(fill, run):
    odd = " ".join("k" * n + "a" for n in range(3, 13))
    corpus = fill({"a": "ta " * 900 + odd + " ta" * 900})
    assert run(corpus, "letters horizon", by="places").columns(np.arange(1))["text"] == ["ta " + odd]
    values = [row["horizon"] for row in run(corpus, "letters horizon", by="series").records()]
    assert (min(values), max(values)) == (1, 400)


@pytest.mark.parametrize("method", ["letter-l1", "pair-l1", "pair-kl"])
def test_profile_distances_by_counting(fill, run, method):
    texts = {"A/1": babble(1, "aab"), "A/2": babble(2, "aaab", 500), "A/3": babble(3, "aab", 900)}
    texts |= {"B/4": babble(4, "abb"), "B/5": babble(5, "abbb")}

    def shares(*names):
        rings = ["".join(filter(str.isalpha, texts[name] + texts[name][0])) for name in names]
        counts = Counter(a + b * ("pair" in method) for ring in rings for a, b in pairwise(ring))
        return {key: count / counts.total() for key, count in counts.items()}

    own, profile = shares("A/1"), shares("A/2", "A/3")
    terms = (f * log(f / profile[k]) if "kl" in method else abs(f - profile[k]) for k, f in own.items())
    plot = run(fill(texts), "letters profiles", method=method, threshold=1e-9)
    rejected = {row["doc"]: row["distance"] for row in plot.table.beneath(0, 1).records()}
    assert len(rejected) == 5
    assert rejected["1"] == pytest.approx(sum(terms), rel=0.15 if "kl" in method else 1e-4)  # KL is smoothed
    first, *_, last = plot.records()
    assert [(row["own_rejected"], row["others_accepted"]) for row in (first, last)] == [(1, 0), (0, 1)]


@pytest.mark.parametrize("method", LETTER_METHODS)
def test_each_letter_method_parts_two_plainly_different_hands(fill, run, method):
    def writing(seed, words, sentence):
        generator = np.random.default_rng(seed)
        return " ".join(" ".join(generator.choice(words.split(), sentence)) + "." for _ in range(60))

    hands = {"A": ("the banana of papaya tomato", 4), "B": ("civic of lilith fists mimic digits", 11)}
    texts = {f"{name}/{name}{seed}": writing(seed, *hand) for name, hand in hands.items() for seed in range(3)}
    corpus = fill(texts | {"x": writing(9, *hands["B"])})
    (judgement,) = run(corpus, "attribute", method=method, mask_shared=False).judgements
    assert judgement.authors[0] == "B"
    assert sum(row["weight"] for row in judgement.explain(0).records()) > 0


def test_pooled_authors_are_compared_by_letter_and_by_rank(fill, run):
    corpus = fill({"A/1": "aaa", "A/2": "b", "B/3": "abbb"})
    by_letter, by_rank = (run(corpus, "letters alphabet", pool="author", by=by) for by in ("letters", "ranks"))
    assert next(by_letter.records()) == {"row": "A", "column": "B", "distance": 1}
    assert next(by_rank.records())["distance"] == 0


@pytest.mark.parametrize(("name", "mu"), [("russian-prose", -0.55), ("english-novels", -0.34)])
def test_mu_on_real_novels(data, corpus, run, tmp_path, name, mu):
    with zipfile.ZipFile(data / f"{name}.zip") as archive:
        chosen = sorted(member for member in archive.namelist() if member.endswith(".txt"))[::20]
        archive.extractall(tmp_path / "texts", chosen)
    import_paths(corpus, [tmp_path / "texts"], ImportOptions())
    found = [row["mu"] for row in run(corpus, "letters spectrum", by="texts").records()]
    assert np.median(found) == pytest.approx(mu, abs=0.025)
