"""Faults in the tables that items are built from. The game tolerates them all, so all are warnings."""

from collections.abc import Iterator
from dataclasses import replace

from modwright import Finding, Note
from modwright_loot import Stream

from ..bases import BASE_TABLES, Bases
from ..table import Row
from ..tables import Tables
from ..wording import messages
from ..world import World
from . import mods
from .draft import Draft
from .groups import members
from .mods import Columns, Mod, ModColumns
from .outcomes import can_be_named_when_off
from .properties import FUNCTIONS, FUNCTIONS_WITHOUT_STAT, slots
from .sockets import runes_of
from .traits import socket_limit

_HIGHEST_LEVEL = 99
# So many missing strings have one cause: a whole file of them is not among the folders.
_FILES_MISSING_FROM = 20
_FEW = 5
_SKILL_FUNCTIONS = (11, 19, 22)
# A table, its column of string keys, and the column that puts a row in play.
_NAMED_ROWS = (
    *((table, "namestr", "spawnable") for table in BASE_TABLES),
    *((table, "Name", "frequency") for table in ("MagicPrefix", "MagicSuffix")),
    *((table, "name", None) for table in ("RarePrefix", "RareSuffix", "Sets")),
    ("UniqueItems", "index", "enabled"),
    ("SetItems", "index", None),
    ("Runes", "Name", "complete"),
)


def check_items(world: World) -> Iterator[Finding]:
    tables, bases = world.tables, world.bases
    if "Properties" in tables and "ItemStatCost" in tables and len(bases):
        check = _ModCheck(world)
        for row, columns, saved in _mod_lists(world):
            yield from check.of_list(row, columns, saved=saved)
    yield from _runeword_faults(tables, bases)


def check_names(world: World) -> Iterator[Finding]:
    """Names that the string tables lack. With no string tables at all there is nothing to say."""
    missing: list[tuple[Row, str]] = []
    for table, column, switch in _NAMED_ROWS if world.strings else ():
        for row in world.tables.optional(table):
            key = row.text(column)
            if key and _is_in_play(world, row, switch) and not world.strings.has(key):
                missing.append((row, column))
    keys = list(dict.fromkeys(row.text(column) for row, column in missing))
    if len(keys) >= _FILES_MISSING_FROM:
        row, column = missing[0]
        yield messages.finding(
            "d2-missing-string.many", row.place(column), count=len(keys), names=keys[:_FEW]
        )
        return
    for row, column in missing:
        yield messages.finding("d2-missing-string", row.place(column), name=row.text(column))


def _is_in_play(world: World, row: Row, switch: str | None) -> bool:
    if row.flag("disabled"):
        return False
    return (
        switch is None
        or row.flag(switch)
        or (can_be_named_when_off(row.table) and row in world.classes.requested)
    )


def _mod_lists(world: World) -> Iterator[tuple[Row, ModColumns, bool]]:
    """Every list of mods that can reach an item, and whether its stats go into a save."""
    tables = world.tables
    for name in ("MagicPrefix", "MagicSuffix", "AutoMagic"):
        yield from ((row, mods.AFFIX, True) for row in tables.optional(name) if row.flag("frequency"))
    yield from ((row, mods.AFFIX, True) for row in tables.optional("QualityItems"))
    uniques = (row for row in tables.optional("UniqueItems") if _is_in_play(world, row, "enabled"))
    yield from ((row, mods.UNIQUE, True) for row in uniques)
    yield from ((row, mods.RUNEWORD, True) for row in tables.optional("Runes") if row.flag("complete"))
    for name, lists, saved in (
        ("SetItems", (mods.SET_ITEM, *mods.SET_ITEM_BONUSES.values()), True),
        ("Sets", (*mods.PARTIAL_SET.values(), mods.FULL_SET), False),
        ("Gems", mods.GEM, False),
    ):
        yield from ((row, columns, saved) for row in tables.optional(name) for columns in lists)


class _Extreme(Stream):
    """Rolls the least every time, or the most."""

    def __init__(self, *, most: bool) -> None:
        super().__init__(0)
        self._most = most

    def roll(self, sides: int) -> int:
        return max(sides - 1, 0) if self._most else 0


