"""Reading texts by their words, lemmas or word classes, in place of their tokens."""

from typing import Annotated, Literal, TypeAlias

import numpy as np

from engine.analysis import Job, Option
from engine.progress import Progress
from engine.store.corpus import Corpus
from engine.text.arrays import Ints, piece_of
from engine.text.characters import Kind, kinds_of_forms
from engine.text.document import TextInfo
from engine.text.lexicon import STANDS_FOR
from engine.text.tokens import Forms, Tokens

Layer: TypeAlias = Literal["text", "words", "lemmas", "classes"]
LayerOption: TypeAlias = Annotated[Layer, Option("Read the text as written, or its tagged words, lemmas or classes.")]


class _Layered(Corpus):
    def tokens(self, text_id: int) -> tuple[Tokens, Ints]:
        from engine.tagging.tagged import words_of

        document, (plain, _) = self.document(text_id), super().tokens(text_id)
        forms, spans = {}, [(-1, 0)]
        for word in words_of(self, self.info(text_id)):
            written = "".join(document.searchable[word.start : word.end].replace(STANDS_FOR, " ").split("\n"))
            # Of two words in one token, as in Spanish "al", the first stands for both.
            if word.start >= spans[-1][1] and written.strip():
                unit = {"words": written, "lemmas": word.lemma, "classes": word.word_class or "X"}[self.layer]
                unit = " ".join(unit.split()) if written[0].isalnum() else written
                forms[word.start] = f"{unit or written}{STANDS_FOR}{written.ljust(word.end - word.start)}"
                spans.append((word.start, word.end))
        # A tagger may pass over punctuation, which must still end a run.
        starts, ends = np.array(spans).T
        marks = np.flatnonzero((kinds_of_forms(plain.forms) <= Kind.LACUNA)[plain.ids])
        marks = marks[plain.starts[marks] >= ends[piece_of(starts, plain.starts[marks])]]
        forms |= {
            start: plain.forms[i] for start, i in zip(plain.starts[marks].tolist(), plain.ids[marks], strict=True)
        }
        offsets = sorted(forms)
        distinct, ids = np.unique(np.array([forms[offset] for offset in offsets], object), return_inverse=True)
        return Tokens(Forms.of(distinct.tolist()), ids, np.diff([0, *offsets]).astype(np.int32)), document.paragraphs


def read_by(job: Job, layer: Layer, texts: list[TextInfo] | None = None) -> None:
    """Tag the texts, by default the job's, and have the job's corpus give that layer as their tokens."""
    if layer == "text":
        return
    from engine.tagging.tagged import require_models

    texts = job.texts if texts is None else texts
    if layer == "classes" or any(text.script for text in texts):
        require_models(job.corpus, [text for text in texts if layer == "classes" or text.script])
    tag_all(job.corpus, texts, job.progress)
    layered = _Layered.__new__(_Layered)
    vars(layered).update(job.corpus.__getstate__(), layer=layer)
    job.corpus = layered


def tag_all(corpus: Corpus, texts: list[TextInfo], progress: Progress) -> list[int]:
    """Gives each one's number of words."""
    from engine.tagging.tagged import words_of

    return [
        len(words_of(corpus, text, lambda doing, share, done=done: progress(doing, (done + share) / len(texts))))  # type: ignore[misc]
        for done, text in enumerate(texts)
    ]
