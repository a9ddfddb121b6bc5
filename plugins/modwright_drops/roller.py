"""Drops in a running game, whose multipliers and tables change between kills."""

import math
from fractions import Fraction
from random import Random
from typing import NamedTuple

from modwright import Refusal

from .rolling import Drop, DropTable, Factor, Kill, Odds, exact_factor
from .wording import messages


class Buff(NamedTuple):
    """A multiplier that holds while `start <= now < end`."""

    factor: Fraction
    start: float
    end: float


class Roller:
    """Assign to `table` or `multiplier` at any time, and the next roll uses it.

    Times are on the caller's clock, in any unit; nothing here reads the system's.
    """

    def __init__(self, table: DropTable, *, multiplier: Factor = 1, seed: int | None = None) -> None:
        self.table = table
        self.multiplier = multiplier
        self.buffs: dict[str, Buff] = {}
        self._random = Random(seed)

    @property
    def multiplier(self) -> Fraction:
        """The global multiplier. It changes rates, never attempts, caps or weights."""
        return self._multiplier

    @multiplier.setter
    def multiplier(self, factor: Factor) -> None:
        self._multiplier = exact_factor(factor)

    def add_buff(self, name: str, factor: Factor, *, now: float, duration: float) -> Buff:
        """Start a timed multiplier. One of the same name that is still running is extended, not stacked."""
        if not duration >= 0:
            raise Refusal(messages.text("bad_duration", value=duration))
        running = self.buffs.get(name)
        start, end = running[1:] if running and running.start <= now < running.end else (now, now)
        self.buffs[name] = Buff(exact_factor(factor), start, end + duration)
        return self.buffs[name]

    def factor(self, now: float | None = None) -> Fraction:
        """The global multiplier times every buff that is active at `now`."""
        if now is None:
            if self.buffs:
                raise Refusal(messages.text("needs_clock"))
            return self._multiplier
        active = [buff.factor for buff in list(self.buffs.values()) if buff.start <= now < buff.end]
        return math.prod(active, start=self._multiplier)

    def roll(self, kill: Kill, *, now: float | None = None) -> list[Drop]:
        """One kill's drops."""
        return self.table.roll(kill, self._random, self.factor(now))

    def odds(self, kill: Kill, *, now: float | None = None) -> Odds:
        """The exact odds of the next `roll`."""
        return self.table.odds(kill, self.factor(now))
