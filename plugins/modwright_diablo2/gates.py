"""Resurrected's conditions and seasons: which classes and items are open to one drop."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from modwright_loot import ClassNode

from .bases import BASE_TABLES
from .classes import NAMED_TABLES, Classes, ItemEntry
from .formula import FormulaError, Value, parse
from .scene import Scene
from .seasons import Season
from .table import Row
from .tables import Tables

CONDITION_COLUMNS = {
    "TreasureClassEx": "ConditionCalc",
    **dict.fromkeys((*BASE_TABLES, *NAMED_TABLES), "DropConditionCalc"),
}
_QUEST_COLUMN = "QuestFlagEx"


class Condition(NamedTuple):
    """A cell that can close its row."""

    column: str
    text: str

    def value(self, scene: Scene) -> Value:
        if self.column == _QUEST_COLUMN:
            return None
        try:
            return parse(self.text)(scene.ask)
        except FormulaError:
            return None


class View:
    """The classes as they are to the drops for which the same rows are closed."""

    def __init__(
        self, classes: Classes, closed: frozenset[Row], unknown: Mapping[Condition, Sequence[Row]]
    ) -> None:
        self.unknown = unknown
        """The conditions that cannot be evaluated, with their rows. They are taken as met."""
        self.barred = frozenset(row for row in closed if row.table.name in NAMED_TABLES)
        """The uniques and set items that are not drawn at random."""
        self._classes, self._closed = classes, closed
        self._changed: dict[ClassNode, ClassNode] = {}
        # A class can name only itself and those before it, so one pass finds all that change.
        for node in classes if closed else ():
            self._filter(node)

    def root(self, node: ClassNode) -> ClassNode:
        """The class as it is rolled: without the entries that are closed, or empty if it is itself."""
        return self._changed.get(node, node)

    def _filter(self, node: ClassNode) -> None:
        entries = (
            [] if self._is_closed(node) else [pair for pair in node.entries if not self._is_closed(pair[0])]
        )
        if len(entries) < len(node.entries) or any(target in self._changed for target, _ in entries):
            copy = self._changed[node] = replace(node)
            copy.entries = [
                (self.root(target) if isinstance(target, ClassNode) else target, weight)
                for target, weight in entries
            ]

    def _is_closed(self, target: Hashable) -> bool:
        if isinstance(target, ClassNode):
            return self._classes.rows.get(target) in self._closed
        assert isinstance(target, ItemEntry)
        return not target.requested and target.base.row in self._closed


class Gates:
    """Evaluates each distinct condition once for a scene, and shares a view between scenes that agree."""

    def __init__(self, tables: Tables, classes: Classes, season: Season) -> None:
        self._classes = classes
        self._out_of_season = [row for row in classes.rows.values() if not season.allows(row)]
        self._rows: dict[Condition, list[Row]] = {}
        for condition, row in _conditions(tables):
            self._rows.setdefault(condition, []).append(row)
        self._asks_for_monster = any("isclass" in condition.text.lower() for condition in self._rows)
        self._by_scene: dict[Scene, View] = {}
        self._by_verdicts: dict[tuple[bool | None, ...], View] = {}
        self.only_view = None if self._rows else self._view(())
        """With no conditions in the tables, the view of every scene."""

    def view(self, scene: Scene) -> View:
        if self.only_view:
            return self.only_view
        if scene.monster and not self._asks_for_monster:
            scene = Scene(scene.difficulty, scene.kind, "", *scene[3:])
        if scene not in self._by_scene:
            values = (condition.value(scene) for condition in self._rows)
            verdicts = tuple(None if value is None else value != 0 for value in values)
            if verdicts not in self._by_verdicts:
                self._by_verdicts[verdicts] = self._view(verdicts)
            self._by_scene[scene] = self._by_verdicts[verdicts]
        return self._by_scene[scene]

    def _view(self, verdicts: Sequence[bool | None]) -> View:
        closed = set(self._out_of_season)
        unknown = {}
        for (condition, rows), verdict in zip(self._rows.items(), verdicts, strict=True):
            if verdict is None:
                unknown[condition] = rows
            elif not verdict:
                closed.update(rows)
        return View(self._classes, frozenset(closed), unknown)


def _conditions(tables: Tables) -> Iterator[tuple[Condition, Row]]:
    for name, column in CONDITION_COLUMNS.items():
        table = tables[name]
        for row in table if table.has(column) else ():
            if text := row.text(column).strip():
                yield Condition(column, text), row
    for row in tables["TreasureClassEx"]:
        if row.flag(_QUEST_COLUMN):
            yield Condition(_QUEST_COLUMN, row.text(_QUEST_COLUMN)), row
