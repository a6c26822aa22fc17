"""Patterns, sorted concordances, dispersion, collocates, keyness and charts."""

import random
import re
from collections import Counter
from math import log2

import pytest
from scipy.stats import chi2_contingency

from engine.errors import CallError
from engine.results.chart import chart_of

SAYINGS = "# 一\n天命之謂性，率性之謂道。\n修道之謂教。\n# 二\n生之谓性。\n無事。"


def rows(result, *fields):
    return [tuple(row[field] for field in fields) for row in result.records()]


def wordings(evidence):
    return [row["text"] for row in (evidence.compute() if hasattr(evidence, "compute") else evidence).records()]


def test_a_column_for_each_pattern_match_or_group(fill, run):
    corpus, patterns = fill({"a": SAYINGS}), ("之謂(.)", "(天|修)(.)")
    by_pattern = run(corpus, "count", pattern=patterns, unit="chapter")
    assert rows(by_pattern, "total", *patterns) == [(5, 3, 2), (1, 1, 0)]
    by_match = run(corpus, "count", pattern=patterns[:1], unit="chapter", columns="match")
    assert [list(row.values())[2:-1] for row in by_match.records()] == [[1, 1, 1], [1, 0, 0]]
    by_group = run(corpus, "count", pattern=patterns, unit="work", columns="group", by="term")
    assert dict(rows(by_group, "term", "count")) == {"性": 2, "道": 2, "教": 1, "天": 1, "命": 1, "修": 1}
    assert wordings(by_match.beneath(1, 2)) == ["之谓性"]


def test_rates_whole_tokens_and_a_minimum_of_distinct_items(fill, run):
    corpus = fill({"a": "An ant ate an apple.\nBananas and a pan.\nNothing here."})
    assert rows(run(corpus, "count", pattern=("a|an",), whole_tokens=True), "total") == [(2,), (1,), (0,)]
    kept = run(corpus, "count", pattern=("a|an",), whole_tokens=True, rates=True, min_distinct=1)
    assert rows(kept, "total") == [(4000,), (2500,)]


def test_listed_terms_keep_their_order_and_show_their_zeros(fill, run, write):
    corpus = fill({"a": "The cat, the hat. Of the hat!"})
    (row,) = run(corpus, "count", terms="of the, dog, hat, !", unit="work").records()
    assert list(row.items())[2:] == [("of the", 1), ("dog", 0), ("hat", 2), ("!", 1), ("tokens", 7)]
    listed = write("list.txt", "THE\r\n/.at/\r\n".encode("utf-16"))
    assert rows(run(corpus, "count", terms=str(listed), unit="work"), "THE", ".at") == [(3, 3)]


@pytest.mark.parametrize("options", [{}, {"n": "2-3", "breaks": "punctuation"}, {"terms": "function"}, {"n": "7"}])
@pytest.mark.parametrize("unit", ["chapter", "40"])
def test_every_cell_opens_as_many_hits_as_it_counts(samples, run, options, unit):
    table = run(samples, "count", "問橘", "学论", "樹論", unit=unit, commonest=4, **options)
    cells = [(r, c, n) for r, row in enumerate(table.records()) for c, n in enumerate([*row.values()][2:-1], 2) if n]
    assert cells
    assert all(len(table.beneath(row, column).compute()) == count for row, column, count in cells[:25])


def test_a_passage_that_two_units_share_is_not_counted(fill, run):
    line = "淺汲者先飲而先渴，深汲者後飲而長甘。"
    table = run(
        fill({"a": f"# 一\n{line}汲水。\n# 二\n{line}山高。"}), "count", terms="汲", unit="chapter", mask_shared=True
    )
    assert rows(table, "汲", "tokens") == [(1, 2), (0, 2)]
    assert len(table.beneath(0, 2).compute()) == 1


def test_terms_that_share_units_make_a_network(fill, run):
    graph = run(fill({"a": "仁義。\n仁禮義。\n禮。"}), "count", terms="仁 義 禮", by="network")
    assert set(rows(graph, "source", "target", "weight")) == {("仁", "義", 2), ("仁", "禮", 1), ("義", "禮", 1)}
    assert wordings(graph.beneath(0, 2)) == ["仁", "禮"]


