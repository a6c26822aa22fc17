"""The one way to run any analysis."""

import sqlite3
import time
from dataclasses import fields, replace
from typing import Any

from engine.analysis import Job
from engine.catalogue import ANALYSES
from engine.counts.options import Counting
from engine.errors import JianwenError
from engine.progress import Progress, silent
from engine.results.base import Request, Result
from engine.store.corpus import Corpus
from engine.store.runs import record_run


def counting_for(name: str, shown: Request) -> dict[str, Any]:
    """The options with which an analysis would count what another has counted. Empty unless both are of counts."""
    shared = {member.name for member in fields(Counting)}
    takers = {own for own in (name, shown.analysis) if shared <= {p.name for p in ANALYSES[own].parameters}}
    if name not in takers or shown.analysis not in takers | {"ngrams"}:
        return {}
    if shown.options.get("unit") == "work" and len(shown.text_ids) in (1, 2):
        shared.remove("unit")  # too few to compare
    return {option: value for option, value in shown.options.items() if option in shared}


def run(corpus: Corpus, request: Request, progress: Progress = silent) -> Result:
    analysis = ANALYSES[request.analysis]
    request = replace(request, options=analysis.effective(request.options))
    texts = [corpus.info(text_id) for text_id in request.text_ids] or corpus.texts()
    if not texts and not request.options.get(analysis.brings_texts):
        raise JianwenError("The corpus is empty. Import some texts first.")
    job = Job(corpus, texts, not request.text_ids, progress)
    started = time.perf_counter()
    result = analysis.call(job, request.options)
    result.request, result.shelf = request, job.corpus
    read = list({text.id: text for text in job.texts + job.also_read}.values())
    try:
        result.run_id = record_run(corpus, result, read, time.perf_counter() - started)
    except sqlite3.OperationalError as error:
        result.notes.append(f"This run could not be recorded: {error}.")
    return result
