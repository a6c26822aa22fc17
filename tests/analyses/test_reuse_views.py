from xml.etree import ElementTree

import numpy as np
import pytest

from engine.errors import CallError
from engine.export.formats import written
from engine.sources.importing import import_paths
from engine.sources.incoming import ImportOptions
from engine.store.judgements import judge
from engine.text.arrays import covered
from engine.text.dates import year_of
from engine.text.document import TextInfo

SAYING = "朝移其根，暮責其實，雖有嘉木，不能成陰"
STORY = "客問於叟曰，鑿井三年而不得泉，何不去乎。叟曰，吾見苔焉，吾見蟻焉，朝霧聚焉。"
SEQUEL = "明年大旱，鄰井皆竭，此井獨盈，行旅賴之，遂名其里曰甘泉。"


def rulings(pairs):
    return [(row["judgement"], row["note"]) for row in pairs.records()]


def test_a_group_takes_in_a_witness_from_a_longer_parallel_and_goes_by_date(fill, run):
    corpus = fill(
        {
            "long": STORY + SAYING + "。" + SEQUEL,
            "copy": STORY + SAYING + "。" + SEQUEL,
            "short": f"諺曰：{SAYING}。",
            "late": SAYING,
        }
    )
    for text_id, date in ((4, "1200"), (3, "前300"), (1, "東漢")):
        corpus.relabel([text_id], {"date": date})
    witnesses = list(run(corpus, "reuse", by="group").beneath(0, 0).records())
    assert [row["doc"] for row in witnesses] == ["short", "long", "late", "copy"]
    assert all(SAYING in row["text"] and len(row["text"]) < len(SAYING) + 4 for row in witnesses)


@pytest.mark.parametrize(
    ("date", "year"),
    [("1890", 1890), ("-400", -400), ("−400", -400), ("c. 400 BCE", -400), ("公元前３世紀", -250), ("1200–1250", 1200),
     ("02.01.1850", 1850), ("19th century", 1850), ("西汉", -100), ("unknown", None)],
)  # fmt: skip
def test_dates(date, year):
    assert year_of(TextInfo(1, "", "", "", "", 1, 1, labels={"date": date})) == year


def test_covered_agrees_with_sets():
    generator = np.random.default_rng(1)
    starts, groups = generator.integers(0, 200, 90), generator.integers(0, 4, 90)
    spans = np.column_stack([generator.integers(1, 3, 90), starts, starts + generator.integers(1, 30, 90)])
    expected = [
        len({(text, i) for text, start, end in spans[groups == g] for i in range(start, end)}) for g in range(5)
    ]
    assert covered(spans, groups, 5).tolist() == expected


def test_coverage_and_heatmaps_by_length_and_label(fill, run):
    corpus = fill({"甲/a": f"# 一\n{SAYING}\n# 二\n{SEQUEL}", "乙/b": SAYING, "乙/c": STORY})
    assert [row["in_other_works"] for row in run(corpus, "reuse", by="coverage").records()] == [100, 0, 100, 0]
    shares = {
        (row["row"], row["column"]): row["percent"]
        for row in run(corpus, "reuse", by="author", by_length=True).records()
    }
    expected = {("甲", "乙"): len(SAYING + SEQUEL), ("乙", "甲"): len(SAYING + STORY)}
    assert shares == pytest.approx({cell: 100 * len(SAYING) / length for cell, length in expected.items()}, abs=0.01)
    with pytest.raises(CallError, match="no view called genre"):
        run(corpus, "reuse", by="genre")


def test_substitutions_open_their_instances(fill, run):
    table = run(fill({"a": STORY + SAYING, "b": (STORY + SAYING).replace("不", "弗")}), "reuse", by="substitution")
    (row,) = table.records()
    assert ({row["one"], row["other"]}, row["count"]) == ({"不", "弗"}, 3)
    assert all("弗" in pair["a_text"] + pair["b_text"] for pair in table.beneath(0, 0).records())


