"""Write docs/reference.md from the declared commands and keys: python docs/scripts/reference.py"""

from collections.abc import Iterator
from pathlib import Path

import click
from textual.keys import format_key

from tui.app import bindings_by_page
from tui.cli import jianwen
from tui.screens.page import purpose_of

PATH = Path(__file__).parents[1] / "reference.md"
EVERYWHERE = ("db", "samples", "format", "top", "output", "where", "chart", "chart_column", "help")


def commands(group: click.Group, prefix: str = "") -> Iterator[tuple[str, click.Command]]:
    for name in group.list_commands(context := click.Context(group)):
        command = group.get_command(context, name)
        yield from commands(command, f"{name} ") if isinstance(command, click.Group) else [(prefix + name, command)]


def cell(text: str) -> str:
    return " ".join(text.split()).replace("|", "\\|").replace("*", "\\*")


def reference() -> Iterator[str]:
    yield "# Reference\n\nMade by `docs/scripts/reference.py`. [Commands](commands.md) has what they all share."
    yield "\n## Keys"
    for page, bindings in bindings_by_page():
        yield f"\n### {page}\n\n| Key | Name | Does |\n|---|---|---|"
        for binding in bindings:
            keys = " ".join(f"`{format_key(key)}`" for key in binding.key.split(","))
            yield f"| {keys} | {binding.id} | {cell(purpose_of(binding))} |"
    yield "\n## Commands"
    first_uses: dict[str, str] = {}
    for name, command in commands(jianwen):
        context = click.Context(command)
        usage = " ".join([name, *command.collect_usage_pieces(context)[1:]])
        example = (command.epilog or "").removeprefix("Example: ")
        yield f"\n### {name}\n\nUsage: `{usage}`. Example: `{example}`\n\n{cell(command.help or '')}\n"
        shared = []
        for option in command.params:
            if option.name not in EVERYWHERE and (record := option.get_help_record(context)):
                line = f"- `{record[0]}`: {cell(record[1])}"
                if first_uses.setdefault(line, name) == name:
                    yield line
                else:
                    shared.append(f"[`{option.opts[-1]}`](#{first_uses[line].replace(' ', '-')})")
        yield from [f"- As above: {', '.join(shared)}"] * bool(shared)


def text() -> str:
    return "\n".join(reference()).replace("\n\n\n", "\n\n").rstrip() + "\n"


if __name__ == "__main__":
    PATH.write_text(text(), encoding="utf-8")
