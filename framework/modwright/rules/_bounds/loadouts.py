"""Which entries fit together."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Protocol, TypeVar

from .summary import Room


class Carried(Protocol):
    @property
    def room(self) -> Room: ...


T = TypeVar("T", bound=Carried)


def fill(chosen: Iterable[T], candidates: Iterable[T]) -> list[T]:
    """The candidates that still fit beside those chosen, taken in the order given."""
    taken: dict[str, int] = {}
    for each in chosen:
        for group, _ in each.room:
            taken[group] = taken.get(group, 0) + 1
    added = []
    for each in candidates:
        for group, size in each.room:
            if taken.get(group, 0) >= size:
                break
        else:
            added.append(each)
            for group, _ in each.room:
                taken[group] = taken.get(group, 0) + 1
    return added


def fits(loadout: Iterable[T]) -> bool:
    entries = list(loadout)
    return len(fill((), entries)) == len(entries)


def heaviest(chosen: Iterable[T], weights: Mapping[T, float]) -> list[T]:
    """The best way to fill up a loadout. Groups of slots nest, so taking the heaviest first is exact."""
    return fill(chosen, sorted(weights, key=weights.__getitem__, reverse=True))
