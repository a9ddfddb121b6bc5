"""The playability vector: strategy entropy, absence of dominance, emergence and transition width."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import cache, cached_property

from ..bench import Bench
from ..methods import contest, gate
from ..methods.crossing import Response
from ..methods.metrics import mean
from ..methods.space import enumerate_space
from . import choices
from .dial import Dial, dial
from .exploring import DEPTH, reference_match


@dataclass
class Playability:
    """Only the `shared` options are counted, though any may dominate them.

    So two versions of a game are measured on the same things, and merely adding items thins no share.
    """

    bench: Bench
    shared: Collection[str]
    margin: int
    width_bot: str = ""
    """Measures the transition width, in place of the bench's bot."""

    def vector(self, seeds: int | None = None) -> dict[str, int]:
        """The components that the game supports, on the first `seeds` of the pool."""
        seeds, found = seeds or self.bench.seeds, {}
        self.bench.tick()
        if self.bench.game.actions:
            found["entropy"] = self._entropy
        if self._tiers:
            found["dom_free"] = self._dom_free(seeds)
            found["emergence"] = choices.emergence(choices.interactions(self._pairs, seeds), self.margin)
        if self.bench.game.difficulty:
            response = Response(
                lambda value: mean(self._wins(value)[:seeds]), self._dial.low, self._dial.high
            )
            found["width"] = response.phase().transition.width
        return found

    def floors(self) -> dict[str, int]:
        return gate.floors_from(self.vector())

    def on(self, bench: Bench) -> Playability:
        return replace(self, bench=bench)

    def _dom_free(self, seeds: int) -> int:
        counted = []
        for tier in self._tiers:
            cut = {name: [wins[:seeds] for wins in found] for name, found in tier.items()}
            beaten_by = contest.dominators(cut, self.margin)
            counted += [others for name, others in beaten_by.items() if name in self.shared]
        return contest.dominance_free(counted)

    @cached_property
    def _wins(self) -> Callable[[int], list[int]]:
        return cache(lambda value: self._dial.sample(value).wins)

    @cached_property
    def _entropy(self) -> int:
        space = enumerate_space(reference_match(self.bench), DEPTH, self.bench.tick)
        return space.entropies()["action_frequency"]

    @cached_property
    def _tiers(self) -> list[dict[str, list[contest.Wins]]]:
        return [choices.wins_by_scenario(self.bench, names) for names in choices.tiers(self.bench).values()]

    @cached_property
    def _pairs(self) -> dict[choices.Pair, list[contest.Wins]]:
        names = [name for tier in self._tiers for name in tier if name in self.shared]
        return choices.pair_wins(self.bench, names)

    @cached_property
    def _dial(self) -> Dial:
        return dial(self.bench.played_by(self.width_bot), None)
