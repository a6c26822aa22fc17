import json
from itertools import pairwise, permutations
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import CallError
from engine.export.formats import written
from engine.reuse.collation.progressive import collate

WITNESSES = {"a": "蓬生麻中，不扶而直，為之俱黑。", "b": "蓬生枲中，不扶自直；爲之俱黑", "c": "蓬生麻中不扶直為□俱黑也"}


@pytest.fixture
def collation(fill, run):
    return run(fill(WITNESSES), "collate", passages=("c", "a", "b"))


def text_of(result, format):
    return b"".join(written(result, format)).decode()


def test_graphic_variants_substantive_ones_and_lacunae_are_told_apart(collation):
    rows = [(row["change"], row["a_text"], row["b_text"], row["c_text"]) for row in collation.records()]
    assert [row for row in rows if row[0] != "same"] == [
        ("substitution", "麻", "枲", "麻"),
        ("substitution", "而", "自", ""),
        ("graphic variant", "為", "爲", "為"),
        ("lacuna", "之", "之", "□"),
        ("insertion", "", "", "也"),
    ]


@settings(derandomize=True, max_examples=120, deadline=None)
@given(st.lists(st.text("甲乙丙為爲□，", max_size=12), min_size=3, max_size=3, unique=True))
def test_witnesses_are_rebuilt_from_the_table_whatever_their_order(texts):
    tables = []
    for order in permutations(texts):
        cells = {
            text: [text[i:j] for i, j in pairwise(edges)]
            for text, edges in zip(order, collate(list(order))[1], strict=True)
        }
        assert all("".join(row) == text for text, row in cells.items())
        tables.append(cells)
    assert all(table == tables[0] for table in tables)


def test_the_plain_apparatus(collation):
    lines = text_of(collation, "apparatus").split("\n")
    assert "蓬生麻[1]中，不扶而[2]直，為[3]之[4]俱黑。[5]" in lines
    assert "2. 而 A ] 自 B; om. C (substitution)" in lines


def test_tei_and_collatex_give_each_witness_back(collation):
    paragraph = ElementTree.fromstring(text_of(collation, "tei").encode()).find(".//{*}body/{*}p")
    third = paragraph.text + "".join(
        next(r.text or "" for r in app if "#C" in r.get("wit")) + (app.tail or "") for app in paragraph
    )
    assert third.replace("，", "").replace("。", "") == WITNESSES["c"]
    table = json.loads(text_of(collation, "collatex"))
    assert table["witnesses"] == ["A", "B", "C"]
    assert ["".join(token["t"] for column in table["table"] for token in column[w]) for w in range(3)] == list(
        WITNESSES.values()
    )


def test_each_witness_is_a_path_through_the_variant_graph(collation):
    root = ElementTree.fromstring(text_of(collation, "gexf").encode())
    labels = {node.get("id"): node.get("label") for node in root.findall(".//{*}node")}
    path = [labels[edge.get("target")] for edge in root.findall(".//{*}edge") if "B" in edge.get("label")]
    assert "".join(path) == "蓬生枲中不扶自直爲之俱黑end"


def test_naming_passages(fill, run):
    corpus = fill({"a@b": "# 勸學\n甲乙\n# 修身\n丙丁"})
    for name, text in {"a@b@2": "丙丁", "a@b@劝学": "甲乙", "1@5:6": "甲", "a@b": "    \n甲乙\n    \n丙丁"}.items():
        assert run(corpus, "diff", passages=(name, "1")).witnesses[0].text == text
    for name in ("1@9", "1@500:", "1@無"):
        with pytest.raises(CallError):
            run(corpus, "diff", passages=(name, "1"))
