"""A set of tables, read as a game whose monsters can be killed."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from modwright import Finding, Refusal
from modwright.odds import OddsRow
from modwright_loot import ClassNode, class_faults, measure

from .appraisal import Result
from .bases import BASE_TABLES, Bases
from .classes import Classes
from .items.outcomes import Outcomes
from .items.quality import Ladder
from .kill import Kill, Killer
from .monsters import DIFFICULTIES, KINDS, Monsters, Source
from .strings import Strings
from .tables import Tables
from .where import find_item, named_items, where
from .wording import messages

if TYPE_CHECKING:
    from .items.api import Items

SAMPLES = Path(__file__).parent / "samples"
CLASS_TABLES = ("ItemTypes", *BASE_TABLES, "UniqueItems", "SetItems", "TreasureClassEx")
KILL_TABLES = (*CLASS_TABLES, "ItemRatio", "MonStats")

Folder = str | PathLike[str]


class Game:
    """Every part is read when it is first needed. Whatever a user can get wrong raises Refusal.

    `homes` places superuniques and bosses in areas, which no table does. `upgrades` gives classes, by name,
    their chances in 1024 of an exceptional and of an elite base.
    """

    def __init__(
        self,
        tables: Tables,
        strings: Iterable[Folder] = (),
        lang: str = "en",
        *,
        homes: Mapping[str, str] | None = None,
        upgrades: Mapping[str, tuple[int, int]] | None = None,
    ) -> None:
        self.tables = tables
        self.lang = lang
        self._string_folders: list[Any] = [*tables.folders, *strings]
        self._homes = homes or {}
        self.upgrades = upgrades or {}

    @classmethod
    def open(cls, tables: Iterable[Folder], strings: Iterable[Folder] = (), lang: str = "en") -> "Game":
        """Read folders of tables; a later folder's files replace an earlier one's."""
        return cls(Tables.open(tables), strings, lang)

    @classmethod
    def sample(cls, lang: str = "en") -> "Game":
        """A tiny made-up game that comes with Modwright."""
        return cls.open([SAMPLES], lang=lang)

    @property
    def is_whole(self) -> bool:
        """Whether it has every table that a kill needs."""
        return all(name in self.tables for name in KILL_TABLES)

    @cached_property
    def bases(self) -> Bases:
        self.tables.require("ItemTypes", *BASE_TABLES)
        return Bases(self.tables)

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
        return Monsters(self.tables, self.classes, self.strings.name, self._homes)

    @cached_property
    def strings(self) -> Strings:
        return Strings.open(self._string_folders, self.lang)

    @cached_property
    def ladder(self) -> Ladder:
        return Ladder(self.tables)

    @cached_property
    def outcomes(self) -> Outcomes:
        return Outcomes(self.tables)

    @cached_property
    def items(self) -> "Items":
        """Builds finished items from a kill's drops."""
        from .items.api import Items

        return Items(self.tables, self.bases, self.strings)

    def kill(
        self,
        monster: str,
        kind: str | None = None,
        difficulty: str = "normal",
        area: str | None = None,
        killer: Killer | None = None,
    ) -> Kill:
        """A monster and an area go by id or by display name. With no `kind`, the name decides it."""
        kind = "regular" if kind == "boss" else kind
        _require_among(kind or "regular", KINDS)
        _require_among(difficulty, DIFFICULTIES)
        return Kill(self, self.monsters.source(monster, kind, difficulty, area), killer or Killer())

    def sources(self, difficulties: Sequence[str] = DIFFICULTIES, kinds: Sequence[str] = ()) -> list[Source]:
        """Every monster that has a treasure class, as each kind that it spawns as, in each of its areas."""
        for difficulty in difficulties:
            _require_among(difficulty, DIFFICULTIES)
        kinds = ["regular" if kind == "boss" else kind for kind in kinds]
        found = (
            source
            for difficulty in dict.fromkeys(difficulties)
            for source in self.monsters.sources(difficulty)
        )
        return [source for source in found if not kinds or source.kind in kinds]

    def where(
        self,
        item: str,
        killer: Killer | None = None,
        *,
        quality: str = "any",
        sources: Sequence[Source] | None = None,
        before_fallback: bool = False,
    ) -> list[OddsRow]:
        """Every source of an item, best first. The item goes by code, `index` or display name."""
        sources = self.sources() if sources is None else sources
        return where(self, find_item(self, item, quality), sources, killer or Killer(), before_fallback)

    def findable(self) -> list[OddsRow]:
        """What `where` can look for, once for each `item`: rows with no chance, and with a `quality`."""
        rows: dict[object, OddsRow] = {}
        for result in [*named_items(self), *map(Result, self.bases)]:
            row = self.odds_row(result)
            quality = result.quality.name.lower() if result.quality else "any"
            rows.setdefault(row.item, replace(row, extra={**row.extra, "quality": quality}))
        return list(rows.values())

    def check(self) -> list[Finding]:
        """All the faults of the tables."""
        from .checks.everything import check_game

        return check_game(self)

    def name_of(self, result: Result) -> str:
        if result.row:
            return self.strings.name(result.row.text("index"))
        row = result.base.row
        key = row.text("namestr") or result.base.code
        return self.strings.name(key if self.strings.get(key) else row.text("name") or key)

    def odds_row(self, result: Result, chance: float = 0.0, expected: float = 0.0) -> OddsRow:
        extra: dict[str, object] = {"base": result.base.code}
        if result.row:
            extra["row"] = result.row.index
        item = result.row.text("index") if result.row else result.base.code
        return OddsRow(item, self.name_of(result), chance, expected, extra)

    def require_sound(self, roots: Iterable[ClassNode]) -> None:
        """Refuse classes that the game itself could not finish rolling."""
        faults = class_faults(measure(roots), self.classes.place)
        if errors := [fault for fault in faults if fault.severity == "error"]:
            raise Refusal(*errors)


def _require_among(name: str, names: Iterable[str]) -> None:
    if name not in names:
        raise Refusal(messages.text("not_one_of", name=name, names=list(names)))
