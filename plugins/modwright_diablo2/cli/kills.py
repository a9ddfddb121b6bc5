"""The commands about one kind of kill."""

from collections.abc import Sequence
from dataclasses import replace

import click

from modwright import Text
from modwright.cli import format_option, print_json, progress, say
from modwright_loot import print_tree
from modwright_odds import OddsRow, print_observed, print_odds

from ..item_names import Selection
from ..kill import Kill
from ..wording import messages
from .options import item_option, kill_options, quality_options, seed_option, top_option
from .views import heading

_WORTH_TELLING = 0.01


def _for_reading(row: OddsRow) -> OddsRow:
    """A base is its own item, so its `base` column would only repeat the first."""
    return row if "row" in row.extra else replace(row, extra={})


def _never(items: Sequence[str], quality: str) -> Text | None:
    """What to say if the flags leave no row, though other things may drop."""
    if quality == "any":
        return messages.text("never_drops", items=list(items)) if items else None
    return messages.text(
        "never_drops_as" if items else "never_drops_quality", items=list(items), quality=quality
    )


@click.command()
@kill_options
@quality_options
@item_option
@top_option("List only the likeliest N.")
@format_option("text", "json", "csv")
def odds(
    kill: Kill, quality: str, before_fallback: bool, items: Sequence[str], top: int | None, output_format: str
) -> None:
    """Compute each item's odds in one kill, the cap of six items included."""
    wanted = Selection.of(items, kill._world)
    rows = [
        row
        for each in wanted.qualities(quality)
        for row in kill.odds(quality=each, before_fallback=before_fallback)
        if wanted.holds(row.item, row.extra["base"])
    ]
    if output_format == "text":
        say(heading(kill), bold=True)
        rows = [_for_reading(row) for row in rows]
    about = kill.about() | {"quality": quality, "before_fallback": before_fallback}
    print_odds(rows, output_format, about=about, top=top, nothing=_never(items, quality))
    if output_format == "text" and (lost := kill._held_back()) >= _WORTH_TELLING:
        say(messages.text("cap_bites", count=f"{lost:,.2f}"), err=True)


@click.command()
@kill_options
@quality_options
@click.option(
    "--kills",
    type=click.IntRange(1, 10**12),
    help="How many kills.  [default: 100000, or fewer if a kill makes very many picks]",
)
@seed_option
@item_option
@top_option("List only the likeliest N.")
@format_option("text", "json", "csv")
def simulate(
    kill: Kill,
    quality: str,
    before_fallback: bool,
    kills: int | None,
    seed: int,
    items: Sequence[str],
    top: int | None,
    output_format: str,
) -> None:
    """Roll many kills, and set what dropped beside the exact odds."""
    wanted = Selection.of(items, kill._world)
    kills = kills or kill._roller.usual_kills(kill._root)
    with progress(messages.text("simulating"), kills * len(wanted.qualities(quality))) as advance:
        rows = [
            row
            for each in wanted.qualities(quality)
            for row in kill.simulate(
                kills, seed=seed, quality=each, before_fallback=before_fallback, advance=advance
            )
            if wanted.holds(row.exact.item, row.exact.extra.get("base"))
        ]
    rows.sort(key=lambda row: -row.exact.chance)
    if output_format == "text":
        say(heading(kill), bold=True)
        rows = [replace(row, exact=_for_reading(row.exact)) for row in rows]
    counted = {"quality": quality, "before_fallback": before_fallback, "kills": kills, "seed": seed}
    print_observed(rows, output_format, about=kill.about() | counted, top=top, nothing=_never(items, quality))


@click.command()
@kill_options
@click.option(
    "--depth", type=click.IntRange(1), default=2, show_default=True, help="Levels of classes to open."
)
@format_option("text", "json")
def tree(kill: Kill, depth: int, output_format: str) -> None:
    """Draw a kill's treasure class, with each entry's share of a pick."""
    if output_format == "json":
        print_json(kill.about() | {"tree": kill.tree(depth=depth)})
    else:
        say(heading(kill), bold=True)
        print_tree(kill.tree(depth=depth))
