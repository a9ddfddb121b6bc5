"""Options measured against each other: within their tiers, and in pairs."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from hashlib import sha256
from itertools import chain, combinations

from ..bench import Bench, Key
from ..methods.contest import Wins, dominance, interaction
from ..methods.intervals import Estimate, per_mille, saturated
from ..methods.sequential import LEAST_FOR_MEANS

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


class Race:
    """Options set against each other. Each is played only while a comparison of it is unsettled."""

    def __init__(self, bench: Bench, margin: int) -> None:
        self.bench, self.margin = bench, margin
        self.wins: dict[str, list[Wins]] = {}
        """By scenario, on as many seeds as the option has needed."""

    def seeds(self, name: str) -> int:
        return len(self.wins[name][0])

    def rate(self, name: str) -> int:
        """In the first scenario."""
        return per_mille(sum(self.wins[name][0]), self.seeds(name))

    def is_saturated(self, names: Collection[str]) -> bool:
        played = (self._play(look, names) for look in self.bench.looks())
        return all(saturated(*chain(*wins.values())) for wins in played)

    def dominates_all(self, name: str, rivals: Iterable[str]) -> bool:
        return all(self._verdicts([(name, rival) for rival in rivals if rival != name]))

    def is_dominated(self, name: str, rivals: Iterable[str]) -> bool:
        return any(self._verdicts([(rival, name) for rival in rivals if rival != name]))

    def _verdicts(self, pairs: Sequence[Pair]) -> Iterator[bool]:
        """Whether each pair's first dominates its second. The soonest settled come first."""
        for look in self.bench.looks():
            wins = self._play(look, dict.fromkeys(chain(*pairs)))
            found = {(a, b): dominance(wins[a], wins[b], self.margin, look.z) for a, b in pairs}
            yield from (verdict for verdict in found.values() if verdict is not None)
            pairs = [pair for pair in pairs if found[pair] is None]
        yield from (False for _ in pairs)

    def _play(self, look: Bench, names: Collection[str]) -> dict[str, list[Wins]]:
        wins = wins_by_scenario(look, names)
        self.wins |= {n: wins[n] for n in names if n not in self.wins or self.seeds(n) < look.seeds}
        return wins


def pairs(bench: Bench, names: Sequence[str], most: int = MAX_PAIRS) -> list[Pair]:
    """Those that can be taken together. If there are too many, a sample that depends only on their ids."""
    found = [pair for pair in combinations(sorted(names), 2) if _fit(bench, *pair)]
    return sorted(sorted(found, key=lambda pair: sha256(" ".join(pair).encode()).digest())[:most])


def corners(bench: Bench, pair: Pair) -> list[Bench]:
    """With both, with each alone, and with neither."""
    first, second = pair
    return [bench.taking(first, second), bench.taking(first), bench.taking(second), bench]


def interactions(bench: Bench, chosen: Sequence[Pair], margin: int) -> dict[Pair, Estimate]:
    """What each pair gives beyond the sum of its parts. It is settled once within the margin, or beyond."""
    found = {}
    for look in bench.looks(LEAST_FOR_MEANS):
        wins = _wins(look, {pair: corners(look, pair) for pair in chosen})
        for pair, (both, first, second, neither) in wins.items():
            found[pair] = interaction(both, first, second, neither, look.z)
        chosen = [p for p in chosen if not (found[p].beyond(margin) or found[p].within(-margin, margin))]
    return found


def emergence(found: dict[Pair, Estimate], margin: int) -> int:
    return per_mille(sum(contrast.beyond(margin) for contrast in found.values()), len(found))
