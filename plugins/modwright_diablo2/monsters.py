"""Who can be killed where, and which class and level that kill rolls with."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from modwright import Refusal
from modwright_loot import ClassNode

from .classes import Classes
from .columns import DIFFICULTY_SUFFIXES
from .spawns import Monster, Spawns
from .strings import Strings
from .table import Row
from .tables import Tables
from .wording import messages

DIFFICULTIES = tuple(DIFFICULTY_SUFFIXES)
"""The difficulties, easiest first."""

# For each kind: the number of its MonStats `TreasureClass` column, and its level bonus.
_KIND_RULES = {
    "regular": (1, 0),
    "minion": (1, 3),
    "champion": (2, 2),
    "berserker": (2, 3),
    "unique": (3, 3),
    "superunique": (0, 3),
    "quest": (4, 0),
}
KINDS = tuple(_KIND_RULES)
"""What a monster can be killed as. `boss` is taken for `regular`."""
SOURCE_KEYS = (
    "monster",
    "monster_name",
    "kind",
    "difficulty",
    "area",
    "area_name",
    "monster_level",
    "treasure_class",
)
_AREA_LEVELS = {"nightmare": "MonLvl2Ex", "hell": "MonLvl3Ex"}
_MOST_LISTED = 10


class Source(NamedTuple):
    """One kind of kill."""

    monster: str
    """The MonStats `Id`, or the SuperUniques key."""
    name: str
    kind: str
    difficulty: str
    area: str | None
    """The Levels `Name`, if it is known."""
    area_name: str | None
    level: int
    treasure_class: ClassNode
    """After the group upgrade."""
    stats_row: int
    uncertain: bool = False
    """Whether no table says that it appears like this. Its level is then that of its own row."""

    def as_dict(self) -> dict[str, Any]:
        who = (self.monster, self.name, self.kind, self.difficulty, self.area, self.area_name, self.level)
        return dict(zip(SOURCE_KEYS, (*who, self.treasure_class.name), strict=True))


def class_cell(monster: Monster, kind: str, difficulty: str) -> tuple[Row, str]:
    suffix = DIFFICULTY_SUFFIXES[difficulty]
    if monster.superunique:
        return monster.superunique, f"TC{suffix}"
    return monster.stats, f"TreasureClass{_KIND_RULES[kind][0]}{suffix}"


def require_among(name: str, names: Sequence[str]) -> None:
    if name not in names:
        raise Refusal(messages.text("not_one_of", name=name, names=list(names)))


def _as_kind(word: str) -> str:
    require_among(word, (*KINDS, "boss"))
    return "regular" if word == "boss" else word


class Monsters:
    """MonStats, SuperUniques and Levels, read together.

    `homes` maps superuniques and bosses to areas, over those known from the unmodified game.
    """

    def __init__(self, tables: Tables, classes: Classes, strings: Strings, homes: Mapping[str, str]) -> None:
        self._spawns = Spawns(tables)
        self._levels = tables.optional("Levels")
        self._classes = classes
        self._strings = strings
        self._display = cache(strings.name)
        self._spawns.set_homes(
            {self.find(monster)[0].key.lower(): self.areas(area)[0] for monster, area in homes.items()}
        )

    def name_of(self, monster: Monster) -> str:
        return self._display(monster.name_key)

    def find(self, name: str, kind: str | None = None) -> list[Monster]:
        """The monster with this id or key; else all with this display name, or with one that holds it."""
        everyone = self._spawns.everyone

        def of_kind(monsters: list[Monster]) -> list[Monster]:
            return [
                each for each in monsters if not kind or bool(each.superunique) == (kind == "superunique")
            ]

        found = self._called(name, of_kind(everyone)) or self._called(name, everyone)
        found = found or self._partly_called(name, everyone)
        if not of_kind(found):
            variant = "is_superunique" if found[0].superunique else "is_no_superunique"
            raise Refusal(messages.text(variant, name=name))
        return of_kind(found)

    def _called(self, name: str, pool: list[Monster]) -> list[Monster]:
        wanted = name.strip().casefold()
        return (
            [each for each in pool if each.key == name][:1]
            or [each for each in pool if each.key.casefold() == wanted][:1]
            or [each for each in pool if self._is_called(each.name_key, wanted)]
        )

    def _partly_called(self, name: str, pool: list[Monster]) -> list[Monster]:
        wanted = name.strip().casefold()
        if found := self._called(f"the {wanted}", pool):
            return found
        found = [each for each in pool if wanted and wanted in self.name_of(each).casefold()]
        found = found or [each for each in pool if wanted and wanted in each.key.casefold()]
        names = list(dict.fromkeys(map(self.name_of, found)))
        if len(names) > 1:
            raise Refusal(messages.text("part_of_names", name=name, names=names[:_MOST_LISTED]))
        if not found:
            near = [text for each in pool for text in (each.key, self.name_of(each))]
            raise self._strings.unknown("monster", name, near)
        return found

    def areas(self, name: str) -> list[Row]:
        """The area with this Levels `Name`; failing that, all that have this display name."""
        if row := self._levels.find("Name", name.strip()):
            return [row]
        wanted = name.strip().casefold()
        for called in (wanted, f"the {wanted}") if wanted else ():
            if rows := [row for row in self._levels if self._is_called(row.text("LevelName"), called)]:
                return rows
        near = [text for row in self._levels for text in (row.text("Name"), self._area_name(row))]
        raise self._strings.unknown("area", name, near)

    def source(self, name: str, kind: str | None, difficulty: str, area: str | None = None) -> Source:
        """The one kill that these words describe. Raises Refusal if there is none, or if several differ."""
        require_among(difficulty, DIFFICULTIES)
        kind = kind and _as_kind(kind)
        found = self.find(name, kind)
        if found[0].superunique:
            found = [each for each in found if each.superunique]
        kind = kind or ("superunique" if found[0].superunique else "regular")
        given = self.areas(area) if area else []
        found = [each for each in found if self._root(each, kind, difficulty)] or found[:1]
        if len(found) > 1:
            found = self._narrow(found, kind, difficulty, given)
        sources = []
        for monster in found:
            root = self._require_class(monster, kind, difficulty)
            places = self._places(monster, kind, difficulty, given)
            sources += [self._source(monster, kind, difficulty, place, root) for place in places]
        if len({(each.treasure_class, each.level) for each in sources}) == 1:
            return sources[0]
        if len(found) > 1:
            raise Refusal(messages.text("which_monster", name=name, keys=[each.key for each in found]))
        choices = [f"{each.area} ({each.area_name}, {each.level})" for each in sources]
        raise Refusal(messages.text("which_area", name=name, areas=choices))

    def sources(
        self, difficulties: Sequence[str], kinds: Sequence[str] = (), *, uncertain: bool = False
    ) -> list[Source]:
        """Every kill that has a class; with `uncertain`, also those that no table places."""
        for difficulty in difficulties:
            require_among(difficulty, DIFFICULTIES)
        wanted = [*map(_as_kind, kinds)] or KINDS
        sources = []
        for difficulty in dict.fromkeys(difficulties):
            for spawn in self._spawns.every(difficulty):
                if spawn.kind not in wanted or (spawn.uncertain and not uncertain):
                    continue
                if root := self._root(spawn.monster, spawn.kind, difficulty):
                    source = self._source(spawn.monster, spawn.kind, difficulty, spawn.area, root)
                    sources.append(source._replace(uncertain=True) if spawn.uncertain else source)
        return sources

    def _is_called(self, key: str, wanted: str) -> bool:
        return wanted in (key.strip().casefold(), self._display(key).strip().casefold())

    def _area_name(self, area: Row) -> str:
        return self._display(area.text("LevelName")).strip() or area.text("Name")

    def _root(self, monster: Monster, kind: str, difficulty: str) -> ClassNode | None:
        row, column = class_cell(monster, kind, difficulty)
        if kind == "quest" and not row.flag("TCQuestId"):
            return None
        return self._classes.get(row.text(column))

    def _require_class(self, monster: Monster, kind: str, difficulty: str) -> ClassNode:
        if root := self._root(monster, kind, difficulty):
            return root
        row, column = class_cell(monster, kind, difficulty)
        name = row.text(column)
        if name and not self._classes.get(name):
            variant = "unknown_class"
        else:
            variant, column = "no_class", "TCQuestId" if name else column
        facts = {"monster": monster.key, "column": row.table.heading(column), "file": row.table.path}
        raise Refusal(messages.text(variant, name=name, line=row.line, **facts))

    def _narrow(self, found: list[Monster], kind: str, difficulty: str, given: list[Row]) -> list[Monster]:
        """Of several monsters with one name, those that live in the given area, or else anywhere."""
        spawns = self._spawns.every(difficulty)
        living = {monster for monster, _, area, _ in spawns if area and (not given or area in given)}
        return [each for each in found if each in living] or found

    def _places(self, monster: Monster, kind: str, difficulty: str, given: list[Row]) -> list[Row | None]:
        if len(given) == 1:
            return [*given]
        if not given and ((home := self._spawns.home(monster)) or not monster.scales(difficulty)):
            return [home]
        spawns = self._spawns.placed(difficulty)
        haunts = dict.fromkeys(spawn.area for spawn in spawns if spawn.monster == monster and spawn.area)
        if places := [area for area in haunts if not given or area in given] or given:
            return [*places]
        raise Refusal(messages.text("needs_area", name=monster.key))

    def _source(
        self, monster: Monster, kind: str, difficulty: str, area: Row | None, root: ClassNode
    ) -> Source:
        level = _KIND_RULES[kind][1]
        if area and monster.scales(difficulty):
            if not area.table.has(column := _AREA_LEVELS[difficulty]):
                raise Refusal(
                    messages.finding("d2-unreadable-table.columns", area.table.place(), names=[column])
                )
            level += area.number(column)
            root = root.at_level(level)
        else:
            level += monster.stats.number(f"Level{DIFFICULTY_SUFFIXES[difficulty]}")
        key, shown = (area.text("Name"), self._area_name(area)) if area else (None, None)
        name = self.name_of(monster)
        return Source(
            monster.key, name, kind, difficulty, key, shown, max(1, level), root, monster.stats.index
        )
