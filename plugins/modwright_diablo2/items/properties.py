"""Properties to stats: the functions that the Properties table names."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from modwright_loot import Stream

from ..table import Row, divide
from ..tables import Tables
from .draft import Draft, full_durability
from .groups import draw
from .mods import Mod, ModColumns
from .quality import Quality
from .stats import DAMAGE_KINDS, Known, StatList
from .traits import socket_limit

FUNCTIONS = frozenset({*range(1, 25), 36})
FUNCTIONS_WITHOUT_STAT = frozenset({5, 6, 7, 14, 20, 23})

_MOST_NESTED = 6
_MOST_DRAWN = 512
_LEADING_NUMBER = re.compile(r"-?[0-9]{1,10}|-")
_NAMED_PARAMETERS = (("Skills", "skill"), ("MonType", "type"), ("States", "state"))


def slots(prop: Row) -> Iterator[int]:
    """The numbers of the property's slots that run."""
    for slot in range(1, 8):
        if not prop.number(f"func{slot}"):
            return
        yield slot


class Properties:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def find(self, code: str) -> Row | None:
        return self._tables["Properties"].find("code", code)

    def group(self, code: str) -> Row | None:
        """Resurrected lets a row of PropertyGroups stand for a property."""
        return self._tables.optional("PropertyGroups").find("code", code)

    def parameter(self, cell: str) -> int | None:
        """A parameter cell's number, or the row that it names; None for an unknown name."""
        if number := _LEADING_NUMBER.match(cell):
            return 0 if number[0] == "-" else int(number[0])
        for table, column in _NAMED_PARAMETERS:
            if row := self._tables.optional(table).find(column, cell):
                return row.index
        return None if cell.strip() else 0

    def mods(self, row: Row, columns: ModColumns, stream: Stream) -> Iterator[Mod]:
        """A property group makes its draws on the stream when its turn comes."""
        for code, param, least, most in columns.slots:
            if prop := self.find(row.text(code)):
                yield Mod(prop, self.parameter(row.text(param)) or 0, row.number(least), row.number(most))
            elif group := self.group(row.text(code)):
                yield from islice(
                    self._drawn(group, row.number(least), row.number(most), stream), _MOST_DRAWN
                )
            elif columns.ends_at_gap:
                return

    def _drawn(self, group: Row, least: int, most: int, stream: Stream, depth: int = 1) -> Iterator[Mod]:
        for member in draw(group, least, most, stream):
            code = group.text(member.code)
            bounds = group.number(member.least), group.number(member.most)
            inner = self.group(code)
            if prop := self.find(code):
                params = (
                    self.parameter(group.text(each)) or 0 for each in (member.least_param, member.most_param)
                )
                first, last = params
                yield Mod(prop, stream.between(first, max(first, last)), *bounds)
            # Only a group above this one can be named, so there is no cycle.
            elif inner and inner.index < group.index and depth < _MOST_NESTED:
                yield from self._drawn(inner, *bounds, stream, depth + 1)

    def apply(self, row: Row, columns: ModColumns, draft: Draft, into: StatList | None = None) -> StatList:
        """Roll a row's mods on the draft's stream, into its own stats unless another list is given."""
        return self.roll(self.mods(row, columns, draft.stream), draft, draft.stats if into is None else into)

    def roll(self, mods: Iterable[Mod], draft: Draft, into: StatList) -> StatList:
        for mod in mods:
            first = 0
            for slot in slots(mod.property):
                stat = self._tables["ItemStatCost"].find("Stat", mod.property.text(f"stat{slot}"))
                value = _Slot(self, mod, slot, stat.index if stat else None, first, draft, into).run()
                first = value if slot == 1 else first
        return into

    def skill(self, number: int) -> Row | None:
        return self._skills[number] if 0 <= number < len(self._skills) else None

    @cached_property
    def _skills(self) -> list[Row]:
        return self._tables.optional("Skills").rows


