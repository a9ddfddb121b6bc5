"""The joint gate on a vector of metrics, and how many seeds it needs."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from .intervals import per_mille

Vector = Mapping[str, int]
FLOOR_SHARE = 800


def floor_from(reference: int, share: int = FLOOR_SHARE) -> int:
    return reference * share // 1000


def floors_from(reference: Vector, share: int = FLOOR_SHARE) -> dict[str, int]:
    return {name: floor_from(value, share) for name, value in reference.items()}


def margin(value: int, floor: int) -> int:
    """How far above its floor a component is. The least flips first."""
    return per_mille(value - floor, max(floor, 1))


def passes(values: Vector, floors: Vector) -> bool:
    return all(values[name] >= floor for name, floor in floors.items())


def least_seeds(holds: Callable[[int], bool], seeds: int) -> int:
    """The least k such that `holds` is true of every prefix from k seeds up to the whole pool."""
    return next((count + 1 for count in range(seeds - 1, 0, -1) if not holds(count)), 1)


def within(value: int, truth: int, tolerance: int) -> bool:
    return 1000 * abs(value - truth) <= tolerance * abs(truth)
