"""PDF files, by their text layer or, where they have none, by OCR."""

import threading
from collections import Counter
from typing import Any

from engine.errors import JianwenError
from engine.sources.formats.extract import Extract
from engine.sources.formats.ocr import recognise
from engine.sources.formats.pages import Page, compose_pages

_MOST_PAGES = 10_000
_SMALLER = 0.9
_DOTS_PER_POINT, _MOST_DOTS = 300 / 72, 5000
_ONE_AT_A_TIME = threading.Lock()  # pdfium is not safe for threads


def read_pdf(data: bytes, language: str) -> Extract:
    import pypdfium2

    try:
        with _ONE_AT_A_TIME, pypdfium2.PdfDocument(data) as document:
            if len(document) > _MOST_PAGES:
                raise JianwenError(f"it has more than the limit of {_MOST_PAGES:,} pages; split it")
            sized = [_sized_lines(page) for page in document]
            if is_scan := 2 * sum(bool(lines) for lines in sized) < len(sized):
                pages = [
                    Page([line for line, _ in own] or _scanned(p, language))
                    for own, p in zip(sized, document, strict=True)
                ]
            else:
                pages = _with_footnotes(sized)
            for entry in document.get_toc():
                if (place := entry.get_dest()) and (index := place.get_index()) is not None and index < len(pages):
                    pages[index].headings["".join(entry.get_title().split())] = entry.level + 1
    except pypdfium2.PdfiumError as error:
        raise JianwenError(
            "it is locked by a password" if "password" in str(error) else "it is not a sound PDF"
        ) from None
    extract = compose_pages(pages)
    extract.format = "PDF, by OCR" * is_scan
    return extract


def _sized_lines(page: Any) -> list[tuple[str, float]]:
    """Each line, with the size of the type in its middle."""
    from pypdfium2 import raw

    text, lines, first = page.get_textpage(), [], 0
    for line in text.get_text_range(errors="replace").split("\r\n"):
        if line.strip():
            middle = first + len(line[: len(line) // 2 + 1].rstrip()) - 1
            index, matrix = raw.FPDFText_GetCharIndexFromTextIndex(text, max(middle, first)), raw.FS_MATRIX()
            raw.FPDFText_GetMatrix(text, index, matrix)
            lines.append((line, round(raw.FPDFText_GetFontSize(text, index) * abs(matrix.d), 1)))
        first += len(line) + 2
    text.close()
    page.close()
    return lines


def _with_footnotes(sized: list[list[tuple[str, float]]]) -> list[Page]:
    """They are the lines in small type that close a page, from the first that opens with a note's call."""
    amounts = Counter[float]()
    for line, size in (own for lines in sized for own in lines):
        amounts[size] += len(line)
    usual, pages = max(amounts, key=amounts.__getitem__, default=0), []
    for lines in sized:
        end = len(lines) - (bool(lines) and lines[-1][0].strip(" -–—").isdecimal())
        first = end
        while first and lines[first - 1][1] < _SMALLER * usual:
            first -= 1
        calls = (p for p in range(max(first, 1), end) if lines[p][0][0].isdigit() or lines[p][0][0] in "*†[")
        first, texts = next(calls, end), [line for line, _ in lines]
        pages.append(Page(texts[:first] + texts[end:], texts[first:end]))
    return pages


def _scanned(page: Any, language: str) -> list[str]:
    bitmap = page.render(scale=min(_DOTS_PER_POINT, _MOST_DOTS / max(*page.get_size(), 1)), grayscale=True)
    image = f"P5 {bitmap.width} {bitmap.height} 255\n".encode() + bitmap.to_numpy().tobytes()
    return recognise(image, language).split("\n")
