"""Without a model: lemmas from a dictionary, and names from capitals."""

from collections.abc import Callable
from functools import cache

import regex

from engine.text.tags import Word
from engine.text.tokens import tokenize

_SENTENCE_ENDS = frozenset(".!?…。．！？")
_OPENERS = frozenset(":;\"'“‘„«»([—–-_*")
_NOUNS_HAVE_CAPITALS = ("de",)


def simple_tagger(language: str) -> Callable[[str], list[Word]]:
    """A name is a capitalised word that opens no sentence or quotation. In German the dictionary must also lack it."""
    from simplemma import is_known, lemmatize
    from stopwordsiso import stopwords

    try:
        has_dictionary = is_known("a", language) is not None
    except ValueError:
        has_dictionary = False
    stop_words = stopwords(language)

    @cache
    def about(form: str) -> tuple[str, bool]:
        is_capitalised = regex.match(r"\p{Lu}\p{Ll}", form) is not None and form.lower() not in stop_words
        if not (has_dictionary and form[0].isalpha()):
            return form, is_capitalised
        is_name = is_capitalised and not (language in _NOUNS_HAVE_CAPITALS and is_known(form, language))
        return lemmatize(form.replace("’", "'"), language), is_name

    def tag(paragraph: str) -> list[Word]:
        tokens, words, number, before = tokenize(paragraph), list[Word](), 0, "."
        for token, start in zip(tokens.ids.tolist(), tokens.starts.tolist(), strict=True):
            form = tokens.forms[token]
            lemma, is_name = about(form)
            number = 1 if not words or (before in _SENTENCE_ENDS and form[0].isalnum()) else number + 1
            is_name &= number > 1 and before not in _OPENERS
            name = "+" * bool(words and words[-1].name) + "name" if is_name else ""
            words.append(Word(start, start + len(form), number, lemma, name=name))
            before = form
        return words

    return tag
