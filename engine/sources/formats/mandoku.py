"""The Kanseki Repository's mandoku files. The files of one work may be given end to end."""

from collections.abc import Iterator
from statistics import mode

import regex

from engine.sources.formats.editions import add_edited
from engine.sources.formats.extract import Composer, Extract
from engine.text.numerals import CHINESE

_HEADING = regex.compile(r"(\*+)[^\S\n]+(?:[\d.]+[^\S\n]*)?(.*)")
_SECTION = regex.compile(r"\d+\.\d+[^\S\n]*(《[^《》]+》)")
_NUMBER = regex.compile(r"\d+(?:\.\d+)+")
_PAGE = regex.compile(r"<(?:pb|md):([^>]*)>")
_INLINE = regex.compile(r"(<(?:pb|md):[^>]*>|\([^()]*\)|（[^（）]{0,200}）)")
_MISSING = regex.compile(r"&[\w-]+;")
_TITLE_LINE = regex.compile(rf"\p{{Han}}{{0,12}}[第卷]之?{CHINESE}[上中下]?")
_BYLINE = regex.compile(r"\u3000{3,}.*[注註撰著譯編輯校疏解述]")
_HAN, _STOP = regex.compile(r"\p{Han}"), regex.compile("[。，、]")


def is_mandoku(text: str) -> bool:
    opening = text[:2000]
    return opening.startswith("#") and ("mode: mandoku" in opening or ("#+PROPERTY:" in opening and "¶" in opening))


def read_mandoku(text: str) -> Extract:
    properties = dict(regex.findall(r"(?m)^#\+(?:PROPERTY: +)?(TITLE|ID|BASEEDITION):? +(\S.*)", text[:2000])[::-1])
    composer = Composer()
    for part in regex.split(r"(?m)^(?=# -\*-)", text):
        _add_file(composer, [line for line in _MISSING.sub("□", part).split("\n") if not line.startswith("#")])
    extract = composer.finish(properties.get("TITLE", ""))
    extract.format = "mandoku"
    return extract


def _add_file(composer: Composer, lines: list[str]) -> None:
    """Where a division has titled sections, those are the chapters, as 孝行覽·必己."""
    is_punctuated = len(_STOP.findall("".join(lines))) * 4 > len(lines)
    has_sections = any(_SECTION.fullmatch(_bare(line)) for line in lines)
    full = mode([_width(line) for line in lines if _width(line)] or [0])
    division, paragraph = "", list[str]()

    def end() -> None:
        _add_paragraph(composer, "".join(paragraph))
        paragraph.clear()

    for line in lines:
        bare = _bare(line)
        heading, section = _HEADING.fullmatch(bare), _SECTION.fullmatch(bare)
        if not bare:
            paragraph.append(line.replace("¶", ""))
            if not line.strip():
                end()
        elif heading or section:
            end()
            _add_paragraph(composer, "".join(page[0] for page in _PAGE.finditer(line)))
            title = heading[2] if heading else section[1] if section else ""
            title = _INLINE.sub("", title).replace("《", "").replace("》", "").strip()
            division = title if heading else division
            if section or not has_sections:
                level = max(len(heading[1]) - 1, 1) if heading else 1
                composer.heading("·".join(filter(None, [division, title])) if section else title, level)
        elif not _HAN.search(bare) and regex.search(r"\p{Latin}", bare):
            composer.aside("note", bare)
        elif not is_punctuated and _BYLINE.fullmatch(_PAGE.sub("", line).rstrip("¶ ")):
            composer.aside("furniture", bare)
        elif not is_punctuated and _TITLE_LINE.fullmatch(title := _INLINE.sub("", bare)):
            end()
            if title == division:  # a juan closes with its title again
                composer.aside("furniture", title)
            else:
                composer.heading(title, 2 if "卷" in title else 1)
            division = title if "卷" in title else division
            _add_paragraph(composer, "".join(_INLINE.findall(line)))
        else:
            if _NUMBER.match(bare):
                end()
            paragraph.append(line.replace("¶", "").strip())
            # A block print has no other sign of a paragraph's end than a column that stops short.
            if not is_punctuated and _width(line) < full - 3:
                end()
    end()


def _add_paragraph(composer: Composer, paragraph: str) -> None:
    """(This) is commentary, （this） a reading that the editor rejects, and 〔this〕 one that they supply."""
    is_opening = True
    for piece, is_inline in _pieces(paragraph):
        if page := _PAGE.fullmatch(piece):
            composer.aside("mark", page[1].rpartition("_")[2])
        elif is_inline:
            composer.aside("note", piece[1:-1] if piece[0] == "(" else piece)
        else:
            if is_opening and (number := _NUMBER.match(piece)):
                composer.aside("mark", number[0])
                piece = piece[number.end() :]
            add_edited(composer, regex.sub("[〔〕]", "", piece))
            is_opening = False
    composer.end()


def _pieces(paragraph: str) -> Iterator[tuple[str, bool]]:
    return ((piece, bool(place % 2)) for place, piece in enumerate(_INLINE.split(paragraph)) if piece)


def _bare(line: str) -> str:
    return _PAGE.sub("", line).replace("¶", "").strip()


def _width(line: str) -> int:
    """Commentary is set in two half-width columns."""
    pieces = _pieces(_PAGE.sub("", line).replace("¶", ""))
    return sum(max(map(len, piece[1:-1].split("/"))) if is_inline else len(piece) for piece, is_inline in pieces)
