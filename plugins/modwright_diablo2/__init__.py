"""Diablo II: its tables read as the game reads them, exact drop odds, and finished items.

Start from `Game.open`, `Game.sample` or `Game.from_mods`.
"""

from typing import TYPE_CHECKING

import modwright

if TYPE_CHECKING:
    from .game import Game
    from .kill import QUALITIES, Kill, Killer
    from .monsters import DIFFICULTIES, KINDS

__all__ = ["DIFFICULTIES", "KINDS", "QUALITIES", "Game", "Kill", "Killer"]

_MODULES = {
    ".game": ("Game",),
    ".kill": ("QUALITIES", "Kill", "Killer"),
    ".monsters": ("DIFFICULTIES", "KINDS"),
}
__getattr__ = modwright.lazy_exports(__name__, _MODULES)
