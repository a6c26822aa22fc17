from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len
from rich.text import Text

from tui.render.cells import fit, safe, wrap

TEXTS = st.text("學而，。「」ab \x1b\t\U00020000", max_size=60)


@settings(derandomize=True, deadline=None)
@given(TEXTS, st.integers(1, 30), st.booleans())
def test_fit_is_exact(text, width, right):
    assert cell_len(fit(text, width, right=right)) == width


@settings(derandomize=True, deadline=None)
@given(TEXTS, st.integers(2, 30))
def test_wrapping_fits_and_loses_nothing(text, width):
    lines = list(wrap(Text(safe(text)), width))
    assert all(line.cell_len <= width for line in lines)
    assert "".join(line.plain for line in lines).replace(" ", "") == safe(text).replace(" ", "")


def test_chinese_fills_the_line_and_no_line_opens_with_a_comma():
    assert [line.plain for line in wrap(Text("ab 學而時習之，不亦說乎"), 13)] == ["ab 學而時習", "之，不亦說乎"]
