"""A class tree made ready for one kind of kill.

Player counts, inherited factors, upgrades and a game's quality rolls are all settled here, into plain
weighted choices. The roller, the exact odds and the bulk simulation read nothing else, so they agree.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, NamedTuple

from .graph import FACTOR_SCALE, ClassNode, Factors, children_first
from .stream import WORD


class Found(NamedTuple):
    """An item, with the factors that were in force where it was picked."""

    item: Any
    factors: Factors


@dataclass(eq=False, repr=False, slots=True)
class Choice:
    """Weighted targets: further choices, None for no drop, and anything else for an item."""

    picks: int
    """How many times it chooses."""
    in_order: bool = False
    """Whether pick k takes the target at k, instead of the one at a roll."""
    targets: list[Hashable] = field(default_factory=list)
    weights: list[int] = field(default_factory=list)
    bounds: list[int] = field(default_factory=list)
    """The running sum of the weights."""

    @classmethod
    def either(cls, sides: int, below: int, then: Hashable, otherwise: Hashable) -> "Choice":
        """One roll with this many sides, which gives `then` if it is under `below`."""
        # A roll has 32 bits, so more sides change nothing.
        choice, sides = cls(1), min(sides, WORD)
        choice.fill([(then, min(below, sides)), (otherwise, sides - below)])
        return choice

    def fill(self, entries: list[tuple[Hashable, int]]) -> None:
        self.targets = [target for target, weight in entries if weight > 0]
        self.weights = [weight for _, weight in entries if weight > 0]
        self.bounds = list(accumulate(self.weights))

    def children(self) -> list["Choice"]:
        return [target for target in self.targets if isinstance(target, Choice)]

    @staticmethod
    def items_below(plans: Iterable["Choice"]) -> list[Any]:
        """Each item that these plans can make, once."""
        targets = (target for each in children_first(plans, Choice.children) for target in each.targets)
        return [each for each in dict.fromkeys(targets) if each is not None and not isinstance(each, Choice)]


def _no_tiers(item: Hashable) -> tuple[None, None]:
    return None, None


class Planner:
    """Turns classes into choices, sharing the work between the classes that it is asked for.

    `finish(item, factors)` gives what an item entry becomes: a value, or a `Choice` among values.
    `tiers(item)` gives the item's exceptional and elite forms, None where it has none.
    """

    def __init__(
        self,
        players: int = 1,
        party: int = 1,
        finish: Callable[[Any, Factors], Hashable] = Found,
        tiers: Callable[[Any], tuple[Hashable, Hashable]] = _no_tiers,
    ) -> None:
        self._players = players
        self._party = party
        self._finish = finish
        self._tiers = tiers
        self._choices: dict[tuple[ClassNode, Factors], Choice | None] = {}
        self._items: dict[tuple[Hashable, Factors], Hashable] = {}
        self._unfilled: list[tuple[Choice, ClassNode, Factors]] = []

    def plan(self, root: ClassNode) -> Choice:
        start = self._choice(root, Factors())
        while self._unfilled:
            self._fill(*self._unfilled.pop())
        return start or Choice(0, in_order=True)

    def _choice(self, node: ClassNode, inherited: Factors) -> Choice | None:
        key = node, inherited.raised_by(node.factors)
        if key not in self._choices:
            # An empty class draws nothing, so it is the same as no drop.
            choice = None
            if node.entries:
                choice = Choice(node.picks) if node.picks > 0 else Choice(sum(node.turns()), in_order=True)
                self._unfilled.append((choice, *key))
            self._choices[key] = choice
        return self._choices[key]

    def _fill(self, choice: Choice, node: ClassNode, factors: Factors) -> None:
        weights = node.turns() if choice.in_order else [weight for _, weight in node.entries]
        entries: list[tuple[Hashable, int]] = [(None, node.no_drop_for(self._players, self._party))]
        for (target, _), weight in zip(node.entries, weights, strict=True):
            if not weight:
                continue
            if isinstance(target, ClassNode):
                entries.append((self._choice(target, factors), weight))
            else:
                if (target, factors) not in self._items:
                    self._items[target, factors] = self._item(target, factors)
                entries.append((self._items[target, factors], weight))
        choice.fill(entries)

    def _item(self, item: Hashable, factors: Factors) -> Hashable:
        if not factors.exceptional and not factors.elite:
            return self._finish(item, factors)
        exceptional, elite = self._tiers(item)

        def elite_or(lesser: Hashable) -> Hashable:
            kept = self._finish(lesser, factors)
            if elite is None or not factors.elite:
                return kept
            return Choice.either(FACTOR_SCALE, factors.elite, self._finish(elite, factors), kept)

        if exceptional is None or not factors.exceptional:
            return elite_or(item)
        return Choice.either(FACTOR_SCALE, factors.exceptional, elite_or(exceptional), elite_or(item))
