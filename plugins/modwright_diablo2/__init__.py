"""Diablo II: its tables read as the game reads them, exact drop odds, and finished items.

Start from `Game.open`, `Game.sample` or `Game.from_mods`.
"""

from typing import TYPE_CHECKING

import modwright

if TYPE_CHECKING:
    from .farming import Run
    from .game import Game
    from .kill import QUALITIES, Kill
    from .source import DIFFICULTIES, KINDS, Killer

__all__ = ["DIFFICULTIES", "KINDS", "QUALITIES", "Game", "Kill", "Killer", "Run"]

_MODULES = {
    ".game": ("Game",),
    ".kill": ("QUALITIES", "Kill"),
    ".source": ("DIFFICULTIES", "KINDS", "Killer"),
    ".farming": ("Run",),
}
__getattr__ = modwright.lazy_exports(__name__, _MODULES)
