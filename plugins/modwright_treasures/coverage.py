"""The red line that keeps an item in each of the three directions."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from modwright import Content, Entry, Finding

from .estimates import Estimates
from .model import DIRECTIONS, SLOT_TIERS, Treasure
from .wording import messages


def check_coverage(legal: Mapping[Entry[Treasure], Estimates], content: Content) -> Iterator[Finding]:
    live, disabled = content.entries("treasure"), content.disabled("treasure")
    if not any(entry.mod.id == "base" for entries in (live, disabled) for entry in entries.values()):
        return
    missing = {direction: _effects_of(direction, content) for direction in DIRECTIONS.values()}
    for entry, estimates in legal.items():
        # Only what helps counts: not a rule that never fires, a neutral parameter or a drawback.
        helping = [key[0] for key, gain in estimates.most.constants.items() if gain > 0]
        helping += (payout.kind.name for payout in estimates.most.payouts)
        if entry.value.tier in SLOT_TIERS:
            missing = {name: effects for name, effects in missing.items() if not _mentions(helping, effects)}
        if not missing:
            return
    # The change that took away the last such item is the one to undo.
    changes = [(entry, entry.disabled_at) for entry in disabled.values()]
    changes += [(e, e.blame(("tier",), ("rules",), ("params",))) for e in live.values() if e.patched]
    for direction, effects in missing.items():
        places = [place for entry, place in changes if place and _mentions(entry.declared, effects)]
        last = max(reversed(places), key=content.rank, default=content.mods["base"].place)
        key, name = (
            "coverage-gap" if places else "coverage-gap.base",
            messages.text(f"directions.{direction}"),
        )
        yield messages.finding(key, last, direction=name, effects=effects)


def _effects_of(direction: str, content: Content) -> list[str]:
    vocabulary = content.vocabulary
    return [
        name
        for name, kind in vocabulary.effects.items()
        if {"do", "params"}.intersection(kind.used_in)
        and direction in map(DIRECTIONS.get, vocabulary.categories[name])
    ]


def _mentions(written: object, words: list[str]) -> bool:
    """Whether an unchecked value holds one of the words anywhere."""
    if isinstance(written, Mapping):
        written = [*written, *written.values()]
    return any(_mentions(part, words) for part in written) if isinstance(written, list) else written in words
