"""Every analysis, and the one way to run any of them."""

import sqlite3
import time
from dataclasses import fields, replace
from typing import Any

from engine.analysis import Analysis, Job
from engine.counts.keyness import KEYNESS
from engine.counts.ngrams import NGRAMS
from engine.counts.options import Counting
from engine.counts.patterns import COUNT
from engine.counts.search import SEARCH
from engine.errors import JianwenError
from engine.letters.alphabet import ALPHABET
from engine.letters.gaps import GAPS
from engine.letters.horizon import HORIZON
from engine.letters.length import LENGTH
from engine.letters.spectrum import SPECTRUM
from engine.letters.stationarity import STATIONARITY
from engine.progress import Progress, silent
from engine.results.base import Request, Result
from engine.reuse.allusion.analysis import ALLUSIONS
from engine.reuse.collation.analyses import COLLATE, DIFF
from engine.reuse.parallels import REUSE, TRACE
from engine.sources.deriving import DERIVE
from engine.store.corpus import Corpus
from engine.store.runs import record_run
from engine.style.attribution import ATTRIBUTE
from engine.style.changes import CHANGES
from engine.style.evaluation import EVALUATE
from engine.style.lengths import LENGTHS
from engine.style.rolling import ROLLING
from engine.style.thresholds import PROFILES
from engine.style.verification import VERIFY
from engine.tagging.language import LANGUAGE
from engine.tagging.tags import TAGS
from engine.vectors.clustering.analysis import CLUSTER
from engine.vectors.embeddings import NEIGHBOURS
from engine.vectors.keywords.analysis import KEYWORDS
from engine.vectors.maps import MDS, PCA
from engine.vectors.similarity import SIMILARITY
from engine.vectors.topics import TOPICS

QUESTIONS = {
    "Where else?": (REUSE, TRACE, ALLUSIONS, DIFF, COLLATE),
    "Which words?": (SEARCH, NGRAMS, COUNT, KEYNESS, NEIGHBOURS, LENGTHS),
    "Who wrote it?": (ATTRIBUTE, EVALUATE, VERIFY, ROLLING, CHANGES),
    "What is alike?": (SIMILARITY, PCA, MDS, CLUSTER, TOPICS),
    "What is in it?": (KEYWORDS, LANGUAGE, TAGS, DERIVE),
    "Which letters?": (PROFILES, LENGTH, STATIONARITY, SPECTRUM, HORIZON, GAPS, ALPHABET),
}
ANALYSES: dict[str, Analysis] = {analysis.name: analysis for analyses in QUESTIONS.values() for analysis in analyses}
# Each family's key and help.
FAMILIES = {"letters": ("O", "Orlov's letter statistics: profiles, stationarity, spectra and horizons.")}


def counting_for(name: str, shown: Request) -> dict[str, Any]:
    """The options with which an analysis would count what another has counted. Empty unless both are of counts."""
    shared = {member.name for member in fields(Counting)}
    takers = {own.name for own in ANALYSES.values() if shared <= {p.name for p in own.parameters}}
    if name not in takers or shown.analysis not in takers | {NGRAMS.name}:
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
