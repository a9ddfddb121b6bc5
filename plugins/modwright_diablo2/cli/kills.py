"""The commands about one kind of kill."""

from dataclasses import replace

import click

from modwright.cli import format_option, print_json, progress, say
from modwright.odds import OddsRow, print_observed, print_odds
from modwright_loot import print_tree

from ..kill import Kill
from ..wording import messages
from .options import game_options, kill_options, quality_options
from .views import heading


def _for_reading(row: OddsRow) -> OddsRow:
    """A base is its own item, so its `base` column would only repeat the first."""
    return row if "row" in row.extra else OddsRow(row.item, row.name, row.chance, row.expected)


@click.command()
@game_options
@kill_options
@quality_options
@format_option("text", "json", "csv")
def odds(kill: Kill, quality: str, before_fallback: bool, output_format: str) -> None:
    """Compute each item's odds in one kill, the cap of six items included."""
    rows = kill.odds(quality, before_fallback=before_fallback)
    if output_format == "text":
        say(heading(kill), bold=True)
        rows = [_for_reading(row) for row in rows]
    print_odds(
        rows, output_format, about=kill.about() | {"quality": quality, "before_fallback": before_fallback}
    )


@click.command()
@game_options
@kill_options
@quality_options
@click.option("--kills", type=click.IntRange(1, 10**12), default=100_000, show_default=True, help="How many.")
@click.option("--seed", default=0, show_default=True, help="The same seed gives the same kills.")
@format_option("text", "json", "csv")
def simulate(
    kill: Kill, quality: str, before_fallback: bool, kills: int, seed: int, output_format: str
) -> None:
    """Roll many kills, and set what dropped beside the exact odds."""
    with progress(messages.text("simulating"), kills) as advance:
        rows = kill.simulate(kills, seed, quality, before_fallback=before_fallback, advance=advance)
    if output_format == "text":
        say(heading(kill), bold=True)
        rows = [replace(row, exact=_for_reading(row.exact)) for row in rows]
    counted = {"quality": quality, "before_fallback": before_fallback, "kills": kills, "seed": seed}
    print_observed(rows, output_format, about=kill.about() | counted)


@click.command()
@game_options
@kill_options
@click.option(
    "--depth", type=click.IntRange(1), default=2, show_default=True, help="Levels of classes to open."
)
@format_option("text", "json")
def tree(kill: Kill, depth: int, output_format: str) -> None:
    """Draw a kill's treasure class, with each entry's share of a pick."""
    if output_format == "json":
        print_json(kill.about() | kill.tree(depth))
    else:
        say(heading(kill), bold=True)
        print_tree(kill.tree(depth))
