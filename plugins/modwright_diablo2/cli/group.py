"""The `d2` group, which imports a command only when it is used."""

from importlib import import_module

import click

_MODULES = {
    "check": ".tables",
    "odds": ".kills",
    "where": ".sources",
    "roll": "..items.cli",
    "simulate": ".kills",
    "tree": ".kills",
    "monsters": ".sources",
    "diff": ".diff",
    "export": ".tables",
    "item": "..items.cli",
}


class _Group(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        command: click.Command = getattr(import_module(_MODULES[cmd_name], __package__), cmd_name)
        return command


@click.group(cls=_Group)
def d2() -> None:
    """Check Diablo II tables, and compute what their monsters drop.

    Pass the game's data/global/excel as --tables, and then your mod's. With no game files at hand:

    \b
      modwright d2 odds --sample --monster queen --difficulty hell
    """
