"""What a set of tables holds: bases, classes, monsters, names. Each part is read when it is first needed.

The parts that odds can do without are also imported only then, for they bring pydantic.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any

from modwright import Refusal
from modwright_loot import ClassNode, class_faults
from modwright_odds import OddsRow

from .appraisal import Result
from .areas import Areas
from .bases import BASE_TABLES, Base, Bases
from .chests import Chests
from .classes import NAMED_TABLES, Classes
from .folders import is_base_folder
from .gates import Gates
from .items.outcomes import Outcomes
from .items.quality import Ladder, Quality, quality_of
from .monsters import Monsters
from .seasons import Season
from .strings import Strings
from .table import Row
from .tables import Tables
from .wording import messages

if TYPE_CHECKING:
    from .items.item import Item
    from .items.properties import Properties
    from .items.stats import StatTable
    from .terror import TerrorZones

CLASS_TABLES = ("ItemTypes", *BASE_TABLES, *NAMED_TABLES, "TreasureClassEx")
KILL_TABLES = (*CLASS_TABLES, "ItemRatio", "MonStats")
_QUALITY_TABLES = {
    Quality.LOW: "LowQualityItems",
    Quality.SUPERIOR: "QualityItems",
    Quality.SET: "SetItems",
    Quality.UNIQUE: "UniqueItems",
}

Folder = str | PathLike[str]


@dataclass(eq=False)
class World:
    tables: Tables
    string_folders: Sequence[Folder] = ()
    lang: str = "en"
    homes: Mapping[str, str] | None = None
    season: Season = field(default_factory=Season)
    upgrades: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    """By class name: the chances in 1024 of an exceptional and of an elite base."""

    @property
    def is_whole(self) -> bool:
        """Whether it has every table that a kill needs."""
        return all(name in self.tables for name in KILL_TABLES)

    @cached_property
    def bases(self) -> Bases:
        self.tables.require("ItemTypes", *BASE_TABLES)
        return Bases(self.tables)

    @cached_property
    def named_items(self) -> list[Result]:
        """Every unique and set item."""
        return [
            Result(base, quality_of(row), row)
            for table, column in NAMED_TABLES.items()
            for row in self.tables.optional(table)
            if row.text("index") and (base := self.bases.get(row.code(column)))
        ]

    @cached_property
    def classes(self) -> Classes:
        self.tables.require(*CLASS_TABLES)
        classes = Classes(self.tables, self.bases)
        for name, (exceptional, elite) in self.upgrades.items():
            if node := classes.get(name):
                node.factors = node.factors._replace(exceptional=exceptional, elite=elite)
        return classes

    @cached_property
    def monsters(self) -> Monsters:
        self.tables.require(*KILL_TABLES)
        parts = self.tables, self.classes, self.strings, self.areas, self.gates
        return Monsters(*parts, zones=lambda: self.zones, homes=self.homes or {})

    @cached_property
    def areas(self) -> Areas:
        return Areas(self.tables, self.strings)

    @cached_property
    def chests(self) -> Chests:
        self.tables.require(*KILL_TABLES)
        return Chests(self.areas, self.classes, self.gates, self.lang)

    @cached_property
    def gates(self) -> Gates:
        return Gates(self.tables, self.classes, self.season)

    @cached_property
    def zones(self) -> TerrorZones:
        from .terror import TerrorZones

        edition = "expansion" if any(map(is_base_folder, self.tables.folders)) else "rotw"
        return TerrorZones(self.tables.zones, edition=edition, is_ladder=self.season.is_ladder)

    @property
    def has_terror_classes(self) -> bool:
        return any("desecrated" in column.lower() for column in self.tables["MonStats"].header)

    def about(self) -> dict[str, Any]:
        """The kind of game, as plain data."""
        return {"ladder": self.season.is_ladder, "season": self.season.number}

    @cached_property
    def strings(self) -> Strings:
        folders: list[Any] = [*self.tables.folders, *self.string_folders]
        return Strings(folders, self.lang)

    @cached_property
    def ladder(self) -> Ladder:
        return Ladder(self.tables)

    @cached_property
    def outcomes(self) -> Outcomes:
        return Outcomes(self.tables, self.season)

    @cached_property
    def properties(self) -> Properties:
        from .items.properties import Properties

        return Properties(self.tables)

    @cached_property
    def stats(self) -> StatTable:
        from .items.stats import StatTable

        return StatTable(self.tables["ItemStatCost"])

    def base(self, code: str) -> Base:
        if base := self.bases.get(code):
            return base
        raise Refusal(messages.text("no_such_base", code=code))

    def row(self, table: str, index: int | None) -> Row | None:
        """A record may come from other tables than these, so a row that is not there is None."""
        rows = self.tables.optional(table).rows
        return rows[index] if index is not None and 0 <= index < len(rows) else None

    def quality_row(self, item: Item) -> Row | None:
        table = _QUALITY_TABLES.get(item.quality)
        return self.row(table, item.row) if table else None

    def base_name(self, base: Base) -> str:
        key = base.row.text("namestr") or base.code
        return self.strings.name(key if self.strings.has(key) else base.row.text("name") or key)

    def name_of(self, result: Result) -> str:
        return self.strings.name(result.key) if result.row else self.base_name(result.base)

    def odds_row(self, result: Result, chance: float = 0.0, expected: float = 0.0) -> OddsRow:
        extra: dict[str, object] = {"base": result.base.code}
        if result.row:
            extra["row"] = result.row.index
        return OddsRow(result.key, self.name_of(result), chance, expected, extra=extra)

    def require_sound(self, roots: Iterable[ClassNode]) -> None:
        """Refuse classes that the game itself could not finish rolling."""
        faults = class_faults(roots, self.classes.place)
        if errors := [fault for fault in faults if fault.severity == "error"]:
            raise Refusal(*errors)
