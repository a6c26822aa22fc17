"""Which corpus to open: the one the user named, their default one, or the built-in samples."""

import os
from hashlib import sha256
from pathlib import Path, PurePath

from platformdirs import user_cache_path, user_data_path

from engine import VERSION
from engine.errors import JianwenError
from engine.store.corpus import Corpus

SAMPLES = Path(__file__).parents[2] / "sample_corpora" / "starter"


def printable(path: str | PurePath) -> str:
    """A name that SQLite and terminals can take, even if the file system's bytes are not UTF-8."""
    return os.fsencode(path).decode("utf-8", "backslashreplace")


def own_corpus(named: Path | None) -> Corpus:
    """Where the user's texts go."""
    return Corpus(named.expanduser().absolute() if named else user_data_path("jianwen") / "corpus.db")


def corpus_to_read(named: Path | None) -> Corpus:
    """The user's corpus, or the samples until they have imported something."""
    corpus = own_corpus(named)
    if named and not corpus.path.parent.is_dir():
        raise JianwenError(f"There is no corpus {corpus.path}, nor a folder for it. Importing would make both.")
    return corpus if named or (corpus.path.exists() and corpus.has_ever_held_texts()) else sample_corpus()


def is_sample_corpus(path: Path) -> bool:
    return path.parent == user_cache_path("jianwen")


def sample_corpus() -> Corpus:
    """The samples have a database of their own in the cache, built on first use."""
    from engine.sources.importing import import_paths
    from engine.sources.incoming import ImportOptions

    contents = b"".join(path.read_bytes() for path in sorted(SAMPLES.rglob("*.*")))
    stamp = sha256(VERSION.encode() + os.fsencode(SAMPLES) + contents).hexdigest()[:12]
    path = user_cache_path("jianwen") / f"samples-{stamp}.db"
    if not path.exists():
        draft = Corpus(path.with_suffix(f".{os.getpid()}.db"))
        report = import_paths(draft, [SAMPLES], ImportOptions())
        draft.db.close()
        if report.failures:
            raise JianwenError(f"The samples are damaged; install jianwen again. {report.failures[0]}")
        draft.path.replace(path)
    return Corpus(path, is_samples=True)
