"""Exact odds for very many questions at once.

`Roller.odds` carries every question up through every class. Here each single pick is worked out once, as
its share of each value, and the questions enter only where several picks combine.
"""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, NamedTuple

import numpy as np

from .exact import Floats, Run, Solver
from .graph import ClassNode, children_first
from .plan import Choice, items_below, most_items

Weigh = Callable[[int, Floats], Floats]


class _Shares(NamedTuple):
    """The chances of some neighbouring values, from the one at `first` on."""

    first: int
    chances: Floats


class Spread:
    """Made by `Roller.spread`."""

    def __init__(
        self, _plans: Mapping[ClassNode, Choice], _cap: int | None, _order: Callable[[Any], Any], /
    ) -> None:
        self._plans, self._cap = _plans, _cap
        self.values: list[Any] = sorted(items_below(_plans.values()), key=_order)
        """Each value that the classes can drop."""
        self._most = most_items(children_first(_plans.values(), Choice.children))
        self._solver = _SpreadSolver({value: at for at, value in enumerate(self.values)})

    def odds(self, root: ClassNode, weigh: Weigh) -> Floats:
        """One class's odds, indexed [measure, question] as in `Roller.odds`.

        `weigh(first, chances)` is told how likely one pick makes each of `values[first:]`, and gives for each
        question the chance that the pick counts. If the class drops nothing, one column stands for all.
        """
        plan = self._plans[root]
        if not plan.picks:
            return np.zeros((2, 1))
        # Counting positions costs most, and only a cap that can be reached needs it.
        cap = self._cap if self._cap and self._most[plan] > self._cap else None
        return self._solver.weighed(plan, cap, weigh)


class _SpreadSolver(Solver):
    def __init__(self, positions: Mapping[Hashable, int]) -> None:
        super().__init__(cap=None)
        self._position_of = positions
        self._runs: list[Choice] = []
        self._weigh: Weigh = lambda first, chances: chances

    def weighed(self, plan: Choice, cap: int | None, weigh: Weigh) -> Floats:
        # Single picks hold for any questions, but runs only for the last ones.
        while self._runs:
            del self.parts[self._runs.pop()]
        self.cap, self._weigh = cap, weigh
        return self.of(plan)

    def solve(self, choice: Choice) -> Any:
        part = super().solve(choice)
        if isinstance(part, Run):
            self._runs.append(choice)
        return part

    def blend(
        self, items: list[tuple[Hashable, float]], below: list[tuple[_Shares, float]]
    ) -> _Shares | None:
        positions = [self._position_of[item] for item, _ in items]
        if not positions and not below:
            return None
        first = min(positions + [part.first for part, _ in below])
        last = max(positions + [part.first + len(part.chances) - 1 for part, _ in below])
        chances = np.zeros(last + 1 - first)
        for position, (_, share) in zip(positions, items, strict=True):
            chances[position - first] += share
        for part, share in below:
            start = part.first - first
            chances[start : start + len(part.chances)] += share * part.chances
        return _Shares(first, chances)

    def answers(self, wanted: _Shares) -> Floats:
        return self._weigh(*wanted)
