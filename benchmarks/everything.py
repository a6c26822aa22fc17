"""Time import, every analysis and every export, as commands and in the app, beside plain baselines.

Prints a JSON line for each measurement, then what blocks.py and kills.py find, and then the ratios.
"""

import argparse
import json
import os
import pty
import re
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median

import kills
from baselines import BASELINES, EMPTY_APP, QHCHINA
from cases import OF_ONE_TEXT, forget_kept_work, requests, words_of
from corpora import SIZES, sources
from timing import attempt

from engine.export.formats import FORMATS
from engine.results.base import Request
from engine.store.corpus import Corpus

_STAGES = (*SIZES, "budgets", "kills")
_ROUNDS, _QUICK_SECONDS = 7, 1
_EXPORTS = {"csv": "ngrams", "jsonl": "ngrams", "markdown": "search", "html": "search", "newick": "cluster"}
_EXPORTS |= dict.fromkeys(("apparatus", "tei", "collatex", "gexf", "dot"), "collate")

measured: dict[tuple[str, str], float] = {}
key_times: dict[int, float] = {}  # by the rows of an n-gram table


def report(size: str, job: str, figures: dict[str, float], failure: str = "") -> None:
    if not failure:
        measured[size, job] = figures["seconds"]
    rounded = {name: round(value, 2) for name, value in figures.items()}
    print(json.dumps({"size": size, "job": job} | rounded | ({"failure": failure} if failure else {})), flush=True)


def first_screen(command: list[object], sign: bytes) -> float:
    """Seconds until a real terminal is sent this text."""
    near, far = pty.openpty()
    started, seen = time.perf_counter(), b""
    process = subprocess.Popen(
        list(map(str, command)), stdin=far, stdout=far, stderr=far, env=os.environ | {"TERM": "xterm"}
    )
    os.close(far)
    while sign not in seen:
        seen += os.read(near, 65536)
    seconds = time.perf_counter() - started
    process.kill()
    process.wait()
    os.close(near)
    return seconds


def interrupted(command: list[object], after: float) -> dict[str, float]:
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    time.sleep(after)
    started = time.perf_counter()
    process.send_signal(signal.SIGINT)
    process.wait()
    return {"seconds": time.perf_counter() - started}


