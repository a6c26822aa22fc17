"""The derive analysis: a new text made from another by rules. The original is never changed."""

from collections import Counter
from contextlib import nullcontext
from typing import Annotated

from engine.analysis import Job, Option
from engine.errors import CallError
from engine.results.base import Passage, counted
from engine.results.table import Column, Table, by_row
from engine.sources.rules import Rules
from engine.store.database import writing
from engine.text.asides import blanked
from engine.text.prepared import prepare


def derive(
    job: Job,
    *,
    rules: Rules,
    suffix: Annotated[str, Option("Added to each title.")] = "derived",
    preview: Annotated[bool, Option("Show the outcome without keeping it.")] = False,
) -> Table:
    """Make new texts from the chosen ones by rules, leaving those as they are.

    A derived text keeps its original's labels, and gains derived-from and rules.
    """
    if not rules.described:
        raise CallError("Give at least one rule.")
    if job.is_whole_corpus and not preview:
        raise CallError("Choose the texts to derive from ('*' is all of them).")
    corpus, rows, passages = job.corpus, [], []
    # All are made before any is stored, so that a failure leaves the corpus as it was.
    drafts = []
    for done, text in enumerate(job.texts):
        job.progress(f"Deriving from {text.title}", done / len(job.texts))
        document = corpus.document(text.id)
        body = rules.apply(blanked(document.body, document.asides, ""), text)
        title = " ".join(f"{text.title} {suffix}".split())
        drafts.append(prepare(title, f"{text.source}#{suffix}", body, corpus.chapter_pattern(text.id)))
    stored = {(text.title, text.digest): text.id for text in corpus.texts()}
    with nullcontext() if preview else writing(corpus.db):
        for text, draft in zip(job.texts, drafts, strict=True):
            new, outcome = draft.info, "previewed" if preview else "made"
            if new.digest == text.digest or not new.tokens:
                outcome, text_id = "no change" if new.tokens else "nothing left", text.id
            elif (new.title, new.digest) in stored:
                outcome, text_id = "already there", stored[new.title, new.digest]
            elif preview:
                text_id = corpus.host(draft).id
            else:
                text_id = corpus.add(draft, text.labels | {"derived-from": text.title, "rules": rules.described})
            opening = draft.document.paragraphs[0, 0] if new.tokens else 0
            rows.append((new.title, outcome, text.tokens, new.tokens, draft.document.body[opening : opening + 80]))
            passages.append(Passage(text_id))
    titles, outcomes, before, after, openings = zip(*rows, strict=True)
    layout = [
        Column.of("doc", titles),
        Column.of("outcome", outcomes),
        Column.of("tokens_before", before, ",d"),
        Column.of("tokens", after, ",d"),
        Column.of("opening", openings),
    ]
    summary = ", ".join(f"{counted(number, 'text')}: {outcome}" for outcome, number in Counter(outcomes).items())
    return Table(title="Derived texts", summary=f"{summary}.", layout=layout, opener=by_row(passages))
