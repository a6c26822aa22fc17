"""Every command by name. Each is loaded only when it is asked for, so that start-up stays short."""

from importlib import import_module

import click

from engine.catalogue import ANALYSES, FAMILIES

_MODULES = ("library", "importing", "history", "judging")


class Commands(click.Group):
    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        if name not in self.commands:
            self._load(name)
        return self.commands.get(name)

    def list_commands(self, context: click.Context) -> list[str]:
        self._load(None)
        return sorted(self.commands)

    def _load(self, wanted: str | None) -> None:
        """Until the wanted one is met. So a mistyped name loads all, for click to suggest the nearest."""
        from tui.cli.analyses import command_for

        names = list(dict.fromkeys(name.split()[0] for name in ANALYSES))
        for source in [wanted] if wanted in names else [*_MODULES, *names]:
            if wanted in self.commands:
                return
            if source in _MODULES:
                commands = import_module(f"tui.cli.{source}").COMMANDS
            elif source in FAMILIES:
                members = [command_for(own) for own in ANALYSES.values() if own.family == source]
                commands = [click.Group(source, members, help=FAMILIES[source][1])]
            else:
                commands = [command_for(ANALYSES[source])]
            for command in commands:
                self.add_command(command)
