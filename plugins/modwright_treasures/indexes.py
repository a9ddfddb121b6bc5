"""Sets of items as the bits of one integer, so that thousands are compared in one step."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate
from operator import or_, xor
from typing import TypeVar

from modwright.rules import Spans

K = TypeVar("K")
_MOST_REMEMBERED = 512


def grouped(keys: Iterable[tuple[int, K]]) -> dict[K, int]:
    """From members, each with a key: the set of members that has each key."""
    groups: dict[K, int] = {}
    for member, key in keys:
        groups[key] = groups.get(key, 0) | 1 << member
    return groups


def members(mask: int) -> Iterator[int]:
    """A set's members, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class Ladder:
    """Items by a number."""

    def __init__(self, numbers: Iterable[tuple[int, int]]) -> None:
        groups = grouped(numbers)
        self.values = sorted(groups)
        self._from = [*accumulate(map(groups.pop, reversed(self.values)), or_, initial=0)][::-1]

    def at_least(self, value: int) -> int:
        return self._from[bisect_left(self.values, value)]

    def below(self, value: int) -> int:
        return self._from[0] ^ self.at_least(value)


class Coverage:
    """Items by the values of one fact for which they fire."""

    def __init__(self, values: Iterable[tuple[int, Spans | None]]) -> None:
        groups = grouped(values)
        self.unconstrained = groups.pop(None, 0)
        toggles: dict[int, int] = {}
        while groups:
            spans, mask = groups.popitem()
            for low, high in spans or ():
                for edge in (low, high + 1):
                    toggles[edge] = toggles.get(edge, 0) ^ mask
        self._covering: dict[Spans, int] = {}
        self._edges = sorted(toggles)
        # A segment tree: each level holds the items that cover twice as many segments whole.
        self._levels = [list(accumulate((toggles[edge] for edge in self._edges), xor))]
        while len(level := self._levels[-1]) > 1:
            self._levels.append([a & b for a, b in zip(level[::2], level[1::2], strict=False)])

    def at(self, value: int) -> int:
        """The items that fire for this value."""
        segment = bisect_right(self._edges, value) - 1
        return self.unconstrained | (self._levels[0][segment] if segment >= 0 else 0)

    def covering(self, spans: Spans) -> int:
        """The items that fire for all of these values, which are some item's own."""
        # Large sets repeat the same few conditions.
        if spans not in self._covering:
            if len(self._covering) == _MOST_REMEMBERED:
                self._covering.clear()
            self._covering[spans] = self._search(spans)
        return self._covering[spans]

    def _search(self, spans: Spans) -> int:
        found = -1
        for low, high in spans:
            start, end = bisect_right(self._edges, low) - 1, bisect_right(self._edges, high)
            for level in self._levels:
                if start >= end:
                    break
                if start & 1:
                    found &= level[start]
                if end & 1:
                    found &= level[end - 1]
                start, end = (start + 1) >> 1, end >> 1
        return found | self.unconstrained