@dataclass
class _Slot:
    """One function of a property, run once on an item."""

    owner: Properties
    mod: Mod
    slot: int
    stat: int | None
    first: int
    """What the property's first slot gave."""
    draft: Draft
    into: StatList

    def run(self) -> int:
        """Gives the value that later slots may share."""
        mod, draft = self.mod, self.draft
        function, constant = (mod.property.number(f"{column}{self.slot}") for column in ("func", "val"))
        match function:
            case 1 | 2:
                if function == 2 or draft.quality is Quality.SUPERIOR:
                    self._lift_defense()
                return self._add(self._rolled())
            case 3 | 8:
                return self._add(self._shared())
            case 4:
                self._lift_defense()
                return self._add(self._shared())
            case 5 | 6:
                return self._add_damage(self._shared(), most=function == 6)
            case 7:
                return self._enhance_damage(self._shared())
            case 9 | 24:
                return self._add(self._shared(), mod.param)
            case 10:
                return self._add(self._shared(), mod.param % 3 + 8 * divide(mod.param, 3))
            case 11:
                return self._add(mod.least if mod.least > 0 else 5, mod.param * 64 + self._skill_level() % 64)
            case 12:
                return self._add(mod.param, self._rolled())
            case 13:
                value = self._add(self._rolled())
                draft.durability = full_durability(draft.max_durability, draft.stats)
                return value
            case 14:
                wanted = self._shared()
                wanted = max(wanted if wanted > 0 else mod.param, 1)
                draft.sockets = min(wanted, socket_limit(draft.base, draft.level))
                return draft.sockets
            case 15:
                return self._add_bound(mod.least)
            case 16:
                return self._add_bound(mod.most)
            case 17:
                return self._add_bound(mod.param or self._rolled())
            case 18:
                least, most = (_clamp(bound + 256, 0, 1023) for bound in (mod.least, mod.most))
                return self._add(_clamp(mod.param, 0, 3) + 4 * (least + 1024 * most))
            case 19:
                return self._add_charges()
            case 20:
                return self._add(1, stat=Known.INDESTRUCTIBLE)
            case 21:
                return self._add(self._rolled(), constant)
            case 22:
                return self._add(self._rolled(), mod.param)
            case 23 if draft.has_durability:
                draft.make_ethereal()
                return 1
            case 36:
                return self._add(constant, self._rolled())
        return 0

    def _rolled(self) -> int:
        return self.draft.stream.between(self.mod.least, self.mod.most)

    def _shared(self) -> int:
        return self.first or self._rolled()

    def _add(self, value: int, param: int = 0, stat: int | None = None) -> int:
        stat = self.stat if stat is None else stat
        if value and stat is not None:
            key = (int(stat), param)
            replaces = self.mod.property.flag(f"set{self.slot}")
            self.into[key] = value if replaces else self.into.get(key, 0) + value
        return value

    def _lift_defense(self) -> None:
        draft = self.draft
        if self.stat in (Known.DEFENSE, Known.DEFENSE_PERCENT) and draft.defense is not None:
            draft.defense = max(draft.defense, draft.base.row.number("maxac")) + 1

    def _add_bound(self, value: int) -> int:
        if self.stat in (Known.MIN_DAMAGE, Known.MAX_DAMAGE):
            return self._add_damage(value, most=self.stat == Known.MAX_DAMAGE)
        return self._add(value)

    def _add_damage(self, value: int, *, most: bool) -> int:
        base = self.draft.base
        for columns, stats in DAMAGE_KINDS.values():
            if not base.is_a("weap"):
                self._add(value, stat=stats[most])
            elif any(map(base.row.number, columns)):
                floor = (0 if most else 1) - base.row.number(columns[most])
                self._add(max(value, min(floor, 0)), stat=stats[most])
        return value

    def _enhance_damage(self, percent: int) -> int:
        base = self.draft.base
        damage = max(base.row.number("maxdam"), base.row.number("2handmaxdam"))
        if base.is_a("weap") and damage * percent < 100:
            return self._add_damage(1, most=True)
        self._add(percent, stat=Known.MAX_DAMAGE_PERCENT)
        return self._add(percent, stat=Known.MIN_DAMAGE_PERCENT)

    def _skill_level(self) -> int:
        most = self.mod.most
        if most > 0:
            return most
        skill = self.owner.skill(self.mod.param)
        required = skill.number("reqlevel") if skill else 0
        lead = self.draft.level - required
        if most == 0:
            return _clamp(divide(lead, 4) + 1, 1, (skill.number("maxlvl") if skill else 0) or 20)
        return max(divide(lead, max(1, max(1, 99 - required) // -most)), 1)

    def _add_charges(self) -> int:
        level, wanted = self._skill_level(), self.mod.least
        full = _clamp(-wanted + -wanted * level // 8 if wanted < 0 else wanted or 5, 1, 255)
        left = full // 8 + 1 + self.draft.stream.roll(full - full // 8)
        return self._add(256 * full + left, self.mod.param * 64 + level % 64)


def _clamp(value: int, least: int, most: int) -> int:
    return min(max(value, least), most)
