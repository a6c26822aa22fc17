"""Finding a text's headings, and which of them open chapters."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice, pairwise

import regex

from engine.text.numerals import CHINESE, ROMAN, WESTERN, read_number
from engine.text.patterns import compile_pattern, matches


@dataclass(frozen=True)
class Heading:
    """A stretch that is no part of the running text."""

    start: int
    end: int
    title: str
    opens_chapter: bool = True
    number: int = 0
    part: str = ""  # the 上 of 卷一上


NO_CHAPTERS = "none"  # as a pattern

_BLANK = r"[^\S\n]*+"
_PART = r"(?P<part>之?[上中下](?!\p{Han}))?"
# A title may hold commas, but a line with a sentence end inside it is prose that begins alike.
_CHINESE_TITLE = r"(?:：?[^\n。．！？；：]){0,60}[。．！？]?"
_STYLES = [
    *(rf"第{_BLANK}(?P<n>{CHINESE}){_BLANK}{unit}{_PART}{_CHINESE_TITLE}" for unit in "回章卷篇"),
    rf"(?:\p{{Han}}{{1,8}}{_BLANK})?卷[之第]?(?P<n>{CHINESE}){_PART}(?:[^\S\n][^\n。，！？]{{0,40}})?",
    rf"\p{{Han}}{{1,10}}{_BLANK}第(?P<n>{CHINESE}){_PART}",
    rf"(?i:(?:chapter|глава|kapitola|kapitel|chapitre){_BLANK}(?:the )?(?P<n>{WESTERN}))\b"
    r"(?![^\S\n]*+[\p{Ll},;])[^\n]{0,100}",
]
_BARE_NUMERAL = regex.compile(rf"{_BLANK}(?P<n>{ROMAN})\.?{_BLANK}")
# Only lines with one of these can be numbered headings, which spares a look at all the others.
_CUES = ("第", "卷", "hapter", "HAPTER", "лава", "ЛАВА", "apit", "APIT")
_RUN_IN = regex.compile(rf"第(?P<n>{CHINESE})回")
_TAIL = regex.compile(r"(?m)(?<=[。！？」”])[第卷][^\n。！？]{1,40}$")
_MARKDOWN = regex.compile(r"(#{1,6})[^\S\n]+([^\n]*)")
_TITLE_LINE = regex.compile(
    r"\s*\n[^\S\n]*(?P<title>[^\n]{0,59}[^\s,.;:，。．；：、\"”’」])[^\S\n]*\n(?P<blank>\s*\n)?"
)
_PREFATORY = regex.compile(
    r"(?i)[序叙敘]言?|[自原小]序|楔子|引子|前言|凡例|目[錄录]|preface|prologue|foreword|contents"
)
_LONGEST_HEADING = 200
_FEWEST_UNMARKED = 5


def find_headings(text: str, pattern: str = "") -> list[Heading]:
    """All headings in order: by the user's pattern, else Markdown's, else by their numbers."""
    if pattern == NO_CHAPTERS:
        return []
    if pattern:
        return _by_pattern(text, pattern)
    marked = _markdown(text)
    if sum(heading.opens_chapter for heading in marked) > 1:
        return marked
    numbered = _numbered(text)
    if not numbered:
        return marked
    return _in_order(numbered + [replace(heading, opens_chapter=False) for heading in marked])


@cache
def _numbered_styles() -> list[regex.Pattern[str]]:
    """Compiled on first use, since every command loads this module and few look for headings."""
    return [regex.compile(rf"{_BLANK}{style}{_BLANK}") for style in _STYLES]


def _in_order(headings: list[Heading]) -> list[Heading]:
    """Sorted and free of overlaps; of two that start together, the first given wins."""
    kept: list[Heading] = []
    for heading in sorted(headings, key=lambda heading: heading.start):
        if not kept or heading.start >= kept[-1].end:
            kept.append(heading)
    return kept


def _line_around(text: str, start: int, end: int, reach: int = _LONGEST_HEADING) -> tuple[int, int] | None:
    """The whole line, unless it is too long to be a heading."""
    before = text.rfind("\n", max(start - reach, 0), start)
    after = text.find("\n", end, end + reach)
    if (before < 0 and start > reach) or (after < 0 and end + reach < len(text)):
        return None
    return before + 1, len(text) if after < 0 else after


def _by_pattern(text: str, pattern: str) -> list[Heading]:
    headings = []
    for start, end in matches(compile_pattern(pattern), text):
        found = text[start:end]
        if found.strip():
            start, end = start + len(found) - len(found.lstrip()), start + len(found.rstrip())
            start, end = _line_around(text, start, end) or (start, end)
            headings.append(Heading(start, end, " ".join(text[start:end].split())))
    return _in_order(headings)


def _markdown(text: str) -> list[Heading]:
    starts = [0, *(start for start, _ in _occurrences(text, "#") if text[start - 1] == "\n" and start)]
    found = [match for start in starts if (match := _MARKDOWN.match(text, start))]
    depths = Counter(len(match[1]) for match in found)
    # A lone heading above several deeper ones is the book's title.
    level = min((depth for depth in depths if depths[depth] > 1), default=max(depths, default=0))
    headings = [Heading(m.start(), m.end(), m[2].strip(), len(m[1]) == level) for m in found]
    for place, heading in enumerate(headings[:5]):
        if _number_in(heading.title) == 1:
            if all(_is_front_matter(text, *pair) for pair in pairwise(headings[: place + 1])):
                headings[:place] = [replace(front, opens_chapter=False) for front in headings[:place]]
            break
    return headings


def _is_front_matter(text: str, heading: Heading, following: Heading) -> bool:
    is_title = len(text[heading.end : following.start].strip()) < 30
    return is_title or not heading.opens_chapter or bool(_PREFATORY.match(heading.title))


def _number_in(title: str) -> int | None:
    return next((read_number(m["n"]) for style in _numbered_styles() if (m := style.fullmatch(title))), None)


def _heading(match: regex.Match[str]) -> Heading:
    part = match.groupdict().get("part") or ""
    return Heading(*match.span(), " ".join(match[0].split()), True, read_number(match["n"]), part)


def _numbered(text: str) -> list[Heading]:
    cues = (span for cue in _CUES for span in _occurrences(text, cue))
    lines = sorted({line for cue in cues if (line := _line_around(text, *cue))})
    by_style = [
        _in_sequence(text, [_heading(m) for line in lines if (m := style.fullmatch(text, *line))])
        for style in _numbered_styles()
    ]
    by_style = sorted(filter(_counts_up, by_style), key=lambda found: -len(_chapters(found)))
    if not by_style:
        return _unmarked(text)
    # The finest division makes the chapters. Volumes around them are headings all the same.
    coarser = [replace(heading, opens_chapter=False) for found in by_style[1:] for heading in found]
    return _in_order(_with_titles_below(text, by_style[0]) + _run_on(text, _chapters(by_style[0])) + coarser)


def _run_on(text: str, chapters: list[Heading]) -> list[Heading]:
    """Where one number is missing from the series, its heading may have been left at the end of a paragraph."""
    found: list[Heading] = []
    for before, after in pairwise(chapters):
        tails = _TAIL.finditer(text, before.end, after.start) if after.number == before.number + 2 else ()
        headings = (
            _heading(m) for tail in tails for style in _numbered_styles() if (m := style.fullmatch(text, *tail.span()))
        )
        found += islice((heading for heading in headings if heading.number == before.number + 1), 1)
    return found


def _occurrences(text: str, cue: str) -> Iterator[tuple[int, int]]:
    start = -1
    while (start := text.find(cue, start + 1)) >= 0:
        yield start, start + len(cue)


def _unmarked(text: str) -> list[Heading]:
    """Bare Roman numerals, or 第N回 in a text that has lost its line breaks. Both need a long series."""
    if text.count("\n") < _FEWEST_UNMARKED:
        found = list(_RUN_IN.finditer(text))
    else:
        lines = re.finditer(r"\n[^\S\n]*+[IVXLCХ][^\n]{0,12}(?![^\n])", "\n" + text)
        found = [match for line in lines if (match := _BARE_NUMERAL.fullmatch(text, line.start(), line.end() - 1))]
    headings = _in_sequence(text, [_heading(match) for match in found])
    return headings if len(_chapters(headings)) >= _FEWEST_UNMARKED and _counts_up(headings) else []


def _chapters(headings: list[Heading]) -> list[Heading]:
    return [heading for heading in headings if heading.opens_chapter]


def _counts_up(headings: list[Heading]) -> bool:
    numbers = [heading.number for heading in _chapters(headings)]
    if len(numbers) == 1:
        return numbers == [1] or headings[0].start == 0
    return 2 * sum(0 <= after - before <= 3 for before, after in pairwise(numbers)) >= len(numbers) > 0


def _in_sequence(text: str, candidates: list[Heading]) -> list[Heading]:
    """Drop lines that only look like headings, and demote repeats and tables of contents."""
    headings: list[Heading] = []
    last: Heading | None = None
    listed = _table_of_contents(text, candidates)
    for place, heading in enumerate(candidates):
        following = candidates[place + 1].number if place + 1 < len(candidates) else None
        if place in listed:
            headings.append(replace(heading, opens_chapter=False))
        elif last and (heading.number, heading.part) == (last.number, last.part):
            # 49, 49, 51 is a misprint for 50; 38, 38, 39 is one heading printed twice.
            misprint = following == last.number + 2
            headings.append(replace(heading, opens_chapter=misprint))
        elif last and not 0 <= heading.number - last.number <= 1 and following == last.number + 1 != 2:
            continue
        else:
            headings.append(last := heading)
    return headings


def _table_of_contents(text: str, candidates: list[Heading]) -> set[int]:
    """Runs of rising headings with next to nothing between them, whose first number comes again."""
    listed: set[int] = set()
    last_place = {heading.number: place for place, heading in enumerate(candidates)}
    first = 0
    for place, heading in enumerate(candidates):
        following = candidates[place + 1] if place + 1 < len(candidates) else None
        if following and following.number >= heading.number and _are_adjacent(text, heading, following):
            continue
        if heading.number > candidates[first].number and last_place[candidates[first].number] > place:
            listed.update(range(first, place + 1))
        first = place + 1
    return listed


def _are_adjacent(text: str, heading: Heading, following: Heading) -> bool:
    if following.start - heading.end > _LONGEST_HEADING:
        return False
    between = text[heading.end : following.start].strip()
    return len(between) < 80 and "。" not in between


def _with_titles_below(text: str, headings: list[Heading]) -> list[Heading]:
    """Take in the next line where the book, as a rule, prints its titles under a bare number."""
    titled = {}
    for heading, following in zip(headings, [*headings[1:], None], strict=True):
        is_bare = len(heading.title.split()) <= (1 if heading.title.startswith("第") else 2)
        is_bare = is_bare and bool(regex.search(r"(?:[回章卷篇]|[^\p{Han}])$", heading.title))
        limit = following.start if following else len(text)
        match = _TITLE_LINE.match(text, heading.end, min(limit, heading.end + _LONGEST_HEADING))
        if not (is_bare and heading.opens_chapter and match and text[match.end() : limit].strip()):
            continue
        is_chinese = bool(regex.match(r"\p{Han}", match["title"]))
        if len(match["title"]) <= 24 if is_chinese else match["blank"]:
            title = " ".join([heading.title, *match["title"].split()])
            titled[heading] = replace(heading, end=match.end("title"), title=title)
    if 3 * len(titled) < 2 * len(_chapters(headings)):
        return headings
    return [titled.get(heading, heading) for heading in headings]
