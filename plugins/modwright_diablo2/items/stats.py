"""ItemStatCost, and the stats that the game knows by their row."""

from collections.abc import Iterable
from enum import IntEnum

from modwright import Refusal

from ..table import Row, Table
from ..wording import messages
from .item import Stat

StatList = dict[tuple[int, int], int]
"""Values by ItemStatCost row and parameter."""


class Known(IntEnum):
    DEFENSE_PERCENT = 16
    MAX_DAMAGE_PERCENT = 17
    MIN_DAMAGE_PERCENT = 18
    MIN_DAMAGE = 21
    MAX_DAMAGE = 22
    MIN_TWO_HAND_DAMAGE = 23
    MAX_TWO_HAND_DAMAGE = 24
    DEFENSE = 31
    MIN_FIRE = 48
    MIN_LIGHTNING = 50
    MIN_MAGIC = 52
    MIN_COLD = 54
    MIN_POISON = 57
    POISON_LENGTH = 59
    DURABILITY = 72
    MAX_DURABILITY = 73
    DURABILITY_PERCENT = 75
    REQUIREMENTS_PERCENT = 91
    LEVEL_REQUIREMENT = 92
    ANY_CLASS_SKILL = 97
    CLASS_SKILL = 107
    INDESTRUCTIBLE = 152
    MIN_THROW_DAMAGE = 159
    MAX_THROW_DAMAGE = 160
    SOCKETS = 194
    DEFENSE_BY_LEVEL = 214
    DEFENSE_PERCENT_BY_LEVEL = 215
    MAX_DAMAGE_BY_LEVEL = 218
    MAX_DAMAGE_PERCENT_BY_LEVEL = 219


# For each way to use a weapon: the columns of its least and most damage, and the stats that add to them.
DAMAGE_KINDS = {
    "one_hand": (("mindam", "maxdam"), (Known.MIN_DAMAGE, Known.MAX_DAMAGE)),
    "two_hand": (("2handmindam", "2handmaxdam"), (Known.MIN_TWO_HAND_DAMAGE, Known.MAX_TWO_HAND_DAMAGE)),
    "throw": (("minmisdam", "maxmisdam"), (Known.MIN_THROW_DAMAGE, Known.MAX_THROW_DAMAGE)),
}


def add_up(lists: Iterable[StatList]) -> StatList:
    total: StatList = {}
    for stats in lists:
        for key, value in stats.items():
            total[key] = total.get(key, 0) + value
    return {key: value for key, value in total.items() if value}


class StatTable:
    """Turns the rows that the game counts in into the names that people read, and back."""

    def __init__(self, table: Table) -> None:
        self.table = table

    def __getitem__(self, stat: int) -> Row:
        if not 0 <= stat < len(self.table):
            raise Refusal(messages.text("no_stat_row", row=int(stat), path=self.table.path))
        return self.table[stat]

    def name(self, stat: int) -> str:
        row = self[stat]
        name = row.text("Stat")
        return name if self.table.find("Stat", name) is row else f"#{stat}"

    def number(self, name: str) -> int:
        if row := self.table.find("Stat", name):
            return row.index
        if name[:1] == "#" and name[1:].isdecimal() and len(name) < 8:
            return self[int(name[1:])].index
        known = [row.text("Stat") for row in self.table]
        raise Refusal(messages.finding("d2-unknown-stat", None, name=name, near=known))

    def named(self, stats: StatList) -> tuple[Stat, ...]:
        """In the order that the game saves them."""
        return tuple(
            Stat(stat=self.name(stat), value=value, param=param)
            for (stat, param), value in sorted(stats.items())
            if value
        )

    def numbered(self, stats: Iterable[Stat]) -> StatList:
        numbered: StatList = {}
        for stat in stats:
            key = (self.number(stat.stat), stat.param)
            numbered[key] = numbered.get(key, 0) + stat.value
        return numbered

    def saved_range(self, stat: int) -> tuple[int, int]:
        """The least and the most that a save can hold."""
        least = -self[stat].number("Save Add")
        return least, least + (1 << self.width(stat)) - 1

    def width(self, stat: int, column: str = "Save Bits") -> int:
        return min(max(self[stat].number(column), 0), 32)

    def level_divisor(self, stat: int) -> int | None:
        """For a stat that grows with the wearer's level, what `value × level` is divided by."""
        row = self[stat]
        if row.number("op") in (2, 3, 4, 5) and row.text("op base").lower() == "level":
            return 1 << self.width(stat, "op param")
        return None
