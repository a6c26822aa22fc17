"""Which reader takes which file."""

import zipfile
import zlib
from typing import TYPE_CHECKING, Literal, TypeAlias

from engine.errors import JianwenError
from engine.sources.decoding import decoded

if TYPE_CHECKING:
    from engine.sources.formats.extract import Extract

Format: TypeAlias = Literal[
    "auto", "text", "mandoku", "tess", "conllu", "subtitles", "code", "html", "tei",
    "pdf", "docx", "odt", "rtf", "pptx", "epub", "image",
]  # fmt: skip

_ENDINGS: dict[Format, str] = {
    "auto": "txt text md markdown",
    "tess": "tess",
    "conllu": "conllu",
    "subtitles": "srt vtt ass ssa",
    "html": "html htm xhtml",
    "tei": "xml tei",
    **{name: name for name in ("pdf", "docx", "odt", "rtf", "pptx", "epub")},
    "image": "png jpg jpeg tif tiff bmp webp",
    "code": "py c h cc cpp hpp cs java js ts go rs rb php pl r sh sql swift kt scala hs lua tex",
}
FORMAT_OF = {f".{ending}": name for name, endings in _ENDINGS.items() for ending in endings.split()}
_OF_BYTES = ("tei", "pdf", "docx", "odt", "rtf", "pptx", "epub", "image")
# What libraries raise on a file that is damaged in a way that no reader foresees.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError, LookupError)


def extract(data: bytes, format: Format, encoding: str = "", language: str = "") -> "Extract":
    """`auto` is plain text, which may turn out to be more. With `text`, nothing at all is set aside."""
    from engine.sources.formats.plain import set_gutenberg_aside

    if not data.strip():
        raise JianwenError("it is empty")
    try:
        if format in _OF_BYTES:
            found = _from_bytes(data, format, language)
        else:
            text, encoding = decoded(data, encoding)
            found = _from_text(text, format)
            found.encoding = encoding
    except _DAMAGE as error:
        raise JianwenError(f"it is damaged, or is not {format} ({error})") from None
    if not found.body.strip():
        raise JianwenError("it is empty" if format in ("auto", "text") else "no text was found in it")
    found.format = found.format or format * (format != "auto")
    if format not in ("text", "code", "conllu"):
        set_gutenberg_aside(found)
    found.format = found.format or "text"
    return found


def _from_text(text: str, format: Format) -> "Extract":
    from engine.sources.formats import lines, mandoku, plain
    from engine.sources.formats.extract import Extract

    if format == "html":
        from engine.sources.formats.web import read_html

        return read_html(text)
    readers = {
        "auto": mandoku.read_mandoku if mandoku.is_mandoku(text) else plain.read_plain,
        "mandoku": mandoku.read_mandoku,
        "tess": plain.read_tess,
        "code": plain.read_code,
        "conllu": lines.read_conllu,
        "subtitles": lines.read_subtitles,
    }
    return readers[format](text) if format in readers else Extract(text)


def _from_bytes(data: bytes, format: Format, language: str) -> "Extract":
    from engine.sources.formats import ocr, office, pdf, tei, web

    if format in ("pdf", "image"):
        return (pdf.read_pdf if format == "pdf" else ocr.read_image)(data, language)
    readers = {"tei": tei.read_tei, "epub": web.read_epub, "docx": office.read_docx, "odt": office.read_odt}
    return (readers | {"pptx": office.read_pptx, "rtf": office.read_rtf})[format](data)
