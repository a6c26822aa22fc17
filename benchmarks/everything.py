"""Time import, every analysis and every export, as commands and in the app, beside plain baselines.

Prints a JSON line for each measurement, and then the ratios.
"""

import argparse
import json
import os
import pty
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median

from cases import OF_ONE_TEXT, forget_kept_work, requests, words_of
from timing import attempt

from engine.export.formats import FORMATS
from engine.store.corpus import Corpus

SIZES = ("short", "early-chinese", "large-chinese", "english-novels", "many", "repeats", "line")
_READ = (
    "import pathlib, sys; texts = (p.read_text(encoding='utf-8') for p in pathlib.Path(sys.argv[1]).rglob('*.txt')); "
    "is_chinese = sys.argv[2] == '天下'\n"
)
BASELINES = {
    "search": ("re", "import re; [[m.span() for m in re.finditer(sys.argv[2], text)] for text in texts]"),
    "ngrams": (
        "CountVectorizer",
        "from sklearn.feature_extraction.text import CountVectorizer as V\n"
        "V(analyzer='char' if is_chinese else 'word', ngram_range=(2, 2)).fit_transform(texts)",
    ),
    "similarity": (
        "TfidfVectorizer",
        "from sklearn.feature_extraction.text import TfidfVectorizer as V\n"
        "X = V(analyzer='char' if is_chinese else 'word').fit_transform(texts); X[:3000] @ X[:3000].T",
    ),
    "keyness": ("Counter", "from collections import Counter; [Counter(t if is_chinese else t.split()) for t in texts]"),
}
_EMPTY_APP = (
    "from textual.app import App; from textual.widgets import Label\n"
    "class Empty(App):\n def compose(self): yield Label('jianwen')\nEmpty().run()"
)
_EXPORTS = {"csv": "ngrams", "jsonl": "ngrams", "markdown": "search", "html": "search", "newick": "cluster"}
_EXPORTS |= dict.fromkeys(("apparatus", "tei", "collatex", "gexf", "dot"), "collate")

measured: dict[tuple[str, str], float] = {}


def report(size: str, job: str, figures: dict[str, float], failure: str = "") -> None:
    if not failure:
        measured[size, job] = figures["seconds"]
    rounded = {name: round(value, 2) for name, value in figures.items()}
    print(json.dumps({"size": size, "job": job} | rounded | ({"failure": failure} if failure else {})), flush=True)


def sources(size: str, data: Path, scratch: Path) -> Path:
    if size == "short":
        (folder := scratch / size).mkdir()
        (folder / "short.txt").write_text(
            (data / "early-chinese" / "論語.txt").read_text(encoding="utf-8")[:3000], encoding="utf-8"
        )
    elif size == "repeats":
        (folder := scratch / size).mkdir()
        (folder / "repeats.txt").write_text("天" * 1_000_000, encoding="utf-8")
    elif size == "line":
        (folder := scratch / size).mkdir()
        books = sorted(sources("large-chinese", data, scratch).rglob("*.txt"))
        unpunctuated = re.sub(r"\W", "", "".join(book.read_text(encoding="utf-8") for book in books))
        (folder / "line.txt").write_text(unpunctuated[: 50_000_000 // 3], encoding="utf-8")
    elif size == "many":
        (folder := scratch / size).mkdir()
        books = sorted(sources("large-chinese", data, scratch).rglob("全唐詩*.txt"))
        poems = (poem for book in books for poem in re.split(r"(?m)^# .*$", book.read_text(encoding="utf-8"))[1:])
        for number, poem in enumerate([*dict.fromkeys(poem for poem in poems if re.search(r"\w", poem))][:50_000]):
            (folder / f"poem {number}.txt").write_text(poem, encoding="utf-8")
    elif not (folder := data / size).exists() and not (folder := scratch / size).exists():
        shutil.unpack_archive(next(path for end in ("zip", "tar.xz") for path in data.glob(f"{size}.{end}")), folder)
    return folder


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
    for job, command, sign in (
        ("first screen", jianwen, b"tokens"),
        ("empty app", [sys.executable, "-c", _EMPTY_APP], b"jianwen"),
    ):
        report(size, job, {"seconds": median(first_screen(command, sign) for _ in range(3))})

    every = requests(corpus)
    asked = {job: request for job, request in every.items() if re.fullmatch(settings.jobs, job)}
    for job, request in asked.items():
        forget_kept_work(corpus)
        report(size, job, *attempt(*jianwen, *words_of(request), patience=settings.patience))
        if (seconds := measured.get((size, job), 0)) > 2:
            forget_kept_work(corpus)
            report(size, f"Ctrl+C in {job}", interrupted([*jianwen, *words_of(request)], min(seconds / 2, 2)))
        if job in BASELINES:
            name, code = BASELINES[job]
            report(size, name, *attempt(sys.executable, "-c", _READ + code, folder, every["search"].options["query"]))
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
            report(size, f"{figures.pop('job')} in the app", figures, figures.pop("failure", ""))


def ratios() -> dict[str, float]:
    wanted = {
        f"{size}: {name} / {job}": ((size, name), (size, job))
        for size in SIZES
        for job, name in [*((job, name) for job, (name, _) in BASELINES.items()), ("empty app", "first screen")]
    }
    for _, job in measured:
        if job not in OF_ONE_TEXT and not job.endswith("app") and not job.startswith("Ctrl+C"):
            wanted[f"growth of {job}"] = ("large-chinese", job), ("early-chinese", job)
    return {name: round(measured[a] / measured[b], 2) for name, (a, b) in wanted.items() if {a, b} <= measured.keys()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=SIZES)
    parser.add_argument("--jobs", default=".*", help="a regular expression for the jobs to time")
    parser.add_argument("--patience", type=float, default=120, help="seconds after which a job is stopped")
    parser.add_argument("--app", action=argparse.BooleanOptionalAction, default=True)
    settings = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_STATE_HOME"] = os.environ["XDG_CONFIG_HOME"] = scratch
        for words in (["reuse"], ["allusions", "1"], ["attribute"], ["letters", "horizon", "1"]):
            attempt(sys.executable, "-m", "tui", "--samples", *words)  # compiles the inner loops
        for size in settings.sizes:
            measure(size, settings, Path(scratch))
    print(json.dumps(ratios(), indent=1))


if __name__ == "__main__":
    main()
