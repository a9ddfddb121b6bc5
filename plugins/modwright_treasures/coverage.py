"""The red line that keeps an item in each of the three directions."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from modwright import Content, Entry, Finding

from .behaviour import Payout, strengths
from .model import DIRECTIONS, SLOT_TIERS, Treasure
from .wording import messages


def check_coverage(
    legal: Sequence[tuple[Entry[Treasure], list[Payout]]], content: Content
) -> Iterator[Finding]:
    live, disabled = content.entries("treasure"), content.disabled("treasure")
    if not any(entry.mod.id == "base" for entries in (live, disabled) for entry in entries.values()):
        return
    missing = dict.fromkeys(DIRECTIONS.values())
    for entry, payouts in legal:
        # Only what helps counts: not a rule that never fires, a neutral parameter or a drawback.
        helping = [
            key[0]
            for key, strength in strengths(entry.value.params, content.vocabulary).items()
            if strength > 0
        ]
        for name in (
            [*helping, *(payout.kind.name for payout in payouts)] if entry.value.tier in SLOT_TIERS else ()
        ):
            for category in content.vocabulary.categories[name]:
                missing.pop(DIRECTIONS.get(category, ""), None)
        if not missing:
            return
    for direction in missing:
        # The change that took away the last such item is the one to undo.
        changes = [(entry, entry.disabled_at) for entry in disabled.values()]
        changes += [(e, e.blame(("tier",), ("rules",), ("params",))) for e in live.values() if e.patched]
        places = [place for entry, place in changes if place and _serves(entry.declared, direction, content)]
        last = max(reversed(places), key=content.rank, default=content.mods["base"].place)
        yield messages.finding("coverage-gap", last, direction=messages.text(f"directions.{direction}"))


def _serves(written: Any, direction: str, content: Content) -> bool:
    """Whether an unchecked table names an effect of this direction anywhere."""
    if isinstance(written, str):
        return any(
            DIRECTIONS.get(category) == direction
            for category in content.vocabulary.categories.get(written, ())
        )
    parts = (
        [*written, *written.values()]
        if isinstance(written, Mapping)
        else written
        if isinstance(written, list)
        else ()
    )
    return any(_serves(part, direction, content) for part in parts)
