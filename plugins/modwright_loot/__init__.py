"""Treasure classes for any game: a roller, exact odds that respect the item cap, and bulk simulation.

A game needs `LootTable` and `Stream`. The rest is the engine, for plugins that bring a game's own rules.
"""

from typing import TYPE_CHECKING

import modwright

if TYPE_CHECKING:
    from .bulk import Batch, Simulator, Streams, count_drops
    from .exact import ExactOdds
    from .faults import cap_faults, class_faults
    from .graph import ClassNode, Factors, children_first
    from .model import Item, TreasureClass
    from .plan import Choice, Found, Planner
    from .roller import roll
    from .shape import measure
    from .stream import Stream, kill_starts
    from .table import Dropped, LootTable, where
    from .tree import outline
    from .tree_view import print_tree

__all__ = [
    "Batch",
    "Choice",
    "ClassNode",
    "Dropped",
    "ExactOdds",
    "Factors",
    "Found",
    "Item",
    "LootTable",
    "Planner",
    "Simulator",
    "Stream",
    "Streams",
    "TreasureClass",
    "cap_faults",
    "children_first",
    "class_faults",
    "count_drops",
    "kill_starts",
    "measure",
    "outline",
    "print_tree",
    "roll",
    "where",
]

_MODULES = {
    ".bulk": ("Batch", "Simulator", "Streams", "count_drops"),
    ".exact": ("ExactOdds",),
    ".faults": ("cap_faults", "class_faults"),
    ".graph": ("ClassNode", "Factors", "children_first"),
    ".model": ("Item", "TreasureClass"),
    ".tree": ("outline",),
    ".plan": ("Choice", "Found", "Planner"),
    ".roller": ("roll",),
    ".shape": ("measure",),
    ".stream": ("Stream", "kill_starts"),
    ".table": ("Dropped", "LootTable", "where"),
    ".tree_view": ("print_tree",),
}
__getattr__ = modwright.lazy_exports(__name__, _MODULES)
