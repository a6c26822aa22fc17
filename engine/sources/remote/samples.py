"""The catalogue of public corpora. Each file is pinned by its address and its SHA-256."""

import csv
import os
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote

from engine.errors import CallError, JianwenError
from engine.progress import Progress, silent
from engine.results.base import counted
from engine.results.table import Column, Table
from engine.sources.files import file_at
from engine.sources.formats.choosing import extract
from engine.sources.formats.extract import Extract
from engine.sources.incoming import Incoming
from engine.sources.locations import SAMPLES
from engine.sources.remote.addresses import is_address
from engine.sources.remote.fetching import Connection, connection
from engine.store.corpus import Corpus
from engine.store.database import writing
from engine.text.asides import Aside, blanked
from engine.text.threads import ahead

HOST = "https://raw.githubusercontent.com"
CATALOGUE = SAMPLES.parent / "catalogue"

_DISPUTED = {*range(49, 59), 62, 63}


@dataclass(frozen=True)
class Pin:
    work: str
    path: str
    sha256: str
    size: int


@dataclass(frozen=True)
class Sample:
    name: str
    about: str
    licence: str
    credit: str
    question: str
    command: str
    keys: str
    format: str
    works: dict[
        str, dict[str, str]
    ]  # each one's labels; and `from` and `until`, patterns for where the work itself lies

    @property
    def pins(self) -> list[Pin]:
        with (CATALOGUE / f"{self.name}.tsv").open(encoding="utf-8") as file:
            return [Pin(work, path, digest, int(size)) for work, path, digest, size in csv.reader(file, delimiter="\t")]


def catalogue() -> dict[str, Sample]:
    entries = tomllib.loads((CATALOGUE / "catalogue.toml").read_text(encoding="utf-8"))
    return {name: Sample(name, **entry) for name, entry in entries.items()}


def list_samples() -> Table:
    samples = list(catalogue().values())
    layout = [
        Column.of("name", [sample.name for sample in samples]),
        Column.of("megabytes", [round(sum(pin.size for pin in own.pins) / 1e6, 1) for own in samples], ".1f"),
        *(Column.of(name, [getattr(own, name) for own in samples]) for name in ("about", "licence", "credit")),
    ]
    return Table(title="Samples", summary="Download one with: jianwen samples NAME", layout=layout)


def download(corpus: Corpus, name: str, mirror: str = "", progress: Progress = silent) -> str:
    """Fetch, verify and import a sample, whole or not at all. Gives a report."""
    if not (sample := catalogue().get(name)):
        raise CallError(f"There is no sample called {name}. They are {', '.join(catalogue())}.")
    mirror, pins = mirror or os.environ.get("JIANWEN_MIRROR") or HOST, sample.pins
    works, first_paths = defaultdict(list), dict[str, str]()
    with connection() as web:
        for done, data in enumerate(ahead(lambda pin: _verified(web, mirror, pin), pins)):
            progress(f"Downloading {pins[done].work}", 0.8 * done / len(pins))
            works[pins[done].work].append(data)
            first_paths.setdefault(pins[done].work, pins[done].path)
    texts = []
    for work, files in works.items():
        progress(f"Reading {work}", 0.9)
        found = extract(b"\n".join(files), "auto", "utf-8")
        labels, source = dict(sample.works[work]), f"{HOST}/{first_paths[work]}"
        _keep_only(found, labels.pop("from", r"\A"), labels.pop("until", r"\Z"))
        for title, own, more in _papers(found) if sample.format == "federalist" else [(work, found, {})]:
            incoming = Incoming(title, source + f"#{title}" * (title != work), 0, partial(Extract, ""))
            texts.append((incoming.prepared(own, ""), labels | more | {"sample": name, "licence": sample.licence}))
    with writing(corpus.db):
        stored = {source for (source,) in corpus.db.execute("SELECT source FROM texts")}
        new = [corpus.add(text, labels) for text, labels in texts if text.info.source not in stored]
    outcome = f"{counted(len(new), 'text')} verified and imported" if new else "These texts are already there"
    return f"{outcome}. {sample.credit}; {sample.licence}.\n{sample.question}"


def _verified(web: Connection, mirror: str, pin: Pin) -> bytes:
    try:
        if is_address(mirror):
            data = web.get(f"{mirror.rstrip('/')}/{quote(pin.path)}", most=2 * pin.size + 10_000).data
        else:
            data = file_at(Path(mirror).expanduser() / pin.path).data()
        if sha256(data).hexdigest() != pin.sha256:
            raise JianwenError("its SHA-256 checksum is not the catalogue's, so it is damaged or is another file")
    except JianwenError as error:
        advice = "Without internet, give a mirror's address or a folder as the mirror." * (mirror == HOST)
        raise JianwenError(f"Nothing was imported. {pin.path}: {error}. {advice}".strip()) from None
    return data


def _keep_only(found: Extract, opening: str, closing: str) -> None:
    start, end = (re.search(pattern, found.body, re.MULTILINE) for pattern in (opening, closing))
    assert start and end
    spans = ((0, start.start()), (end.end(), len(found.body)))
    found.asides += [Aside(a, b, "furniture", "What stands round the work itself") for a, b in spans if a < b]


def _papers(found: Extract) -> Iterator[tuple[str, Extract, dict[str, str]]]:
    """The edition has two versions of no. 70, of which the first is kept, and gives no. 58 to Madison."""
    _, *pieces = re.split(r"(?m)^FEDERALIST\.? No\. (\d+)$", blanked(found.body, found.asides, ""))
    for number, paper in sorted(dict(zip(map(int, pieces[-2::-2]), pieces[::-2], strict=True)).items()):
        byline = re.search(r"(?m)^(HAMILTON|MADISON|JAY)( AND MADISON| OR MADISON)?$", paper)
        salutation = re.search(r"To the People of the State of New York[:.]", paper)
        assert byline and salutation
        end = paper.find("PUBLIUS", salutation.end())
        asides = [Aside(0, salutation.end(), "furniture", paper[: salutation.end()])]
        asides += [Aside(end, len(paper), "note", paper[end:])] * (end > 0)
        status = "disputed" if number in _DISPUTED else "joint" if byline[2] else "known"
        labels = {"status": status, "author": byline[1].title() * (status == "known")}
        yield f"Federalist {number}", Extract(paper, asides, has_chapters=False), labels
