"""UDPipe: the Kyoto treebank's models of Classical Chinese, or the user's own for any language."""

from collections.abc import Callable, Iterator
from pathlib import Path

import regex

from engine.errors import JianwenError
from engine.extras import extra
from engine.text.conllu import read_sentences
from engine.text.tags import Word

# The parser's time grows with the square of a sentence's length.
_SENTENCE = regex.compile(r"[^。．！？；]{1,60}?(?:[。．！？；]++|$)|[^。．！？；]{1,60}[，、：]|[^。．！？；]{1,40}")
_HAN = regex.compile(r"[\p{Han}□]")
_LONGEST_WORD = 200


def kyoto_tagger() -> Callable[[str], list[Word]]:
    """The treebank has no punctuation, and the model mistakes it for words, so it is given the characters alone."""
    parse = extra("udkanbun", "classical").load()

    def tag(paragraph: str) -> list[Word]:
        words = []
        for sentence in _SENTENCE.finditer(paragraph):
            places = [found.start() for found in _HAN.finditer(paragraph, *sentence.span())]
            bare = "".join(paragraph[place] for place in places)
            found = _placed(parse(bare, raw=True), bare) if bare else ()
            words += [word._replace(start=places[word.start], end=places[word.end - 1] + 1) for word in found]
        return words

    return tag


def model_tagger(path: Path) -> Callable[[str], list[Word]]:
    udpipe = extra("ufal.udpipe", "udpipe")
    if (model := udpipe.Model.load(str(path))) is None:
        raise JianwenError(f"{path} is not a UDPipe 1 model.")
    pipeline = udpipe.Pipeline(model, "tokenize", udpipe.Pipeline.DEFAULT, udpipe.Pipeline.DEFAULT, "conllu")

    def tag(paragraph: str) -> list[Word]:
        error = udpipe.ProcessingError()
        answer = pipeline.process(paragraph.replace("\n", " "), error)
        if error.occurred():
            raise JianwenError(f"The model {path.name} failed: {error.message}")
        assert model  # the pipeline does not keep it alive
        return list(_placed(answer, paragraph.replace("\n", " ")))

    return tag


def train(treebank: str, epochs: int) -> bytes:
    udpipe = extra("ufal.udpipe", "udpipe")
    if not any(word.word_class for s in read_sentences(treebank) for _, _, words in s.tokens for word in words):
        raise JianwenError("it has no word classes to learn from")
    reader, error, sentences = udpipe.InputFormat.newConlluInputFormat(), udpipe.ProcessingError(), udpipe.Sentences()
    reader.setText(treebank)
    while reader.nextSentence(sentence := udpipe.Sentence(), error):
        sentences.append(sentence)
    if not error.occurred():
        settings = f"epochs={epochs}", f"iterations={epochs}", f"iterations={epochs}"
        model = udpipe.Trainer.train("morphodita_parsito", sentences, udpipe.Sentences(), *settings, error)
    if error.occurred():
        raise JianwenError(f"UDPipe cannot learn from it ({error.message})")
    return bytes(model)


def _placed(conllu: str, text: str) -> Iterator[Word]:
    done = 0
    for sentence in read_sentences(conllu):
        for form, _, words in sentence.tokens:
            if (start := text.find(form, done, done + len(form) + _LONGEST_WORD)) >= 0:
                done = start + len(form)
                yield from (word._replace(start=start, end=done) for word in words)
