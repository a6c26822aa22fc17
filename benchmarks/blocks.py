"""Find all the parallels of a corpus under several budgets, on one core, and on a cluster that loses a worker.

    python benchmarks/blocks.py CORPUS

Each line ends in the hash of the pairs, and all must agree.
"""

import json
import subprocess
import sys
import threading
from pathlib import Path

from cases import forget_kept_work
from distributed import LocalCluster
from timing import attempt, timed

from engine import running
from engine.results.base import Request
from engine.store.corpus import Corpus
from engine.store.runs import past_run

_FAMOUS = ("順風而呼", "青采出於藍")


def main(path: str) -> None:
    corpus, reuse = Corpus(Path(path)), [sys.executable, "-m", "tui", "--db", path, "reuse"]

    def report(name: str, *command: object, afresh: bool = True) -> float:
        if afresh:
            forget_kept_work(corpus)
        figures, run = {unit: round(value, 1) for unit, value in timed(*command).items()}, past_run(corpus, 0)
        print(json.dumps({"run": name} | figures | {"found": run.summary, "hash": run.fingerprint[:12]}), flush=True)
        return figures["seconds"]

    seconds = report("by default", *reuse)
    report("again", *reuse, afresh=False)
    forget_kept_work(corpus)
    attempt(*reuse, patience=0.8 * seconds)
    report("after a kill at four fifths", *reuse, afresh=False)
    report("800M", *reuse, "--memory", "800M")
    report("2G, one core", "taskset", "-c", "0", *reuse, "--memory", "2G")
    with LocalCluster(0, host="127.0.0.1", dashboard_address=None, scheduler_kwargs={"dashboard": False}) as cluster:
        worker = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address, "--host", "127.0.0.1"]
        worker += ["--no-nanny", "--no-dashboard", "--nthreads", "1"]
        workers = [subprocess.Popen(worker, stderr=subprocess.DEVNULL) for _ in range(2)]
        threading.Timer(0.7 * seconds, workers[0].kill).start()
        try:
            report("two workers, one killed", *reuse, "--cluster", cluster.scheduler_address)
        finally:
            for process in workers:
                process.kill()
    pairs = running.run(corpus, Request("reuse"))
    for line in _FAMOUS:
        hits = running.run(corpus, Request("search", (), {"query": line})).hits.tolist()
        holding = sum(
            int(((side[:, 0] == text) & (side[:, 1] < end) & (side[:, 2] > start)).sum())
            for side in (pairs.a, pairs.b)
            for text, start, end in hits
        )
        print(json.dumps({"line": line, "pairs that hold it": holding}), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
