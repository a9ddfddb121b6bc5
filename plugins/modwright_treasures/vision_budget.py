"""The red line on how much of a board a whole loadout can show."""

from __future__ import annotations

from collections.abc import Mapping

from modwright import Content, Entry, Finding, Note

from .loadouts import error_or_warning, fits, slots
from .model import Treasure
from .wording import messages

TILE_BUDGET = "vision_tiles_per_loadout"
_KEYS = ("charges", "target", "rules", "tier")


def check_vision_budget(shown: Mapping[Entry[Treasure], int], content: Content) -> list[Finding]:
    """`shown` has the most tiles that each item can show in a battle."""
    limit = content.limits.get(TILE_BUDGET)
    if limit is None or sum(shown.values()) <= limit:
        return []
    slot_tiers = slots(content)
    # Each slot takes all that the lower ones do, so taking the widest that still fits is exact.
    loadout: list[Entry[Treasure]] = []
    for entry in sorted(shown, key=lambda entry: -shown[entry]):
        if fits([*loadout, entry], slot_tiers):
            loadout.append(entry)
    total = sum(shown[entry] for entry in loadout)
    if total <= limit:
        return []
    places = {entry: entry.blame(*((key,) for key in _KEYS)) for entry in loadout}
    notes = [Note(messages.text("shows", id=e.id, tiles=shown[e]), e.place()) for e in loadout]
    parts = " + ".join(f"{entry.id} {shown[entry]}" for entry in loadout)
    place = max(places.values(), key=content.rank)
    error, warning = (
        messages.finding(key, place, notes=notes, total=total, limit=limit, parts=parts)
        for key in ("vision-budget", "vision-budget.across_mods")
    )
    suspects = {author for entry in shown for author in entry.authors(*_KEYS)}
    return error_or_warning(content, suspects, error, warning)
