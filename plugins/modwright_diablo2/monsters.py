"""Monsters by name, and which class and level a kill rolls with."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from modwright import Refusal
from modwright_loot import ClassNode

from .areas import Areas
from .classes import Classes
from .columns import DIFFICULTY_SUFFIXES
from .gates import Gates
from .scene import Scene
from .source import Killer, Source
from .spawns import Monster, Spawn, Spawns
from .strings import Strings, folded
from .table import Row
from .tables import Tables
from .wording import messages

if TYPE_CHECKING:
    from .terror import TerrorZones, Zone


class _Kind(NamedTuple):
    level_bonus: int
    column: str
    """Of its class in MonStats, without the difficulty's suffix."""
    terror_column: str


class _Facts(NamedTuple):
    """What a monster's rows say for one difficulty."""

    key: str
    name: str
    stats_id: str
    is_boss: bool
    scales: bool
    level: int


_KINDS = {
    "regular": _Kind(0, "TreasureClass1", "TreasureClassDesecrated"),
    "minion": _Kind(3, "TreasureClass1", "TreasureClassDesecrated"),
    "champion": _Kind(2, "TreasureClass2", "TreasureClassDesecratedChamp"),
    "berserker": _Kind(3, "TreasureClass2", "TreasureClassDesecratedChamp"),
    "unique": _Kind(3, "TreasureClass3", "TreasureClassDesecratedUnique"),
    "superunique": _Kind(3, "", ""),
    "quest": _Kind(0, "TreasureClass4", "TreasureClass4"),
    "herald": _Kind(3, "TreasureClassHerald", "TreasureClassHerald"),
}
# A terror zone lifts a boss as high as a unique.
_TERROR_BOSS_BONUS = 3
_MOST_LISTED = 10


