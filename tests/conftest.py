import json
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlsplit

import pytest

from engine import running
from engine.results.base import Request
from engine.sources.importing import import_paths
from engine.sources.incoming import ImportOptions
from engine.sources.locations import sample_corpus
from engine.store.corpus import Corpus
from engine.store.selection import Finder

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared"


@pytest.fixture(autouse=True)
def own_home(tmp_path, tmp_path_factory, monkeypatch):
    """No test sees the developer's corpus."""
    for name in ("HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home" / name))
    for name in ("JIANWEN_DB", "JIANWEN_MEMORY", "JIANWEN_CLUSTER", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("MPLCONFIGDIR", str(tmp_path_factory.getbasetemp() / "matplotlib"))


@pytest.fixture
def corpus(tmp_path):
    return Corpus(tmp_path / "corpus.db")


@pytest.fixture
def samples():
    return sample_corpus()


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / "files" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def fill(corpus, write):
    """Import {name: text}. A name with a folder gives the text that author."""

    def fill(texts):
        for name, text in texts.items():
            report = import_paths(corpus, [write(f"{name}.txt", text)], ImportOptions("/" in name))
            assert not report.failures
        return corpus

    return fill


@pytest.fixture(scope="session")
def run():
    def run(corpus, analysis, *names, **options):
        chosen = Finder(corpus.texts()).select(names) if names else []
        return running.run(corpus, Request(analysis, tuple(text.id for text in chosen), options))

    return run


@pytest.fixture(scope="session")
def data():
    if not (SHARED / "data").is_dir():
        pytest.skip("the real corpora are not beside the project")
    return SHARED / "data"


@pytest.fixture(scope="session")
def real(data, tmp_path_factory):
    """A corpus of one of the real data sets, imported once."""
    imported = {}

    def real(name, authors=False):
        if name not in imported:
            imported[name] = Corpus(tmp_path_factory.mktemp("real") / f"{Path(name).name}.db")
            assert not import_paths(imported[name], [data / name], ImportOptions(authors)).failures
        return imported[name]

    return real


@pytest.fixture
def serve():
    """Start a loopback server. `answer` takes a path and its query, and gives a body or (status, headers, body)."""
    servers = []

    def serve(answer):
        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                address = urlsplit(self.path)
                given = answer(unquote(address.path), dict(parse_qsl(address.query)))
                status, headers, body = given if isinstance(given, tuple) else (200, {}, given)
                body = body if isinstance(body, bytes) else json.dumps(body).encode()
                self.send_response(status)
                for name, value in ({"Content-Length": len(body)} | headers).items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *message):
                pass

        servers.append(server := ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        return f"http://127.0.0.1:{server.server_port}"

    yield serve
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def cli(tmp_path):
    """Run the command in a process of its own."""

    def cli(*words, db=tmp_path / "corpus.db", status=0):
        command = [sys.executable, "-m", "tui", *(["--db", db] if db else []), *words]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", stdin=subprocess.DEVNULL, cwd=ROOT)
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        if "jsonl" in words:
            done.rows = [json.loads(line) for line in done.stdout.splitlines()]
        return done

    return cli
