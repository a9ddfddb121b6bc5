"""Printing a finished item."""

from modwright.cli import print_json, say

from ..items.api import Items
from ..items.item import Item
from ..items.quality import Quality
from ..items.tooltip import Role
from ..items.totals import Wearer
from ..wording import messages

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


def print_item(items: Items, shown: Item, wearer: Wearer, output_format: str) -> None:
    if output_format == "text":
        print_tooltip(items, shown, wearer)
    else:
        print_json(items.describe(shown, wearer=wearer))


def print_tooltip(items: Items, shown: Item, wearer: Wearer) -> None:
    title, *lines = items.tooltip(shown, wearer=wearer)
    # Without colours, nothing else would tell a rare from a unique.
    quality = messages.text(f"quality.{shown.quality.word}")
    tagged = messages.text("tagged", name=title.text, quality=quality)
    say(tagged if shown.quality >= Quality.MAGIC else title.text, fg=_COLOURS.get(title.role), bold=True)
    for text, role in lines:
        say(f"  {text}", fg=_COLOURS.get(role))
