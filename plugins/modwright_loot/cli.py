"""`modwright loot`."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

import click

from modwright import Content, Refusal, Text
from modwright.cli import LoadRequest, format_option, inert, load_options, print_json, progress, say
from modwright_odds import print_observed, print_odds

from .table import MAX_CAP, MAX_PLAYERS, Dropped, LootTable, where
from .tree_view import print_tree
from .wording import messages

Command = Callable[..., None]

_MOST_SHOWN = 1_000_000

_seed_option = click.option(
    "--seed", default=0, show_default=True, help="The same seed gives the same kills."
)
_item_option = click.option(
    "--item", "items", multiple=True, metavar="ITEM", help="Only this item. Repeatable."
)
_top_option = click.option("--top", type=click.IntRange(1), help="List only the likeliest N.", metavar="N")


def _kill_options(command: Command) -> Command:
    """Add the flags that describe a kill, passed together as `kill`, and pass the loaded `content`."""
    count = click.IntRange(1, MAX_PLAYERS)

    @click.option("--players", type=count, help="Players in the game.  [default: the party]")
    @click.option("--party", type=count, default=1, help="Party members nearby, the killer included.")
    @click.option("--cap", type=click.IntRange(1, MAX_CAP), help="The most items that one kill drops.")
    @load_options
    @functools.wraps(command)
    def with_kill(
        request: LoadRequest, players: int | None, party: int, cap: int | None, **rest: Any
    ) -> None:
        command(request.load(), kill={"players": players or party, "party": party, "cap": cap}, **rest)

    return with_kill


def _table_options(command: Command) -> Command:
    """Pass the `table` of CLASS, and any `items` as full ids."""

    @click.argument("name", metavar="CLASS")
    @click.option("--level", type=click.IntRange(0), help="The monster's level, for the group upgrade.")
    @_kill_options
    @functools.wraps(command)
    def with_table(content: Content, name: str, kill: dict[str, Any], level: int | None, **rest: Any) -> None:
        if not _is_known(content, "treasure_class", name) and _is_known(content, "item", name):
            raise Refusal(messages.text("is_an_item", name=name))
        table = LootTable(content, name, level=level, **kill)
        if "items" in rest:
            rest["items"] = [content.find("item", item).id for item in rest["items"]]
        if not kill["cap"] and not table._root.authored:
            say(messages.text("imported_without_cap"), err=True)
        command(table, **rest)

    return with_table


def _is_known(content: Content, kind: str, name: str) -> bool:
    try:
        return bool(content.find(kind, name))
    except Refusal as refusal:
        return refusal.reason != "unknown-id"


def _heading(name: object, kill: dict[str, Any], output_format: str) -> None:
    if output_format == "text":
        say(messages.text("heading_capped" if kill["cap"] else "heading", name=name, **kill), bold=True)


def _about(table: LootTable, output_format: str) -> dict[str, object]:
    """Print the heading of a text, and give the same facts for JSON."""
    about = table.about()
    _heading(about["treasure_class"], about, output_format)
    return about


def _never(items: Sequence[str]) -> Text | None:
    return messages.text("never_drops", items=list(items)) if items else None


@click.group()
def loot() -> None:
    """Roll treasure classes, and compute their exact odds.

    CLASS and ITEM are a full id such as barrow_loot:wight, or a bare id or a name that only one mod has.
    """


@loot.command()
@_item_option
@_top_option
@format_option("text", "json", "csv")
@_table_options
def odds(table: LootTable, items: Sequence[str], top: int | None, output_format: str) -> None:
    """Compute each item's odds in one kill."""
    rows = (row for row in table.odds() if not items or row.item in items)
    print_odds(rows, output_format, about=_about(table, output_format), top=top, nothing=_never(items))


@loot.command("where")
@click.argument("item")
@_top_option
@format_option("text", "json", "csv")
@_kill_options
def sources(content: Content, item: str, kill: dict[str, Any], top: int | None, output_format: str) -> None:
    """List every class that can drop an item, best first."""
    rows = where(content, item, **kill)
    _heading(content.find("item", item).id, kill, output_format)
    headings = {"treasure_class": messages.text("column_class")}
    print_odds(
        rows, output_format, about=kill, top=top, headings=headings, nothing=messages.text("no_source")
    )


@loot.command()
@click.option(
    "--kills", type=click.IntRange(1, 100_000), default=1, show_default=True, help="How many kills."
)
@_seed_option
@format_option("text", "json")
@_table_options
def roll(table: LootTable, kills: int, seed: int, output_format: str) -> None:
    """Show what some kills drop."""
    hauls, shown = [], 0
    for number in range(kills):
        hauls.append(table.drops(seed, number=number))
        if (shown := shown + len(hauls[-1])) > _MOST_SHOWN:
            raise Refusal(messages.text("too_many_drops", limit=_MOST_SHOWN))
    about = _about(table, output_format)
    if output_format == "json":
        drops = [_as_dict(kill, dropped) for kill, haul in enumerate(hauls, start=1) for dropped in haul]
        print_json({**about, "kills": kills, "seed": seed, "drops": drops})
        return
    for kill, haul in enumerate(hauls, start=1):
        names = ", ".join(inert(dropped.name) for dropped in haul)
        say(f"{inert(messages.text('kill', number=kill))} {names or inert(messages.text('nothing'))}")


def _as_dict(kill: int, dropped: Dropped) -> dict[str, object]:
    factors = {name: value for name, value in dropped.factors._asdict().items() if value}
    return {"kill": kill, **vars(dropped), "factors": factors}


@loot.command()
@click.option(
    "--kills",
    type=click.IntRange(1, 10**12),
    help="How many kills.  [default: 100000, or fewer if a kill makes very many picks]",
)
@_seed_option
@_item_option
@_top_option
@format_option("text", "json", "csv")
@_table_options
def simulate(
    table: LootTable, kills: int | None, seed: int, items: Sequence[str], top: int | None, output_format: str
) -> None:
    """Roll many kills, and set what dropped beside the exact odds."""
    kills = kills or table._roller.usual_kills(table._root)
    with progress(messages.text("simulating"), kills) as advance:
        rows = table.simulate(kills, seed=seed, advance=advance)
    rows = [row for row in rows if not items or row.exact.item in items]
    about = {**_about(table, output_format), "kills": kills, "seed": seed}
    print_observed(rows, output_format, about=about, top=top, nothing=_never(items))


@loot.command()
@click.option("--depth", type=click.IntRange(1), help="Levels of classes to open.  [default: all]")
@format_option("text", "json")
@_table_options
def tree(table: LootTable, depth: int | None, output_format: str) -> None:
    """Draw a class and those below it, with each entry's share of a pick."""
    about = _about(table, output_format)
    if output_format == "json":
        print_json({**about, "tree": table.tree(depth=depth)})
    else:
        print_tree(table.tree(depth=depth))
