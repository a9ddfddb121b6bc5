"""Diablo II: its tables read as the game reads them, exact drop odds, and finished items.

Start from `Game.open`, `Game.sample` or `load_game`.
"""

from typing import TYPE_CHECKING

import modwright

if TYPE_CHECKING:
    from .diff import Change, Diff, compare_games
    from .drop import Drop
    from .export import export_tables
    from .game import Game
    from .kill import QUALITIES, Kill, Killer
    from .loading import load_game
    from .monsters import DIFFICULTIES, KINDS, Source
    from .tables import Tables

__all__ = [
    "DIFFICULTIES",
    "KINDS",
    "QUALITIES",
    "Change",
    "Diff",
    "Drop",
    "Game",
    "Kill",
    "Killer",
    "Source",
    "Tables",
    "compare_games",
    "export_tables",
    "load_game",
]

_MODULES = {
    ".diff": ("Change", "Diff", "compare_games"),
    ".drop": ("Drop",),
    ".export": ("export_tables",),
    ".game": ("Game",),
    ".kill": ("QUALITIES", "Kill", "Killer"),
    ".loading": ("load_game",),
    ".monsters": ("DIFFICULTIES", "KINDS", "Source"),
    ".tables": ("Tables",),
}
__getattr__ = modwright.lazy_exports(__name__, _MODULES)
