"""Which items can be worn together, and whose fault it is when they cross a line together."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from weakref import WeakKeyDictionary

from modwright import Content, Entry, Finding

from .model import SLOT_TIERS, Treasure

# Bounds ask once for each item.
_slots: WeakKeyDictionary[Content, tuple[str, ...]] = WeakKeyDictionary()


def slots(content: Content) -> tuple[str, ...]:
    """The best tier that each slot takes. Where no plugin says, there is one of each."""
    if content not in _slots:
        _slots[content] = tuple(content.plugins.gather("treasure_slots", content=content)) or SLOT_TIERS
    return _slots[content]


def fits(items: Iterable[Entry[Treasure]], slot_tiers: Sequence[str]) -> bool:
    """Whether each item has a slot of its tier or higher."""
    tiers = [item.value.tier for item in items]
    if len(tiers) > len(slot_tiers) or not set(tiers) <= set(SLOT_TIERS):
        return False
    needed = sorted(map(SLOT_TIERS.index, tiers), reverse=True)
    offered = sorted(map(SLOT_TIERS.index, slot_tiers), reverse=True)
    return all(need <= offer for need, offer in zip(needed, offered, strict=False))


def error_or_warning(
    content: Content, suspects: Iterable[str], error: Finding, warning: Finding
) -> list[Finding]:
    """For a loadout that crosses a line: errors where one mod and its dependencies suffice, else the warning.

    `suspects` are the mods that wrote any of the items that count towards the line.
    """
    mods = list(content.mods.values())
    if all(mods[-1].builds_on(mod) for mod in mods):
        return [error]
    errors = []
    for mod in sorted(suspects):
        errors += [found for found in content.errors_alone(mod) if found.code == error.code]
    return errors or [warning]
