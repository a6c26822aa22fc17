import ast
import subprocess
import sys
from pathlib import Path

import pytest

from engine.catalogue import ANALYSES
from engine.export import FORMAT_NAMES
from engine.export.formats import FORMATS

ROOT = Path(__file__).parents[1]

# A module may import from its own layer and those above it in this list.
LAYERS = [
    [
        "engine.cached",
        "engine.compiled",
        "engine.drafts",
        "engine.errors",
        "engine.extras",
        "engine.progress",
        "engine.text",
    ],
    ["engine.results"],
    ["engine.store"],
    ["engine.blockwork"],
    ["engine.sources", "engine.analysis"],
    ["engine.tagging"],
    ["engine.counts", "engine.reuse"],
    ["engine.vectors", "engine.letters"],
    ["engine.style"],
    ["engine.catalogue", "engine.running"],
    ["engine.export", "engine.history"],
    ["tui.settings", "tui.wording"],
    ["tui.render", "tui.worker"],
    ["tui.widgets"],
    ["tui.screens", "tui.app"],
    ["tui.cli", "tui.__main__"],
]
LAYER_OF = {name: depth for depth, names in enumerate(LAYERS) for name in names}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_imports_run_one_way():
    for path in [*ROOT.glob("engine/**/*.py"), *ROOT.glob("tui/**/*.py")]:
        parts = path.relative_to(ROOT).with_suffix("").parts
        own = -1 if parts[1] == "__init__" else LAYER_OF[".".join(parts[:2])]
        for name in imports(path):
            assert LAYER_OF.get(".".join(name.split(".")[:2]), -1) <= own, f"{path} imports {name}"
            assert parts[0] == "tui" or name.split(".")[0] not in ("textual", "rich", "click"), path


def loaded_by(code):
    report = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))\n"
    done = subprocess.run([sys.executable, "-c", report + code], cwd=ROOT, capture_output=True, text=True, check=True)
    return set(done.stderr.split())


@pytest.mark.parametrize("words", [["--help"], ["--samples", "texts"], ["--samples", "search", "天"]])
def test_commands_start_without_heavy_libraries(samples, words):
    loaded = loaded_by(f"sys.argv[1:] = {words}; import tui.__main__")
    assert "click" in loaded and not loaded & {"sklearn", "numba", "scipy", "textual", "sqlite_utils", "chardet"}


def test_the_app_starts_without_loading_any_analysis():
    homes = {"engine." + analysis.location.partition(":")[0] for analysis in ANALYSES.values()}
    assert loaded_by("import tui.cli, tui.app") & (homes | {"textual", "engine.export.formats"}) == {"textual"}


def test_commands_offer_every_format():
    assert tuple(FORMATS) == FORMAT_NAMES
