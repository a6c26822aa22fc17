"""spaCy's pipelines, Natasha for Russian, and jieba for modern Chinese."""

from collections.abc import Callable
from functools import cache

from engine.errors import JianwenError
from engine.extras import extra
from engine.text.scripts import in_script
from engine.text.tags import Word

_NAMES = {
    **dict.fromkeys(["PERSON", "PER", "persName", "nr", "nrt", "nrfg"], "person"),
    **dict.fromkeys(["GPE", "LOC", "FAC", "placeName", "geogName", "ns"], "place"),
    **dict.fromkeys(["ORG", "NORP", "orgName", "nt"], "group"),
    **dict.fromkeys(["MISC", "EVENT", "WORK_OF_ART"], "name"),
}
# From the first letter of jieba's tags.
_CLASSES = {
    "n": "NOUN",
    "t": "NOUN",
    "s": "NOUN",
    "f": "NOUN",
    "q": "NOUN",
    "v": "VERB",
    "a": "ADJ",
    "b": "ADJ",
    "z": "ADJ",
}
_CLASSES |= {"d": "ADV", "r": "PRON", "m": "NUM", "p": "ADP", "c": "CCONJ", "u": "PART", "y": "PART", "e": "INTJ"}


def spacy_tagger(name: str) -> Callable[[str], list[Word]]:
    try:
        pipeline = extra("spacy", "spacy").load(name)
    except (OSError, ValueError, ImportError) as error:
        raise JianwenError(f"The spaCy pipeline {name} cannot be loaded: {error}") from None

    def tag(paragraph: str) -> list[Word]:
        document, words = pipeline(paragraph.replace("\n", " ")), list[Word]()
        for sentence in document.sents if document.has_annotation("SENT_START") else [document]:
            tokens = [token for token in sentence if not token.is_space]
            numbers = {token.i: number for number, token in enumerate(tokens, 1)}
            for token in tokens:
                head = numbers.get(token.head.i, 0) * (token.head.i != token.i)
                name = "+" * (token.ent_iob_ == "I") + _NAMES[token.ent_type_] if token.ent_type_ in _NAMES else ""
                tags = token.lemma_ or token.text, token.pos_, str(token.morph), head, token.dep_.lower(), name
                words.append(Word(token.idx, token.idx + len(token), numbers[token.i], *tags))
        return words

    return tag


def natasha_tagger() -> Callable[[str], list[Word]]:
    """Its own lemmatiser no longer imports, so lemmas are simplemma's."""
    from simplemma import lemmatize

    natasha = extra("natasha", "russian")
    vectors, segmenter = natasha.NewsEmbedding(), natasha.Segmenter()
    forms, trees, names = (
        kind(vectors) for kind in (natasha.NewsMorphTagger, natasha.NewsSyntaxParser, natasha.NewsNERTagger)
    )
    lemma_of = cache(lambda form: lemmatize(form, "ru"))

    def tag(paragraph: str) -> list[Word]:
        document = natasha.Doc(paragraph.replace("\n", " "))
        document.segment(segmenter)
        document.tag_morph(forms)
        document.parse_syntax(trees)
        document.tag_ner(names)
        named = {
            token.start: "+" * bool(p) + _NAMES[span.type]
            for span in document.spans
            for p, token in enumerate(span.tokens or ())
        }
        words = []
        for token in document.tokens:
            number, head = (int(own.partition("_")[2]) for own in (token.id, token.head_id))
            features = "|".join(f"{feature}={value}" for feature, value in sorted(token.feats.items()))
            tags = (
                lemma_of(token.text),
                token.pos,
                features,
                head * (head != number),
                token.rel,
                named.get(token.start, ""),
            )
            words.append(Word(token.start, token.stop, number, *tags))
        return words

    return tag


def jieba_tagger() -> Callable[[str], list[Word]]:
    """It gives no trees."""
    jieba = extra("rjieba", "segment")

    def tag(paragraph: str) -> list[Word]:
        words, start, number = list[Word](), 0, 0
        for form, kind in jieba.tag(in_script(paragraph, "traditional", "simplified")):
            if form.strip():
                number, name = number + 1, _NAMES.get(kind, "")
                word_class = "PROPN" if name else _CLASSES.get(kind[:1], "X") if form.isalnum() else "PUNCT"
                words.append(
                    Word(start, start + len(form), number, paragraph[start : start + len(form)], word_class, name=name)
                )
                number *= form not in "。！？"
            start += len(form)
        return words

    return tag
