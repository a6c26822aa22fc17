"""Every client, against a loopback server."""

import io
import socket
import zipfile

import pytest

from engine.errors import JianwenError
from engine.sources.importing import import_paths
from engine.sources.incoming import ImportOptions
from engine.sources.remote import samples
from engine.vectors.keywords.wikipedia import look_up

PROSE = "舟人曰：水深則緩，水淺則急，知之者不言，言之者不渡。"


def fetched(corpus, address):
    return import_paths(corpus, [address], ImportOptions())


def test_a_url(corpus, serve):
    page = f"<html><head><title>舟</title></head><body><nav>首頁</nav><article><p>{PROSE}</p></article></body></html>"
    answers = {
        "/old": (302, {"Location": "/new"}, b""),
        "/new": (200, {"Content-Type": "text/html; charset=big5"}, page.encode("big5")),
    }
    site = serve(lambda path, query: answers.get(path, (404, {}, b"")))
    assert not fetched(corpus, site.replace("//", "//me:secret@") + "/old").failures
    (text,) = corpus.texts()
    assert (text.title, text.source, corpus.document(1).body) == ("舟", f"{site}/old", PROSE + "\n")
    assert "answered 404" in fetched(corpus, f"{site}/gone").failures[0]


def test_ctext(corpus, serve, monkeypatch):
    def answer(path, query):
        assert path == "/gettext"
        if query["urn"] == "ctp:boat" and query.get("apikey") != "k":
            return {"error": {"code": "ERR_REQUIRES_AUTHENTICATION", "description": "<a href='x'>Log in</a>."}}
        if query["urn"] == "ctp:long/b":
            return {"error": {"code": "ERR_REQUEST_LIMIT", "description": "Too many."}}
        if "/" not in query["urn"]:
            return {"title": "舟經", "subsections": [f"{query['urn']}/{part}" for part in "ab"]}
        return {"title": query["urn"][-1], "fulltext": [PROSE, "止。"]}

    monkeypatch.setenv("JIANWEN_CTEXT_API", serve(answer))
    assert "(Log in); set JIANWEN_CTEXT_KEY" in fetched(corpus, "ctp:boat").failures[0]
    assert "try again later" in fetched(corpus, "ctp:long").failures[0]
    assert not corpus.texts()
    monkeypatch.setenv("JIANWEN_CTEXT_KEY", "k")
    fetched(corpus, "ctp:boat")
    assert [(text.title, text.source, text.chapters) for text in corpus.texts()] == [("舟經", "ctp:boat", 2)]


def test_kanripo(corpus, serve, monkeypatch):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("KR9z0001-tls/Readme.org", "About")
        for juan in (2, 1):
            text = f"# -*- mode: mandoku-view -*-\n#+TITLE: 舟經\n** {juan} 篇{juan}\n\n{PROSE}¶\n"
            archive.writestr(f"KR9z0001-tls/KR9z0001_00{juan}.txt", text)
    files = {"/KR9z0001/archive/refs/heads/tls.zip": buffer.getvalue()}
    monkeypatch.setenv("JIANWEN_KANRIPO", serve(lambda path, query: files.get(path, (404, {}, b""))))
    assert "404" in fetched(corpus, "kanripo:KR9z0001").failures[0]
    fetched(corpus, "kanripo:KR9z0001@tls")
    assert corpus.document(1).body == f"# 篇1\n{PROSE}\n# 篇2\n{PROSE}\n"


def test_wikipedia_is_sent_only_the_term_and_only_once(fill, serve, monkeypatch):
    pages = [
        {"index": 1, "title": "Mercury", "extract": "Mercury may mean", "pageprops": {"disambiguation": ""}},
        {"index": 2, "title": "Mercury (planet)", "extract": "Mercury is the planet whose orbit is nearest the Sun."},
        {"index": 3, "title": "Mercury (element)", "extract": "Mercury is a liquid metal used in thermometers."},
    ]
    asked = []
    site = serve(lambda path, query: asked.append((path, query)) or {"query": {"pages": pages}})
    monkeypatch.setenv("JIANWEN_WIKIPEDIA", site + "/{language}")
    corpus = fill(
        {
            "a": "She broke the thermometer, and the mercury ran like liquid metal over the floor.",
            "b": "That night we watched Mercury, and spoke of the orbit of each planet.",
        }
    )
    best = [next(look_up(corpus, text, "Mercury").records())["article"] for text in corpus.texts()]
    assert best == ["Mercury (element)", "Mercury (planet)"]
    ((path, query),) = asked
    assert (path, query["gsrsearch"]) == ("/en/w/api.php", "Mercury")
    assert "thermometer" not in str(query)


def test_a_failed_download_changes_nothing(corpus, serve):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        mirrors = {
            "checksum": serve(lambda path, query: b"another file"),
            "was cut": serve(lambda path, query: (200, {"Content-Length": 999}, b"half")),
            "cannot be reached": f"http://127.0.0.1:{unheard.getsockname()[1]}",
        }
        for cause, mirror in mirrors.items():
            with pytest.raises(JianwenError, match=f"Nothing was imported.*{cause}"):
                samples.download(corpus, "alice", mirror)
    assert not corpus.texts()


def test_every_pinned_work_has_its_labels():
    for sample in samples.catalogue().values():
        assert {pin.work for pin in sample.pins} == set(sample.works)


def test_the_samples_from_a_mirror(data, serve, cli, corpus, tmp_path):
    with zipfile.ZipFile(data / "upstream.zip") as archive:
        archive.extractall(tmp_path)
    cli("samples", "masters", "--mirror", serve(lambda path, query: (tmp_path / f"upstream{path}").read_bytes()))
    pairs = cli("reuse", "莊子", "--against", "呂氏春秋", "--format", "jsonl").rows
    assert any("山木" in pair["a_heading"] and "必己" in pair["b_heading"] for pair in pairs)
    for name in ("federalist", "oz", "alice", "alice"):
        samples.download(corpus, name, str(tmp_path / "upstream"))
    papers = [text.labels["status"] for text in corpus.texts() if text.labels["sample"] == "federalist"]
    assert (len(papers), papers.count("disputed")) == (85, 12)
    assert [text.chapters for text in corpus.texts() if text.labels["sample"] == "alice"] == [12, 4]
