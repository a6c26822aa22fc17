"""TEI, with the ways of CBETA and TLS."""

from collections.abc import Mapping
from typing import ClassVar

from engine.errors import JianwenError
from engine.sources.formats.editions import add_edited
from engine.sources.formats.extract import Extract
from engine.sources.formats.markup import Element, Walker, attribute, name_of, parse
from engine.text.asides import AsideKind
from engine.text.languages import is_mostly_han, sample_of

_PREFERRED = ("corr", "reg", "expan", "lem")
_EDITORIAL = ("apparatus", "notes", "commentary", "footnotes")


def read_tei(data: bytes) -> Extract:
    root = parse(data)
    if not name_of(root).lower().startswith("tei"):
        raise JianwenError(f"it is XML, but its root is {name_of(root)}, not TEI; to keep it whole, use --read-as text")
    walker = _Tei(root)
    walker.visit(root)
    heads = {name: root.find(f"{{*}}teiHeader//{{*}}titleStmt/{{*}}{name}") for name in ("title", "author")}
    named = {name: walker.text_of(element, keeps_asides=True) for name, element in heads.items() if element is not None}
    extract = walker.composer.finish(named.pop("title", ""))
    extract.labels = named
    return extract


class _Tei(Walker):
    BLOCKS = frozenset(("p", "l", "lg", "ab", "div", "item", "row", "sp", "stage", "u", "entry", "salute", "signed"))
    SPACES = frozenset(("space", "caesura"))
    SKIPPED = frozenset(("teiHeader", "facsimile", "sourceDoc", "standOff", "mulu", "index", "graphic", "idno"))
    ASIDES: ClassVar[Mapping[str, AsideKind]] = {
        **dict.fromkeys(("note", "back", "del", "rdg", "rdgGrp", "surplus", "rt"), "note"),
        **dict.fromkeys(("front", "fw", "byline", "docNumber", "figure", "speaker", "trailer", "juan"), "furniture"),
    }

    def __init__(self, root: Element) -> None:
        super().__init__()
        texts = root.iterfind(".//{*}text")
        self._is_chinese = is_mostly_han(sample_of("".join(piece for text in texts for piece in text.itertext())))
        self._edition: str | None = None  # of the first page or line break; another edition's are not kept
        self._joins = False
        self._characters = {
            f"#{attribute(char, 'id')}": _mapped(char) for char in root.iterfind(".//{*}charDecl/{*}char")
        }
        self._is_by_juan = len(root.findall(".//{*}body//{*}head")) < 2 < len(root.findall(".//{*}juan"))

    def add(self, text: str | None) -> None:
        if text and self._joins:
            text = text.lstrip()
            self._joins = not text
        if self._is_chinese:
            add_edited(self.composer, text or "")
        else:
            self.composer.add(text)

    def handles(self, element: Element, name: str) -> bool:
        kind = attribute(element, "type")
        if name in ("pb", "lb"):
            self._break(element, name)
        elif name == "c" and not element.text:
            self.composer.add(attribute(element, "n"))
        elif name == "g" and not (element.text or "").strip():
            self.composer.add(self._characters.get(attribute(element, "ref"), "□"))
        elif name == "gap":
            self.composer.add("□")
        elif name == "head":
            self.heading(element, sum(name_of(above).startswith("div") for above in element.iterancestors()))
        elif name == "juan" and self._is_by_juan and attribute(element, "fun") == "open":
            self.heading(element, 1)
        elif name in ("choice", "app") and len(element):
            self._choose(element)
        elif (name == "div" and kind in _EDITORIAL) or (name == "seg" and kind == "comm"):
            self.set_aside("note", element)
        else:
            if name in ("seg", "l", "p") and (number := attribute(element, "n")):
                if name != "seg":
                    self.composer.end()
                self.composer.aside("mark", number)
            self.composer.add("\n" * (name == "cell"))
            return False
        return True

    def _break(self, element: Element, name: str) -> None:
        edition, number = attribute(element, "ed"), attribute(element, "n")
        self._joins = attribute(element, "break") == "no"
        if self._joins:
            self.composer.join()
        elif name == "lb":
            self.composer.add("\n")
        if number and (self._edition is None or edition == self._edition):
            self._edition = edition
            self.composer.aside("mark", number if edition else f"{name[0]}. {number}")

    def _choose(self, element: Element) -> None:
        chosen = next((child for child in element if name_of(child) in _PREFERRED), element[0])
        self.within(chosen)
        for other in element:
            if other is not chosen:
                self.set_aside("note", other)


def _mapped(char: Element) -> str:
    """CBETA declares each rare character with its code point, or with the usual form to put in its place."""
    for mapping in char.iterfind("{*}mapping"):
        if "unicode" in attribute(mapping, "type") and (code := (mapping.text or "").strip()).startswith("U+"):
            return chr(int(code[2:], 16))
    return "□"