def test_a_concordance_sorts_by_folded_context(fill, run):
    corpus = fill({"a": "b z key Beta. a z, key alpha; c Y key beta."})
    assert rows(run(corpus, "search", query="key", by="left"), "start") == [(34,), (19,), (4,)]
    assert rows(run(corpus, "search", query="key", by="right"), "start") == [(19,), (34,), (4,)]
    assert wordings(run(corpus, "search", query=r"\b\w+a\b", regex=True, by="match")) == ["alpha", "beta", "Beta"]


def test_dispersion_tells_a_heap_from_an_even_spread(fill, run):
    strips = run(fill({"even": "仁其其其其" * 20, "heap": "仁" * 5 + "其" * 95}), "search", query="仁", by="dispersion")
    assert rows(strips, "doc", "count", "unevenness") == [("even", 20, 0), ("heap", 5, 0.95)]
    assert len(strips.beneath(0, 0, 4)) == 5
    assert strips.beneath(1, 1, 4) is None


def test_collocates_agree_with_brute_force(fill, run):
    generator = random.Random(3)
    lines = [generator.choices(["node friend", "node", *"abcdefg"], k=12) for _ in range(60)]
    lines = [" ".join(line).split() for line in lines]
    near = Counter(
        word
        for line in lines
        for place, word in enumerate(line)
        if word != "node" and "node" in line[max(place - 2, 0) : place + 3]
    )
    others = Counter(word for line in lines for word in line if word != "node")
    table = run(fill({"a": ".\n\n".join(map(" ".join, lines))}), "search", query="node", by="collocates", window=2)
    best = next(table.records())
    assert (best["collocate"], best["near"]) == ("friend", near["friend"])
    assert all(row["near"] == near[row["collocate"]] for row in table.records())
    assert best["pmi"] == pytest.approx(log2(others.total() / near.total()), abs=1e-3)
    assert all("friend" in row["right"][:20] for row in table.beneath(0, 3).records())


def test_keyness_agrees_with_scipy_and_with_counting_by_hand(fill, run):
    ours, theirs = "x x y z\n\nx y y z\n\ny y z z", "x z z z\n\nz z w w"
    table = run(fill({"a": ours, "b": theirs}), "keyness", "a", unit="paragraph", min_count=1)
    found = {row["term"]: row for row in table.records()}
    assert list(found) == ["y", "x", "z", "w"]
    assert found["x"]["likelihood"] == pytest.approx(
        chi2_contingency([[3, 9], [1, 7]], correction=False, lambda_="log-likelihood")[0], abs=1e-3
    )
    assert (found["x"]["log_ratio"], found["x"]["zeta"]) == pytest.approx((1, 2 / 3 - 1 / 2), abs=1e-3)
    assert (found["w"]["log_ratio"], found["w"]["b_spread"]) == pytest.approx((log2(0.5 / 12 / (2 / 8)), 0.5), abs=1e-3)
    assert [len(table.beneath(1, column).compute()) for column in (4, 5)] == [3, 1]


def test_the_sides_of_keyness_by_label_and_by_chapter(fill, run):
    corpus = fill({"甲/a": "# 一\n天天\n# 二\n地地\n# 三\n人", "乙/b": "玄黃", "丙/c": "宇宙"})

    def sides(*names, **options):
        found = list(run(corpus, "keyness", *names, min_count=1, **options).records())
        return ["".join(sorted(row["term"] for row in found if row[side])) for side in ("a_count", "b_count")]

    assert sides("a", against=("author=乙",)) == ["人地天", "玄黃"]
    assert sides(against=("a",)) == ["宇宙玄黃", "人地天"]
    assert sides("a", chapters="1,3") == ["人天", "地"]
    assert sides("a", against_chapters="2-3") == ["天", "人地"]
    with pytest.raises(CallError, match="side is empty"):
        sides()


def test_a_chart_opens_what_its_table_does(samples, run, cli):
    table = run(samples, "ngrams", "問橘", n=1)
    cloud = chart_of(table, "cloud")
    assert cloud.beneath(3) == table.beneath(3, 1)
    drawn = cli("--samples", "ngrams", "問橘", "-n", "1", "--chart", "bars", "--top", "9", db=None).stdout
    bars = [(int(count), len(bar)) for count, bar in re.findall(r"(\d+) (█+)", drawn)]
    assert [count for count, _ in bars] == [row["count"] for row in table.records()][:9]
    assert all(length == pytest.approx(bars[0][1] * count / bars[0][0], abs=1.5) for count, length in bars)
