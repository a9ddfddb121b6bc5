"""The game's seeded randomness. Python's own promises the same numbers across versions only for floats."""

from __future__ import annotations

import hashlib
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate

PURPOSES = ("board", "loot")
FINDS, PICKS, GOODS = range(3)
"""The uses of the loot stream."""
_MASK = 2**64 - 1


def streams(seed: int) -> dict[str, int]:
    """One stream for each purpose, so that an extra loot draw cannot shift the boards."""
    return {p: int.from_bytes(hashlib.sha256(f"{seed}/{p}".encode()).digest()[:8], "big") for p in PURPOSES}


class Dice:
    """SplitMix64, started from a stream and the moment it is for: each board or pick has dice of its own."""

    def __init__(self, stream: int, *moment: int) -> None:
        self._state = stream
        for part in moment:
            self._state = self.next() ^ part

    def next(self) -> int:
        """64 random bits."""
        self._state = value = (self._state + 0x9E3779B97F4A7C15) & _MASK
        value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 & _MASK
        value = (value ^ value >> 27) * 0x94D049BB133111EB & _MASK
        return value ^ value >> 31

    def below(self, bound: int) -> int:
        return self.next() * bound >> 64

    def by_weight(self, weights: Iterable[int]) -> int:
        ends = list(accumulate(weights))
        return bisect_right(ends, self.below(ends[-1]))

    def weighted(self, weights: Iterable[int], count: int) -> list[int]:
        """Up to `count` different indexes, each drawn by its weight."""
        left, drawn = list(weights), list[int]()
        while len(drawn) < count and any(left):
            drawn.append(self.by_weight(left))
            left[drawn[-1]] = 0
        return drawn
