"""Writing an item as its save record."""

from collections.abc import Iterable, Iterator

from modwright import Refusal, Text
from modwright.files import as_toml

from ..wording import messages
from ..world import World
from . import record
from .bits import BitWriter
from .decode import decode
from .item import Item, Stat
from .quality import Quality
from .stats import Known
from .traits import is_gear, keeps_difficulty, plain_extra


def encode(world: World, item: Item) -> bytes:
    """The item's record, then those of the items in its sockets. Stats clamp, as in the game."""
    if any(filler.socketed for filler in item.socketed):
        raise Refusal(messages.text("nested_sockets"))
    if item.socketed and record.is_compact(item, world.base(item.code)):
        raise Refusal(messages.text("no_free_socket", name=item.code, free=0, wanted=len(item.socketed)))
    return b"".join(_Writer(world, each).write() for each in (item, *item.socketed))


def losses(world: World, item: Item) -> list[Text]:
    """What would differ after saving the item and loading it again."""
    loaded = dict(_flatten(world, decode(world, encode(world, item))))
    return [
        messages.text(
            "would_vanish" if saved is None else "would_change",
            field=field,
            value=as_toml(value),
            saved=as_toml(saved),
        )
        for field, value in _flatten(world, item)
        if value != (saved := loaded.get(field))
    ]


def _flatten(world: World, item: Item, path: str = "") -> Iterator[tuple[str, object]]:
    lists = [("stats", item.stats), ("runeword_stats", item.runeword_stats or ())]
    lists += [(f"set_stats.{bonus.number}", bonus.stats) for bonus in item.set_stats]
    for name, stats in lists:
        for (stat, param), value in world.stats.numbered(stats).items():
            yield f"{path}{name}.{world.stats.name(stat)}{f'({param})' if param else ''}", value or None
    for at, filler in enumerate(item.socketed):
        yield from _flatten(world, filler, f"{path}socketed.{at}.")
    for side, rows in (("prefixes", item.prefixes), ("suffixes", item.suffixes)):
        yield from ((f"{path}{side}.{at}", row) for at, row in enumerate(rows))
    passed = {"stats", "runeword_stats", "set_stats", "socketed", "prefixes", "suffixes", "compact"}
    base = world.base(item.code)
    if record.is_compact(item, base):
        # The short form has no room for these, and the game never misses them.
        passed |= {"level", "seed", "quality"} if base.row.flag("unique") else {"level", "seed"}
    for name, field in item.model_dump(mode="json", exclude=passed).items():
        yield f"{path}{name}", field


