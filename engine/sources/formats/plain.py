"""Plain text stays as it is. What is not the author's is only marked where it stands."""

import re

import regex

from engine.sources.formats.extract import Extract
from engine.text.asides import Aside
from engine.text.languages import is_mostly_han, sample_of

_START = re.compile(
    r"(?im)^.{0,20}(?:\*\s*START OF (?:THE|THIS) PROJECT GUTENBERG[^*]{0,300}\*+|\*END\*? ?THE SMALL PRINT).*"
)
_END = re.compile(r"(?im)^[ *]{0,8}End of (?:the |this )?Project Gutenberg")
_CREDIT = re.compile(
    r"(?i)^\s*(?:produced|transcribed|e-?text prepared) by"
    r"|project gutenberg|\be-?text|digiti[sz]er|transcriber|proofread|pgdp|unicode version"
)
_BLOCK = re.compile(r"\S(?:[^\n]++|\n(?![^\S\n]*\n[^\S\n]*\n))*+")
_OPENING, _LONGEST_CREDIT, _CREDITS_WITHIN = 40_000, 1500, 3000
_AUTHOR = re.compile(r"(?m)^Author:[ \t]*(\S.*)")
_BRACKETED = re.compile(
    r"\[(Illustration|Footnote|Sidenote|Transcriber|Pg ?\d)(?:[^\[\]]|\[[^\[\]]{0,200}\]){0,5000}\]"
)
_NUMBERED = regex.compile(r"(?m)^[^\S\n]*+(\d{1,5}(?:\.\d{1,5})*+)[.．、\t ][^\S\n]*+(?=[^\d\s])")
_NOTE_CALL = regex.compile(r"(?<=\p{Han})[1-9]\d?(?=[，。；：、！？」』])")
_LINE_TAG = re.compile(r"(?m)^[^\S\n]*<([^<>\n]{1,80})>[^\S\n]*")
_MOSTLY = 0.8


def read_plain(text: str) -> Extract:
    if _is_numbered(text):
        marks = [Aside(*found.span(), "mark", found[1]) for found in _NUMBERED.finditer(text)]
        calls = [Aside(*found.span(), "furniture", found[0]) for found in _NOTE_CALL.finditer(text)]
        return Extract(text, marks + calls, format="numbered paragraphs")
    return Extract(text)


def read_tess(text: str) -> Extract:
    return Extract(text, [Aside(*found.span(), "mark", found[1]) for found in _LINE_TAG.finditer(text)])


def read_code(text: str) -> Extract:
    """A comment that starts with # is no heading."""
    return Extract(text, has_chapters=False)


def set_gutenberg_aside(extract: Extract) -> None:
    """Its licence, credits and bracketed matter, in whatever format the book came."""
    body, asides = extract.body, extract.asides
    if "[" in body:
        for found in _BRACKETED.finditer(body):
            kind = found[1]
            if kind.startswith("Pg"):
                asides.append(Aside(*found.span(), "mark", "p. " + found[0][3:-1].strip()))
            else:
                asides.append(Aside(*found.span(), "furniture" if kind == "Illustration" else "note", found[0]))
    if "gutenberg" not in (body[:_OPENING] + body[-_OPENING:]).lower():
        return
    opening = _START.search(body, 0, _OPENING)
    start = opening.end() if opening else 0
    end = closing.start() if (closing := _END.search(body, start)) else len(body)
    if not (opening or closing):
        return
    blocks = _BLOCK.finditer(body, start, min(start + _CREDITS_WITHIN + _LONGEST_CREDIT, end))
    credits = [
        b.span()
        for b in blocks
        if b.start() < start + _CREDITS_WITHIN and len(b[0]) < _LONGEST_CREDIT and _CREDIT.search(b[0])
    ]
    asides += [Aside(a, b, "licence", body[a:b]) for a, b in [(0, start), *credits, (end, len(body))] if a < b]
    extract.format = ", ".join(filter(None, [extract.format, "Project Gutenberg"]))
    if author := _AUTHOR.search(body, 0, start):
        extract.labels["byline"] = author[1]


def _is_numbered(text: str) -> bool:
    """Whether nearly every paragraph of a Chinese text opens with its number, as when it is copied from ctext.org."""
    lines = [line for line in text[:_OPENING].split("\n") if len(line.strip()) > 12]
    numbered = sum(_NUMBERED.match(line) is not None for line in lines)
    return numbered >= max(_MOSTLY * len(lines), 3) and is_mostly_han(sample_of(text))
