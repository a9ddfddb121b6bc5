"""What follows from the numbers that a player has seen."""

from __future__ import annotations

from collections.abc import Mapping
from copy import copy

from ..board import within
from .odds import Odds, exact_odds


class Deducer:
    """A player's knowledge of one board. It is told what was seen, and never holds the board itself.

    A set of tiles is an integer, in which tile (x, y) is bit `y * width + x`.
    """

    def __init__(self, width: int, height: int) -> None:
        self.neighbours = within(width, height, 1)
        """For each tile, the set of those that touch it."""
        self.unknown = (1 << width * height) - 1
        self.safe = 0
        """The tiles known to be safe, open ones included."""
        self.hazards = 0
        self._clues: dict[int, int] = {}
        self._settled = True

    def copy(self) -> Deducer:
        twin = copy(self)
        twin._clues = self._clues.copy()
        return twin

    def see(self, tile: int, number: int) -> None:
        """Take in an open tile and its number."""
        self.safe |= 1 << tile
        self.unknown &= ~self.safe
        around = self.neighbours[tile]
        if doubtful := around & self.unknown:
            self._clues[doubtful] = number - (around & self.hazards).bit_count()
        self._settled = False

    def learn(self, safe: int = 0, hazards: int = 0) -> bool:
        """Take in tiles known by other means. Returns whether any was new."""
        if not (safe | hazards) & self.unknown:
            return False
        self.safe |= safe
        self.hazards |= hazards
        self.unknown &= ~(safe | hazards)
        self._settled = False
        return True

    def single_point(self) -> None:
        """Follow every number that alone settles its neighbours."""
        while not self._settled:
            unknown, hazards = self.unknown, self.hazards
            clues = {}
            for mask, count in self._clues.items():
                if doubtful := mask & unknown:
                    count -= (mask & hazards).bit_count()
                    if not count:
                        self.safe |= doubtful
                        unknown ^= doubtful
                    elif count == doubtful.bit_count():
                        hazards |= doubtful
                        unknown ^= doubtful
                    else:
                        clues[doubtful] = count
            self._settled = unknown == self.unknown
            self._clues, self.unknown, self.hazards = clues, unknown, hazards

    def subset(self) -> bool:
        """One pass over the numbers whose neighbours lie within another's. Returns whether it found any."""
        self.single_point()
        safe = hazards = 0
        clues = self._clues.items()
        for inner, inner_count in clues:
            for outer, outer_count in clues:
                if inner & outer == inner and inner != outer:
                    if outer_count == inner_count:
                        safe |= outer ^ inner
                    elif outer_count - inner_count == (outer ^ inner).bit_count():
                        hazards |= outer ^ inner
        found = self.learn(safe, hazards)
        self.single_point()
        return found

    def odds(self, totals: Mapping[int, int]) -> Odds:
        """The exact chance that each unknown tile is a hazard. What is certain is also learnt.

        `totals` gives each number of hazards that the board may hold, with the weight of one such layout.
        """
        self.single_point()
        found = self.hazards.bit_count()
        odds = exact_odds(self._clues, self.unknown, {total - found: w for total, w in totals.items()})
        self.learn(
            sum(mask for mask, weight in odds.groups if not weight),
            sum(mask for mask, weight in odds.groups if weight == odds.total),
        )
        return odds