def in_turns(size: str, commands: dict[str, list[object]], patience: float) -> None:
    """A quick contest is repeated, and its median rounds are reported."""
    rounds = {job: [attempt(*command, patience=patience)] for job, command in commands.items()}
    if len(commands) > 1 and all(figures["seconds"] < _QUICK_SECONDS for ((figures, _),) in rounds.values()):
        for job in [*commands] * (_ROUNDS - 1):
            rounds[job].append(attempt(*commands[job], patience=patience))
    for job, own in rounds.items():
        report(size, job, *sorted(own, key=lambda outcome: outcome[0]["seconds"])[len(own) // 2])


def add_and_compare(size: str, jianwen: list[object], corpus: Corpus, request: Request, patience: float) -> None:
    """After an earlier search, a text is imported and compared with all. It is part of one that is there already."""
    body = corpus.document(request.text_ids[0]).body
    (path := corpus.path.with_name("newcomer.txt")).write_text(body[: len(body) // 2], encoding="utf-8")
    report(size, "import of a new text", *attempt(*jianwen, "import", path))
    report(size, "reuse of a new text", *attempt(*jianwen, "reuse", "newcomer", "--against", "*", patience=patience))
    corpus.remove([text.id for text in corpus.reopened().texts() if text.title == "newcomer"])


def peer_layout(folder: Path, corpus: Corpus, request: Request) -> Path:
    """For attribution, a folder for each author, and the questioned text in unknown/."""
    if request.analysis != "attribute":
        return folder
    for text in corpus.texts():
        place = corpus.path.with_name("by author") / ("unknown" if text.id in request.text_ids else text.author)
        place.mkdir(parents=True, exist_ok=True)
        (place / f"{text.id}.txt").symlink_to(text.source)
    return place.parent


def measure(size: str, settings: argparse.Namespace, scratch: Path) -> None:
    # In another process, since a command's peak memory is never counted as less than this one's.
    with ProcessPoolExecutor(1) as apart:
        folder, corpus = apart.submit(sources, size, settings.data, scratch).result(), Corpus(scratch / f"{size}.db")
    jianwen = [sys.executable, "-m", "tui", "--db", corpus.path]
    report(size, "import", *attempt(*jianwen, "import", folder))
    source_bytes = sum(path.stat().st_size for path in folder.rglob("*.txt"))
    print(json.dumps({"size": size, "database / sources": round(corpus.path.stat().st_size / source_bytes, 2)}))
    # Eight made-up authors, since only the time is of interest.
    for author in range(8):
        corpus.relabel([text.id for text in corpus.texts() if text.id % 8 == author], {"author": f"hand {author}"})
    screens = {"first screen": (jianwen, b"tokens"), "empty app": ([sys.executable, "-c", EMPTY_APP], b"jianwen")}
    rounds = [{job: first_screen(*screen) for job, screen in screens.items()} for _ in range(_ROUNDS)]
    for job in screens:
        report(size, job, {"seconds": median(own[job] for own in rounds)})

    every = requests(corpus)
    asked = {job: request for job, request in every.items() if re.fullmatch(settings.jobs, job)}
    for job, request in asked.items():
        forget_kept_work(corpus)
        commands = {job: [*jianwen, *words_of(request)]}
        if job in BASELINES:
            name, code = BASELINES[job]
            commands[name] = [sys.executable, "-c", code, folder, every["search"].options["query"]]
        elif settings.peer and (size, job) in QHCHINA:
            commands[f"qhchina's {job}"] = [
                settings.peer,
                "-c",
                QHCHINA[size, job],
                peer_layout(folder, corpus, request),
            ]
        in_turns(size, commands, settings.patience)
        if (size, job) in measured and job == "reuse of one text":
            add_and_compare(size, jianwen, corpus, request, settings.patience)
        if (seconds := measured.get((size, job), 0)) > 2:
            forget_kept_work(corpus)
            report(size, f"Ctrl+C in {job}", interrupted(commands[job], min(seconds / 2, 2)))
    for name, format in FORMATS.items():
        if re.fullmatch(settings.jobs, job := f"export {name}"):
            words = words_of(every[_EXPORTS.get(name, "similarity")])
            words[1:1] = ["--format", name, "--output", str(scratch / f"export{format.suffix}")]
            words[1:1] = ["--by", "tree"] * (name == "newick")
            report(size, job, *attempt(*jianwen, *words, patience=settings.patience))
    if settings.app:
        jobs = [job for job in asked if (size, job) in measured]
        command = [sys.executable, Path(__file__).with_name("in_app.py"), corpus.path, str(settings.patience), *jobs]
        for line in subprocess.Popen(command, stdout=subprocess.PIPE).stdout:
            figures = json.loads(line)
            if figures["job"] == "ngrams" and "key_ms" in figures:
                key_times[figures["rows"]] = figures["key_ms"]
            report(size, f"{figures.pop('job')} in the app", figures, figures.pop("failure", ""))


def ratios() -> dict[str, float]:
    wanted = {
        f"{size}: {name} / {job}": ((size, name), (size, job))
        for size in SIZES
        for job, name in [*((job, name) for job, (name, _) in BASELINES.items()), ("empty app", "first screen")]
    }
    wanted |= {f"{size}: qhchina / {job}": ((size, f"qhchina's {job}"), (size, job)) for size, job in QHCHINA}
    wanted |= {f"{size}: reuse / of a new text": ((size, "reuse"), (size, "reuse of a new text")) for size in SIZES}
    for _, job in measured:
        if job not in OF_ONE_TEXT and not job.endswith("app") and not job.startswith("Ctrl+C"):
            wanted[f"growth of {job}"] = ("large-chinese", job), ("early-chinese", job)
    found = {name: measured[a] / measured[b] for name, (a, b) in wanted.items() if {a, b} <= measured.keys()}
    if key_times:
        most, fewest = max(key_times), min(key_times)
        found[f"a key at {most:,} rows / at {fewest:,}"] = key_times[most] / key_times[fewest]
    return {name: round(ratio, 2) for name, ratio in found.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("--stages", nargs="+", choices=_STAGES, default=_STAGES)
    parser.add_argument("--peer", help="a Python that has qhchina")
    parser.add_argument("--jobs", default=".*", help="a regular expression for the jobs to time")
    parser.add_argument("--patience", type=float, default=300, help="seconds after which a job is stopped")
    parser.add_argument("--app", action=argparse.BooleanOptionalAction, default=True)
    settings = parser.parse_args()
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it, and so would its commands
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= dict.fromkeys(("XDG_STATE_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"), scratch)
        for words in (["reuse"], ["allusions", "1"], ["attribute"], ["letters", "horizon", "1"]):
            attempt(sys.executable, "-m", "tui", "--samples", *words)  # compiles the inner loops
        for stage in settings.stages:
            if stage == "budgets":
                folders = [sources(size, settings.data, Path(scratch)) for size in ("large-chinese", "early-chinese")]
                attempt(sys.executable, "-m", "tui", "--db", path := f"{scratch}/both.db", "import", *folders)
                subprocess.run([sys.executable, Path(__file__).with_name("blocks.py"), path], check=True)
            elif stage == "kills":
                print(json.dumps(kills.kill_often(settings.data / "early-chinese", 200, Path(scratch))), flush=True)
            else:
                measure(stage, settings, Path(scratch))
    print(json.dumps(ratios(), indent=1))


if __name__ == "__main__":
    main()
