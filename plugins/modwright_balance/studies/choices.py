"""Options measured against each other: within their tiers, and in pairs."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from hashlib import sha256
from itertools import combinations

from ..bench import Bench, Key
from ..methods.contest import Wins, interaction
from ..methods.intervals import Estimate, per_mille

MAX_PAIRS = 24
Pair = tuple[str, str]


def tiers(bench: Bench) -> dict[str, list[str]]:
    """The options of each tier that a bot can take and use."""
    found: dict[str, list[str]] = {}
    for option in bench.game.options:
        if option.tier and option.measurable and _fit(bench, option.id):
            found.setdefault(option.tier, []).append(option.id)
    return found


def tiered(bench: Bench) -> list[str]:
    return [name for names in tiers(bench).values() for name in names]


def _fit(bench: Bench, *names: str) -> bool:
    taken = bench.setup.options
    return not set(names) & set(taken) and bench.game.allows((*taken, *names))


def wins_by_scenario(bench: Bench, names: Collection[str]) -> dict[str, list[Wins]]:
    scenarios = bench.scenarios().values()
    return _wins(bench, {name: [scenario.taking(name) for scenario in scenarios] for name in names})


def _wins(bench: Bench, rows: Mapping[Key, Sequence[Bench]]) -> dict[Key, list[Wins]]:
    return {key: [sample.wins for sample in row] for key, row in bench.measure_rows(rows).items()}


def pair_wins(bench: Bench, names: Sequence[str], most: int = MAX_PAIRS) -> dict[Pair, list[Wins]]:
    """For each pair that can be taken together, the wins with both, with each alone, and with neither.

    If there are too many pairs, it takes a sample that depends only on their ids.
    """
    pairs = [pair for pair in combinations(sorted(names), 2) if _fit(bench, *pair)]
    pairs = sorted(sorted(pairs, key=lambda pair: sha256(" ".join(pair).encode()).digest())[:most])
    return _wins(
        bench, {(a, b): [bench.taking(a, b), bench.taking(a), bench.taking(b), bench] for a, b in pairs}
    )


def interactions(wins: dict[Pair, list[Wins]], seeds: int) -> dict[Pair, Estimate]:
    return {pair: interaction(*(side[:seeds] for side in four)) for pair, four in wins.items()}


def emergence(found: dict[Pair, Estimate], margin: int) -> int:
    return per_mille(sum(contrast.beyond(margin) for contrast in found.values()), len(found))
