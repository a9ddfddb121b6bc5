"""Chests: which class an area's chests roll, and how often."""

from dataclasses import replace

from modwright import Refusal
from modwright_loot import ClassNode

from .areas import Areas
from .classes import Classes
from .columns import DIFFICULTY_SUFFIXES
from .gates import Gates
from .scene import Scene
from .source import Killer, Source
from .table import Row
from .wording import messages

CHEST = "chest"
"""What stands in the place of a monster's id."""

# For each act, the two rows of Levels whose levels the game divides into thirds.
_ACT_ENDS = ((2, 37), (41, 73), (76, 102), (104, 108), (109, 136))
_TIERS = "ABC"


class Chests:
    def __init__(self, areas: Areas, classes: Classes, gates: Gates, lang: str) -> None:
        self._areas, self._classes, self._gates = areas, classes, gates
        self.name = messages.text("chest").render(lang)
        self._empty = ClassNode(messages.text("empty_chest").render(lang))
        self._roots: dict[tuple[ClassNode, str], ClassNode] = {}

    def sources(self, kind: str, difficulty: str, killer: Killer) -> list[Source]:
        """One for each area that has a level, as towns do not, and whose class is defined."""
        if not self._areas.has_levels(difficulty):
            return []
        areas = (area for area in self._areas.table if self._areas.level(area, difficulty) > 0)
        sources = (self._source(area, kind, difficulty, killer) for area in areas)
        return [source for source in sources if source]

    def source(self, area: Row, kind: str, difficulty: str, killer: Killer) -> Source:
        if source := self._source(area, kind, difficulty, killer):
            return source
        name = self._class_name(area, difficulty, self._tier(area, difficulty))
        raise Refusal(messages.text("no_chest_class", area=area.text("Name"), name=name))

    def _source(self, area: Row, kind: str, difficulty: str, killer: Killer) -> Source | None:
        tier = self._tier(area, difficulty)
        node = self._classes.get(self._class_name(area, difficulty, tier))
        if node is None:
            return None
        view = self._gates.view(Scene(difficulty, kind, None, False, killer.terror_level is not None, 0))
        level = max(1, self._areas.level(area, difficulty))
        root = self._opened(view.root(node), kind)
        key, name = self._areas.names(area)
        return Source(CHEST, self.name, kind, difficulty, key, name, level, root, None, view, chest_tier=tier)

    def _opened(self, node: ClassNode, kind: str) -> ClassNode:
        """A locked chest rolls its class twice. Any other is empty one time in four, whoever is playing."""
        if (node, kind) not in self._roots:
            unlocked = ClassNode(node.name, entries=[(self._empty, 1), (node, 3)])
            self._roots[node, kind] = unlocked if kind == "chest" else replace(node, rounds=2)
        return self._roots[node, kind]

    def _class_name(self, area: Row, difficulty: str, tier: int) -> str:
        parts = (f"Act {_act(area) + 1}", DIFFICULTY_SUFFIXES[difficulty], f"Chest {_TIERS[tier]}")
        return " ".join(filter(None, parts))

    def _tier(self, area: Row, difficulty: str) -> int:
        rows = self._areas.table.rows
        # The game takes an area that is not there as level 1.
        low, high = (
            self._areas.level(rows[at], difficulty) if at < len(rows) else 1 for at in _ACT_ENDS[_act(area)]
        )
        third = (abs(high - low) + 1) // 3
        level = self._areas.level(area, difficulty)
        if level < low + third:
            return 0
        return 1 if level < low + 2 * third else 2


def _act(area: Row) -> int:
    return min(max(area.number("Act"), 0), len(_ACT_ENDS) - 1)
