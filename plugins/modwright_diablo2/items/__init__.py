"""Finished items: their quality, affixes, stats, names and save records. Start from `Game.items`."""

from typing import TYPE_CHECKING

import modwright

if TYPE_CHECKING:
    from .api import Items
    from .item import BonusList, Ear, Item, Position, Stat
    from .quality import Quality
    from .tooltip import Line, Role
    from .totals import Totals, Wearer

__all__ = [
    "BonusList",
    "Ear",
    "Item",
    "Items",
    "Line",
    "Position",
    "Quality",
    "Role",
    "Stat",
    "Totals",
    "Wearer",
]

_MODULES = {
    ".api": ("Items",),
    ".item": ("BonusList", "Ear", "Item", "Position", "Stat"),
    ".quality": ("Quality",),
    ".tooltip": ("Line", "Role"),
    ".totals": ("Totals", "Wearer"),
}
__getattr__ = modwright.lazy_exports(__name__, _MODULES)
