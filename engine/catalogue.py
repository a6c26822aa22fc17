"""Every analysis, and the one way to run any of them."""

import sqlite3
import time
from dataclasses import replace

from engine.analysis import Analysis, Job
from engine.counts.ngrams import NGRAMS
from engine.counts.search import SEARCH
from engine.errors import JianwenError
from engine.progress import Progress, silent
from engine.results.base import Request, Result
from engine.reuse.allusion.analysis import ALLUSIONS
from engine.reuse.collation.analyses import COLLATE, DIFF
from engine.reuse.parallels import REUSE, TRACE
from engine.store.corpus import Corpus
from engine.store.runs import record_run
from engine.style.attribution import ATTRIBUTE
from engine.style.evaluation import EVALUATE
from engine.style.lengths import LENGTHS
from engine.style.verification import VERIFY

ANALYSES: dict[str, Analysis] = {
    analysis.name: analysis
    for analysis in (SEARCH, REUSE, NGRAMS, ATTRIBUTE, EVALUATE, VERIFY, LENGTHS, TRACE, ALLUSIONS, DIFF, COLLATE)
}


def run(corpus: Corpus, request: Request, progress: Progress = silent) -> Result:
    analysis = ANALYSES[request.analysis]
    request = replace(request, options=analysis.effective(request.options))
    texts = [corpus.info(text_id) for text_id in request.text_ids] or corpus.texts()
    if not texts and not request.options.get(analysis.brings_texts):
        raise JianwenError("The corpus is empty. Import some texts first.")
    job = Job(corpus, texts, not request.text_ids, progress)
    started = time.perf_counter()
    result = analysis.call(job, request.options)
    result.request, result.shelf = request, corpus
    read = list({text.id: text for text in job.texts + job.also_read}.values())
    try:
        record_run(corpus, request, read, time.perf_counter() - started, result.summary)
    except sqlite3.OperationalError as error:
        result.notes.append(f"This run could not be recorded: {error}.")
    return result
