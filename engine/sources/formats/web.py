"""HTML pages, of which only the main content is wanted, and the XHTML of EPUB books."""

import posixpath
import re
from collections.abc import Mapping
from typing import ClassVar
from urllib.parse import unquote

from lxml import etree

from engine.errors import JianwenError
from engine.sources.formats.extract import Extract
from engine.sources.formats.markup import Element, Walker, attribute, name_of, parse
from engine.sources.formats.packages import Package
from engine.text.asides import AsideKind

_NOTES = {"footnote", "footnotes", "endnote", "endnotes", "rearnote", "rearnotes", "note", "annotation"}
_FURNITURE = {"toc", "cover", "titlepage", "copyright-page", "colophon", "noteref", "fnanchor", "landmarks"}
_FURNITURE |= {"footnoteanc", "footnotesym", "header", "footer", "sidebar", "menu"}
# Readings above characters, and the calls of footnotes.
_UNWANTED = ["//rt", "//rp", "//sup[.//a or parent::a]"]
_LOOSE_PARAGRAPHS = 5
_ROLE = re.compile(r"(?:doc-|sd)?([a-z-]+)\d*")


def read_html(text: str) -> Extract:
    import trafilatura

    walker, tree = _Html(), etree.HTML(text.encode(), etree.HTMLParser(encoding="utf-8"))
    if tree is not None and _is_document(tree.find("body")):
        # A document saved as HTML is all content, and trafilatura would drop its headings.
        walker.visit(tree.find("body"))
        return walker.composer.finish(tree.findtext("head/title") or "")
    settings = trafilatura.settings.Extractor(output_format="python", comments=False, with_metadata=True, recall=True)
    # By default a short article is taken for a failure, and the whole page is given; a Chinese poem is that short.
    settings.min_extracted_size, settings.date_params["extensive_search"] = 10, False
    page = trafilatura.bare_extraction(text, options=settings, prune_xpath=_UNWANTED)
    if page is None or isinstance(page, dict):
        raise JianwenError("no main text was found in the page")
    walker.visit(page.body)
    return walker.composer.finish(page.title or "")


def _is_document(body: Element | None) -> bool:
    """Rather than a site's page: its paragraphs lie loose in it, or it hardly links to anything."""
    if body is None:
        return False
    links = [link for link in body.iterfind(".//a[@href]") if not link.get("href").startswith("#")]
    return len(body.findall("p")) >= _LOOSE_PARAGRAPHS or len(links) < 2


def read_epub(data: bytes) -> Extract:
    package, walker = Package(data), _Html()
    contents_name = attribute(package.tree("META-INF/container.xml").find(".//{*}rootfile"), "full-path")
    contents = package.tree(contents_name)
    items = {attribute(item, "id"): item for item in contents.iterfind(".//{*}manifest/{*}item")}
    for entry in dict.fromkeys(attribute(e, "idref") for e in contents.iterfind(".//{*}spine/{*}itemref")):
        if "html" in attribute(item := items.get(entry), "media-type") and "nav" not in attribute(item, "properties"):
            name = posixpath.join(posixpath.dirname(contents_name), unquote(attribute(item, "href")))
            try:
                walker.visit(parse(package.read(posixpath.normpath(name))))
            except JianwenError as error:
                locked = " It seems to be locked by DRM" * package.has("META-INF/encryption.xml")
                raise JianwenError(f"in {name}, {error}.{locked}") from None
    return walker.composer.finish(contents.findtext(".//{*}title") or "")


class _Html(Walker):
    """Also trafilatura's trees, which have head, item, list, quote, row and lb."""

    BLOCKS = frozenset(
        ("p", "div", "li", "dd", "dt", "tr", "blockquote", "pre", "section", "body", "item", "list", "row", "br", "lb")
    )
    SKIPPED = frozenset(("script", "style", "rp", "svg", "title", "graphic"))
    ASIDES: ClassVar[Mapping[str, AsideKind]] = {
        "rt": "note",
        **dict.fromkeys(("nav", "footer", "figcaption", "form"), "furniture"),
    }

    def handles(self, element: Element, name: str) -> bool:
        words = (word for own in ("type", "role", "class") for word in attribute(element, own).lower().split())
        named = [attribute(element, own).lower() for own in ("id", "title")] * (name == "div")
        roles = {role[1] for word in (*words, *named) if (role := _ROLE.fullmatch(word))}
        rank = attribute(element, "rend") if name == "head" else name
        if roles & {"pagebreak", "pagenum"}:
            self.composer.aside("mark", attribute(element, "title") or self.text_of(element))
        elif roles & (_NOTES | _FURNITURE) or (name == "sup" and len(element) and name_of(element[0]) == "a"):
            self.set_aside("note" if roles & _NOTES else "furniture", element)
        elif len(rank) == 2 and rank[0] == "h" and rank[1].isdecimal():
            self.heading(element, int(rank[1]))
        else:
            self.composer.add("\n" * (name in ("td", "th", "cell")))
            return False
        return True
