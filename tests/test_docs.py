"""The commands in the docs are real."""

import re
import runpy
import shlex
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from tui.cli import jianwen

ROOT = Path(__file__).parents[1]
REFERENCE = runpy.run_path(str(ROOT / "docs/scripts/reference.py"))


def commands_in(*paths):
    blocks = (
        block for path in paths for block in re.findall(r"```sh\n(.*?)```", path.read_text(encoding="utf-8"), re.S)
    )
    return [shlex.split(line)[1:] for block in blocks for line in block.split("\n") if line.startswith("jianwen ")]


def test_the_reference_is_up_to_date():
    assert REFERENCE["PATH"].read_text(encoding="utf-8") == REFERENCE["text"]()


def test_every_command_has_an_example_and_every_example_parses():
    commands = dict(REFERENCE["commands"](jianwen))
    examples = [shlex.split(command.epilog.removeprefix("Example: jianwen ")) for command in commands.values()]
    for words in examples + commands_in(ROOT / "README.md", *ROOT.glob("docs/*.md")):
        name = " ".join(words[:2]) if words[0] == "letters" else words[0]
        assert isinstance(commands[name].make_context(name, words[len(name.split()) :]), click.Context)


def test_the_tutorial_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for words in commands_in(ROOT / "docs/tutorial.md"):
        assert CliRunner().invoke(jianwen, words).exit_code == 0, words
        assert "-o" not in words or Path(words[words.index("-o") + 1]).stat().st_size


@pytest.mark.parametrize("page", ["exploring", "language", "reuse"])
def test_examples_on_real_texts(real, page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for words in commands_in(ROOT / f"docs/{page}.md"):
        assert CliRunner().invoke(jianwen, ["--db", str(real("early-chinese").path), *words]).exit_code == 0, words


def test_links_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            text = (page.parent / (target or page.name)).read_text(encoding="utf-8")
            headings = [
                re.sub(r"[^\w -]", "", own).lower().replace(" ", "-") for own in re.findall(r"(?m)^#+ (.*)", text)
            ]
            assert not anchor or anchor in headings, (page, target, anchor)
