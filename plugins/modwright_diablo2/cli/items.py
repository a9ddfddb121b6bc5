"""`d2 roll` and `d2 item`.

Every `d2` command imports this module, so each command here imports the code of finished items itself.
"""

from __future__ import annotations

import functools
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from modwright import Refusal
from modwright.cli import format_option, print_json, progress, say

from ..game import Game
from ..items.quality import Quality
from ..items.traits import CLASSES
from ..kill import Kill
from ..wording import messages
from ..world import World
from .options import ITEM_QUALITY, QUALITY, Command, game_options, kill_options, seed_option
from .views import heading

if TYPE_CHECKING:
    from ..items.item import Item
    from ..items.totals import Wearer

_MOST_DESCRIBED = 50_000
_FEW_KILLS = 1000


def wearer_options(command: Command) -> Command:
    """Add the flags that say who reads a tooltip, passed together as `wearer`."""

    @click.option("--character-level", type=click.IntRange(1, 127), help="Work out per-level stats for it.")
    @click.option(
        "--character-class",
        type=click.Choice(CLASSES, case_sensitive=False),
        help="Show the level that this class needs.",
    )
    @functools.wraps(command)
    def with_wearer(character_level: int | None, character_class: str | None, **others: Any) -> None:
        from ..items.totals import Wearer

        command(wearer=Wearer(level=character_level, character_class=character_class), **others)

    return with_wearer


@click.command()
@kill_options
@click.option(
    "--kills", type=click.IntRange(1, 100_000), default=1, show_default=True, help="How many kills."
)
@seed_option
@click.option("--quality", type=QUALITY, default="any", show_default=True, help="Show only these.")
@click.option("--gold-find", type=click.IntRange(-100, 100_000), default=0, help="Extra gold, in percent.")
@wearer_options
@format_option("text", "json")
def roll(
    kill: Kill, kills: int, seed: int, quality: str, gold_find: int, wearer: Wearer, output_format: str
) -> None:
    """Kill a monster, and show the finished items that it drops."""
    from ..items.api import Items
    from .tooltips import print_tooltip

    items = Items(kill._world)

    def hauls() -> Iterator[tuple[int, list[Item]]]:
        for number in range(kills):
            haul = kill.drops(seed, number=number, gold_find=gold_find)
            yield number + 1, [each for each in haul if quality in ("any", each.quality.word)]

    if output_format == "json":
        # Rolling up to the limit takes half a minute, so a request that is well past it is told at once.
        if kills > _FEW_KILLS and kills * _mean_drops(kill, quality) > 1.1 * _MOST_DESCRIBED:
            raise Refusal(messages.text("too_many_drops", limit=_MOST_DESCRIBED))
        drops = []
        with progress(messages.text("rolling"), kills) as advance:
            for number, haul in hauls():
                drops += [
                    {"kill": number, "item": _key(kill._world, each), **items.describe(each, wearer=wearer)}
                    for each in haul
                ]
                if len(drops) > _MOST_DESCRIBED:
                    raise Refusal(messages.text("too_many_drops", limit=_MOST_DESCRIBED))
                advance(1)
        print_json(kill.about() | {"quality": quality, "kills": kills, "seed": seed, "drops": drops})
        return
    say(heading(kill), bold=True)
    shown = 0
    for number, haul in hauls():
        if haul and kills > 1:
            say()
            say(messages.text("kill_number", number=number), underline=True)
        for each in haul:
            say()
            print_tooltip(items, each, wearer)
        shown += len(haul)
    if not shown:
        say(messages.text("nothing_dropped" if quality == "any" else "none_of_quality"))


def _mean_drops(kill: Kill, quality: str) -> float:
    return sum(row.expected for row in kill.odds(quality=quality))


def _key(world: World, dropped: Item) -> str:
    """What a row of odds calls it."""
    row = world.quality_row(dropped)
    return (row and row.text("index")) or dropped.code


@click.group()
def item() -> None:
    """Make one item, or turn a .d2s item record into JSON and back."""


@item.command()
@click.argument("name")
@game_options
@click.option(
    "--quality",
    type=ITEM_QUALITY,
    help="Its quality.  [default: its plainest]",
)
@click.option("--level", type=click.IntRange(1, 127), default=99, show_default=True, help="The item level.")
@click.option("--ethereal", is_flag=True, help="Make it ethereal.")
@click.option(
    "--sockets",
    type=click.IntRange(0, 15),
    help="How many.  [default: as rolled, or enough for what goes in]",
)
@click.option(
    "--insert",
    multiple=True,
    metavar="NAME",
    help="A gem, rune or jewel, or several with commas. Repeatable.",
)
@click.option("--runeword", metavar="NAME", help="Insert this word's runes.")
@seed_option
@wearer_options
@format_option("text", "json")
def make(
    game: Game,
    name: str,
    quality: str | None,
    insert: tuple[str, ...],
    wearer: Wearer,
    output_format: str,
    **wishes: Any,
) -> None:
    """Roll the base, unique or set item NAME, given by its code or its name.

    \b
      modwright d2 item make Lamplighter --sample
      modwright d2 item make "Oilskin Coat" --runeword Squall --sample
    """
    from .tooltips import print_item

    fillers = [
        part.strip() for given in insert for part in given.replace("，", ",").split(",") if part.strip()
    ]
    made = game.items.make(
        name, quality=Quality[quality.upper()] if quality else None, insert=fillers, **wishes
    )
    print_item(game.items, made, wearer, output_format)


@item.command()
@click.argument("digits", metavar="HEX", nargs=-1, required=True)
@game_options
@wearer_options
@format_option("json", "text")
def decode(game: Game, digits: tuple[str, ...], wearer: Wearer, output_format: str) -> None:
    """Read an item record of a version 96 .d2s save. HEX may be - for standard input.

    The records of the items in its sockets follow it, as they do in the save. As text, it
    prints the item's tooltip.
    """
    from ..items.reading import read_hex, read_input
    from .tooltips import print_item

    text = read_input(sys.stdin.buffer).decode("utf-8", "replace") if digits == ("-",) else " ".join(digits)
    print_item(game.items, game.items.decode(read_hex(text)), wearer, output_format)


@item.command()
@click.argument("file", type=click.File("rb"), default="-")
@game_options
@click.option("--force", is_flag=True, help="Clamp or leave out what does not fit, as the game does.")
@format_option("text", "json")
def encode(game: Game, file: BinaryIO, force: bool, output_format: str) -> None:
    """Write the record of the item in FILE, or on standard input, in hexadecimal.

    The item is JSON, as decode and make print it. Its name, tooltip, totals and record are not read.
    """
    from ..items.reading import read_input, read_json

    wanted = read_json(read_input(file), str(getattr(file, "name", "-")))
    losses = game.items.losses(wanted)
    if losses and not force:
        raise Refusal(*losses, messages.text("use_force"))
    for loss in losses:
        say(loss, err=True, fg="yellow")
    record = game.items.encode(wanted).hex()
    if output_format == "json":
        print_json({"ok": True, "record": record})
    else:
        say(record)
