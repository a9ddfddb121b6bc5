"""A class tree made ready for one kind of kill.

Player counts, inherited factors, upgrades and a game's quality rolls are all settled here, into plain
weighted choices. Rolls, exact odds and the bulk simulation read nothing else, so they agree.
"""

from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

from modwright import Refusal

from .graph import FACTOR_SCALE, ClassNode, Factors, children_first, no_drop_for
from .stream import WORD, Stream
from .wording import messages

Finish = Callable[[Any, Factors], Hashable]
Tiers = Callable[[Any], tuple[Hashable, Hashable]]

_MOST_VARIANTS = 100_000


@dataclass(frozen=True)
class Either:
    """One roll with `sides` sides, which gives `then` if it is under `below`. Both may be an `Either`."""

    sides: int
    below: int
    then: Hashable
    otherwise: Hashable


@dataclass(eq=False, repr=False, slots=True)
class Choice:
    """Weighted targets: further choices, None for no drop, and anything else for an item."""

    picks: int
    in_order: bool = False
    """Whether pick k takes the target at k, instead of the one at a roll."""
    targets: list[Hashable] = field(default_factory=list)
    weights: tuple[int, ...] = ()
    bounds: tuple[int, ...] = ()
    """The running sum of the weights."""
    rounds: int = 1
    """See `ClassNode.rounds`."""
    _children: list["Choice"] = field(default_factory=list)

    def fill(self, entries: list[tuple[Hashable, int]]) -> None:
        self.targets = [target for target, weight in entries if weight > 0]
        self.weights = tuple([weight for _, weight in entries if weight > 0])
        self.bounds = tuple(accumulate(self.weights))
        self._children = [target for target in self.targets if isinstance(target, Choice)]

    def children(self) -> list["Choice"]:
        return self._children


def items_below(plans: Iterable[Choice]) -> list[Any]:
    """Each item that these plans can make, once."""
    targets = (target for each in children_first(plans, Choice.children) for target in each.targets)
    return [each for each in dict.fromkeys(targets) if each is not None and not isinstance(each, Choice)]


def mean_rolls(plan: Choice, cap: int | None) -> float:
    """About how many picks a kill makes in all."""
    means: dict[Hashable, tuple[float, float]] = {None: (0, 0)}
    for choice in children_first([plan], Choice.children):
        ways_out = [
            pair for pair in zip(choice.targets, choice.weights, strict=True) if pair[0] is not choice
        ]
        rolls, items = float(sum(choice.weights)), 0.0
        for target, weight in ways_out:
            its_rolls, its_items = means.get(target, (0, 1))
            rolls, items = rolls + weight * its_rolls, items + weight * its_items
        scale = choice.picks / (sum(weight for _, weight in ways_out) or 1)
        means[choice] = rolls * scale, items * scale
    rolls, items = means[plan]
    return plan.rounds * (rolls * cap / items if cap and items > cap else rolls)


def most_items(choices: Iterable[Choice]) -> dict[Hashable, int]:
    """The longest run that each of these choices can make. Children must come first."""
    most: dict[Hashable, int] = {None: 0}
    for choice in choices:
        each = [0 if target is choice else most.get(target, 1) for target in choice.targets]
        if choice.in_order:
            most[choice] = sum(count * weight for count, weight in zip(each, choice.weights, strict=True))
        else:
            most[choice] = choice.picks * max(each)
    return most


def roll(plan: Choice, stream: Stream, cap: int | None) -> list[Any]:
    """The items of one kill, in the order that they drop. A picked class finishes before the next pick."""
    items = _roll_once(plan, stream, cap)
    for _ in range(plan.rounds - 1):
        items += _roll_once(plan, stream, cap)
    return items


def _roll_once(plan: Choice, stream: Stream, cap: int | None) -> list[Any]:
    items: list[Any] = []
    frames = [(plan, 0)]
    while frames:
        choice, first = frames.pop()
        targets, bounds = choice.targets, choice.bounds
        for pick in range(first, choice.picks):
            target = targets[bisect_right(bounds, pick if choice.in_order else stream.roll(bounds[-1]))]
            if isinstance(target, Choice):
                # On its last pick a class leaves its frame to the child.
                if pick + 1 < choice.picks:
                    frames.append((choice, pick + 1))
                frames.append((target, 0))
                break
            if target is not None:
                items.append(target)
                if len(items) == cap:
                    return items
    return items


class Planner:
    """Turns classes into choices, sharing the work between the classes that it is asked for."""

    def __init__(self, finish: Finish, tiers: Tiers | None, players: int, party: int) -> None:
        self._finish, self._tiers = finish, tiers
        self._players, self._party = players, party
        self._choices: dict[tuple[ClassNode, Factors], Choice | None] = {}
        self._items: dict[Factors, dict[Hashable, Hashable]] = {}
        self._unfilled: list[tuple[Choice, ClassNode, Factors]] = []

    def plan(self, root: ClassNode) -> Choice:
        start = self._choice(root, root.factors)
        most = len(self._choices) + _MOST_VARIANTS
        while self._unfilled:
            self._fill(*self._unfilled.pop())
            # A class is planned anew for each set of factors that reaches it, and those can multiply.
            if len(self._choices) > most:
                raise Refusal(messages.text("too_many_variants", name=root.name, limit=_MOST_VARIANTS))
        return start or Choice(0, in_order=True)

    def _choice(self, node: ClassNode, factors: Factors) -> Choice | None:
        if (node, factors) not in self._choices:
            # An empty class draws nothing, so it is the same as no drop.
            choice = None
            if node.entries:
                choice = Choice(node.picks if node.picks > 0 else sum(node.weights()), node.picks < 0)
                choice.rounds = node.rounds
                self._unfilled.append((choice, node, factors))
            self._choices[node, factors] = choice
        return self._choices[node, factors]

    def _fill(self, choice: Choice, node: ClassNode, factors: Factors) -> None:
        entries: list[tuple[Hashable, int]] = [(None, no_drop_for(node, self._players, self._party))]
        items = self._items.setdefault(factors, {})
        for (target, _), weight in zip(node.entries, node.weights(), strict=True):
            if not weight:
                continue
            if isinstance(target, ClassNode):
                # A class's factors reach everything below it, and the highest of each wins.
                below = Factors(*map(max, factors, target.factors)) if any(target.factors) else factors
                entries.append((self._choice(target, below), weight))
            else:
                item = items.get(target)
                if item is None:
                    item = items[target] = _as_target(self._upgraded(target, factors))
                entries.append((item, weight))
        choice.fill(entries)

    def _upgraded(self, item: Hashable, factors: Factors) -> Hashable:
        if not self._tiers or not (factors.exceptional or factors.elite):
            return self._finish(item, factors)
        exceptional, elite = self._tiers(item)

        def elite_or(lesser: Hashable) -> Hashable:
            kept = self._finish(lesser, factors)
            if elite is None or not factors.elite:
                return kept
            return Either(FACTOR_SCALE, factors.elite, self._finish(elite, factors), kept)

        if exceptional is None or not factors.exceptional:
            return elite_or(item)
        return Either(FACTOR_SCALE, factors.exceptional, elite_or(exceptional), elite_or(item))


def _as_target(value: Hashable) -> Hashable:
    if not isinstance(value, Either):
        return value
    # A roll has 32 bits, so more sides change nothing.
    choice, sides = Choice(1), min(value.sides, WORD)
    below = min(value.below, sides)
    choice.fill([(_as_target(value.then), below), (_as_target(value.otherwise), sides - below)])
    return choice
