"""`modwright drops`."""

import click

from . import editing, exchange, listing, odds


@click.group(commands=[*listing.COMMANDS, *odds.COMMANDS, *editing.COMMANDS, *exchange.COMMANDS])
def drops() -> None:
    """Read, check and edit independent drops, and compute their odds.

    SOURCE is an independent_drop.etc, an export folder or a Script.pvf. list, check, odds, simulate, roll
    and where take --mods in its place. `modwright drops sample marsh` writes a small table to try them on.
    """
