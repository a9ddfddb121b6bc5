"""The one entry to everything about finished items."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from modwright import Refusal, Text
from modwright_loot import Stream, kill_starts

from ..appraisal import Result
from ..drop import Drop
from ..item_names import find_item, runes_called
from ..strings import folded
from ..table import Row
from ..wording import messages
from ..world import World
from . import sets, sockets
from .decode import decode
from .encode import encode, losses
from .generator import STAT_TABLES, Generator
from .item import Item, Stat
from .quality import Quality, fixed_quality, quality_of
from .sockets import runes_of
from .stats import add_up
from .tooltip import Line, Tooltip
from .totals import Totals, Wearer, stat_lists, totals
from .traits import socket_limit


class Items:
    """Made by `Game.items`. Whatever a user can get wrong raises Refusal."""

    def __init__(self, _world: World, /) -> None:
        self._world = _world
        self._generator = Generator(_world)

    def make(
        self,
        name: str,
        *,
        quality: Quality | None = None,
        level: int = 99,
        seed: int = 0,
        ethereal: bool = False,
        sockets: int | None = None,
        insert: Sequence[str] = (),
        runeword: str | None = None,
    ) -> Item:
        """Roll a base, a unique or a set item, named by its code, its key or its display name.

        It gets the quality, the ethereality and the sockets asked for, or the request is refused. `insert`
        names what goes into its sockets; `runeword` stands for that word's runes.
        """
        world = self._world
        order = _order(find_item(world, name), level, kill_starts(seed, 0))
        word = None if runeword is None else self._runeword(runeword)
        if word and insert:
            raise Refusal(messages.text("runeword_and_insert"))
        world.tables.require(*STAT_TABLES)
        wanted = [[Result(self._world.base(code))] for code in runes_of(word)] if word else []
        # Here `tal` is the rune, and not the base with that code.
        wanted += [runes_called(world, each) or find_item(world, each) for each in insert]
        fillers = [
            self._make_to_order(_order(found, level, kill_starts(seed, number)), 0)
            for number, found in enumerate(wanted, start=1)
        ]
        order = replace(order, quality=quality or order.quality, ethereal=ethereal, sockets=sockets)
        item = self._make_to_order(order, len(fillers))
        item = self.insert(item, fillers)
        if word and item.runeword_stats is None:
            raise Refusal(messages.text("runeword_unmade", runeword=runeword, name=self.name(item)))
        return item

    def insert(self, host: Item, fillers: Sequence[Item], *, seed: int | None = None) -> Item:
        """Put gems, runes or jewels into free sockets. A runeword rolls from `seed`, else from the host's."""
        start, _ = kill_starts(host.seed if seed is None else seed, 0)
        return sockets.insert(self._world, host, fillers, Stream(start))

    def name(self, item: Item) -> str:
        """The first line of its tooltip."""
        return Tooltip(self._world, item, Wearer()).heading()[0].text

    def tooltip(self, item: Item, *, wearer: Wearer | None = None) -> list[Line]:
        """Its lines from the top; the first is the name, in the role of its quality."""
        return Tooltip(self._world, item, wearer or Wearer()).lines()

    def totals(self, item: Item, *, wearer: Wearer | None = None) -> Totals:
        """Its stats, defence, damage and requirements, with what is in its sockets."""
        return totals(self._world, item, wearer or Wearer())

    def worn(self, items: Sequence[Item]) -> tuple[Stat, ...]:
        """The stats of items worn together, with the set bonuses that they earn."""
        lists = [stats for item in items for stats in stat_lists(self._world, item)]
        return self._world.stats.named(add_up([*lists, *sets.active_bonuses(self._world, items)]))

    def decode(self, record: bytes) -> Item:
        """Read a version 96 save record, followed by those of the items in its sockets."""
        return decode(self._world, record)

    def encode(self, item: Item) -> bytes:
        """Write it as the game would, which clamps a stat that is too wide. `losses` tells beforehand."""
        return encode(self._world, item)

    def losses(self, item: Item) -> list[Text]:
        """A sentence for each field or stat that its record would not give back."""
        return losses(self._world, item)

    def describe(self, item: Item, *, wearer: Wearer | None = None) -> dict[str, Any]:
        """Its fields as plain data, with its name, tooltip, totals and record (None if it has none)."""
        total = self.totals(item, wearer=wearer)
        try:
            record = self.encode(item).hex()
        except Refusal:
            record = None
        return {
            "name": self.name(item),
            "code": item.code,
            "quality": item.quality.word,
            **item.model_dump(mode="json", exclude_defaults=True),
            "tooltip": [
                {"text": text, "role": role.value} for text, role in self.tooltip(item, wearer=wearer)
            ],
            "totals": vars(total)
            | {
                "stats": [stat.model_dump(exclude_defaults=True) for stat in total.stats],
                "damage": {kind: list(bounds) for kind, bounds in total.damage.items()},
            },
            "record": record,
        }

    def _make_to_order(self, order: Drop, fillers: int) -> Item:
        name = self._world.base_name(order.base)
        if order.requested and order.quality is not quality_of(order.requested):
            name = self._world.strings.name(order.requested.text("index"))
            raise Refusal(_cannot_be(name, order))
        item = self._generator.make(order, set())
        if item.quality is not order.quality or not _ladder_allows(order):
            raise Refusal(_cannot_be(name, order))
        if order.ethereal and not item.ethereal:
            raise Refusal(messages.text("cannot_be_ethereal", name=self.name(item)))
        has_own_sockets = item.quality >= Quality.MAGIC and (item.sockets or 0) >= fillers
        if order.sockets is None and fillers and not has_own_sockets:
            return self._make_to_order(replace(order, sockets=fillers), fillers)
        if order.sockets and order.sockets != item.sockets:
            base = order.base
            most = socket_limit(base, order.level) * (
                base.row.flag("hasinv") and not base.row.flag("stackable")
            )
            raise Refusal(messages.text("too_many_sockets", name=name, level=order.level, most=most))
        return item

    def _runeword(self, name: str) -> Row:
        rows = [row for row in self._world.tables["Runes"] if row.flag("complete")]
        # `Rune Name` is only a comment, and for some words it is another word's name.
        names = [(self._world.strings.name(row.text("Name")), row) for row in rows]
        names += [(row.text(column), row) for column in ("Name", "Rune Name") for row in rows]
        for known, row in names:
            if known and folded(known) == folded(name):
                return row
        raise self._world.strings.unknown("runeword", name, dict(names))


def _order(found: Sequence[Result], level: int, starts: tuple[int, int]) -> Drop:
    # Of two rows with one name, the one that can drop is the one meant.
    base, quality, row = max(found, key=lambda each: bool(each.row and each.row.flag("enabled")))
    plainest = Quality.MAGIC if base.type_row.flag("Magic") else Quality.NORMAL
    return Drop(base, level, quality or fixed_quality(base) or plainest, *starts, row, insist=bool(row))


def _ladder_allows(order: Drop) -> bool:
    """Crafted items come from the cube; some types are always normal, and some are never less than magic."""
    kind = order.base.type_row
    if kind.flag("Normal"):
        return order.insist or order.quality is Quality.NORMAL
    return (Quality.MAGIC if kind.flag("Magic") else Quality.LOW) <= order.quality <= Quality.UNIQUE


def _cannot_be(name: str, order: Drop) -> Text:
    quality = messages.text(f"quality.{order.quality.word}")
    return messages.text("cannot_be_quality", name=name, quality=quality, level=order.level)
