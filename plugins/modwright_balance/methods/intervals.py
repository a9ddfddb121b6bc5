"""Estimates with their intervals, all at z = 2, and the verdict on a difference."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import isqrt
from typing import Literal, NamedTuple

import modwright_odds

MARGIN = 30
Verdict = Literal["equivalent", "easier", "harder", "undecided"]


class Estimate(NamedTuple):
    value: int
    low: int
    high: int

    def holds(self, value: int) -> bool:
        return self.low <= value <= self.high

    def beyond(self, margin: int) -> bool:
        return self.low > margin or self.high < -margin


def ceil_div(numerator: int, denominator: int) -> int:
    return -(-numerator // denominator)


def per_mille(part: int, whole: int) -> int:
    return 1000 * part // whole if whole else 0


def _toward_zero(numerator: int, denominator: int) -> int:
    return numerator // denominator if numerator >= 0 else -(-numerator // denominator)


def wilson(wins: int, runs: int) -> Estimate:
    """A win rate. Both ends are rounded outward, so the interval always holds the rate."""
    return Estimate(per_mille(wins, runs), *modwright_odds.wilson(wins, runs, 1000))


def block_range(values: Sequence[int], aggregate: Callable[[Sequence[int]], int]) -> tuple[int, int]:
    """The least and greatest aggregate of four consecutive blocks. It claims no coverage."""
    cuts = [len(values) * block // 4 for block in range(5)]
    found = [aggregate(values[start:end]) for start, end in pairwise(cuts) if end > start]
    return min(found), max(found)


def bonett_price(gained: int, lost: int, runs: int) -> Estimate:
    """The change in win rate, from the seeds won only with a change and those won only without it."""
    size, net = runs + 2, gained - lost
    reach = isqrt(4_000_000 * ((gained + lost + 2) * size - net**2) // size) + 1
    low, high = (1000 * net - reach) // size, ceil_div(1000 * net + reach, size)
    return Estimate(_toward_zero(1000 * net, runs), max(-1000, low), min(1000, high))


def paired_wins(after: Sequence[int], before: Sequence[int]) -> Estimate:
    changes = differences(after, before)
    return bonett_price(changes.count(1), changes.count(-1), len(changes))


def differences(after: Sequence[int], before: Sequence[int]) -> list[int]:
    return [new - old for new, old in zip(after, before, strict=True)]


def mean_interval(values: Sequence[int], scale: int = 1000) -> Estimate:
    """The mean ± 2s/√n, times `scale`. Trust it from 64 values up."""
    count, total = len(values), sum(values)
    spread = count * sum(value * value for value in values) - total * total
    square = ceil_div(4 * scale * scale * spread, max(1, count - 1))
    reach = isqrt(square - 1) + 1 if square else 0
    low, high = (scale * total - reach) // count, ceil_div(scale * total + reach, count)
    return Estimate(_toward_zero(scale * total, count), low, high)


def verdict(change: Estimate, margin: int = MARGIN) -> Verdict:
    if -margin <= change.low and change.high <= margin:
        return "equivalent"
    return "easier" if change.low > 0 else "harder" if change.high < 0 else "undecided"


def saturated(*wins: Sequence[int]) -> bool:
    """Whether every run was won, or every run lost, so that a zero difference says nothing."""
    return len({won for side in wins for won in side}) == 1
