"""A board's shape. A set of tiles is an integer, in which tile (x, y) is bit `y * width + x`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache


def tiles(mask: int) -> Iterator[int]:
    """The indexes of a set's tiles, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


@lru_cache(maxsize=64)
def neighbours(width: int, height: int) -> tuple[int, ...]:
    """For each tile, the set of those that touch it."""
    return tuple(
        sum(
            1 << row * width + column
            for row in range(max(0, y - 1), min(height, y + 2))
            for column in range(max(0, x - 1), min(width, x + 2))
            if (column, row) != (x, y)
        )
        for y in range(height)
        for x in range(width)
    )
