"""Finding paragraphs: a line each, unless the text was wrapped to a fixed width."""

import numpy as np

from engine.text.arrays import Ints, Mask, code_points, piece_of
from engine.text.characters import Kind, kinds

_CLAUSE_ENDS = code_points("。．！？；，」』”.!?;")
# In terminal columns. Narrower lines are verse; wider ones were never wrapped.
_WRAP_WIDTHS = range(40, 133)


def find_paragraphs(text: str, headings: list[tuple[int, int]]) -> Ints:
    """Rows of (start, end), without headings and without the white space around them."""
    points = code_points(text)
    inked = kinds(points) != Kind.SPACE
    for start, end in headings:
        inked[start:end] = False
    edges = np.flatnonzero(np.diff(inked, prepend=False, append=False))
    starts, ends = edges[::2], edges[1::2]
    if not len(starts):
        return np.empty((0, 2), np.int64)

    newlines = np.flatnonzero(points == ord("\n"))
    sections = np.array([0, *(start for start, _ in headings)])
    opens = np.zeros(len(starts) + 1, bool)
    opens[starts.searchsorted(np.concatenate([newlines, sections]))] = True
    starts, ends = starts[opens[:-1]], ends[np.roll(opens[:-1], -1)]
    line, section = newlines.searchsorted(starts), piece_of(sections, starts)

    margins = np.append(0, newlines + 1)[line]
    wrapped = _wrapped(points, margins, starts, ends, np.diff(line)) & (np.diff(section) == 0)
    return np.column_stack([starts[np.append(True, ~wrapped)], ends[np.append(~wrapped, True)]])


def _wrapped(points: Ints, margins: Ints, starts: Ints, ends: Ints, spacing: Ints) -> Mask:
    """For each line but the last, whether it runs on into the next."""
    is_wide = points[(starts + ends) // 2] >= 0x2E80
    widths = ((ends - margins) * (1 + is_wide))[:-1]
    never = np.zeros(len(widths), bool)
    if not len(widths) or (measure := int(np.percentile(widths, 90))) not in _WRAP_WIDTHS:
        return never
    full = widths >= 0.75 * measure
    mid_clause = ~np.isin(points[ends[:-1] - 1], _CLAUSE_ENDS)
    if (full & mid_clause).mean() < 0.3:
        return never
    # Some files are double-spaced, so a blank line ends a paragraph only if it is out of the ordinary.
    usual_spacing = np.bincount(spacing[full]).argmax()
    indents = starts - margins
    newly_indented = indents[1:] > np.minimum(indents[:-1], np.median(indents))
    wrapped: Mask = (spacing <= usual_spacing) & (full | mid_clause & ~is_wide[:-1]) & ~(newly_indented & ~mid_clause)
    return wrapped