class _Writer:
    def __init__(self, world: World, item: Item) -> None:
        self._world = world
        self._item = item
        self._base = world.base(item.code)
        self._bits = BitWriter()

    def write(self) -> bytes:
        item, bits = self._item, self._bits
        compact = record.is_compact(item, self._base)
        bits.write("mark", record.MARK, 16)
        bits.write("other_flags", self._flags(compact), 32)
        bits.write("format", item.format, 10)
        self._position()
        if compact and item.ear:
            bits.write("ear.character_class", item.ear.character_class, 3)
            bits.write("ear.level", item.ear.level, 7)
            bits.name("ear.name", item.ear.name)
        else:
            bits.write("code", int.from_bytes(item.code.ljust(4).encode("latin-1"), "little"), 32)
        if compact:
            self._short_form()
        else:
            self._long_form()
        return bytes(bits)

    def _flags(self, compact: bool) -> int:
        item = self._item
        wanted = {flag: getattr(item, name) for name, flag in record.PLAIN_FLAGS.items()} | {
            record.COMPACT: compact,
            record.EAR: item.ear is not None,
            record.SOCKETED: item.sockets is not None,
            record.PERSONALISED: item.owner is not None,
            record.RUNEWORD: item.runeword_stats is not None,
        }
        modelled = record.modelled_flags(compact=compact)
        return sum(flag for flag, on in wanted.items() if on) & modelled | item.other_flags & ~modelled

    def _position(self) -> None:
        position = self._item.position
        self._bits.write("position.place", record.PLACES.index(position.place), 3)
        in_world = position.place in record.IN_THE_WORLD
        widths = {"x": 16, "y": 16} if in_world else {"slot": 4, "x": 4, "y": 4, "page": 3}
        for name, width in widths.items():
            self._bits.write(f"position.{name}", getattr(position, name), width)

    def _short_form(self) -> None:
        item, bits = self._item, self._bits
        if self._base.is_a("gold"):
            wide = (item.gold or 0) >= 1 << 12
            bits.write("gold", wide, 1)
            bits.write("gold", item.gold, 32 if wide else 12)
        if keeps_difficulty(self._base):
            bits.write("quest_difficulty", item.quest_difficulty, 2)
        bits.optional("realm", item.realm, 96)

    def _long_form(self) -> None:
        item, base, bits = self._item, self._base, self._bits
        bits.write("socketed", len(item.socketed), 3)
        bits.write("seed", item.seed, 32)
        bits.write("level", item.level, 7)
        bits.write("quality", item.quality, 4)
        bits.optional("picture", item.picture, 3)
        bits.optional("automagic", item.automagic, 11, add=1)
        self._quality_fields()
        if item.runeword_stats is not None:
            if item.runeword is None:
                raise Refusal(messages.text("runeword_without_id"))
            bits.write("runeword", item.runeword, 16)
        if item.owner is not None:
            bits.name("owner", item.owner)
        bits.optional("realm", item.realm, 96)
        if base.is_a("armo"):
            self._base_value("defense", item.defense, Known.DEFENSE)
        if is_gear(base) and self._base_value("max_durability", item.max_durability, Known.MAX_DURABILITY):
            self._base_value("durability", item.durability, Known.DURABILITY)
        if base.row.flag("stackable"):
            bits.write("quantity", item.quantity, 9)
        if item.sockets is not None:
            self._base_value("sockets", item.sockets, Known.SOCKETS)
        bonuses = {bonus.number: bonus.stats for bonus in item.set_stats if item.quality is Quality.SET}
        numbers = [number for number in range(1, 6) if number in bonuses]
        if item.quality is Quality.SET:
            bits.write("set_stats", sum(1 << (number - 1) for number in numbers), 5)
        for stats in (item.stats, *(bonuses[number] for number in numbers), item.runeword_stats):
            if stats is not None:
                self._stat_list(stats)

    def _quality_fields(self) -> None:
        item, bits = self._item, self._bits
        prefixes, suffixes = ((*rows, None, None, None)[:3] for rows in (item.prefixes, item.suffixes))
        if width := record.ROW_BITS.get(item.quality):
            nameless = item.row is None and item.quality is Quality.UNIQUE
            bits.write("row", record.NO_ROW if nameless else item.row, width)
        elif item.quality is Quality.MAGIC:
            for side, row in (("prefixes", prefixes[0]), ("suffixes", suffixes[0])):
                bits.write(side, -1 if row is None else row, 11, add=1)
        elif item.quality in (Quality.RARE, Quality.CRAFTED):
            bits.write("rare_prefix", item.rare_prefix, 8, add=1 + len(self._world.tables["RareSuffix"]))
            bits.write("rare_suffix", item.rare_suffix, 8, add=1)
            for prefix, suffix in zip(prefixes, suffixes, strict=True):
                bits.optional("prefixes", prefix, 11, add=1)
                bits.optional("suffixes", suffix, 11, add=1)
        elif extra := plain_extra(self._base):
            bits.write(extra, getattr(item, extra), record.EXTRA_BITS[extra])

    def _base_value(self, field: str, value: int | None, stat: int) -> int:
        stats = self._world.stats
        least, most = stats.saved_range(stat)
        clamped = None if value is None else min(max(value, least), most)
        self._bits.write(field, clamped, stats.width(stat), add=-least)
        return clamped or 0

    def _stat_list(self, listed: Iterable[Stat]) -> None:
        stats = self._world.stats
        values = {
            key: value for key, value in stats.numbered(listed).items() if value and stats.width(key[0])
        }
        runs = {key: range(key[0], key[0] + 1 + record.FOLLOWERS.get(key[0], 0)) for key in values}
        followers = {(stat, param) for (_, param), run in runs.items() for stat in run[1:]}
        for (first, param), run in runs.items():
            if (first, param) in followers:
                continue
            name = stats.name(first)
            if first >= record.END_OF_LIST:
                raise Refusal(messages.text("stat_beyond_saves", name=name, row=first))
            self._bits.write(name, first, 9)
            self._bits.write(f"{name}.param", param, stats.width(first, "Save Param Bits"))
            for stat in run:
                self._base_value(name, values.get((stat, param), 0), stat)
        self._bits.write("stats", record.END_OF_LIST, 9)
