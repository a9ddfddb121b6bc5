"""The one entry to everything about finished items."""

from collections.abc import Iterable, MutableSet, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from modwright import Refusal, Text
from modwright_loot import Stream, kill_starts

from ..bases import Base, Bases
from ..drop import Drop
from ..strings import Strings
from ..table import Row
from ..tables import Tables
from . import sets, sockets
from .decode import decode
from .encode import Loss, encode, losses
from .find import find_filler, find_item, find_runeword
from .generator import Generator, Order
from .item import Item, Stat
from .lookup import Lookup
from .outcomes import Outcomes
from .quality import Quality
from .stats import add_up
from .tooltip import Line, Tooltip
from .totals import Totals, Wearer, stat_lists, totals
from .traits import socket_limit
from .wording import messages

_ANYONE = Wearer()
_STAT_TABLES = ("ItemStatCost", "Properties", "Skills")
_QUALITY_TABLES = (
    "MagicPrefix",
    "MagicSuffix",
    "AutoMagic",
    "RarePrefix",
    "RareSuffix",
    "QualityItems",
    "LowQualityItems",
)


class Items:
    """The items of one set of tables. Whatever a user can get wrong raises Refusal."""

    def __init__(self, tables: Tables, bases: Bases, strings: Strings, *, ladder: bool = True) -> None:
        self._lookup = Lookup(tables, bases, strings)
        self._ladder = ladder

    def finish(
        self, drops: Iterable[Drop], *, gold_find: int = 0, dropped: MutableSet[int] | None = None
    ) -> list[Item]:
        """Build one kill's drops. Pass one `dropped` set to several kills to put them in one game."""
        # Asked for together, so that whether a kill works never depends on what it happens to drop.
        self._lookup.tables.require(*_STAT_TABLES, *_QUALITY_TABLES)
        dropped = set() if dropped is None else dropped
        orders = (
            Order(
                drop.base,
                drop.level,
                drop.quality,
                drop.base_start,
                drop.item_start,
                requested=drop.requested,
                difficulty=drop.difficulty,
                monster=drop.monster,
                gold_mul=drop.gold_mul,
                gold_find=0 if drop.last else gold_find,
            )
            for drop in drops
        )
        return [self._generator.make(order, dropped) for order in orders]

    def make(
        self,
        name: str,
        quality: Quality | None = None,
        *,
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
        lookup = self._lookup
        base, row = find_item(lookup, name)
        word = None if runeword is None else find_runeword(lookup, runeword)
        if word and insert:
            raise Refusal(messages.text("runeword_and_insert"))
        wanted = _runes(lookup, word) if word else [find_filler(lookup, each) for each in insert]
        fillers = [
            self._make_to_order(_order(*found, level, kill_starts(seed, number)), 0)
            for number, found in enumerate(wanted, start=1)
        ]
        order = _order(base, row, level, kill_starts(seed, 0))
        order = replace(order, quality=quality or order.quality, ethereal=ethereal, sockets=sockets)
        item = self._make_to_order(order, len(fillers))
        item = self.insert(item, fillers)
        if word and item.runeword_stats is None:
            raise Refusal(messages.text("runeword_unmade", runeword=runeword, name=self.name(item)))
        return item

    def insert(self, host: Item, fillers: Sequence[Item], seed: int | None = None) -> Item:
        """Put gems, runes or jewels into free sockets. A runeword rolls from `seed`, else from the host's."""
        start, _ = kill_starts(host.seed if seed is None else seed, 0)
        return sockets.insert(self._lookup, host, fillers, Stream(start), ladder=self._ladder)

    def name(self, item: Item) -> str:
        return Tooltip(self._lookup, item, _ANYONE).heading()[0].text

    def tooltip(self, item: Item, wearer: Wearer = _ANYONE) -> list[Line]:
        """Its lines from the top; the first is the name, in the role of its quality."""
        return Tooltip(self._lookup, item, wearer).lines()

    def totals(self, item: Item, wearer: Wearer = _ANYONE) -> Totals:
        return totals(self._lookup, item, wearer)

    def worn(self, items: Sequence[Item]) -> tuple[Stat, ...]:
        """The stats of items worn together, with the set bonuses that they earn."""
        lists = [stats for item in items for stats in stat_lists(self._lookup, item)]
        return self._lookup.stats.named(add_up([*lists, *sets.active_bonuses(self._lookup, items)]))

    def decode(self, record: bytes) -> Item:
        """Read a version 96 save record, followed by those of the items in its sockets."""
        return decode(self._lookup, record)

    def encode(self, item: Item) -> bytes:
        """Write it as the game would, which clamps a stat that is too wide. `losses` tells beforehand."""
        return encode(self._lookup, item)

    def losses(self, item: Item) -> list[Loss]:
        """The fields and stats that its record would not give back."""
        return losses(self._lookup, item)

    def describe(self, item: Item, wearer: Wearer = _ANYONE) -> dict[str, Any]:
        """Its fields as plain data, with its name, tooltip, totals and record (None if it has none)."""
        total = self.totals(item, wearer)
        try:
            record = self.encode(item).hex()
        except Refusal:
            record = None
        return {
            "name": self.name(item),
            **_fields(item),
            "tooltip": [{"text": text, "role": role.value} for text, role in self.tooltip(item, wearer)],
            "totals": vars(total)
            | {
                "stats": [stat.model_dump(exclude_defaults=True) for stat in total.stats],
                "damage": {kind: list(bounds) for kind, bounds in total.damage.items()},
            },
            "record": record,
        }

    def _make_to_order(self, order: Order, fillers: int) -> Item:
        name = self._lookup.base_name(order.base)
        if order.requested and order.quality is not _usual_quality(order.base, order.requested):
            name = self._lookup.strings.name(order.requested.text("index"))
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

    @cached_property
    def _generator(self) -> Generator:
        lookup = self._lookup
        lookup.tables.require(*_STAT_TABLES)
        outcomes = Outcomes(lookup.tables, ladder=self._ladder)
        return Generator(lookup.tables, outcomes, lookup.properties, lookup.stats)


def _fields(item: Item) -> dict[str, Any]:
    fields = {"code": item.code, "quality": item.quality.name.lower()}
    return fields | item.model_dump(mode="json", exclude_defaults=True)


def _runes(lookup: Lookup, word: Row) -> list[tuple[Base, Row | None]]:
    return [(lookup.base(code), None) for code in sockets.runes_of(word)]


def _order(base: Base, row: Row | None, level: int, starts: tuple[int, int]) -> Order:
    return Order(base, level, _usual_quality(base, row), *starts, requested=row, insist=row is not None)


def _usual_quality(base: Base, row: Row | None) -> Quality:
    if row:
        return Quality.UNIQUE if row.table.name == "UniqueItems" else Quality.SET
    if base.type_row.flag("Normal"):
        return Quality.NORMAL
    if base.row.flag("unique") or (base.type_row.flag("Magic") and base.row.flag("quest")):
        return Quality.UNIQUE
    return Quality.MAGIC if base.type_row.flag("Magic") else Quality.NORMAL


def _ladder_allows(order: Order) -> bool:
    """Crafted items come from the cube; some types are always normal, and some are never less than magic."""
    kind = order.base.type_row
    if kind.flag("Normal"):
        return order.insist or order.quality is Quality.NORMAL
    return (Quality.MAGIC if kind.flag("Magic") else Quality.LOW) <= order.quality <= Quality.UNIQUE


def _cannot_be(name: str, order: Order) -> Text:
    quality = messages.text(f"quality.{order.quality.name.lower()}")
    return messages.text("cannot_be_quality", name=name, quality=quality, level=order.level)
