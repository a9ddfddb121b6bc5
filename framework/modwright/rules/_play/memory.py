"""All that rules remember from one event to the next."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from pydantic import NonNegativeInt

LASTING = ""
"""Stands for the period of a count that never starts again."""

Tally = dict[str, NonNegativeInt]


@dataclass
class Memory:
    """Players' saves hold this, so a field may only be added, with a default.

    An entry's key is its full id, after its kind and a `/` if that is known. A rule's key adds `/` and its
    index. Compiled rules hold on to the inner tables, so those are changed in place and never replaced.
    """

    counters: dict[str, Tally] = field(default_factory=dict)
    """By entry and name."""
    charges: Tally = field(default_factory=dict)
    """Those left, by entry or by keyed effect."""
    seen: dict[str, Tally] = field(default_factory=dict)
    """The `every` counts, by period and rule."""
    fired: dict[str, Tally] = field(default_factory=dict)
    """The firings under a `limit`, by period and rule."""
    given: dict[str, Tally] = field(default_factory=dict)
    """The amounts under a budget, by period and red line."""

    def tallies_of(self, periods: Iterable[str]) -> list[Tally]:
        every = (self.seen, self.fired, self.given)
        return [tallies[period] for period in periods for tallies in every if period in tallies]

    def copy(self, entry_key: Callable[[str], str] = str, period: Callable[[str], str] = str) -> Memory:
        """A copy without the empty tables, under the names that the two functions give."""

        def by_rule(tallies: dict[str, Tally]) -> dict[str, Tally]:
            copied: dict[str, Tally] = {}
            for name, tally in tallies.items():
                for key, count in tally.items():
                    entry, _, rule = key.rpartition("/")
                    if count:
                        copied.setdefault(period(name), {})[f"{entry_key(entry)}/{rule}"] = count
            return copied

        return Memory(
            {entry_key(key): dict(values) for key, values in self.counters.items() if values},
            {entry_key(key): left for key, left in self.charges.items()},
            by_rule(self.seen),
            by_rule(self.fired),
            {period(name): dict(tally) for name, tally in self.given.items() if tally},
        )

    def restore(self, other: Memory) -> None:
        self.charges.clear()
        self.charges.update(other.charges)
        for name in ("counters", "seen", "fired", "given"):
            tallies = getattr(self, name)
            for tally in tallies.values():
                tally.clear()
            for key, tally in getattr(other, name).items():
                tallies.setdefault(key, {}).update(tally)


class Restart(NamedTuple):
    """What the start of a period does to a memory."""

    cleared: list[Tally]
    set_to: list[tuple[Tally, str, int]]
    lowered: list[tuple[Tally, str]]

    def apply(self) -> None:
        for tally in self.cleared:
            tally.clear()
        for tally, key, value in self.set_to:
            tally[key] = value
        for tally, key in self.lowered:
            if tally[key]:
                tally[key] -= 1