class Monsters:
    """`homes` maps superuniques and bosses to areas, over those known from the unmodified game."""

    def __init__(
        self,
        tables: Tables,
        classes: Classes,
        strings: Strings,
        areas: Areas,
        gates: Gates,
        zones: Callable[[], TerrorZones],
        homes: Mapping[str, str],
    ) -> None:
        self._classes, self._strings, self._areas, self._gates = classes, strings, areas, gates
        self._zones = zones
        self._spawns = Spawns(tables)
        # A monster is asked about once for each of its areas and kinds.
        self._facts = cache(self._read_facts)
        self._spawns.set_homes(
            {self.find(monster)[0].key.lower(): areas.find(area)[0] for monster, area in homes.items()}
        )

    def name_of(self, monster: Monster) -> str:
        return self._strings.name(monster.name_key)

    def has(self, key: str) -> bool:
        return any(monster.key.casefold() == key.casefold() for monster in self._spawns.everyone)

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
        wanted = folded(name)
        return (
            [each for each in pool if each.key == name][:1]
            or [each for each in pool if each.key.casefold() == wanted][:1]
            or [each for each in pool if self._strings.is_called(each.name_key, wanted)]
        )

    def _partly_called(self, name: str, pool: list[Monster]) -> list[Monster]:
        wanted = folded(name)
        if found := self._called(f"the {wanted}", pool):
            return found
        found = [each for each in pool if wanted and wanted in folded(self.name_of(each))]
        found = found or [each for each in pool if wanted and wanted in each.key.casefold()]
        names = list(dict.fromkeys(map(self.name_of, found)))
        if len(names) > 1:
            raise Refusal(messages.text("part_of_names", name=name, names=names[:_MOST_LISTED]))
        if not found:
            near = [text for each in pool for text in (each.key, self.name_of(each))]
            raise self._strings.unknown("monster", name, near)
        return found

    def source(
        self, name: str, kind: str | None, difficulty: str, given: list[Row], killer: Killer
    ) -> Source:
        """The one kill that these words describe. Raises Refusal if there is none, or if several differ."""
        found = self.find(name, kind)
        if found[0].superunique:
            found = [each for each in found if each.superunique]
        kind = kind or ("superunique" if found[0].superunique else "regular")
        terror = killer.terror_level is not None
        if kind == "herald" and not terror:
            raise Refusal(messages.text("herald_needs_terror"))
        found = [each for each in found if self._root(each, kind, difficulty, terror)] or found[:1]
        if len(found) > 1:
            found = self._narrow(found, difficulty, given)
        sources = []
        for monster in found:
            for column in ("CannotDesecrate", "CannotHerald") if kind == "herald" else ("CannotDesecrate",):
                if terror and monster.stats.flag(column):
                    raise Refusal(messages.text("cannot_be_terrorized", name=monster.key, column=column))
            root = self._require_class(monster, kind, difficulty, terror)
            for place in self._places(monster, difficulty, given, terror):
                zone = self._require_zone(place, kind, difficulty, killer) if terror else None
                sources.append(self._source(Spawn(monster, kind, place), difficulty, root, zone, killer))
        if len({(each.treasure_class, each.level) for each in sources}) == 1:
            return sources[0]
        if len(found) > 1:
            raise Refusal(messages.text("which_monster", name=name, keys=[each.key for each in found]))
        choices = [f"{each.area} ({each.area_name}, {each.level})" for each in sources]
        raise Refusal(messages.text("which_area", name=name, areas=choices))

    def sources(self, difficulty: str, kinds: Sequence[str], killer: Killer) -> list[Source]:
        """Every kill that has a class. For a killer in terror zones, each area that can be one is."""
        sources = []
        for spawn, zone in self._in_zones(self._spawns.every(difficulty), difficulty, killer):
            root = spawn.kind in kinds and self._root(spawn.monster, spawn.kind, difficulty, zone is not None)
            if root:
                sources.append(self._source(spawn, difficulty, root, zone, killer))
        return sources

    def _in_zones(
        self, spawns: list[Spawn], difficulty: str, killer: Killer
    ) -> Iterator[tuple[Spawn, Zone | None]]:
        """Each spawn with its terror zone, if any. What can be a unique there can be a Herald."""
        for spawn in spawns:
            is_terrorized = killer.terror_level and not spawn.monster.stats.flag("CannotDesecrate")
            zone = self._zones().zone(spawn.area, difficulty) if is_terrorized else None
            yield spawn, zone
            if zone and spawn.kind == "unique" and killer.herald_tier <= len(zone.herald_tiers):
                yield spawn._replace(kind="herald"), zone

    def _root(self, monster: Monster, kind: str, difficulty: str, terror: bool) -> ClassNode | None:
        row, column = _class_cell(monster, kind, difficulty, terror)
        if (kind == "quest" and not row.flag("TCQuestId")) or (kind == "herald" and row.flag("CannotHerald")):
            return None
        return self._classes.get(row.text(column))

    def _require_class(self, monster: Monster, kind: str, difficulty: str, terror: bool) -> ClassNode:
        if root := self._root(monster, kind, difficulty, terror):
            return root
        row, column = _class_cell(monster, kind, difficulty, terror)
        name = row.text(column)
        if name and not self._classes.get(name):
            variant = "unknown_class"
        else:
            variant, column = "no_class", "TCQuestId" if name else column
        facts = {"monster": monster.key, "column": row.table.heading(column), "file": row.table.path}
        raise Refusal(messages.text(variant, name=name, line=row.line, **facts))

    def _require_zone(self, area: Row | None, kind: str, difficulty: str, killer: Killer) -> Zone:
        zones = self._zones()
        zone = zones.zone(area, difficulty)
        if zone is None:
            name = self._areas.names(area)[1] or difficulty
            raise Refusal(messages.text("never_terror_zone", name=name, path=str(zones.file)))
        if kind == "herald" and killer.herald_tier > len(zone.herald_tiers):
            raise Refusal(
                messages.text("no_such_herald", tier=killer.herald_tier, count=len(zone.herald_tiers))
            )
        return zone

    def _narrow(self, found: list[Monster], difficulty: str, given: list[Row]) -> list[Monster]:
        """Of several monsters with one name, those that live in the given area, or else anywhere."""
        spawns = self._spawns.every(difficulty)
        living = {monster for monster, _, area, _ in spawns if area and (not given or area in given)}
        return [each for each in found if each in living] or found

    def _places(self, monster: Monster, difficulty: str, given: list[Row], terror: bool) -> list[Row | None]:
        if len(given) == 1:
            return [*given]
        home = self._spawns.home(monster)
        if not given and home:
            return [home]
        # In a terror zone the area may have settings of its own, whatever gives the monster its level.
        if not given and not monster.scales(difficulty) and not (terror and self._zones().file):
            return [None]
        spawns = self._spawns.placed(difficulty)
        haunts = dict.fromkeys(spawn.area for spawn in spawns if spawn.monster == monster and spawn.area)
        if places := [area for area in haunts if not given or area in given] or given:
            return [*places]
        if not monster.scales(difficulty):
            return [None]
        raise Refusal(messages.text("needs_area", name=monster.key))

    def _source(
        self, spawn: Spawn, difficulty: str, root: ClassNode, zone: Zone | None, killer: Killer
    ) -> Source:
        monster, kind, area, uncertain = spawn
        facts = self._facts(monster, difficulty)
        bonus = _KINDS[kind].level_bonus
        level = bonus + (self._areas.level(area, difficulty) if area and facts.scales else facts.level)
        tier = killer.herald_tier if kind == "herald" else 0
        if zone and killer.terror_level:
            level = max(
                level, zone.level(killer.terror_level) + (_TERROR_BOSS_BONUS if facts.is_boss else bonus)
            )
            boost = zone.herald_tiers[tier - 1].herald_treasure_class_level_boost if tier else 0
            root = root.at_level(level + boost)
        elif facts.scales:
            root = root.at_level(level)
        view = self._gates.only_view or self._gates.view(
            Scene(difficulty, kind, facts.stats_id, facts.is_boss, bool(zone), tier)
        )
        return Source(
            facts.key,
            facts.name,
            kind,
            difficulty,
            *self._areas.names(area),
            level=max(1, level),
            treasure_class=view.root(root),
            stats_row=monster.stats.index,
            view=view,
            terrorized=bool(zone),
            uncertain=uncertain,
        )

    def _read_facts(self, monster: Monster, difficulty: str) -> _Facts:
        stats = monster.stats
        return _Facts(
            monster.key,
            self.name_of(monster),
            stats_id=stats.text("Id").lower(),
            is_boss=stats.flag("boss"),
            scales=monster.scales(difficulty),
            level=stats.number(f"Level{DIFFICULTY_SUFFIXES[difficulty]}"),
        )


def _class_cell(monster: Monster, kind: str, difficulty: str, terror: bool) -> tuple[Row, str]:
    """In a terror zone, a blank Desecrated cell leaves the monster its ordinary class."""
    suffix = DIFFICULTY_SUFFIXES[difficulty]
    if monster.superunique:
        row, column, terror_column = monster.superunique, f"TC{suffix}", f"TC{suffix} Desecrated"
    else:
        row, column, terror_column = (
            monster.stats,
            _KINDS[kind].column + suffix,
            _KINDS[kind].terror_column + suffix,
        )
    return row, terror_column if terror and row.text(terror_column) else column
