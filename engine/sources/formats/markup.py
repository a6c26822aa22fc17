"""Walking an XML tree into a text. Each format says what its elements are."""

import html.entities
import re
from collections.abc import Mapping
from typing import Any, ClassVar, TypeAlias

from lxml import etree

from engine.errors import JianwenError
from engine.sources.formats.extract import Composer
from engine.text.asides import AsideKind

Element: TypeAlias = Any  # lxml has no public type for one

_ENTITY = re.compile(rb"&(?!amp;|lt;|gt;|quot;|apos;)(\w{2,32};)")


def parse(data: bytes) -> Element:
    """Nothing outside the file is fetched, and libxml2 limits depth and the swelling of entities."""
    if b"<!ENTITY" not in data:
        data = _ENTITY.sub(
            lambda m: "".join(f"&#{ord(c)};" for c in html.entities.html5.get(m[1].decode(), "□")).encode(), data
        )
    settings: dict[str, Any] = {"resolve_entities": "internal", "remove_comments": True, "remove_pis": True}
    try:
        return etree.fromstring(data.lstrip(), etree.XMLParser(no_network=True, collect_ids=False, **settings))
    except etree.XMLSyntaxError as error:
        outside = " (entities from outside the file are never read)" * ("Entity" in str(error))
        raise JianwenError(f"it is not sound XML: {error.msg}{outside}") from None


def name_of(element: Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def attribute(element: Element | None, name: str) -> str:
    """In whatever namespace."""
    attributes = {} if element is None else element.attrib
    return next((str(value) for key, value in attributes.items() if key.rpartition("}")[2] == name), "")


class Walker:
    BLOCKS: ClassVar[frozenset[str]] = frozenset()
    SPACES: ClassVar[frozenset[str]] = frozenset()
    SKIPPED: ClassVar[frozenset[str]] = frozenset()
    ASIDES: ClassVar[Mapping[str, AsideKind]] = {}

    def __init__(self) -> None:
        self.composer = Composer()

    def visit(self, element: Element) -> None:
        name = name_of(element)
        if not name or name in self.SKIPPED or self.handles(element, name):
            return
        if name in self.ASIDES:
            self.set_aside(self.ASIDES[name], element)
        elif name in self.SPACES:
            self.composer.add("\n")
        elif name in self.BLOCKS:
            self.composer.end()
            self.within(element)
            self.composer.end()
        else:
            self.within(element)

    def handles(self, element: Element, name: str) -> bool:
        """Deal with an element that the tables above cannot describe."""
        return False

    def add(self, text: str | None) -> None:
        self.composer.add(text)

    def within(self, element: Element) -> None:
        self.add(element.text)
        for child in element:
            self.visit(child)
            self.add(child.tail)

    def heading(self, element: Element, level: int) -> None:
        self.composer.heading(self.text_of(element, keeps_asides=True), level)

    def set_aside(self, kind: AsideKind, element: Element) -> None:
        self.composer.aside(kind, self.text_of(element))

    def text_of(self, element: Element, *, keeps_asides: bool = False) -> str:
        outer, self.composer = self.composer, Composer()
        self.within(element)
        inner, self.composer = self.composer.finish(), outer
        notes = [aside.text for aside in inner.asides if aside.kind == "note" and not keeps_asides]
        for aside in inner.asides if keeps_asides else ():
            outer.aside(aside.kind, aside.text)
        return " ".join([*(line.lstrip("# ") for line in inner.body.split("\n")), *notes]).strip()
