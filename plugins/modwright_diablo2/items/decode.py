"""Reading an item from its save record."""

from typing import Any

from modwright import Refusal

from ..bases import Base
from ..wording import messages
from ..world import World
from . import record
from .bits import BitReader
from .item import BonusList, Ear, Item, Position, Stat
from .quality import Quality
from .stats import Known
from .traits import is_gear, keeps_difficulty, plain_extra


def decode(world: World, data: bytes) -> Item:
    """The item at the start of `data`, with those in its sockets. Nothing may follow them."""
    bits = BitReader(data)
    item, filled = _Reader(world, bits).read()
    socketed = []
    for found in range(filled):
        if not bits.bytes_left:
            raise Refusal(messages.text("record_lacks_socketed", filled=filled, found=found))
        filler, nested = _Reader(world, bits).read()
        if nested:
            raise Refusal(messages.text("nested_sockets"))
        socketed.append(filler)
    if bits.bytes_left:
        raise Refusal(messages.text("record_runs_on", size=bits.at // 8, left=bits.bytes_left))
    return item.model_copy(update={"socketed": tuple(socketed)})


class _Reader:
    def __init__(self, world: World, bits: BitReader) -> None:
        self._world = world
        self._bits = bits
        self._fields: dict[str, Any] = {}

    def read(self) -> tuple[Item, int]:
        """One record, and the number of socketed items that follow it."""
        bits, fields = self._bits, self._fields
        if bits.read(16) != record.MARK:
            raise Refusal(messages.text("record_unmarked", at=bits.at // 8 - 2))
        flags = bits.read(32)
        compact = bool(flags & record.COMPACT)
        fields |= {name: bool(flags & flag) for name, flag in record.PLAIN_FLAGS.items()}
        fields["other_flags"] = flags & ~record.modelled_flags(compact=compact)
        fields["format"] = bits.read(10)
        fields["position"] = self._position()
        if compact and flags & record.EAR:
            fields["ear"] = Ear(character_class=bits.read(3), level=bits.read(7), name=bits.name())
            base = self._world.base("ear")
        else:
            base = self._world.base(bits.read(32).to_bytes(4, "little").decode("latin-1").rstrip(" "))
        fields["compact"] = None if compact == base.row.flag("compactsave") else compact
        filled = 0
        if compact:
            self._short_form(base)
        else:
            filled = bits.read(3)
            self._long_form(base, flags)
        bits.align()
        return Item(code=base.code, **fields), filled

    def _position(self) -> Position:
        read = self._bits.read
        if (number := read(3)) >= len(record.PLACES):
            raise Refusal(messages.text("record_bad_value", field="position.place", value=number))
        place = record.PLACES[number]
        if place in record.IN_THE_WORLD:
            return Position(place=place, x=read(16), y=read(16))
        return Position(place=place, slot=read(4), x=read(4), y=read(4), page=read(3))

    def _short_form(self, base: Base) -> None:
        bits, fields = self._bits, self._fields
        if base.is_a("gold"):
            fields["gold"] = bits.read(32 if bits.read(1) else 12)
        if keeps_difficulty(base):
            fields["quest_difficulty"] = bits.read(2)
        fields["realm"] = bits.optional(96)

    def _long_form(self, base: Base, flags: int) -> None:
        bits, fields = self._bits, self._fields
        fields |= {"seed": bits.read(32), "level": bits.read(7)}
        if not Quality.LOW <= (number := bits.read(4)) <= Quality.CRAFTED:
            raise Refusal(messages.text("record_bad_value", field="quality", value=number))
        quality = fields["quality"] = Quality(number)
        fields |= {"picture": bits.optional(3), "automagic": self._optional_row()}
        self._quality_fields(base, quality)
        if flags & record.RUNEWORD:
            fields["runeword"] = bits.read(16)
        if flags & record.PERSONALISED:
            fields["owner"] = bits.name()
        fields["realm"] = bits.optional(96)
        if base.is_a("armo"):
            fields["defense"] = self._value(Known.DEFENSE)
        if is_gear(base):
            fields["max_durability"] = self._value(Known.MAX_DURABILITY)
            fields["durability"] = self._value(Known.DURABILITY) if fields["max_durability"] else None
        if base.row.flag("stackable"):
            fields["quantity"] = bits.read(9)
        if flags & record.SOCKETED:
            fields["sockets"] = self._value(Known.SOCKETS)
        mask = bits.read(5) if quality is Quality.SET else 0
        fields["stats"] = self._stat_list()
        fields["set_stats"] = tuple(
            BonusList(number=bit + 1, stats=self._stat_list()) for bit in range(5) if mask >> bit & 1
        )
        if flags & record.RUNEWORD:
            fields["runeword_stats"] = self._stat_list()

    def _quality_fields(self, base: Base, quality: Quality) -> None:
        bits, fields = self._bits, self._fields
        if quality in record.ROW_BITS:
            row = bits.read(record.ROW_BITS[quality])
            fields["row"] = None if row == record.NO_ROW else row
        elif quality is Quality.MAGIC:
            for side in ("prefixes", "suffixes"):
                fields[side] = (number - 1,) if (number := bits.read(11)) else ()
        elif quality in (Quality.RARE, Quality.CRAFTED):
            fields["rare_prefix"] = bits.read(8) - 1 - len(self._world.tables["RareSuffix"])
            fields["rare_suffix"] = bits.read(8) - 1
            rows = [self._optional_row() for _ in range(6)]
            for side, chosen in (("prefixes", rows[0::2]), ("suffixes", rows[1::2])):
                while chosen and chosen[-1] is None:
                    chosen.pop()
                fields[side] = tuple(chosen)
        elif extra := plain_extra(base):
            fields[extra] = bits.read(record.EXTRA_BITS[extra])

    def _optional_row(self) -> int | None:
        number = self._bits.optional(11)
        return None if number is None else number - 1

    def _value(self, stat: int) -> int:
        stats = self._world.stats
        return self._bits.read(stats.width(stat)) - stats[stat].number("Save Add")

    def _stat_list(self) -> tuple[Stat, ...]:
        stats = self._world.stats
        found = []
        while (first := self._bits.read(9)) != record.END_OF_LIST:
            if first >= len(stats.table) or not stats.width(first):
                raise Refusal(messages.text("record_bad_value", field="stat", value=first))
            param = self._bits.read(stats.width(first, "Save Param Bits"))
            for stat in range(first, first + 1 + record.FOLLOWERS.get(first, 0)):
                if value := self._value(stat):
                    found.append(Stat(stat=stats.name(stat), value=value, param=param))
        return tuple(found)
