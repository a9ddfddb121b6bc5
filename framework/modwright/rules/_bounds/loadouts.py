"""Which entries fit together."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable

from .summary import Room, Summary


def fill(
    chosen: Iterable[Summary], candidates: Iterable[Summary], rooms: Collection[Room] = ()
) -> list[Summary]:
    """The candidates that still fit beside those chosen, taken in the order given.

    With `rooms`, all the kinds of room that candidates need, it stops as soon as none is left.
    """
    taken = Counter(group for each in chosen for group, _ in each.room)

    def is_free(room: Room) -> bool:
        return all(taken[group] < size for group, size in room)

    added = []
    for each in candidates:
        if is_free(each.room):
            added.append(each)
            taken.update(group for group, _ in each.room)
        elif rooms and not any(map(is_free, rooms)):
            break
    return added


def fits(loadout: Collection[Summary]) -> bool:
    return len(fill((), loadout)) == len(loadout)
