"""Which monster appears as what, and in which area.

Sources are an area's listed monsters with their `minion1`, `minion2` and `spawn`, the bosses, the
superuniques, and any other monster whose level needs no area. `where` and `monsters` leave out the rest and
list them in JSON as `left_out`. `diff` counts every monster that has a class, at the level of its own row if
it has no area.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from .homes import HOMES, UNUSED
from .table import Row, Table
from .tables import Tables

_LIST_COLUMNS = 25


class Monster(NamedTuple):
    """A row of MonStats, or a superunique with the row that it is built on."""

    stats: Row
    superunique: Row | None = None

    @property
    def key(self) -> str:
        return self.superunique.text("Superunique") if self.superunique else self.stats.text("Id")

    @property
    def name_key(self) -> str:
        return (self.superunique.text("Name") if self.superunique else self.stats.text("NameStr")) or self.key

    def scales(self, difficulty: str) -> bool:
        """Whether the area, and not its own row, gives its level."""
        return difficulty != "normal" and not self.stats.flag("boss") and not self.stats.flag("noRatio")


class Spawn(NamedTuple):
    monster: Monster
    kind: str
    area: Row | None
    uncertain: bool = False
    """Whether nothing says that it appears like this, or at which level."""


def list_columns(levels: Table, prefix: str) -> list[str]:
    """The columns of one of the areas' lists of monsters."""
    return list(filter(levels.has, (f"{prefix}{number}" for number in range(1, _LIST_COLUMNS + 1))))


class Spawns:
    """MonStats, SuperUniques and Levels, read together."""

    def __init__(self, tables: Tables) -> None:
        self._stats = tables["MonStats"]
        self._superuniques = tables.optional("SuperUniques")
        self._levels = tables.optional("Levels")
        self._homes: Mapping[str, Row] = {}
        self._by_lists: dict[bool, list[Spawn]] = {}
        self._every: dict[bool, list[Spawn]] = {}
        self._followers: dict[Row, list[Monster]] = {}

    def set_homes(self, homes: Mapping[str, Row]) -> None:
        """Place monsters, by their keys in lower case, over what is known of the unmodified game."""
        self._homes = homes

    @cached_property
    def superuniques(self) -> list[Monster]:
        pairs = ((self._stats.find("Id", row.text("Class")), row) for row in self._superuniques)
        return [Monster(stats, row) for stats, row in pairs if stats]

    @cached_property
    def everyone(self) -> list[Monster]:
        return [*self.superuniques, *(Monster(row) for row in self._stats if row.text("Id"))]

    def home(self, monster: Monster) -> Row | None:
        key = monster.key.lower()
        return self._homes.get(key) or (self._levels.find("Name", HOMES[key]) if key in HOMES else None)

    def placed(self, difficulty: str) -> list[Spawn]:
        """The monsters of the areas' lists, and the superuniques that have a home, with their followers."""
        is_normal = difficulty == "normal"
        if is_normal not in self._by_lists:
            spawns = [*self._in_areas(is_normal), *self._at_home()]
            self._by_lists[is_normal] = list(dict.fromkeys(spawns))
        return self._by_lists[is_normal]

    def every(self, difficulty: str) -> list[Spawn]:
        """Those that are placed, and then every other monster: a map or a skill may bring any."""
        # Nightmare and Hell have the same lists.
        is_normal = difficulty == "normal"
        if is_normal not in self._every:
            self._every[is_normal] = self._with_unplaced(difficulty)
        return self._every[is_normal]

    def _with_unplaced(self, difficulty: str) -> list[Spawn]:
        spawns = list(self.placed(difficulty))
        placed = {spawn.monster for spawn in spawns}
        bodies = {monster.stats for monster in self.superuniques}
        for monster in self.everyone:
            if monster in placed:
                continue
            home = self.home(monster)
            level_unknown = monster.scales(difficulty) and not home
            if monster.superunique:
                spawns.append(Spawn(monster, "superunique", None, level_unknown or monster.key in UNUSED))
                continue
            # The body of a superunique drops from the superunique's class, unless the user places it too.
            if monster.stats in bodies and monster.key.lower() not in self._homes:
                continue
            is_boss = monster.stats.flag("boss")
            uncertain = not (is_boss or home) and (
                level_unknown or monster in self._ever_placed or self._is_off(monster)
            )
            spawns += [Spawn(monster, kind, home, uncertain) for kind in ("regular", "quest")]
            if not is_boss:
                spawns += [Spawn(monster, kind, home, uncertain=True) for kind in ("champion", "unique")]
        return spawns

    @cached_property
    def _ever_placed(self) -> set[Monster]:
        return {spawn.monster for difficulty in ("normal", "hell") for spawn in self.placed(difficulty)}

    def _is_off(self, monster: Monster) -> bool:
        return any(self._stats.has(each) and not monster.stats.flag(each) for each in ("enabled", "killable"))

    def _in_areas(self, is_normal: bool) -> Iterator[Spawn]:
        prefixes = ("mon", "umon") if is_normal else ("nmon", "nmon")
        packs, leaders = (list_columns(self._levels, prefix) for prefix in prefixes)
        for area in self._levels:
            for monster in self._listed(area, packs):
                for each in (monster, *self._minions(monster), *self._offspring(monster)):
                    yield Spawn(each, "regular", area)
                if monster.stats.flag("TCQuestId"):
                    yield Spawn(monster, "quest", area)
            for monster in self._listed(area, leaders):
                yield Spawn(monster, "champion", area)
                yield Spawn(monster, "unique", area)
                for each in self._minions(monster) or [monster]:
                    yield Spawn(each, "minion", area)

    def _at_home(self) -> Iterator[Spawn]:
        for monster in self.superuniques:
            home = self.home(monster)
            if home:
                yield Spawn(monster, "superunique", home)
            if home and monster.superunique and monster.superunique.flag("MaxGrp"):
                for each in self._minions(monster) or [Monster(monster.stats)]:
                    yield Spawn(each, "minion", home)

    def _listed(self, area: Row, columns: list[str]) -> list[Monster]:
        monsters = (self._by_id.get(name.lower()) for name in map(area.text, columns) if name)
        return [monster for monster in monsters if monster]

    @cached_property
    def _by_id(self) -> dict[str, Monster]:
        """In lower case. Of two rows with one id, the first counts."""
        return {each.key.lower(): each for each in reversed(self.everyone) if not each.superunique}

    def _minions(self, monster: Monster) -> list[Monster]:
        if monster.stats not in self._followers:
            rows = (self._stats.find("Id", monster.stats.text(column)) for column in ("minion1", "minion2"))
            self._followers[monster.stats] = [Monster(row) for row in rows if row]
        return self._followers[monster.stats]

    def _offspring(self, monster: Monster) -> list[Monster]:
        """What it lays or gives birth to, and what comes of those."""
        rows: list[Row] = []
        row = self._stats.find("Id", monster.stats.text("spawn"))
        while row and row not in rows:
            rows.append(row)
            row = self._stats.find("Id", row.text("spawn"))
        return [Monster(row) for row in rows]
