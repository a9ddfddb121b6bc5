"""Treasure classes for any game: rolls, exact odds that respect the item cap, and bulk simulation.

A game needs `LootTable` and `Stream`. `Roller` is the engine, for a plugin that brings a game's own rules.
"""

from typing import TYPE_CHECKING

import modwright

if TYPE_CHECKING:
    from .faults import class_faults
    from .graph import ClassNode, Factors, children_first
    from .model import Item, TreasureClass
    from .plan import Either
    from .roller import Roller
    from .spread import Spread
    from .stream import Stream, kill_starts
    from .table import Dropped, LootTable, where
    from .tree_view import print_tree

__all__ = [
    "ClassNode",
    "Dropped",
    "Either",
    "Factors",
    "Item",
    "LootTable",
    "Roller",
    "Spread",
    "Stream",
    "TreasureClass",
    "children_first",
    "class_faults",
    "kill_starts",
    "print_tree",
    "where",
]

_MODULES = {
    ".faults": ("class_faults",),
    ".graph": ("ClassNode", "Factors", "children_first"),
    ".model": ("Item", "TreasureClass"),
    ".plan": ("Either",),
    ".roller": ("Roller",),
    ".spread": ("Spread",),
    ".stream": ("Stream", "kill_starts"),
    ".table": ("Dropped", "LootTable", "where"),
    ".tree_view": ("print_tree",),
}
__getattr__ = modwright.lazy_exports(__name__, _MODULES)
