"""Kills, full disks, damage and other programs lose nothing."""

import random
import resource
import runpy
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from engine.store.corpus import Corpus

ROOT = Path(__file__).parents[2]


@pytest.fixture
def folder(write):
    generator = random.Random(2)
    for number in range(30):
        path = write(f"{number}.txt", "".join(generator.choices("天地玄黃宇宙洪荒日月，。\n", k=20_000)))
    return path.parent


def start(db, *words, **settings):
    command = [sys.executable, "-m", "tui", "--db", db, *words]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, cwd=ROOT, **settings)


def test_kills_leave_each_text_whole_or_absent(folder, tmp_path):
    tally = runpy.run_path(ROOT / "benchmarks" / "kills.py")["kill_often"](folder, 8, tmp_path)
    assert tally["finished afterwards"]


def test_a_disk_that_fills_keeps_what_was_stored(folder, corpus, cli):
    process = start(
        corpus.path, "import", folder, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2 << 20, 2 << 20))
    )
    assert "may be full" in process.communicate()[1]
    assert 0 < len(corpus.texts()) < 30
    for text in corpus.texts():
        assert corpus.document(text.id).body == Path(text.source).read_text(encoding="utf-8")
    cli("import", folder)
    assert len(corpus.reopened().texts()) == 30


def test_several_programs_at_once_on_a_new_file(folder, corpus):
    files = sorted(folder.iterdir())
    processes = [start(corpus.path, "import", *part) for part in (files[:20], files[10:], files)]
    assert [(process.communicate()[1].count("Error"), process.returncode) for process in processes] == [(0, 0)] * 3
    processes = [start(corpus.path, *words) for words in (["ngrams"], ["label", "*", "a=b"], ["search", "天地"])]
    corpus.relabel([1], {"c": "d"})
    assert [process.communicate() and process.returncode for process in processes] == [0] * 3
    assert [text.labels["a"] for text in corpus.reopened().texts()] == ["b"] * 30
    assert corpus.db.value("SELECT count(*) FROM runs") == 2


def test_a_damaged_corpus_is_named_and_left_as_it_is(folder, corpus, cli, tmp_path, write):
    cli("import", folder)
    damaged = bytearray(corpus.path.read_bytes())
    damaged[len(damaged) // 2 : len(damaged) // 2 + 300_000] = b"\xee" * 300_000
    corpus.path.write_bytes(damaged)
    for words in (
        ["import", write("new.txt", "新")],
        ["ngrams"],
        ["label", "1", "a=b"],
        ["backup", tmp_path / "copy.db"],
    ):
        assert "damaged" in cli(*words, status=1).stderr
    assert corpus.path.read_bytes() == damaged
    assert not list(tmp_path.glob("*copy*"))


def test_a_backup_has_all_that_was_committed_and_never_overwrites(fill, cli, tmp_path):
    corpus, copy = fill({"甲/a": "天地玄黃"}), tmp_path / "copy.db"
    corpus.path.chmod(0o600)
    corpus.db.execute("BEGIN IMMEDIATE")
    corpus.db.execute("DELETE FROM texts")
    cli("backup", copy)
    corpus.db.rollback()
    assert Corpus(copy).texts() == corpus.texts() and Corpus(copy).document(1).body == "天地玄黃"
    assert copy.stat().st_mode & 0o777 == 0o600
    assert "already exists" in cli("backup", corpus.path, status=2).stderr


def test_ctrl_c_ends_a_call_that_python_cannot_interrupt():
    code = (
        "import hashlib; from tui.cli.interrupts import leave_promptly_on_interrupt as leave; leave(); "
        "print(flush=True); hashlib.pbkdf2_hmac('sha512', b'', b'', 2**31 - 1)"
    )
    process = subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, cwd=ROOT)
    try:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(60) in (130, -signal.SIGINT)
    finally:
        process.kill()
