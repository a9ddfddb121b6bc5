"""What can become of the ladder's result: the rows that a base may take, and the fall-backs.

The generator draws from these lists and exact odds count them, so the two cannot disagree.
"""

from collections.abc import Container
from functools import cached_property
from typing import NamedTuple

from ..bases import Base
from ..seasons import Season
from ..table import Row, Table
from ..tables import Tables
from .affixes import Affixes
from .quality import Quality
from .traits import is_gear

FALL_BACK = {
    Quality.UNIQUE: Quality.RARE,
    Quality.SET: Quality.MAGIC,
    Quality.RARE: Quality.MAGIC,
    Quality.MAGIC: Quality.SUPERIOR,
    Quality.SUPERIOR: Quality.NORMAL,
    Quality.LOW: Quality.NORMAL,
}

# The game knows the Cow King's set, and the cows that alone drop it, by their rows.
_COW_SET = 29
COW = 391

_SUPERIOR_COLUMNS = {
    "shie": "shield",
    "scep": "scepter",
    "wand": "wand",
    "staf": "staff",
    "boot": "boots",
    "glov": "gloves",
    "belt": "belt",
    "bow": "bow",
    "xbow": "bow",
}
_ROWS_WITHOUT_DURABILITY = 4


class Candidate(NamedTuple):
    row: Row
    weight: int
    level: int
    cows_only: bool
    spawnable: bool
    """Whether it is drawn at random. If not, a class can still name it."""


def can_be_named_when_off(table: Table) -> bool:
    """Whether a row that is not `spawnable`, or not `enabled`, still drops where a class names it.

    Resurrected changed this when it brought seasons, and renamed the column later.
    """
    return table.has("spawnable") or (table.has("enabled") and table.has("firstLadderSeason"))


class Outcomes:
    """Where a table of affixes or names is absent, odds take it that the table would serve every item."""

    def __init__(self, tables: Tables, season: Season) -> None:
        self._tables = tables
        self._season = season
        self._names: dict[tuple[str, frozenset[str]], list[Row]] = {}
        self._nameable: dict[frozenset[str], bool] = {}

    def candidates(
        self,
        base: Base,
        ilvl: int,
        quality: Quality,
        monster: int | None = None,
        requested: Row | None = None,
        barred: Container[Row] = (),
    ) -> list[tuple[Row, int]]:
        """The UniqueItems or SetItems rows that a drop of MonStats row `monster` may be, with weights.

        A `requested` row that can drop is the only one. Conditions keep the `barred` rows out of the draw.
        """
        drawn = []
        for each in self.rows_of(base, quality):
            if each.level > ilvl or (each.cows_only and monster != COW):
                continue
            if each.row is requested:
                return [(each.row, 1)]
            if each.spawnable and each.row not in barred:
                drawn.append((each.row, each.weight))
        return drawn

    def rows_of(self, base: Base, quality: Quality) -> list[Candidate]:
        """The uniques or set items of a base that are in the game at all."""
        return (self._uniques if quality is Quality.UNIQUE else self._set_items).get(base.code, [])

    def once_a_game(self, base: Base, unique: Row) -> bool:
        return not unique.flag("nolimit") and not base.row.flag("quest")

    def settle(self, base: Base, ilvl: int, quality: Quality, *, heads: bool = True) -> Quality:
        """The quality in which an item ends when it gets no UniqueItems or SetItems row.

        A unique that has already dropped settles as a rare does. `heads` says whether the first step of the
        item's stream is odd. It matters only to a base with magic prefixes but no suffixes, which becomes
        magic only if that step gives it a prefix.
        """
        while not self._holds(base, ilvl, quality, heads):
            quality = FALL_BACK[quality]
        return quality

    def rare_names(self, table: str, base: Base) -> list[Row]:
        """The rows of RarePrefix or RareSuffix that fit."""
        key = (table, base.types)
        if key not in self._names:
            self._names[key] = [row for row in self._tables[table] if base.fits(row)]
        return self._names[key]

    def superior_rows(self, base: Base) -> tuple[int, list[Row]]:
        """How many QualityItems rows are drawn from, and those of them that apply."""
        rows = self._tables["QualityItems"].rows
        if base.type_row.flag("Throwable") or base.row.flag("nodurability"):
            rows = rows[:_ROWS_WITHOUT_DURABILITY]
        column = _SUPERIOR_COLUMNS.get(base.type, "weapon" if base.is_a("weap") else "armor")
        return len(rows), [row for row in rows if row.flag(column) and is_gear(base)]

    @cached_property
    def prefixes(self) -> Affixes:
        return Affixes(self._tables["MagicPrefix"], self._tables.optional("Properties"))

    @cached_property
    def suffixes(self) -> Affixes:
        return Affixes(self._tables["MagicSuffix"], self._tables.optional("Properties"))

    def _holds(self, base: Base, ilvl: int, quality: Quality, heads: bool) -> bool:
        match quality:
            case Quality.UNIQUE:
                return base.row.flag("unique")
            case Quality.SET:
                return False
            case Quality.RARE:
                return (
                    base.type_row.flag("Rare")
                    and self._has_rare_name(base)
                    and self._has_affix(base, ilvl, rare=True, prefixes=True)
                )
            case Quality.MAGIC:
                return self._has_affix(base, ilvl, rare=False, prefixes=heads)
            case Quality.SUPERIOR if "QualityItems" in self._tables:
                return bool(self.superior_rows(base)[1])
            case Quality.SUPERIOR | Quality.LOW:
                return is_gear(base)
        return True

    def _has_rare_name(self, base: Base) -> bool:
        if base.types not in self._nameable:
            self._nameable[base.types] = all(
                table not in self._tables or any(map(base.fits, self._tables[table]))
                for table in ("RarePrefix", "RareSuffix")
            )
        return self._nameable[base.types]

    def _has_affix(self, base: Base, ilvl: int, *, rare: bool, prefixes: bool) -> bool:
        if "MagicPrefix" not in self._tables or "MagicSuffix" not in self._tables:
            return is_gear(base) or base.type_row.flag("Magic")
        return any(self.suffixes.candidates(base, ilvl, rare=rare)) or (
            prefixes and any(self.prefixes.candidates(base, ilvl, rare=rare))
        )

    @cached_property
    def _uniques(self) -> dict[str, list[Candidate]]:
        return self._by_base("UniqueItems", "code")

    @cached_property
    def _set_items(self) -> dict[str, list[Candidate]]:
        return self._by_base("SetItems", "item")

    def _by_base(self, name: str, column: str) -> dict[str, list[Candidate]]:
        table = self._tables.optional(name)
        has_spawnable = can_be_named_when_off(table)
        needs_enabled = name == "UniqueItems" and not has_spawnable
        switch = "spawnable" if table.has("spawnable") else "enabled"
        grouped: dict[str, list[Candidate]] = {}
        for row in table:
            if row.flag("disabled") or (needs_enabled and not row.flag("enabled")):
                continue
            if self._season.allows(row):
                weight, spawnable = max(row.number("rarity"), 1), not has_spawnable or row.flag(switch)
                candidate = Candidate(row, weight, row.number("lvl"), self._is_cow_set(row), spawnable)
                grouped.setdefault(row.code(column), []).append(candidate)
        return grouped

    def _is_cow_set(self, row: Row) -> bool:
        owner = self._tables.optional("Sets").find("index", row.text("set"))
        return owner.index == _COW_SET if owner else row.text("set") == "Cow King's Leathers"
