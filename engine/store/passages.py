"""Naming a passage: TEXT, TEXT@CHAPTER or TEXT@START:END."""

from engine.errors import CallError
from engine.results.base import Passage
from engine.store.corpus import Corpus
from engine.store.selection import Finder
from engine.text.document import Document
from engine.text.folding import fold_forms, fold_text
from engine.text.units import span_of

PASSAGE_HELP = "Each is TEXT, TEXT@CHAPTER (a number, or part of its heading) or TEXT@START:END."


def find_passage(corpus: Corpus, name: str) -> Passage:
    finder = Finder(corpus.texts())
    title, part = name.rsplit("@", 1) if "@" in name and not finder.titled(name) else (name, "")
    text = finder.one(title)
    document = corpus.document(text.id)
    if not part or (":" in part and part.replace(":", "", 1).isdecimal()):
        start, end = span_of(part)
        if start >= (end := min(end, len(document.body))):
            raise CallError(f"{name} is empty. {text.title} runs from 0 to {len(document.body)}.")
        return Passage(text.id, start, end)
    headings = fold_forms([chapter.title for chapter in document.chapters])
    places = [place for place, chapter in enumerate(document.chapters) if str(chapter.number) == part]
    places = places or [place for place, heading in enumerate(headings) if heading == fold_text(part)]
    places = places or [
        place for place, heading in enumerate(headings) if fold_text(part) in heading and not part.isdecimal()
    ]
    if len(places) != 1:
        problem = (
            f"{len(places)} chapters of {text.title} match {part}" if places else f"{text.title} has no chapter {part}"
        )
        raise CallError(f"{problem}. `jianwen chapters` lists their numbers.")
    return Passage(text.id, *chapter_body(document, places[0]))


def chapter_body(document: Document, place: int) -> tuple[int, int]:
    """A chapter without its heading."""
    paragraphs = document.paragraphs[document.paragraphs[:, 2] == place]
    return (int(paragraphs[0, 0]), int(paragraphs[-1, 1])) if len(paragraphs) else document.chapter_span(place)


def name_of(corpus: Corpus, passage: Passage) -> str:
    """A name that find_passage takes."""
    title = corpus.info(passage.text_id).title
    is_clear = len(Finder(corpus.texts()).titled(title)) == 1 and '"' not in title
    return (title if is_clear else f"#{passage.text_id}") + (f"@{passage.start}:{passage.end}" if passage.end else "")
