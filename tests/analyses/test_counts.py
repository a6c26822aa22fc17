import random
import re
from collections import Counter

import pytest
from sklearn.feature_extraction.text import CountVectorizer

from engine import running
from engine.errors import CallError, JianwenError
from engine.store.runs import past_runs
from engine.text import patterns
from engine.text.folding import fold_forms, fold_text
from engine.text.grams import ShortGrams
from engine.text.lexicon import Lexicon
from engine.text.stream import read_stream

MEAN = "天命之謂性，率性之謂道，修道之謂教。"


def counts(table):
    return {row["ngram"]: row["count"] for row in table.records()}


def hits(concordance):
    return [row["text"] for row in concordance.records()]


def test_worked_example(fill, run):
    corpus = fill({"中庸": MEAN})
    assert list(counts(run(corpus, "ngrams", n=1)).items())[:2] == [("之", 3), ("謂", 3)]
    assert counts(run(corpus, "ngrams", n=2, min_count=2)) == {"之謂": 3}
    assert list(counts(run(corpus, "ngrams", n=3, punctuation=True)).values()) == [1] * 16


@pytest.mark.parametrize("n", [1, 2, 3, 7, 25, 70])
@pytest.mark.parametrize(("breaks", "cuts"), [("punctuation", "[，\n□]"), ("paragraph", "[\n□]"), ("never", "□")])
def test_counts_agree_with_brute_force(fill, run, n, breaks, cuts):
    generator = random.Random(n)
    pieces = ["甲", "乙", "丙丁", "，", "\n", "□", "甲乙丙" * 30]
    texts = {name: "甲" + "".join(generator.choices(pieces, [30, 30, 20, 6, 2, 1, 2], k=300)) for name in "ab"}
    expected = {}
    for name, text in texts.items():
        runs = [re.sub("[，\n]", "", piece) for piece in re.split(cuts, text)]
        expected[name] = Counter(piece[i : i + n] for piece in runs for i in range(len(piece) - n + 1))
    rows = list(run(fill(texts), "ngrams", n=n, breaks=breaks, unit="work").records())
    assert {row["ngram"]: row["count"] for row in rows} == expected["a"] + expected["b"]
    assert all(row[name] == expected[name][row["ngram"]] for row in rows for name in "ab")
    assert [row["count"] for row in rows] == sorted((row["count"] for row in rows), reverse=True)


def test_word_counts_agree_with_scikit_learn(fill, run):
    text = " ".join(random.Random(1).choices(["a", "the", "mill", "река", "řeka", "ran,"], k=500))
    vectorizer = CountVectorizer(ngram_range=(2, 2), token_pattern=r"\w+")
    totals = vectorizer.fit_transform([text]).toarray()[0]
    expected = dict(zip(vectorizer.get_feature_names_out(), totals, strict=True))
    assert counts(run(fill({"a": text}), "ngrams", breaks="never")) == expected


def test_variants_count_together_under_the_commonest_spelling(fill, run):
    corpus = fill({"a": "# 為學\n为学。爲學。爲學。為學。"})
    assert counts(run(corpus, "ngrams")) == {"爲學": 4}
    assert counts(run(corpus, "ngrams", fold="none")) == {"爲學": 2, "为学": 1, "為學": 1}


def test_rates_and_units(fill, run):
    corpus = fill({"count": "# 一\n甲甲乙乙\n# 二\n甲丙\n丙丙丙丙"})
    first = next(run(corpus, "ngrams", n=1, unit="chapter", rates=True).records())
    assert first == {"ngram": "丙", "count": 5, "rate": 5000, "count 1 一": 0, "count 2 二": pytest.approx(8333.333)}
    assert list(next(run(corpus, "ngrams", n=1, unit="4").records()).values()) == ["丙", 5, 0, 3, 2]
    assert list(next(run(corpus, "ngrams", n=1, unit="paragraph").records()).values()) == ["丙", 5, 0, 1, 4]
    assert list(next(run(corpus, "ngrams", n=1, unit="work").records()).values()) == ["丙", 5, 5]


