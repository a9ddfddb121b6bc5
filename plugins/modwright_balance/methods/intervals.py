"""Estimates with their intervals, at z = 2 unless one is given, and the verdict on a difference."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import pairwise
from math import isqrt
from typing import Literal, NamedTuple

import modwright_odds

MARGIN = 30
Z = Fraction(2)
Verdict = Literal["equivalent", "easier", "harder", "undecided"]


class Estimate(NamedTuple):
    value: int
    low: int
    high: int

    def holds(self, value: int) -> bool:
        return self.low <= value <= self.high

    def beyond(self, margin: int) -> bool:
        return self.low > margin or self.high < -margin

    def within(self, low: int, high: int) -> bool:
        return low <= self.low and self.high <= high


def ceil_div(numerator: Fraction | int, denominator: Fraction | int) -> int:
    return -(-numerator // denominator)


def per_mille(part: int, whole: int) -> int:
    return 1000 * part // whole if whole else 0


def _toward_zero(numerator: int, denominator: int) -> int:
    return numerator // denominator if numerator >= 0 else -(-numerator // denominator)


def wilson(wins: int, runs: int, z: Fraction = Z) -> Estimate:
    """A win rate. Both ends are rounded outward, so the interval always holds the rate."""
    return Estimate(per_mille(wins, runs), *modwright_odds.wilson(wins, runs, 1000, z=z))


def block_range(values: Sequence[int], aggregate: Callable[[Sequence[int]], int]) -> tuple[int, int]:
    """The least and greatest aggregate of four consecutive blocks. It claims no coverage."""
    cuts = [len(values) * block // 4 for block in range(5)]
    found = [aggregate(values[start:end]) for start, end in pairwise(cuts) if end > start]
    return min(found), max(found)


def bonett_price(gained: int, lost: int, runs: int, z: Fraction = Z) -> Estimate:
    """The change in win rate, from the seeds won only with a change and those won only without it."""
    value, low, high = _padded_mean(gained - lost, gained + lost, runs, z)
    return Estimate(value, max(-1000, low), min(1000, high))


def gap_change(after: Sequence[int], before: Sequence[int], z: Fraction = Z) -> Estimate:
    """How much a gap between two win rates grew, from each seed's gap: 1, 0 or -1."""
    changes = differences(after, before)
    return _padded_mean(sum(changes), sum(change * change for change in changes), len(changes), z)


def _padded_mean(net: int, squares: int, runs: int, z: Fraction) -> Estimate:
    """Made-up runs, z²/4 gained and as many lost, keep the interval honest when few seeds differ."""
    padding = z * z / 2
    size = runs + padding
    reach = isqrt(1_000_000 * z * z * ((squares + padding) * size - net**2) // size) + 1
    low, high = (1000 * net - reach) // size, ceil_div(1000 * net + reach, size)
    return Estimate(_toward_zero(1000 * net, runs), low, high)


def paired_wins(after: Sequence[int], before: Sequence[int], z: Fraction = Z) -> Estimate:
    changes = differences(after, before)
    return bonett_price(changes.count(1), changes.count(-1), len(changes), z)


def differences(after: Sequence[int], before: Sequence[int]) -> list[int]:
    return [new - old for new, old in zip(after, before, strict=True)]


def mean_interval(values: Sequence[int], scale: int = 1000, z: Fraction = Z) -> Estimate:
    """The mean ± zs/√n, times `scale`. Trust it from 64 values up."""
    count, total = len(values), sum(values)
    spread = count * sum(value * value for value in values) - total * total
    square = ceil_div(z * z * scale * scale * spread, max(1, count - 1))
    reach = isqrt(square - 1) + 1 if square else 0
    low, high = (scale * total - reach) // count, ceil_div(scale * total + reach, count)
    return Estimate(_toward_zero(scale * total, count), low, high)


def verdict(change: Estimate, margin: int = MARGIN) -> Verdict:
    if change.within(-margin, margin):
        return "equivalent"
    return "easier" if change.low > 0 else "harder" if change.high < 0 else "undecided"


def saturated(*wins: Sequence[int]) -> bool:
    """Whether every run was won, or every run lost, so that a zero difference says nothing."""
    return len({won for side in wins for won in side}) == 1
