"""`d2 roll` and `d2 item`."""

import functools
import sys
from collections.abc import Iterator
from typing import Any, BinaryIO

import click

from modwright import Refusal, Text, as_toml
from modwright.cli import format_option, print_json, progress, say

from ..cli.options import QUALITY, Command, game_options, kill_options
from ..cli.views import heading
from ..game import Game
from ..kill import QUALITIES, Kill
from .api import Items
from .encode import Loss
from .item import Item
from .quality import Quality
from .reading import read_hex, read_json
from .tooltip import Role
from .totals import Wearer
from .traits import CLASSES
from .wording import messages

# The terminal's own palette, which stays readable on a light background too.
_COLOURS = {
    Role.DULL: "bright_black",
    Role.MAGIC: "bright_blue",
    Role.SET: "green",
    Role.RARE: "bright_yellow",
    Role.UNIQUE: "yellow",
    Role.CRAFTED: "bright_red",
    Role.RUNE: "bright_red",
    Role.WARNING: "red",
}

seed_option = click.option(
    "--seed", default=0, show_default=True, help="The same seed gives the same result."
)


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
        command(wearer=Wearer(character_level, character_class), **others)

    return with_wearer


@click.command()
@game_options
@kill_options
@click.option("--kills", type=click.IntRange(1, 100_000), default=1, show_default=True, help="How many.")
@seed_option
@click.option("--quality", type=QUALITY, default="any", show_default=True, help="Show only these.")
@click.option("--gold-find", type=click.IntRange(-100, 100_000), default=0, help="Extra gold, in percent.")
@wearer_options
@format_option("text", "json")
def roll(
    kill: Kill, kills: int, seed: int, quality: str, gold_find: int, wearer: Wearer, output_format: str
) -> None:
    """Kill a monster, and show the finished items that it drops."""
    items = kill.game.items

    def hauls() -> Iterator[tuple[int, list[Item]]]:
        for number in range(kills):
            haul = items.finish(kill.drops(seed, number), gold_find=gold_find)
            yield number + 1, [each for each in haul if quality in ("any", each.quality.name.lower())]

    if output_format == "json":
        described = []
        with progress(messages.text("rolling"), kills) as advance:
            for number, haul in hauls():
                described.append({"number": number, "items": [items.describe(each, wearer) for each in haul]})
                advance(1)
        print_json(kill.about() | {"seed": seed, "quality": quality, "kills": described})
        return
    say(heading(kill), bold=True)
    shown = 0
    for number, haul in hauls():
        if haul and kills > 1:
            say()
            say(messages.text("kill_number", number=number), underline=True)
        for each in haul:
            say()
            _print_tooltip(items, each, wearer)
        shown += len(haul)
    if not shown:
        say(messages.text("nothing_dropped" if quality == "any" else "none_of_quality"))


@click.group()
def item() -> None:
    """Make one item, or turn a .d2s item record into JSON and back."""


@item.command()
@click.argument("name")
@game_options
@click.option(
    "--quality", type=click.Choice(QUALITIES[1:], case_sensitive=False), help="[default: its plainest]"
)
@click.option("--level", type=click.IntRange(1, 127), default=99, show_default=True, help="The item level.")
@click.option("--ethereal", is_flag=True, help="Make it ethereal.")
@click.option(
    "--sockets", type=click.IntRange(0, 15), help="[default: as rolled, or enough for what goes in]"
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
    fillers = [
        part.strip() for given in insert for part in given.replace("，", ",").split(",") if part.strip()
    ]
    made = game.items.make(name, Quality[quality.upper()] if quality else None, insert=fillers, **wishes)
    _print_item(game.items, made, wearer, output_format)


@item.command()
@click.argument("digits", metavar="HEX", nargs=-1, required=True)
@game_options
@wearer_options
@format_option("auto", "json", "text")
def decode(game: Game, digits: tuple[str, ...], wearer: Wearer, output_format: str) -> None:
    """Read an item record of a version 96 .d2s save. HEX may be - for standard input.

    The records of the items in its sockets follow it, as they do in the save. The format auto prints the
    item as JSON but a fault as text, which a redirection then does not hide; text prints its tooltip.
    """
    text = sys.stdin.buffer.read().decode("utf-8", "replace") if digits == ("-",) else " ".join(digits)
    _print_item(game.items, game.items.decode(read_hex(text)), wearer, output_format)


@item.command()
@click.argument("file", type=click.File("rb"), default="-")
@game_options
@click.option("--force", is_flag=True, help="Clamp or leave out what does not fit, as the game does.")
@format_option("text", "json")
def encode(game: Game, file: BinaryIO, force: bool, output_format: str) -> None:
    """Write the record of the item in FILE, or on standard input, in hexadecimal.

    The item is JSON, as decode and make print it. Its name, tooltip, totals and record are not read.
    """
    wanted = read_json(file.read(), str(getattr(file, "name", "-")))
    losses = [_explain(loss) for loss in game.items.losses(wanted)]
    if losses and not force:
        raise Refusal(*losses, messages.text("use_force"))
    for loss in losses:
        say(loss, err=True, fg="yellow")
    record = game.items.encode(wanted).hex()
    if output_format == "json":
        print_json({"record": record})
    else:
        say(record)


def _explain(loss: Loss) -> Text:
    key = "would_vanish" if loss.saved is None else "would_change"
    return messages.text(key, field=loss.field, value=as_toml(loss.value), saved=as_toml(loss.saved))


def _print_item(items: Items, shown: Item, wearer: Wearer, output_format: str) -> None:
    if output_format == "text":
        _print_tooltip(items, shown, wearer)
    else:
        print_json(items.describe(shown, wearer))


def _print_tooltip(items: Items, shown: Item, wearer: Wearer) -> None:
    title, *lines = items.tooltip(shown, wearer)
    # Without colours, nothing else would tell a rare from a unique.
    quality = messages.text(f"quality.{shown.quality.name.lower()}")
    tagged = messages.text("tagged", name=title.text, quality=quality)
    say(tagged if shown.quality >= Quality.MAGIC else title.text, fg=_COLOURS.get(title.role), bold=True)
    for text, role in lines:
        say(f"  {text}", fg=_COLOURS.get(role))
