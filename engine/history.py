"""Past runs: listing them, opening one again at once, and running one again."""

import pickle
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from platformdirs import user_cache_path

from engine import VERSION, cached, running
from engine.drafts import draft_of
from engine.errors import JianwenError
from engine.progress import Progress, silent
from engine.results.base import Pending, Request, Result, counted
from engine.results.table import Column, Table
from engine.sources.preview import host_file
from engine.store.corpus import Corpus
from engine.store.runs import CURRENT, Run, past_run, past_runs

_KEPT_BYTES = 500 * 2**20


def list_runs(corpus: Corpus) -> Table:
    runs = past_runs(corpus)
    layout = [
        Column.of("id", [run.id for run in runs], "d"),
        Column.of("analysis", [run.request.analysis for run in runs]),
        Column.of("state", [run.state for run in runs]),
        *(Column.of(name, [getattr(run, name) for run in runs]) for name in ("summary", "finished_at")),
        Column.of("seconds", [run.seconds for run in runs], ".2f"),
        Column.of("parameters", [run.request.options for run in runs]),
        Column.of("chosen", [list(run.request.text_ids) for run in runs]),
        Column.of("version", [run.version for run in runs]),
    ]
    summary = (
        f"{counted(len(runs), 'run')}, newest first. A run opens as it was if it is current; its state runs it again."
    )
    return Table(title="Runs", summary=summary, layout=layout, opener=partial(_open, corpus, [run.id for run in runs]))


def _open(corpus: Corpus, numbers: list[int], row: int, column: int) -> Pending:
    return Pending("Opening", partial(rerun if column == 2 else reopen, corpus.reopened(), numbers[row]))


def run_and_keep(corpus: Corpus, request: Request, progress: Progress = silent) -> Result:
    """Results are kept in the user's own cache, never in the corpus: a pickle from someone else could run code."""
    result = running.run(corpus, request, progress)
    if result.run_id:
        path = _kept_at(corpus, past_run(corpus, result.run_id))
        with suppress(OSError, JianwenError):  # it can always be run again
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with draft_of(path) as draft, draft.open("wb") as file:
                pickle.dump(result, file, pickle.HIGHEST_PROTOCOL)
            _prune(path.parent)
    return result


def _kept(corpus: Corpus, run: Run) -> Result | None:
    if run.state == CURRENT:
        with suppress(OSError, pickle.UnpicklingError, EOFError, ImportError, AttributeError):
            result: Result = pickle.loads(_kept_at(corpus, run).read_bytes())
            return result
    return None


def reopen(corpus: Corpus, number: int, progress: Progress = silent) -> Result:
    """As it was kept, or else run again, with a note if anything has changed."""
    if (result := _kept(corpus, run := past_run(corpus, number))) is None:
        result = rerun(corpus, number, progress)
        del result.notes[: run.state == CURRENT and result.fingerprint() == run.fingerprint]
    return result


def rerun(corpus: Corpus, number: int, progress: Progress = silent) -> Result:
    """With a note on whether its texts or its result have changed."""
    run = past_run(corpus, number)
    files = iter(run.files)
    text_ids = tuple(
        own if own > 0 else host_file(corpus, next(files, ""), progress).id for own in run.request.text_ids
    )
    result = run_and_keep(corpus, replace(run.request, text_ids=text_ids), progress)
    texts = {CURRENT: "its texts are unchanged", "read a file": "its files were read afresh"}.get(run.state, run.state)
    outcome = "the result is the same" if result.fingerprint() == run.fingerprint else "the result differs"
    parts = [texts, outcome * bool(run.fingerprint), f"it was made by version {run.version}" * (run.version != VERSION)]
    result.notes.insert(0, f"Run {run.id} was run again: {'; '.join(filter(None, parts))}.")
    return result


def _kept_at(corpus: Corpus, run: Run) -> Path:
    # A pickle fits only the code that wrote it.
    code = sorted(Path(__file__).parent.rglob("*.py"))
    key = cached.fingerprint(code, corpus.path, run.id, run.finished_at, run.fingerprint)
    return user_cache_path("jianwen") / "results" / f"{key[:24]}.pickle"


def _prune(folder: Path) -> None:
    total = 0
    for place, (_, size, path) in enumerate(
        sorted((-(s := p.stat()).st_mtime, s.st_size, p) for p in folder.iterdir())
    ):
        total += size
        if place and total > _KEPT_BYTES:
            path.unlink()
