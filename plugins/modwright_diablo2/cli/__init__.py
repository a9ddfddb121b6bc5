"""`modwright d2`."""

import click

from .diff import diff
from .farm import farm
from .items import item, roll
from .kills import odds, simulate, tree
from .sources import monsters, where
from .tables import check, export


@click.group(commands=[check, odds, where, farm, roll, simulate, tree, monsters, diff, export, item])
def d2() -> None:
    """Check Diablo II tables, and compute what their monsters drop.

    Pass the game's data/global/excel as --tables, and then your mod's. With no game files at hand:

    \b
      modwright d2 odds --sample --monster queen --difficulty hell
    """
