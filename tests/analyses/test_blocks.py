"""Work in blocks gives one result, whatever the budget, the interruptions or the machines."""

import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from engine import running
from engine.blockwork.resources import Resources
from engine.errors import CallError, JianwenError
from engine.progress import silent
from engine.results.base import Request
from engine.reuse.detection import census, detect
from engine.reuse.detection.rarity import Rarity
from engine.store import parts

ALPHABET = "天地玄黃宇宙洪荒日月盈昃辰宿列張寒來暑往秋收冬藏閏成歲律呂調陽騰致雨露結霜金生麗水玉出劍號巨闕珠稱夜光"


def noise(generator, length):
    return "".join(generator.choices(ALPHABET, k=length))


@pytest.fixture
def texts():
    generator = random.Random(5)
    stock = [noise(generator, 30) for _ in range(20)]
    return {
        f"t{number}": "".join(f"{noise(generator, 60)}，{generator.choice(stock)}。" for _ in range(15))
        for number in range(6)
    }


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(Resources, "block_tokens", lambda *sizes: 1500)


def pairs(corpus, progress=silent, chosen=(), against=("*",)):
    found = running.run(corpus, Request("reuse", chosen, {"sensitivity": 7, "against": against}), progress)
    assert len(found) > 30
    return np.column_stack([found.a, found.b, found.scores]).tolist()


def grams(corpus, n):
    table = running.run(corpus, Request("ngrams", (), {"n": n, "unit": "work"}))
    return table.columns(np.arange(len(table)))


@pytest.mark.parametrize("n", [1, 2, 3, 6, 13, 29])
def test_ngrams_in_blocks_equal_a_plain_count(fill, texts, small_blocks, n):
    found = grams(fill(texts), n)
    total = Counter()
    for title, text in texts.items():
        clauses = text.replace("。", "，").split("，")
        own = Counter(clause[i : i + n] for clause in clauses for i in range(len(clause) - n + 1))
        assert {gram: count for gram, count in zip(found["ngram"], found[title], strict=True) if count} == own
        total += own
    assert list(zip(found["ngram"], found["count"], strict=True)) == total.most_common()


def test_a_stopped_search_resumes_and_a_changed_text_starts_it_anew(fill, texts, monkeypatch, request):
    corpus = fill(texts)
    whole = pairs(corpus)
    request.getfixturevalue("small_blocks")
    monkeypatch.setattr(parts, "WORTH_KEEPING_SECONDS", 0)
    compared, compare = [], detect._compare

    def counted(*arguments):
        if len(compared) == 8:
            compared.append("stopped")
            raise KeyboardInterrupt
        compared.append("pair")
        return compare(*arguments)

    monkeypatch.setattr(detect, "_compare", counted)
    with pytest.raises(KeyboardInterrupt):
        pairs(corpus)
    assert pairs(corpus.reopened()) == whole
    assert pairs(corpus.reopened()) == whole
    assert compared.count("pair") == 21  # six blocks, each with itself and the others, once
    fill({"t5": texts["t5"].replace("天", "地", 1)})
    pairs(corpus)
    assert compared.count("pair") == 42


@pytest.mark.parametrize("chosen", [1, 4])
def test_one_text_against_all_has_the_pairs_that_all_against_all_gives_it(fill, texts, small_blocks, chosen):
    def with_later_texts(rows):
        return [row for row in rows if row[0] == chosen <= row[3]]

    corpus = fill(texts)
    assert with_later_texts(pairs(corpus, chosen=(chosen,))) == with_later_texts(pairs(corpus)) != []


def test_after_a_text_is_added_only_it_is_counted(fill, texts, monkeypatch):
    corpus = fill(texts | {"t5": texts["t5"][:900]})
    afresh = pairs(corpus, chosen=(6,))
    monkeypatch.setattr(census, "WORTH_KEEPING", 0)
    monkeypatch.setattr(census, "WORTH_UPDATING", 2000)
    counted, count = [], Rarity.count

    def noted(rarity, block):
        counted.extend(sorted(set(block.chapter_texts.tolist())))
        count(rarity, block)

    monkeypatch.setattr(Rarity, "count", noted)
    pairs(corpus, chosen=(1, 2, 3, 4, 5), against=())
    counted.clear()
    assert (pairs(corpus, chosen=(6,)), counted) == (afresh, [6])
    counted.clear()
    pairs(fill({"t0": texts["t0"].replace("天", "地", 1)}), chosen=(6,))
    assert counted == [1, 2, 3, 4, 5, 6]


def test_only_the_latest_works_are_kept(fill, texts, small_blocks, monkeypatch):
    monkeypatch.setattr(parts, "WORTH_KEEPING_SECONDS", 0)
    corpus = fill(texts)
    first = [grams(corpus, n) for n in range(1, 6)]
    assert corpus.db.execute("SELECT count(DISTINCT work) FROM parts").fetchone() == (3,)
    assert grams(corpus, 5) == first[-1]


@pytest.mark.parametrize(("given", "megabytes"), [("800", 800), ("800M", 800), ("1.5gb", 1536), ("", 1200)])
def test_ways_to_write_a_budget(monkeypatch, given, megabytes):
    monkeypatch.setenv("JIANWEN_MEMORY", given)
    assert Resources.from_environment().megabytes == megabytes


@pytest.mark.parametrize(("given", "message"), [("plenty", "800M or 2G"), ("inf", "800M or 2G"), ("50M", "at least")])
def test_a_budget_that_cannot_be_kept_is_refused(fill, texts, monkeypatch, given, message):
    monkeypatch.setenv("JIANWEN_MEMORY", given)
    with pytest.raises(CallError, match=message):
        pairs(fill(texts))


@pytest.fixture
def cluster(tmp_path):
    """A scheduler's address on loopback, and its two workers' processes."""
    from distributed import Client, LocalCluster

    with LocalCluster(0, host="127.0.0.1", dashboard_address=None, scheduler_kwargs={"dashboard": False}) as local:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", local.scheduler_address, "--host", "127.0.0.1"]
        command += ["--no-nanny", "--no-dashboard", "--nthreads", "1", "--local-directory", tmp_path]
        workers = [subprocess.Popen(command, cwd=Path(__file__).parents[2]) for _ in range(2)]
        try:
            with Client(local, set_as_default=False) as client:
                client.wait_for_workers(2, timeout=120)
            yield local.scheduler_address, workers
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def test_a_cluster_gives_the_same_though_a_worker_is_killed(fill, texts, small_blocks, cluster, monkeypatch):
    corpus, (address, workers) = fill(texts), cluster
    monkeypatch.setattr(parts, "WORTH_KEEPING_SECONDS", 1e9)
    here = pairs(corpus), grams(corpus, 2)
    monkeypatch.setenv("JIANWEN_CLUSTER", address)

    def progress(doing, share):
        if share > 0.6:
            workers[0].kill()
            workers[0].wait()

    assert (pairs(corpus, progress), grams(corpus, 2)) == here
    assert workers[0].poll() is not None


def test_a_cluster_that_is_not_one_is_named(fill, texts, monkeypatch):
    monkeypatch.setenv("JIANWEN_CLUSTER", "nonsense://")
    with pytest.raises(JianwenError, match="The cluster at nonsense://"):
        grams(fill(texts), 2)
