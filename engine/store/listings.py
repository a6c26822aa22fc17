"""What a corpus holds, as tables."""

from collections import Counter
from dataclasses import replace

from engine.results.base import Passage, counted
from engine.results.pairs import Pairs, unscored
from engine.results.table import Column, Table, by_row
from engine.store.corpus import Corpus
from engine.text.asides import Aside
from engine.text.document import Shelf, TextInfo


def list_texts(texts: list[TextInfo]) -> Table:
    fields = sorted({field for text in texts for field in text.labels} - {"author", "language"})
    layout = [
        Column.of("id", [text.id for text in texts], "d"),
        Column.of("doc", [text.title for text in texts]),
        Column.of("author", [text.author for text in texts]),
        Column.of("chapters", [text.chapters for text in texts], ",d"),
        Column.of("tokens", [text.tokens for text in texts], ",d"),
        *(Column.of(field, [text.labels.get(field) for text in texts]) for field in fields),
        Column.of("language", [text.facts["language"] or None for text in texts]),
        Column.of("script", [text.script or None for text in texts]),
        Column.of("source", [text.source for text in texts]),
    ]
    summary = f"{counted(len(texts), 'text')}, {counted(sum(text.tokens for text in texts), 'token')}."
    return Table(title="Texts", summary=summary, layout=layout, opener=by_row([Passage(t.id) for t in texts]))


def list_chapters(shelf: Shelf, text: TextInfo) -> Table:
    document = shelf.document(text.id)
    spans = [document.chapter_span(place) for place in range(len(document.chapters))]
    layout = [
        Column.of("chapter", [chapter.number for chapter in document.chapters], "d"),
        Column.of("heading", [chapter.name for chapter in document.chapters], is_source_text=True),
        Column.of("start", [start for start, _ in spans], ",d"),
        Column.of("end", [end for _, end in spans], ",d"),
    ]
    opener = by_row([Passage(text.id, start, start) for start, _ in spans])
    return Table(
        title="Chapters", summary=f"{text.title}: {counted(text.chapters, 'chapter')}.", layout=layout, opener=opener
    )


def list_asides(shelf: Shelf, text: TextInfo) -> Table:
    asides = shelf.document(text.id).asides
    layout = [
        Column.of("start", [aside.start for aside in asides], ",d"),
        Column.of("kind", [aside.kind for aside in asides]),
        Column.of("text", [aside.text for aside in asides], is_source_text=True),
    ]
    # One that was taken out is shown by the character after which it stood.
    passages = [Passage(text.id, max(min(start, end - 1), 0), end) for start, end, *_ in asides]
    summary = f"Set aside in {text.title}: {describe_asides(asides) or 'nothing'}."
    return Table(title="Set aside", summary=summary, shelf=shelf, layout=layout, opener=by_row(passages))


def describe_asides(asides: list[Aside]) -> str:
    nouns = {
        "licence": ("part of a licence", "parts of a licence"),
        "furniture": ("piece of furniture", "pieces of furniture"),
    }
    kinds = Counter(aside.kind for aside in asides)
    return ", ".join(counted(number, *nouns.get(kind, (kind, ""))) for kind, number in sorted(kinds.items()))


def list_selections(texts: list[TextInfo]) -> Table:
    names = sorted({name for text in texts for name in text.selections})
    members = [[text for text in texts if name in text.selections] for name in names]
    layout = [
        Column.of("name", names),
        Column.of("texts", list(map(len, members)), ",d"),
        Column.of("titles", [", ".join(text.title for text in own) for own in members]),
    ]
    return Table(title="Selections", summary=f"{counted(len(names), 'selection')}. Name one as @NAME.", layout=layout)


def list_judgements(corpus: Corpus) -> Pairs:
    judged = corpus.judged()
    pairs = unscored(corpus, judged.a, judged.b, "judged or annotated")
    if lost := corpus.db.value("SELECT count(*) FROM judgements") - len(pairs):
        pairs.notes.append(f"{lost:,} more are kept for passages that are not now in the corpus.")
    return replace(pairs, title="Judgements")
