"""Attunement items: their model, their red lines, and their life in an adventure."""

from typing import TYPE_CHECKING

from modwright import lazy_exports

if TYPE_CHECKING:
    from .categories import red_line, unlimited_vision
    from .kit import Kit, KitState, Overlay
    from .model import SLOT_TIERS, TIERS, Tier, Treasure, directions, window
    from .refreshes import Refreshes

_HOMES = {
    ".categories": ("red_line", "unlimited_vision"),
    ".kit": ("Kit", "KitState", "Overlay"),
    ".refreshes": ("Refreshes",),
    ".model": ("SLOT_TIERS", "TIERS", "Tier", "Treasure", "directions", "window"),
}
__getattr__ = lazy_exports(__name__, _HOMES)

__all__ = [
    "SLOT_TIERS",
    "TIERS",
    "Kit",
    "KitState",
    "Overlay",
    "Refreshes",
    "Tier",
    "Treasure",
    "directions",
    "red_line",
    "unlimited_vision",
    "window",
]
