"""A collation as a critical apparatus: plain text, TEI, or CollateX's JSON."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement

import orjson

from engine.export.xml import clean, serialised
from engine.results.alignment import Alignment, Reading
from engine.text.folding import fold_text
from engine.text.words import Change

_TEI_TYPES = {Change.VARIANT: "orthographic", Change.LACUNA: "lacuna", Change.MOVE: "transposition"}


def apparatus(alignment: Alignment) -> Iterator[bytes]:
    """The witnesses, the base text with a number at each variant, and a line for each number."""
    base: list[str] = []
    notes: list[str] = []
    for segment in range(len(alignment)):
        text, change = alignment.texts(segment)[0], alignment.change(segment)
        if change != Change.SAME:
            lemma, *others = (_cited(alignment, reading) for reading in alignment.readings(segment))
            notes.append(f"{len(notes) + 1}. {lemma} ] {'; '.join(others)} ({change.label})".replace("]  (", "] ("))
            wording = alignment.readings(segment)[0].wording
            cut = text.rfind(wording[-1]) + 1 if wording else 0
            text = f"{text[:cut]}[{len(notes)}]{text[cut:]}"
        base.append(text)
    witnesses = [f"{witness.siglum}: {witness.citation}" for witness in alignment.witnesses]
    yield clean("\n".join([*witnesses, "", "".join(base).strip(), "", *notes, ""])).encode()


def _cited(alignment: Alignment, reading: Reading) -> str:
    return " ".join([reading.wording or "om.", *(alignment.witnesses[place].siglum for place in reading.witnesses)])


def tei(alignment: Alignment) -> Iterator[bytes]:
    """Parallel segmentation. Punctuation in the shared text is the base witness's."""
    root = Element("TEI", xmlns="http://www.tei-c.org/ns/1.0")
    header = SubElement(root, "teiHeader")
    description = SubElement(header, "fileDesc")
    SubElement(SubElement(description, "titleStmt"), "title").text = clean(
        f"Collation of {alignment.witnesses[0].citation}"
    )
    SubElement(SubElement(description, "publicationStmt"), "p").text = "Collated by machine with jianwen."
    listed = SubElement(SubElement(description, "sourceDesc"), "listWit")
    for witness in alignment.witnesses:
        SubElement(listed, "witness", {"xml:id": witness.siglum}).text = clean(witness.citation)
    SubElement(
        SubElement(header, "encodingDesc"), "variantEncoding", method="parallel-segmentation", location="internal"
    )

    paragraph = SubElement(SubElement(SubElement(root, "text"), "body"), "p")
    for segment in range(len(alignment)):
        texts, change = alignment.texts(segment), alignment.change(segment)
        if change == Change.SAME and len(paragraph):
            paragraph[-1].tail = clean(texts[0])
        elif change == Change.SAME:
            paragraph.text = clean(texts[0])
        else:
            entry = SubElement(paragraph, "app", type=_TEI_TYPES.get(change, "substantive"))
            for place, reading in enumerate(alignment.readings(segment)):
                sigla = " ".join(f"#{alignment.witnesses[witness].siglum}" for witness in reading.witnesses)
                SubElement(entry, "rdg" if place else "lem", wit=sigla).text = clean(texts[reading.witnesses[0]])
    yield serialised(root)


def collatex(alignment: Alignment) -> Iterator[bytes]:
    """The table goes column by column. A cell lists tokens, with `t` as written and `n` as compared."""
    table = []
    for segment in range(len(alignment)):
        compared = {place: fold_text(r.wording) for r in alignment.readings(segment) for place in r.witnesses}
        table.append(
            [[{"t": text, "n": compared[place]}] if text else [] for place, text in enumerate(alignment.texts(segment))]
        )
    yield orjson.dumps(
        {"witnesses": [witness.siglum for witness in alignment.witnesses], "table": table},
        option=orjson.OPT_APPEND_NEWLINE,
    )