def test_a_network_opens_its_edges_and_exports(fill, run):
    graph = run(fill({'<a> "x"': SAYING + "。" + SEQUEL, "b": SAYING, "c": SEQUEL}), "reuse", by="network")
    assert [list(row.values()) for row in graph.records()] == [['<a> "x"', "b", 1], ['<a> "x"', "c", 1]]
    assert next(graph.beneath(1, 0).records())["a_text"] == SAYING
    root = ElementTree.fromstring(b"".join(written(graph, "gexf")))
    assert [node.get("label") for node in root.findall(".//{*}node")] == ['<a> "x"', "b", "c"]
    assert [(edge.get("source"), edge.get("target")) for edge in root.findall(".//{*}edge")] == [("0", "1"), ("0", "2")]
    assert '0 [label="<a> \\"x\\""];' in b"".join(written(graph, "dot")).decode()


def test_judgements_survive_reruns_edits_and_reimports(fill, run, write):
    corpus = fill({"a": STORY + SAYING, "b": SAYING + "。" + SEQUEL})
    pairs = run(corpus, "reuse")
    judge(corpus, pairs.b[0], pairs.a[0], "rejected")
    judge(corpus, pairs.a[0], pairs.b[0], note="a proverb")
    assert rulings(run(corpus, "reuse", sensitivity=2)) == [("rejected", "a proverb")]
    assert not len(run(corpus, "reuse", keep="unrejected"))

    fill({"a": "序曰，此書無名氏作。\n" + STORY + SAYING.replace("嘉", "佳")})
    corpus.remove([2])
    import_paths(corpus, [write("moved/renamed.txt", SAYING + "。" + SEQUEL)], ImportOptions())
    pairs = run(corpus, "reuse")
    assert rulings(pairs) == [("rejected", "a proverb")]
    judge(corpus, pairs.a[0], pairs.b[0], "", "")
    assert corpus.db.value("SELECT count(*) FROM judgements") == 0


def test_accuracy_against_judgements_and_a_gold_file(fill, run, write):
    corpus = fill({"a": SAYING + "。" + "山" * 200 + SEQUEL, "b": SAYING, "c": SEQUEL})
    pairs = run(corpus, "reuse", scope="between")
    judge(corpus, pairs.a[0], pairs.b[0], "accepted")
    judge(corpus, pairs.a[1], pairs.b[1], "rejected")
    judge(corpus, np.array([2, 0, 4]), np.array([3, 0, 4]), "accepted")
    values = {row["measure"]: row["value"] for row in pairs.view("accuracy").records()}
    assert (values["precision"], values["recall"], values["missed"]) == (0.5, 0.5, 1)
    gold = write("gold.csv", "My list\nA_doc;a_start;a_end;b_doc;b_start;b_end\nb;0;19;a;0;19\nelsewhere;0;5;a;0;5\n")
    values = {row["measure"]: row["value"] for row in run(corpus, "reuse", gold=str(gold)).records()}
    assert (values["precision"], values["recall"]) == (1, 1)


@pytest.mark.parametrize(
    "by", ["work", "chapter", "group", "coverage", "dots", "network", "chapter-network", "substitution", "formula"]
)
def test_every_view_of_no_pairs(fill, run, by):
    result = run(fill({"a": "文"}), "reuse", by=by)
    assert len(list(result.records())) == (by == "coverage")


def test_allusions_run_from_later_to_earlier_through_inflection_and_order(fill, run):
    filler = "And that is the end of the matter with that. " * 30
    corpus = fill(
        {
            "old": filler + "The heron mourned beside frozen mills. " + filler,
            "new": filler + "A mill freezes; herons mourn. " + filler,
        }
    )
    best = next(run(corpus, "allusions", "new").records())
    assert "heron mourned beside frozen mills" in best["b_text"]
    corpus.relabel([1], {"date": "1900"})
    corpus.relabel([2], {"date": "1800"})
    assert not len(run(corpus, "allusions", "new"))
