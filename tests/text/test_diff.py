import random
from itertools import groupby, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.text import diff
from engine.text.diff import align
from engine.text.words import Change


def changes(a, b):
    kinds, (a_edges, b_edges) = align(a, b)
    runs = [(Change(kind), list(columns)) for kind, columns in groupby(range(len(kinds)), kinds.__getitem__)]
    return [
        (kind.label, a[a_edges[c[0]] : a_edges[c[-1] + 1]], b[b_edges[c[0]] : b_edges[c[-1] + 1]])
        for kind, c in runs
        if kind
    ]


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("聲非加疾也", "聲不加疾也", [("substitution", "非", "不")]),
        ("不扶而直", "不扶直", [("omission", "而", "")]),
        ("不扶直", "不扶而直", [("insertion", "", "而")]),
        ("為己", "爲己", [("graphic variant", "為", "爲")]),
        ("學而，時習。", "學而時習", []),
        ("學□時習", "學□時習", [("lacuna", "□", "□")]),
        ("The old mill", "the new mill", [("substitution", "old ", "new ")]),
        ("登高而招順風而呼聲", "順風而呼聲登高而招", [("move", "登高而招", ""), ("move", "", "登高而招")]),
    ],
)
def test_kinds_of_change(a, b, expected):
    assert changes(a, b) == expected


@settings(derandomize=True, max_examples=300, deadline=None)
@given(*[st.text("甲乙丙為爲□，a ", max_size=30)] * 2)
def test_both_passages_can_be_rebuilt(a, b):
    for text, edges in zip((a, b), align(a, b)[1], strict=True):
        assert "".join(text[start:end] for start, end in pairwise(edges)) == text


def test_long_passages_are_aligned_between_anchors(monkeypatch):
    text = "".join(chr(point) for point in random.Random(1).choices(range(0x4E00, 0x4E40), k=12_000))
    edited = text[:3000] + "龜" + text[3001:7000] + text[7100:] + text[7000:7100]
    exact = changes(text, edited)
    monkeypatch.setattr(diff, "_MOST_CELLS", 4_000_000)
    assert changes(text, edited) == exact
    assert [kind for kind, _, _ in exact] == ["substitution", "move", "move"]
