"""The playability vector: strategy entropy, absence of dominance, emergence and transition width."""

from __future__ import annotations

from collections.abc import Collection, Hashable
from dataclasses import dataclass, replace
from functools import cached_property

from ..bench import Bench
from ..methods import contest, gate
from ..methods.crossing import TRANSITION, Response
from ..methods.intervals import per_mille
from ..methods.space import enumerate_space
from ..studies import choices
from ..studies.dial import Dial, dial
from ..studies.exploring import DEPTH, reference_match
from .question import identities

SHARES = ("dom_free", "emergence")
"""The components that count options, or pairs of them. Each of those is a part; the others have one part."""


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

    @property
    def components(self) -> list[str]:
        """Those that the game supports."""
        game, has_tiers = self.bench.game, bool(choices.tiers(self.bench))
        offered = {"entropy": game.actions, **dict.fromkeys(SHARES, has_tiers), "width": game.difficulty}
        return [name for name in offered if offered[name]]

    def vector(self, seeds: int | None = None) -> dict[str, int]:
        """On the first `seeds` of the pool."""
        return {name: self.value(name, seeds) for name in self.components}

    def floors(self) -> dict[str, int]:
        return gate.floors_from(self.vector())

    def on(self, bench: Bench) -> Playability:
        return replace(self, bench=bench)

    def fresh(self) -> Playability:
        return self.on(self.bench.fresh())

    def value(self, component: str, seeds: int | None = None) -> int:
        self.bench.tick()
        seeds = seeds or self.bench.seeds
        if component == "entropy":
            return self._entropy
        if component == "width":
            return self._width(seeds)
        parts = self._rivals if component == "dom_free" else self._pairs
        return self.share(component, self.count(component, parts, seeds))

    def share(self, component: str, count: int) -> int:
        if component == "dom_free":
            return contest.undominated_share(count, len(self._rivals))
        return per_mille(count, len(self._pairs))

    def count(self, component: str, parts: Collection[Hashable], seeds: int | None = None) -> int:
        """How many of these options are undominated, or of these pairs emergent."""
        bench = self.bench.sized(seeds or self.bench.seeds)
        if component == "dom_free":
            race = choices.Race(bench, self.margin)
            return sum(not race.is_dominated(n, rivals) for n, rivals in self._rivals.items() if n in parts)
        found = choices.interactions(bench, [pair for pair in self._pairs if pair in parts], self.margin)
        return sum(contrast.beyond(self.margin) for contrast in found.values())

    def reads(self, component: str) -> dict[Hashable, object]:
        """For each part of a component, all that it depends on."""
        bench = self.bench
        if component == "entropy":
            return {component: bench.identity}
        if component == "width":
            return {component: (self._dial.bench.identity, self._dial.to_data())}
        if component == "emergence":
            return {pair: identities(choices.corners(bench, pair)) for pair in self._pairs}
        scenarios = bench.scenarios().values()
        played = {name: identities(one.taking(name) for one in scenarios) for name in choices.tiered(bench)}
        return {name: [played[rival] for rival in rivals] for name, rivals in self._rivals.items()}

    def _width(self, seeds: int) -> int:
        def rate(value: int) -> int:
            # The search asks only on which side of the transition's two edges a rate lies.
            for look in self._dial.at(value).sized(seeds).looks():
                found = look.sample().rate
                if not any(map(found.holds, TRANSITION)):
                    break
            return found.value

        return Response(rate, self._dial.low, self._dial.high).transition().width

    @cached_property
    def _entropy(self) -> int:
        space = enumerate_space(reference_match(self.bench), DEPTH, self.bench.tick)
        return space.entropies()["action_frequency"]

    @cached_property
    def _rivals(self) -> dict[str, list[str]]:
        """Each option that is counted, with its whole tier."""
        tiers = choices.tiers(self.bench).values()
        return {name: tier for tier in tiers for name in tier if name in self.shared}

    @cached_property
    def _pairs(self) -> list[choices.Pair]:
        return choices.pairs(self.bench, list(self._rivals))

    @cached_property
    def _dial(self) -> Dial:
        return dial(self.bench.played_by(self.width_bot), None)
