"""Where a win rate crosses a level, found by bisection on whole numbers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from .intervals import Estimate

COARSE_POINTS = 9
TRANSITION = (100, 900)
"""The win rates between which a game is neither a sure loss nor a sure win."""


def even_points(low: int, high: int, count: int) -> list[int]:
    return sorted({low + (high - low) * step // max(1, count - 1) for step in range(count)})


class Span(NamedTuple):
    """Whole numbers from `low` to `high`. `clipped` means that it may go on beyond the range searched."""

    low: int
    high: int
    clipped: bool = False

    @property
    def width(self) -> int:
        return max(0, self.high - self.low + 1)

    @property
    def centre(self) -> int:
        return (self.low + self.high) // 2

    def distance(self, value: int) -> int:
        return max(0, self.low - value, value - self.high)

    def overlap(self, other: Span) -> int:
        return Span(max(self.low, other.low), min(self.high, other.high)).width


@dataclass(frozen=True)
class Phase:
    critical: int | None
    """The first value on the losing side of 500‰; None if the range holds no crossing."""
    transition: Span
    """The values with a win rate from 100‰ to 900‰."""


class Response:
    """A win rate as a function of one number. It remembers what it has evaluated.

    A rising one is searched as its mirror image, so "last" and "next" always run from easy to hard.
    """

    def __init__(self, rate: Callable[[int], int], low: int, high: int) -> None:
        self._rate, self.low, self.high = rate, low, high
        self.seen: dict[int, int] = {}
        self.rising = self(low) < self(high)
        self.easiest, self.hardest, self.harder = (high, low, -1) if self.rising else (low, high, 1)

    def __call__(self, value: int) -> int:
        if value not in self.seen:
            self.seen[value] = self._rate(value)
        return self.seen[value]

    def cross(self, level: int, scan: Sequence[int] = ()) -> int | None:
        """The last value whose rate reaches `level`, within the first bracket of `scan` if one is given."""
        points = sorted({self.low, self.high, *scan}, reverse=self.rising)
        bracket = next(((a, b) for a, b in pairwise(points) if self(a) >= level > self(b)), None)
        if bracket is None:
            return None
        above, below = (value * self.harder for value in bracket)
        while below - above > 1:
            middle = (above + below) // 2
            above, below = (middle, below) if self(middle * self.harder) >= level else (above, middle)
        return above * self.harder

    def reversals(self, crossing: int, level: int) -> list[int]:
        """Of two more values on each side of a crossing, those on the wrong side of the level."""
        near = ((crossing + step * self.harder, step <= 0) for step in (-2, -1, 2, 3))
        return sorted(v for v, easy in near if self.low <= v <= self.high and (self(v) >= level) != easy)

    def solve(self, target: int) -> int | None:
        """The value nearest the target on either side of the crossing; the lower one in a tie."""
        if (crossing := self.cross(target)) is None:
            return None
        return min((crossing, crossing + self.harder), key=lambda value: (abs(self(value) - target), value))

    def band(self, hard: int, easy: int, scan: Sequence[int] = ()) -> Span:
        """The values whose rate is from `hard` to `easy`. It may be empty."""
        if self(self.easiest) < hard:
            first, last = self.easiest, self.easiest - self.harder
        elif self(self.hardest) > easy:
            first, last = self.hardest + self.harder, self.hardest
        else:
            too_easy, playable = self.cross(easy + 1, scan), self.cross(hard, scan)
            first = self.easiest if too_easy is None else too_easy + self.harder
            last = self.hardest if playable is None else playable
        clipped = self(self.easiest) <= easy or self(self.hardest) >= hard
        return Span(last, first, clipped) if self.rising else Span(first, last, clipped)

    def phase(self) -> Phase:
        crossing = self.cross(500, even_points(self.low, self.high, COARSE_POINTS))
        return Phase(None if crossing is None else crossing + self.harder, self.transition())

    def transition(self) -> Span:
        return self.band(*TRANSITION, even_points(self.low, self.high, COARSE_POINTS))


def resolution(estimate: Callable[[int], Estimate], answer: int, target: int, within: Span) -> Span:
    """The run of values round an answer whose interval holds the target."""
    low = high = answer
    while low > within.low and estimate(low - 1).holds(target):
        low -= 1
    while high < within.high and estimate(high + 1).holds(target):
        high += 1
    return Span(low, high, low == within.low or high == within.high)