@pytest.mark.parametrize(
    "options", [{}, {"punctuation": True}, {"breaks": "never", "n": 3}, {"words": True, "n": 1}, {"fold": "none"}]
)
def test_every_cell_opens_exactly_its_hits(fill, run, options):
    corpus = fill(
        {"a": "# 一\n甲甲甲，為乙。\n# 二\n甲爲乙", "b": "Alice's cat; alice, Alice ' s cat", "c": "為乙 甲甲 甲 為乙"}
    )
    table = run(corpus, "ngrams", unit="chapter", **options)
    for row, record in enumerate(table.records()):
        for column, count in list(enumerate(record.values()))[1:]:
            assert len(running.run(corpus, table.beneath(row, column))) == count, record


def test_plain_search(fill, run):
    text = "# 學而\n子曰：「學而時習之，不亦說乎？」\n# 次\n乎子□曰\U00031350"
    corpus = fill({"a": text, "b": "Alice's malice. ALICE ran"})
    (hit,) = run(corpus, "search", query="学而时习").records()
    assert (hit["doc"], text[hit["start"] : hit["end"]], hit["chapter"], hit["paragraph"]) == ("a", "學而時習", 1, 1)
    found = {
        "之不": ["之，不"],
        "學而": ["學而"],
        "乎乎": [],
        "子曰": ["子曰"],
        "\U00031350": ["\U00031350"],
        "？": ["？"],
    }
    found["alice"] = ["Alice's", "ALICE"]
    assert {query: hits(run(corpus, "search", query=query)) for query in found} == found


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [(".之谓.", ["命之謂性", "性之謂道", "道之謂教"]), ("[谓][性教]", ["謂性", "謂教"]), ("[^谓]道", ["修道"]),
     (r"(?P<學>.)，.(?P=學)", ["性，率性", "道，修道"]), ("[一-龥]。", ["教。"]), (r"^\p{Han}", ["天"]), ("x*", [])],
)  # fmt: skip
def test_patterns_match_in_either_script_and_skip_headings(fill, run, pattern, expected):
    assert hits(run(fill({"a": "# 大之謂也\n" + MEAN}), "search", query=pattern, regex=True)) == expected


def test_bad_patterns(fill, run, monkeypatch):
    corpus = fill({"a": "a" * 60 + "!"})
    with pytest.raises(CallError, match="regular expression"):
        run(corpus, "search", query="(", regex=True)
    monkeypatch.setattr(patterns, "TIME_LIMIT_SECONDS", 0.05)
    with pytest.raises(JianwenError, match="stopped"):
        run(corpus, "search", query="(a|aa)+$", regex=True)


def test_spread_opens_into_hits(fill, run):
    corpus = fill({"a": "# 一\n甲甲乙乙\n# 二\n丙\n# 三\n甲", "b": "乙"})
    table = run(corpus, "search", query="甲", by="work")
    assert [list(row.values()) for row in table.records()] == [["a", 3, 5000, 2, 3, 6], ["b", 0, 0, 0, 1, 1]]
    assert [row["count"] for row in table.beneath(0, 0).view("chapter").records()] == [2, 0, 1]


def test_a_run_is_recorded_with_its_effective_parameters(fill, run):
    corpus = fill({"a": MEAN})
    run(corpus, "ngrams", "a", n=3)
    (recorded,) = past_runs(corpus)
    assert (recorded.request.analysis, recorded.request.text_ids) == ("ngrams", (1,))
    assert {"n": 3, "breaks": "punctuation", "min_count": 1}.items() <= recorded.request.options.items()


def test_the_analects(real, run):
    corpus = real("early-chinese")
    assert {(t.chapters, t.tokens) for t in corpus.texts() if t.title == "論語"} == {(20, 15921)}
    found = counts(run(corpus, "ngrams", "論語"))
    assert (found["子曰"], found["君子"], found["而不"]) == (452, 108, 70)
    assert hits(run(corpus, "search", "论语", query="学而时习")) == ["學而時習"]
    shiji, xunzi = run(corpus, "search", "史記", "荀子", query="天下", by="work").records()
    assert shiji["count"] > 3 * xunzi["count"]
    assert shiji["rate"] < xunzi["rate"]


@pytest.mark.parametrize("n", [1, 2, 3])
def test_tallies_for_features_agree_with_the_tables(samples, run, n):
    stream = read_stream(samples, samples.texts(), Lexicon())
    grams = ShortGrams(stream, n)
    keys, tally = grams.tally(stream.bounds)
    tallied = dict(zip(fold_forms(grams.spell(keys)), tally.sum(axis=0).tolist(), strict=True))
    assert tallied == {
        fold_text(gram): count for gram, count in counts(run(samples, "ngrams", n=n, breaks="never")).items()
    }
