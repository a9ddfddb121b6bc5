"""Telling, without working them out, that two games' odds for a source are the same."""

from collections.abc import Hashable, Iterable

from modwright_loot import ClassNode

from .classes import ItemEntry
from .kill import conditions
from .source import Source
from .world import World

Pair = tuple[Source | None, Source | None]
"""A source in the old game and in the new."""

_NO_BEARING_ON_QUALITY = ("TreasureClassEx", "MonStats", "SuperUniques", "Levels")
_PLAIN = "one item that is always normal"


def doubtful(old: World, new: World, quality: str, pairs: Iterable[Pair]) -> list[Pair]:
    """The pairs whose odds in this quality may differ."""
    names = {*old.tables, *new.tables}.difference(_NO_BEARING_ON_QUALITY)
    same_items = old.season == new.season and all(
        old.tables.optional(name).data == new.tables.optional(name).data for name in names
    )
    numbers: dict[Hashable, int] = {}
    shapes = _shapes(old, quality, numbers) | _shapes(new, quality, numbers)

    def surely_same(before: Source, after: Source) -> bool:
        judged_alike = same_items and conditions(before, quality) == conditions(after, quality)
        # A chest's class, or one that conditions changed, is none of the tables' own and has no shape.
        shape = shapes.get(before.treasure_class)
        return judged_alike and shape is not None and shape == shapes.get(after.treasure_class)

    return [
        (before, after) for before, after in pairs if not (before and after and surely_same(before, after))
    ]


def _shapes(world: World, quality: str, numbers: dict[Hashable, int]) -> dict[Hashable, Hashable]:
    """The same number for class trees that are built alike. A class can name only those before it."""
    shapes: dict[Hashable, Hashable] = {}

    def shape_of(target: Hashable) -> Hashable:
        if isinstance(target, ClassNode):
            # A class that picks itself has no number yet.
            return shapes.get(target)
        assert isinstance(target, ItemEntry)
        tiers = [tier and tier.code for tier in world.bases.tiers(target.base)]
        # Which rune or potion drops has no bearing on the odds of the better qualities.
        always_normal = target.base.type_row.flag("Normal") and not target.requested and not any(tiers)
        if always_normal and quality != "normal":
            return _PLAIN
        return target.base.code, target.requested and target.requested.text("index"), *tiers

    for node in world.classes:
        entries = tuple((shape_of(target), weight) for target, weight in node.entries)
        if node.picks == 1 and not node.no_drop and {target for target, _ in entries} == {_PLAIN}:
            shapes[node] = _PLAIN
        else:
            shapes[node] = numbers.setdefault((node.picks, node.no_drop, node.factors, entries), len(numbers))
    return shapes
