"""Kill imports, runs and migrations at random moments, and check the corpus after each.

python benchmarks/kills.py FOLDER [KILLS]
"""

import json
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

from engine.store.packing import unpack_tokens

# Takes the last migrations off again, so that the next opening has them to apply.
UNDO = """
DROP TABLE revision;
DROP TABLE parts; DROP TABLE saved_selections; DROP TABLE asides; DROP TABLE tags; DROP TABLE rulings;
DROP TABLE lookups; ALTER TABLE runs DROP COLUMN result; ALTER TABLE runs DROP COLUMN newest_text;
UPDATE tokens SET words = listed(characters, words), steps = every_step(count, runs, steps);
ALTER TABLE tokens DROP COLUMN characters; ALTER TABLE tokens DROP COLUMN runs;
ALTER TABLE tokens RENAME COLUMN words TO forms;
ALTER TABLE texts DROP COLUMN language; DELETE FROM _sqlite_migrations WHERE name >= '003';
"""
CONTENTS = """
SELECT title, digest, tokens, body, spans, count, ids, {tokens},
       (SELECT group_concat(start) FROM chapters WHERE text_id = texts.id)
FROM texts LEFT JOIN bodies ON bodies.text_id = id LEFT JOIN paragraphs ON paragraphs.text_id = id
LEFT JOIN tokens ON tokens.text_id = id
"""


def command(db: Path, *words: object) -> list[str]:
    return [sys.executable, "-m", "tui", "--db", str(db), *map(str, words)]


def seconds_of(words: list[str]) -> float:
    started = time.perf_counter()
    subprocess.run(words, check=True, capture_output=True)
    return time.perf_counter() - started


def connect(db: Path) -> sqlite3.Connection:
    """With functions that give tokens as they were stored before migration 006."""

    def listed(characters: bytes, words: str) -> str:
        return "\n".join([*characters.decode("utf-16-le"), *[words] * bool(words)])

    def every_step(count: int, runs: int, steps: bytes) -> bytes:
        return unpack_tokens(count, runs, b"", "", steps, bytes(count)).each_step().astype("<u4").tobytes()

    connection = sqlite3.connect(db)
    connection.create_function("every_step", 3, every_step)
    connection.create_function("listed", 2, listed)
    return connection


def contents(db: Path) -> set[tuple[object, ...]]:
    with closing(connect(db)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert not connection.execute("PRAGMA foreign_key_check").fetchall()
        has_texts = connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'texts'").fetchone()
        is_old = connection.execute("SELECT 1 FROM pragma_table_info('tokens') WHERE name = 'forms'").fetchone()
        query = CONTENTS.format(
            tokens="forms, steps" if is_old else "listed(characters, words), every_step(count, runs, steps)"
        )
        return set(connection.execute(query)) if has_texts else set()


def kill_often(folder: Path, kills: int, scratch: Path) -> Counter[str]:
    """Raises AssertionError at the first damage. Only a process that was still running counts as killed."""
    whole, old, db = (scratch / f"{name}.db" for name in ("whole", "old", "killed"))
    seconds_of(command(whole, "import", folder))
    shutil.copy(whole, old)
    with closing(connect(old)) as connection:
        connection.executescript(UNDO)
    jobs = {"import": (None, ["import", folder]), "run": (whole, ["ngrams"]), "migration": (old, ["texts"])}

    def set_up(job: str) -> list[str]:
        for file in scratch.glob("killed.db*"):
            file.unlink()
        if jobs[job][0]:
            shutil.copy(jobs[job][0], db)
        return command(db, *jobs[job][1])

    expected, lasts = contents(whole), {job: seconds_of(set_up(job)) for job in jobs}
    start_up, generator, tally = seconds_of(command(whole, "--help")), random.Random(1), Counter[str]()
    while sum(tally[job] for job in jobs) < kills:
        job = generator.choice(["import", *jobs])
        process = subprocess.Popen(set_up(job), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        time.sleep(generator.uniform(min(0.8 * start_up, 0.5 * lasts[job]), lasts[job]))
        process.kill()
        if process.wait() == -9:
            left = contents(db)
            assert left <= expected if job == "import" else left == expected
            tally[job] += 1
            tally["imports cut between texts"] += 0 < len(left) < len(expected)
            if tally[job] % 5 == 1:
                seconds_of(command(db, "import", folder))
                assert contents(db) == expected
                tally["finished afterwards"] += 1
    return tally


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(json.dumps(kill_often(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 200, Path(scratch))))
