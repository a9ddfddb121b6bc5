"""Telling, without working them out, that two games' odds for a source are the same."""

from collections.abc import Hashable
from typing import TYPE_CHECKING

from modwright_loot import ClassNode, children_first

from .classes import ItemEntry
from .monsters import Source

if TYPE_CHECKING:
    from .game import Game

_NO_BEARING_ON_QUALITY = ("TreasureClassEx", "MonStats", "SuperUniques", "Levels")
_PLAIN = "one item that is always normal"


class Likeness:
    """Gives the same number to class trees that are built alike, in either game."""

    def __init__(self, old: "Game", new: "Game", quality: str) -> None:
        self._games = old, new
        self._quality = quality
        names = {*old.tables, *new.tables}.difference(_NO_BEARING_ON_QUALITY)
        self._same_items = all(
            old.tables.optional(name).data == new.tables.optional(name).data for name in names
        )
        self._numbers: dict[Hashable, int] = {}
        self._of_class: dict[ClassNode, Hashable] = {}

    def surely_same(self, old: Source | None, new: Source | None) -> bool:
        if not old or not new:
            return False
        if self._quality != "any" and not (
            self._same_items and (old.level, old.stats_row) == (new.level, new.stats_row)
        ):
            return False
        return self._tree(self._games[0], old.treasure_class) == self._tree(
            self._games[1], new.treasure_class
        )

    def _tree(self, game: "Game", root: ClassNode) -> Hashable:
        for node in children_first([root], ClassNode.children, self._of_class):
            entries = tuple(
                (self._item(game, target) if isinstance(target, ItemEntry) else self._below(target), weight)
                for target, weight in node.entries
            )
            if node.picks == 1 and not node.no_drop and {target for target, _ in entries} == {_PLAIN}:
                self._of_class[node] = _PLAIN
            else:
                shape = node.picks, node.no_drop, node.factors, entries
                self._of_class[node] = self._numbers.setdefault(shape, len(self._numbers))
        return self._of_class[root]

    def _below(self, target: Hashable) -> Hashable:
        # A class that picks itself has no number yet.
        return self._of_class.get(target) if isinstance(target, ClassNode) else None

    def _item(self, game: "Game", entry: ItemEntry) -> Hashable:
        tiers = [tier.code if tier else None for tier in game.bases.tiers(entry.base)]
        # Which rune or potion drops has no bearing on the odds of the better qualities.
        always_normal = entry.base.type_row.flag("Normal") and not entry.requested and not any(tiers)
        if always_normal and self._quality not in ("any", "normal"):
            return _PLAIN
        return entry.base.code, entry.requested and entry.requested.text("index"), *tiers
