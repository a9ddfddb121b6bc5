"""`modwright loot`."""

import functools
import math
from collections.abc import Callable
from typing import Any

import click

from modwright.cli import LoadRequest, format_option, inert, load_options, print_json, progress, say
from modwright.odds import print_observed, print_odds

from .shape import MAX_CAP
from .table import MAX_PLAYERS, Dropped, LootTable
from .tree_view import print_tree
from .wording import messages

_USUAL_KILLS = 100_000
_USUAL_PICKS = 10_000_000

_seed_option = click.option(
    "--seed", default=0, show_default=True, help="The same seed gives the same kills."
)


def _table_options(command: Callable[..., None]) -> Callable[..., None]:
    players = click.IntRange(1, MAX_PLAYERS)

    @click.argument("name", metavar="CLASS")
    @click.option("--players", type=players, help="Players in the game.  [default: the party]")
    @click.option("--party", type=players, default=1, help="Party members nearby, the killer included.")
    @click.option("--cap", type=click.IntRange(1, MAX_CAP), help="The most items that one kill drops.")
    @click.option("--level", type=click.IntRange(0), help="The monster's level, for the group upgrade.")
    @load_options
    @functools.wraps(command)
    def with_table(
        request: LoadRequest,
        name: str,
        players: int | None,
        party: int,
        cap: int | None,
        level: int | None,
        **others: Any,
    ) -> None:
        table = LootTable(request.load(), name, players=players or party, party=party, cap=cap, level=level)
        command(table, **others)

    return with_table


def _heading(table: LootTable, output_format: str) -> None:
    if output_format == "text":
        about = table.about()
        name = about.pop("treasure_class")
        say(messages.text("heading_capped" if about["cap"] else "heading", name=name, **about), bold=True)


@click.group()
def loot() -> None:
    """Roll treasure classes, and compute their exact odds.

    CLASS is a full id such as barrow_loot:wight, or a bare one that only one mod has.
    """


@loot.command()
@format_option("text", "json", "csv")
@_table_options
def odds(table: LootTable, output_format: str) -> None:
    """Compute each item's odds in one kill."""
    _heading(table, output_format)
    print_odds(table.odds(), output_format, about=table.about())


@loot.command()
@click.option(
    "--kills", type=click.IntRange(1, 100_000), default=1, show_default=True, help="How many to show."
)
@_seed_option
@format_option("text", "json")
@_table_options
def roll(table: LootTable, kills: int, seed: int, output_format: str) -> None:
    """Show what some kills drop."""

    def as_dict(dropped: Dropped) -> dict[str, object]:
        factors = {name: value for name, value in dropped.factors._asdict().items() if value}
        return {
            "item": dropped.item,
            "name": table.name_of(dropped.item),
            "factors": factors,
            "mul": dropped.mul,
        }

    hauls = [table.drops(seed, number) for number in range(kills)]
    if output_format == "json":
        listed = [{"items": list(map(as_dict, haul))} for haul in hauls]
        print_json({**table.about(), "seed": seed, "kills": listed})
        return
    _heading(table, output_format)
    for number, haul in enumerate(hauls, start=1):
        names = ", ".join(inert(table.name_of(dropped.item)) for dropped in haul)
        say(f"{inert(messages.text('kill', number=number))} {names or inert(messages.text('nothing'))}")


@loot.command()
@click.option(
    "--kills",
    type=click.IntRange(1, 10**12),
    help=f"How many.  [default: {_USUAL_KILLS}, or fewer if a kill makes very many picks]",
)
@_seed_option
@format_option("text", "json", "csv")
@_table_options
def simulate(table: LootTable, kills: int | None, seed: int, output_format: str) -> None:
    """Roll many kills, and set what dropped beside the exact odds."""
    if kills is None:
        kills = min(_USUAL_KILLS, math.ceil(_USUAL_PICKS / table.most_picks))
        if kills < _USUAL_KILLS:
            say(messages.text("fewer_kills", picks=round(table.most_picks), kills=kills), err=True)
    with progress(messages.text("simulating"), kills) as advance:
        rows = table.simulate(kills, seed, advance)
    _heading(table, output_format)
    print_observed(rows, output_format, about={**table.about(), "kills": kills, "seed": seed})


@loot.command()
@click.option("--depth", type=click.IntRange(1), help="How many levels of classes to open.")
@format_option("text", "json")
@_table_options
def tree(table: LootTable, depth: int | None, output_format: str) -> None:
    """Draw a class and those below it, with each entry's share of a pick."""
    (print_json if output_format == "json" else print_tree)(table.tree(depth))
