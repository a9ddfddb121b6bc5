"""Delve, the reference game: minesweeper battles that prove the host API and give mods somewhere to run."""

from typing import TYPE_CHECKING

from modwright import lazy_exports

if TYPE_CHECKING:
    from .actions import Action, tile_name
    from .adventure import Adventure
    from .board import Minefield
    from .outfit import from_camp, on_trial
    from .settings import Settings, settings_of
    from .state import State
    from .view import View

_HOMES = {
    ".actions": ("Action", "tile_name"),
    ".adventure": ("Adventure",),
    ".board": ("Minefield",),
    ".outfit": ("from_camp", "on_trial"),
    ".settings": ("Settings", "settings_of"),
    ".state": ("State",),
    ".view": ("View",),
}
__getattr__ = lazy_exports(__name__, _HOMES)

__all__ = [
    "Action",
    "Adventure",
    "Minefield",
    "Settings",
    "State",
    "View",
    "from_camp",
    "on_trial",
    "settings_of",
    "tile_name",
]
