import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.text.diff import Change, align


def changes(a, b):
    segments = [s for s in align(a, b) if s.change != Change.SAME]
    return [(s.change.value, a[s.a_start : s.a_end], b[s.b_start : s.b_end]) for s in segments]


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
    segments = align(a, b)
    assert "".join(a[s.a_start : s.a_end] for s in segments) == a
    assert "".join(b[s.b_start : s.b_end] for s in segments) == b