class _ModCheck:
    def __init__(self, world: World) -> None:
        self._tables, self._properties, self._stats = world.tables, world.properties, world.stats
        self._any_base = replace(next(iter(world.bases)), types=frozenset())
        self._checked: set[Row] = set()

    def of_list(self, row: Row, columns: ModColumns, *, saved: bool) -> Iterator[Finding]:
        gap = None
        for slot in columns.slots:
            code = row.text(slot[0])
            prop = self._properties.find(code)
            if prop is None and (group := self._properties.group(code)):
                yield from self._of_group(group, saved=saved)
            elif prop is None:
                gap = gap or slot[0]
                # A leading star is the custom for switching a property off.
                if code.strip() and not code.startswith("*"):
                    known = [each.text("code") for each in self._tables["Properties"]]
                    place = row.place(slot[0])
                    yield messages.finding(
                        "d2-unknown-property", place, name=code, column=slot[0], near=known
                    )
            elif gap and columns.ends_at_gap:
                yield messages.finding(
                    "d2-property-after-gap", row.place(slot[0]), name=code, column=slot[0], gap=gap
                )
            else:
                yield from self._of_property(prop)
                yield from self._of_mod(row, slot, prop, saved=saved)

    def _of_group(self, group: Row, *, saved: bool) -> Iterator[Finding]:
        if group in self._checked:
            return
        self._checked.add(group)
        for member in members(group):
            code = group.text(member.code)
            inner = None if self._properties.find(code) else self._properties.group(code)
            if inner and inner.index >= group.index:
                yield messages.finding("d2-unknown-property.later_group", group.place(member.code), name=code)
            else:
                slot = member.code, member.most_param, member.least, member.most
                yield from self.of_list(group, ModColumns((slot,)), saved=saved)

    def _of_property(self, prop: Row) -> Iterator[Finding]:
        if prop in self._checked:
            return
        self._checked.add(prop)
        for slot in slots(prop):
            function, stat = prop.number(f"func{slot}"), prop.text(f"stat{slot}")
            if function not in FUNCTIONS:
                place = prop.place(f"func{slot}")
                yield messages.finding(
                    "d2-unknown-property.function", place, name=prop.text("code"), number=function
                )
            elif function not in FUNCTIONS_WITHOUT_STAT and not self._stats.table.find("Stat", stat):
                known = [row.text("Stat") for row in self._stats.table]
                place = prop.place(f"stat{slot}")
                yield messages.finding("d2-unknown-stat.in_property", place, name=stat, near=known)

    def _of_mod(self, row: Row, slot: Columns, prop: Row, *, saved: bool) -> Iterator[Finding]:
        code, param_column, least, most = slot
        param = self._properties.parameter(row.text(param_column))
        needs_skill = prop.number("func1") in _SKILL_FUNCTIONS and "Skills" in self._tables
        if needs_skill and (param is None or not self._properties.skill(param)):
            known = [skill.text("skill") for skill in self._tables["Skills"]]
            name, place = row.text(param_column), row.place(param_column)
            yield messages.finding("d2-unknown-skill", place, name=name, column=param_column, near=known)
        elif saved:
            mod = Mod(prop, param or 0, row.number(least), row.number(most))
            yield from self._overflow(mod, row, code)

    def _overflow(self, mod: Mod, row: Row, column: str) -> Iterator[Finding]:
        for most in (True, False):
            draft = Draft(self._any_base, _HIGHEST_LEVEL, _Extreme(most=most))
            for (stat, _), value in self._properties.roll([mod], draft, {}).items():
                if stat >= len(self._stats.table):
                    continue
                low, high = self._stats.saved_range(stat)
                if self._stats.width(stat) and low <= value <= high:
                    continue
                key = "d2-stat-overflow" if self._stats.width(stat) else "d2-stat-overflow.unsaved"
                note = Note(messages.text("width_set_here"), self._stats[stat].place("Save Bits"))
                name, place = self._stats.name(stat), row.place(column)
                yield messages.finding(
                    key, place, notes=[note], column=column, name=name, value=value, least=low, most=high
                )
                return


def _runeword_faults(tables: Tables, bases: Bases) -> Iterator[Finding]:
    rooms = [(base, socket_limit(base, _HIGHEST_LEVEL)) for base in bases if base.row.flag("hasinv")]
    fillers = [base.code for base in bases if base.is_a("sock")]
    spellings: dict[tuple[str, ...], list[Row]] = {}
    for row in tables.optional("Runes"):
        if not row.flag("complete"):
            continue
        runes, name = runes_of(row), row.text("Rune Name") or row.text("Name")
        earlier = spellings.setdefault(tuple(runes), [])
        hosts = (base for base, room in rooms if 0 < len(runes) <= room and base.fits(row))
        unclaimed = next((base for base in hosts if not any(map(base.fits, earlier))), None)
        if strangers := [(at, rune) for at, rune in enumerate(runes, start=1) if rune not in fillers]:
            at, rune = strangers[0]
            place = row.place(f"Rune{at}")
            yield messages.finding(
                "d2-impossible-runeword.rune", place, runeword=name, name=rune, near=fillers
            )
        elif (
            unclaimed is None
            and earlier
            and any(base.fits(row) for base, room in rooms if room >= len(runes))
        ):
            note = Note(messages.text("same_runes_here"), earlier[0].place("Rune1"))
            yield messages.finding(
                "d2-impossible-runeword.shadowed", row.place("Rune1"), runeword=name, notes=[note]
            )
        elif unclaimed is None:
            yield messages.finding(
                "d2-impossible-runeword", row.place("itype1"), runeword=name, count=len(runes)
            )
        earlier.append(row)
