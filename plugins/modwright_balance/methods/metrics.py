"""From per-seed values to metrics, and which metrics are worth keeping."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from statistics import median_low

from .intervals import per_mille

Values = Sequence[int]


def mean(values: Values) -> int:
    """In thousandths."""
    return per_mille(sum(values), len(values))


def min_max(values: Values) -> list[int]:
    low, high = min(values), max(values)
    return [per_mille(value - low, high - low) for value in values]


def ratio(values: Values) -> list[int]:
    return [per_mille(value, max(values)) for value in values]


AGGREGATORS: Mapping[str, Callable[[Values], int]] = {
    "mean": mean,
    "max": max,
    "min": min,
    "median": median_low,
}
NORMALISERS: Mapping[str, Callable[[Values], list[int]]] = {"none": list, "min-max": min_max, "ratio": ratio}


def pipeline(
    configurations: Sequence[Values], baseline: int = 0, aggregator: str = "mean", normaliser: str = "none"
) -> list[int]:
    """Aggregate each configuration's per-seed values, normalise, then subtract the one at `baseline`."""
    normalised = NORMALISERS[normaliser]([AGGREGATORS[aggregator](values) for values in configurations])
    return [value - normalised[baseline] for value in normalised]


def shares(values: Values) -> list[int]:
    return [per_mille(value, sum(values)) for value in values]


def _orders(values: Values) -> list[int]:
    return [(a > b) - (a < b) for a, b in combinations(values, 2)]


def discrimination(values: Values) -> int:
    """The share of pairs of configurations that the metric tells apart."""
    orders = _orders(values)
    return per_mille(len(orders) - orders.count(0), len(orders))


def concordance(first: Values, second: Values) -> int:
    """The share of pairs that two metrics put in the same order. A tie matches only a tie."""
    alike = [a == b for a, b in zip(_orders(first), _orders(second), strict=True)]
    return per_mille(sum(alike), len(alike))


def select(metrics: Mapping[str, Values]) -> dict[str, str | None]:
    """Each metric, best first, with itself if kept, the kept one that it repeats, or None if too blunt."""
    fates: dict[str, str | None] = {}
    for name in sorted(metrics, key=lambda name: (-discrimination(metrics[name]), name)):
        values = metrics[name]
        negated = [-value for value in values]
        twins = (
            kept
            for kept, fate in fates.items()
            if kept == fate
            and max(concordance(values, metrics[kept]), concordance(negated, metrics[kept])) >= 900
        )
        fates[name] = next(twins, name) if discrimination(values) >= 500 else None
    return fates


def scores(vectors: Sequence[Values], normaliser: str, weights: Values | None = None) -> list[int]:
    """For each vector, the weighted sum of its components, each normalised across the vectors."""
    columns = [NORMALISERS[normaliser](column) for column in zip(*vectors, strict=True)]
    weights = weights or [1] * len(columns)
    return [sum(w * v for w, v in zip(weights, row, strict=True)) for row in zip(*columns, strict=True)]


def agreed_order(first: Values, second: Values) -> list[tuple[int, int]]:
    """The pairs (higher, lower), by index, on which two scorings agree."""
    indexes = range(len(first))
    return [(a, b) for a in indexes for b in indexes if first[a] > first[b] and second[a] > second[b]]
