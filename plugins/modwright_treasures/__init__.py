"""Attunement items: their model, their red lines, and their life in an adventure."""

from typing import TYPE_CHECKING

from modwright import lazy_exports

if TYPE_CHECKING:
    from .author.recording import RecordingKit
    from .card import keyed_sentences
    from .categories import red_line
    from .kit import Kit, Overlay
    from .loadouts import error_or_warning, fits, slots
    from .model import SLOT_TIERS, STAT_PARAMS, TIERS, Treasure, directions, tier_name
    from .terms import TERMS, UNLOCK_COUNTERS, read_terms, suspected

_HOMES = {
    ".author.recording": ("RecordingKit",),
    ".categories": ("red_line",),
    ".kit": ("Kit", "Overlay"),
    ".loadouts": ("error_or_warning", "fits", "slots"),
    ".model": ("SLOT_TIERS", "STAT_PARAMS", "TIERS", "Treasure", "directions", "tier_name"),
    ".card": ("keyed_sentences",),
    ".terms": ("TERMS", "UNLOCK_COUNTERS", "read_terms", "suspected"),
}
__getattr__ = lazy_exports(__name__, _HOMES)

__all__ = [
    "SLOT_TIERS",
    "STAT_PARAMS",
    "TERMS",
    "TIERS",
    "UNLOCK_COUNTERS",
    "Kit",
    "Overlay",
    "RecordingKit",
    "Treasure",
    "directions",
    "error_or_warning",
    "fits",
    "keyed_sentences",
    "read_terms",
    "red_line",
    "slots",
    "suspected",
    "tier_name",
]
