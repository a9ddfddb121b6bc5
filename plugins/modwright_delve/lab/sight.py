"""What a bot knows of the board. It is built from the player's view alone."""

from __future__ import annotations

from collections import Counter
from copy import copy
from functools import cache
from math import comb, lcm

from ..board import cells
from ..view import View
from .deducer import Deducer

SINGLE, SUBSET, EXACT = "single", "subset", "exact"
_START_TILES = 9


@cache
def _layout_weights(tiles: int, fewest: int, most: int) -> dict[int, int]:
    """Every total is equally likely, so one layout of it weighs the less, the more layouts it has."""
    room = tiles - _START_TILES
    totals = Counter(min(total, room) for total in range(fewest, most + 1))
    common = lcm(*(comb(room, total) for total in totals))
    return {total: times * common // comb(room, total) for total, times in totals.items()}


class Sight:
    def __init__(self, view: View, hazard_range: tuple[int, int]) -> None:
        self.deducer = Deducer(view.width, view.height)
        self._range, self._seen = hazard_range, 0
        self.frontier = 0
        """The tiles that touch a number."""
        self._risks: list[tuple[float, int]] | None = None
        self.update(view)

    def copy(self) -> Sight:
        twin = copy(self)
        twin.deducer = self.deducer.copy()
        return twin

    def update(self, view: View) -> None:
        self.view, deducer = view, self.deducer
        if (view.known_safe | view.known_hazards) & deducer.unknown:
            deducer.learn(view.known_safe, view.known_hazards)
            self._risks = None
        if fresh := view.opened & ~view.known_hazards & ~self._seen:
            self._seen |= fresh
            self._risks = None
            for cell in cells(fresh):
                deducer.see(cell, view.numbers[cell])
                self.frontier |= deducer.neighbours[cell]
        if view.hazard_count is not None and self._range != (view.hazard_count,) * 2:
            self._range, self._risks = (view.hazard_count, view.hazard_count), None
        deducer.single_point()
        self._take_stock()

    def think(self, method: str, thorough: bool = False) -> None:
        """Look harder than single numbers. Exact odds are dear, so only if nothing cheaper finds work."""
        if method == SINGLE:
            return
        while self.deducer.subset():
            pass
        self._take_stock()
        if method == EXACT and self._risks is None and (thorough or not self.has_work):
            odds = self.deducer.odds(_layout_weights(self.view.width * self.view.height, *self._range))
            self._risks = sorted((w / odds.total, mask) for mask, w in odds.groups if 0 < w < odds.total)
            self._take_stock()

    @property
    def has_work(self) -> bool:
        """Whether a sure dig or flag is in reach."""
        return bool(self.to_flag & self.view.can_flag or self.to_dig & self.view.can_dig)

    def risks(self) -> list[tuple[float, int]]:
        """Sets of unknown tiles, each with its chance of a hazard. Before `think`, one chance for all."""
        unknown = self.deducer.unknown
        if self._risks is not None:
            return [(risk, mask & unknown) for risk, mask in self._risks if mask & unknown]
        left = sum(self._range) / 2 - self.deducer.hazards.bit_count()
        return [(min(max(left / unknown.bit_count(), 0.05), 0.95), unknown)] if unknown else []

    def _take_stock(self) -> None:
        self.to_dig = self.deducer.safe & ~self.view.opened
        self.to_flag = self.deducer.hazards & ~self.view.opened & ~self.view.flagged
