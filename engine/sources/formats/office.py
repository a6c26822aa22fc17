"""Word, OpenDocument, PowerPoint and RTF. Footnotes, comments, contents and text boxes are set aside."""

import posixpath
import re
from collections.abc import Mapping
from typing import ClassVar

from engine.errors import JianwenError
from engine.sources.formats.extract import Composer, Extract
from engine.sources.formats.markup import Element, Walker, attribute, name_of
from engine.sources.formats.packages import Package
from engine.text.asides import AsideKind


def read_docx(data: bytes) -> Extract:
    package = Package(data)
    walker = _Word(package)
    walker.visit(package.tree("word/document.xml"))
    return walker.composer.finish()


def read_odt(data: bytes) -> Extract:
    walker = _OpenDocument()
    walker.visit(Package(data).tree("content.xml"))
    return walker.composer.finish()


def read_pptx(data: bytes) -> Extract:
    package, walker = Package(data), _Slides()
    targets = {attribute(r, "Id"): attribute(r, "Target") for r in package.tree("ppt/_rels/presentation.xml.rels")}
    slides = package.tree("ppt/presentation.xml").iterfind(".//{*}sldIdLst/{*}sldId")
    names = (targets[value] for slide in slides for key, value in slide.attrib.items() if key.endswith("}id"))
    for number, name in enumerate(dict.fromkeys(names), 1):
        walker.composer.aside("mark", f"slide {number}")
        walker.visit(package.tree(posixpath.normpath(posixpath.join("/ppt", name))[1:]))
    return walker.composer.finish()


def read_rtf(data: bytes) -> Extract:
    from striprtf.striprtf import rtf_to_text

    if not data.lstrip().startswith(b"{\\rtf"):
        raise JianwenError("it is not RTF")
    composer = Composer()
    for line in rtf_to_text(data.decode("latin-1"), errors="replace").split("\n"):  # type: ignore[no-untyped-call]
        # A character past U+FFFF comes as two halves.
        composer.add(line.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
        composer.end()
    return composer.finish()


class _Runs(Walker):
    """Microsoft's formats, where only a t element holds text."""

    BLOCKS = frozenset(("p",))
    SPACES = frozenset(("tab",))

    def within(self, element: Element) -> None:
        if name_of(element) == "t":
            self.composer.add(element.text)
        for child in element:
            self.visit(child)


class _Word(_Runs):
    SKIPPED = frozenset(("pPr", "rPr", "del", "moveFrom", "Fallback", "sdtPr"))
    BLOCKS = frozenset(("p", "br", "cr"))
    ASIDES: ClassVar[Mapping[str, AsideKind]] = {"txbxContent": "furniture", "rt": "note"}

    def __init__(self, package: Package) -> None:
        super().__init__()

        def part(name: str) -> list[Element]:
            return list(package.tree(f"word/{name}s.xml")) if package.has(f"word/{name}s.xml") else []

        self._notes = {
            (f"{kind}Reference", attribute(note, "id")): note
            for kind in ("footnote", "endnote", "comment")
            for note in part(kind)
        }
        # A style's id is in the language of the Word that wrote it, and its name is in English.
        self._styles = {attribute(s, "styleId"): attribute(s.find("{*}name"), "val").lower() for s in part("style")}

    def handles(self, element: Element, name: str) -> bool:
        if name.endswith("Reference"):
            if (note := self._notes.pop((name, attribute(element, "id")), None)) is not None:
                self.set_aside("note", note)
        elif name == "noBreakHyphen":
            self.composer.add("-")
        elif name != "p":
            return False
        elif _is_contents(element, style := self._styles.get(attribute(element.find("{*}pPr/{*}pStyle"), "val"), "")):
            self.set_aside("furniture", element)
        elif level := re.fullmatch(r"heading (\d)|title", style):
            self.heading(element, int(level[1] or 0) + 1)
        else:
            return False
        return True


def _is_contents(paragraph: Element, style: str) -> bool:
    """By its style, or by being nothing but links."""
    runs = [run for run in paragraph.iter("{*}t") if (run.text or "").strip()]
    is_links = bool(runs) and all(next(run.iterancestors("{*}hyperlink"), None) is not None for run in runs)
    return is_links or style.startswith("toc ") or "".join(run.text for run in runs).strip() in ("目录", "目錄")


class _Slides(_Runs):
    BLOCKS = frozenset(("p", "br"))

    def handles(self, element: Element, name: str) -> bool:
        role = attribute(element.find("{*}nvSpPr//{*}ph"), "type") if name == "sp" else ""
        if role in ("title", "ctrTitle"):
            self.heading(element, 1)
        elif role in ("ftr", "dt", "sldNum"):
            self.set_aside("furniture", element)
        return role in ("title", "ctrTitle", "ftr", "dt", "sldNum")


class _OpenDocument(Walker):
    BLOCKS = frozenset(("p", "line-break"))
    SKIPPED = frozenset(("tracked-changes", "note-citation", "creator", "date", "automatic-styles", "scripts"))
    ASIDES: ClassVar[Mapping[str, AsideKind]] = {
        **dict.fromkeys(("note", "annotation", "ruby-text"), "note"),
        **dict.fromkeys(("table-of-content", "frame"), "furniture"),
    }

    def handles(self, element: Element, name: str) -> bool:
        if name == "h":
            self.heading(element, int(attribute(element, "outline-level") or 1))
        elif name in ("s", "tab"):
            self.composer.add(" ")
        return name in ("h", "s", "tab")
