"""Drops in a running game, whose multipliers and tables change between kills."""

import math
from fractions import Fraction
from random import Random
from typing import NamedTuple

from modwright import Refusal

from .rolling import Drop, DropTable, Factor, Kill, Odds, exact_factor
from .wording import messages


class _Buff(NamedTuple):
    factor: Fraction
    start: float
    end: float


class Roller:
    """Rolls for a running game. Assign to `table` or `multiplier` at any time, and the next roll uses it.

    Times are on the caller's clock, in any unit; nothing here reads the system's.
    """

    def __init__(self, table: DropTable, *, multiplier: Factor = 1, seed: int | None = None) -> None:
        self.table = table
        self.multiplier = multiplier
        self._buffs: dict[str, _Buff] = {}
        self._random = Random(seed)

    @property
    def multiplier(self) -> Fraction:
        """The global multiplier. It changes rates, never attempts, caps or weights."""
        return self._multiplier

    @multiplier.setter
    def multiplier(self, factor: Factor) -> None:
        self._multiplier = exact_factor(factor)

    def add_buff(self, name: str, factor: Factor, *, now: float, duration: float) -> float:
        """Start a timed multiplier, and return when it ends. A running one of that name is extended."""
        if not duration >= 0:
            raise Refusal(messages.text("bad_duration", value=duration))
        running = self._buffs.get(name)
        start, end = running[1:] if running and running.start <= now < running.end else (now, now)
        self._buffs[name] = _Buff(exact_factor(factor), start, end + duration)
        return end + duration

    def multiplier_at(self, now: float | None) -> Fraction:
        """The global multiplier times every buff that is active at `now`."""
        if now is None:
            if self._buffs:
                raise Refusal(messages.text("needs_clock"))
            return self._multiplier
        active = [buff.factor for buff in list(self._buffs.values()) if buff.start <= now < buff.end]
        return math.prod(active, start=self._multiplier)

    def roll(self, kill: Kill, *, now: float | None = None) -> list[Drop]:
        """One kill's drops."""
        return self.table.roll(kill, self._random, multiplier=self.multiplier_at(now))

    def odds(self, kill: Kill, *, now: float | None = None) -> Odds:
        """The exact odds of the next `roll`."""
        return self.table.odds(kill, multiplier=self.multiplier_at(now))
