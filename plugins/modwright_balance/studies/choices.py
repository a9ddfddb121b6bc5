"""Options measured against each other: within their tiers, and in pairs."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from hashlib import sha256
from itertools import combinations

from ..lab import Bench
from ..methods.contest import Wins, interaction
from ..methods.intervals import Estimate, per_mille

PAIRS = 24
Pair = tuple[str, str]


def tiers(bench: Bench) -> dict[str, list[str]]:
    """The options of each tier that a bot can take and use."""
    found: dict[str, list[str]] = {}
    for option in bench.game.options:
        if option.tier and option.measurable and _fit(bench, option.id):
            found.setdefault(option.tier, []).append(option.id)
    return found


def _fit(bench: Bench, *names: str) -> bool:
    taken = bench.setup.options
    return not set(names) & set(taken) and bench.game.allows((*taken, *names))


def wins_by_scenario(bench: Bench, names: Collection[str]) -> dict[str, list[Wins]]:
    scenarios = bench.scenarios().values()
    samples = iter(bench.measure(scenario.taking(name) for name in names for scenario in scenarios))
    return {name: [next(samples).wins for _ in scenarios] for name in names}


def some_pairs(bench: Bench, names: Sequence[str], most: int = PAIRS) -> list[Pair]:
    """Pairs that can be taken together. If there are too many, a sample that depends only on their ids."""
    pairs = [pair for pair in combinations(sorted(names), 2) if _fit(bench, *pair)]
    return sorted(sorted(pairs, key=lambda pair: sha256(" ".join(pair).encode()).digest())[:most])


def pair_wins(bench: Bench, pairs: Sequence[Pair]) -> dict[Pair, list[Wins]]:
    """For each pair, the wins with both, with each alone, and with neither."""
    samples = iter(bench.measure(bench.taking(*some) for a, b in pairs for some in ((a, b), (a,), (b,), ())))
    return {pair: [next(samples).wins for _ in range(4)] for pair in pairs}


def interactions(wins: dict[Pair, list[Wins]], seeds: int) -> dict[Pair, Estimate]:
    return {pair: interaction(*(side[:seeds] for side in four)) for pair, four in wins.items()}


def emergence(found: dict[Pair, Estimate], margin: int) -> int:
    return per_mille(sum(contrast.beyond(margin) for contrast in found.values()), len(found))
