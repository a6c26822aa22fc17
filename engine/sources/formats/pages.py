"""From the lines of printed pages back to paragraphs."""

import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from statistics import quantiles

import regex

from engine.sources.formats.extract import Composer, Extract

_EDGE, _NEARBY = 2, 6  # lines at the top and bottom; pages
_PAGE_NUMBER = regex.compile(
    r"(?i)[-–—\[(·\s]*(?:page|str\.|стр\.|第)?\s*(\d{1,4}|[ivxl]{1,6})(?:\s*(?:/|of)\s*\d+)?\s*[頁页]?[-–—\])·\s]*"
)
_ENDED = regex.compile(r"[.!?…。！？：:][\"”’」』»)）]*$")
_SOFT_HYPHENS = "\ufffe\x02\xad"
_BROKEN = regex.compile(rf"(\p{{L}}+)(?:[{_SOFT_HYPHENS}]\s*|-\n(?=\p{{Ll}}))(\p{{L}}+)")
_ACCENTS = dict(
    zip("´ˇ¨˘˙˚˝¸˛`ˆ˜", "\u0301\u030c\u0308\u0306\u0307\u030a\u030b\u0327\u0328\u0300\u0302\u0303", strict=True)
)
_LOOSE_ACCENT = regex.compile(rf"(\p{{L}}?)([{''.join(_ACCENTS)}])( ?)(\p{{L}}?)")
_CALL = regex.compile(r"(?<=\p{L}[\p{P}]{0,3})\d{1,3}(?!\d)")
_LIGATURE = regex.compile("[\ufb00-\ufb06]")
_WIDE = regex.compile(r"[\u2e80-\uffe6]")


@dataclass
class Page:
    lines: list[str]
    notes: list[str] = field(default_factory=list)
    headings: dict[str, int] = field(default_factory=dict)  # each without its spaces, and its level


def compose_pages(pages: list[Page]) -> Extract:
    for page in pages:
        lines = regex.split("\n|(?<=[\ufffe\x02])", "\n".join(page.lines))  # pdfium runs on after a hyphen
        page.lines = [mended(line.strip()) for line in lines if line.strip()]
    furniture, composer = _furniture(pages), Composer()
    whole = "\n".join(line for page in pages for line in page.lines).casefold()
    hyphenated, words = Counter(regex.findall(r"\p{L}+-\p{L}+", whole)), Counter(regex.findall(r"\p{L}+", whole))

    def rejoined(match: regex.Match[str]) -> str:
        """With the hyphen only if the text has the word so elsewhere."""
        left, right = match[1].casefold(), match[2].casefold()
        return match[1] + "-" * (hyphenated[f"{left}-{right}"] > words[left + right]) + match[2]

    widths = [_width(line) for page in pages for line in page.lines]
    full = quantiles(widths, n=5)[-1] if len(widths) > 1 else 0
    carried = ""  # the start of a word that is broken over a line
    for number, page in enumerate(pages):
        edges = [line for place, line in enumerate(page.lines) if (number, place) in furniture]
        printed = next((found[1] for line in edges if (found := _PAGE_NUMBER.fullmatch(line))), number + 1)
        composer.aside("mark", f"p. {printed}")
        for line in (line for place, line in enumerate(page.lines) if (number, place) not in furniture):
            width, line = _width(line), _BROKEN.sub(rejoined, carried + line)
            line = _without_calls(line, page.notes)
            broken = regex.search(rf"(?r)\p{{L}}+[-{_SOFT_HYPHENS}]$", line)
            line, carried = (line[: broken.start()], broken[0] + "\n") if broken else (line, "")
            if level := page.headings.pop("".join(line.split()), 0):
                composer.heading(line, level)
                continue
            composer.add(regex.sub(f"[{_SOFT_HYPHENS}]", "", line) + "\n")
            if not carried and width < full * (0.9 if _ENDED.search(line) else 0.6):
                composer.end()
        for line in edges:
            composer.aside("furniture", line)
        composer.aside("note", " ".join(map(mended, page.notes)))
    composer.add(carried.rstrip(_SOFT_HYPHENS + "\n"))
    return composer.finish()


def _without_calls(line: str, notes: list[str]) -> str:
    numbers = {found[0] for note in notes if (found := regex.match(r"\d+", note))}
    return _CALL.sub(lambda call: "" if call[0] in numbers else call[0], line) if numbers else line


def mended(line: str) -> str:
    """TeX and older typesetters print an accent as a character of its own, mostly before its letter."""

    def joined(match: regex.Match[str]) -> str:
        before, sign, space, after = match.groups()
        on_after, on_before = (
            unicodedata.normalize("NFC", c.replace("ı", "i") + _ACCENTS[sign]) for c in (after, before)
        )
        if sign == "`" and not before:
            return match[0]  # an opening quotation mark
        if after and len(on_after) == 1 and not (sign == "´" and after == "s" and before):
            return before + on_after
        return on_before + space + after if before and len(on_before) == 1 and sign != "´" else match[0]

    line = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), line)
    return unicodedata.normalize("NFC", _LOOSE_ACCENT.sub(joined, line))


def _furniture(pages: list[Page]) -> set[tuple[int, int]]:
    """Page numbers, and lines that recur at the same edge of nearby pages, as page and line."""
    found, seen = set(), defaultdict(list)
    for number, page in enumerate(pages):
        for edge, places in enumerate((range(len(page.lines)), range(len(page.lines))[::-1])):
            for depth, place in enumerate(places[:_EDGE]):
                line = page.lines[place]
                if _PAGE_NUMBER.fullmatch(line) and (not depth or line.isdecimal()):
                    found.add((number, place))
                elif not _ENDED.search(line) and len(page.lines) > _EDGE and "".join(line.split()) not in page.headings:
                    seen[edge, depth, regex.sub(r"^[\d\s]+|[\d\s]+$", "", line)].append((number, place))
    enough = min(3, max(len(pages), 2))
    for (_, _, line), uses in seen.items():
        is_chapter = line.casefold() in ("chapter", "глава", "kapitola", "kapitel", "chapitre")
        if not is_chapter and any(b[0] - a[0] <= _NEARBY for a, b in zip(uses, uses[enough - 1 :], strict=False)):
            found.update(uses)
    return found


def _width(line: str) -> int:
    return len(line) + len(_WIDE.findall(line))
