"""`modwright drops`."""

import click

from . import editing, exchange, listing, lists, odds

_SECTIONS = {
    "Records": [*listing.COMMANDS, *editing.COMMANDS],
    "Lists and balance": lists.COMMANDS,
    "Odds": odds.COMMANDS,
    "Mods": exchange.COMMANDS,
}


class _Drops(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in _SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(one.name or "", one.get_short_help_str(100)) for one in commands])


@click.group(cls=_Drops, commands=[command for commands in _SECTIONS.values() for command in commands])
def drops() -> None:
    """Read, check and edit independent drops, and compute their odds.

    SOURCE is an independent_drop.etc, an export folder or a Script.pvf. list, check, odds, simulate, roll
    and where take --mods in its place. `modwright drops sample marsh` writes a small table to try them on.
    """
