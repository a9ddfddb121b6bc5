"""The joint gate on a vector of metrics, and how many seeds it needs."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from .intervals import per_mille

Vector = Mapping[str, int]
FLOOR_SHARE = 800


def floors_from(reference: Vector, share: int = FLOOR_SHARE) -> dict[str, int]:
    return {name: value * share // 1000 for name, value in reference.items()}


def margins(values: Vector, floors: Vector) -> dict[str, int]:
    """How far above its floor each component is. The least flips first."""
    return {name: per_mille(values[name] - floor, max(floor, 1)) for name, floor in floors.items()}


def passes(values: Vector, floors: Vector) -> bool:
    return all(values[name] >= floor for name, floor in floors.items())


def least_seeds(holds: Callable[[int], bool], seeds: int) -> int:
    """The least k such that `holds` is true of every prefix from k seeds up to the whole pool."""
    return next((count + 1 for count in range(seeds - 1, 0, -1) if not holds(count)), 1)


def within(value: int, truth: int, tolerance: int) -> bool:
    return 1000 * abs(value - truth) <= tolerance * abs(truth)
