"""What a host passes to a kit, refused at once if its type would fail later or silently."""

from __future__ import annotations

from operator import index

from modwright import Tile


def as_tile(value: Tile) -> Tile:
    """Any pair of ints, since JSON turns a tile into a list."""
    try:
        x, y = value
        return index(x), index(y)
    except (TypeError, ValueError):
        raise TypeError(f"a tile is two ints, not {value!r}") from None
