"""The space of legal action sequences: counted exactly, or estimated from random walks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from random import Random

from modwright import Refusal

from ..protocol import Match
from ..wording import messages
from .entropy import entropy
from .intervals import per_mille

MAX_SEQUENCES = 2_000_000
MOST_STATES = 50_000
"""Each is a whole game in memory."""


def enumerable_depth(actions: int, cap: int = MAX_SEQUENCES) -> int:
    """The greatest depth whose bound, actions ** depth, is within the cap."""
    depth = 0
    while max(actions, 2) ** (depth + 1) <= cap:
        depth += 1
    return depth


@dataclass
class Space:
    """Counts over the leaves. A sampled one holds sums of weights, to be divided by `walks`."""

    walks: int = 1
    first_actions: Counter[str] = field(default_factory=Counter)
    actions: Counter[str] = field(default_factory=Counter)
    end_states: Counter[Hashable] = field(default_factory=Counter)
    outcomes: Counter[bool | None] = field(default_factory=Counter)
    health_missing: int = 0

    @property
    def leaves(self) -> int:
        return self.outcomes.total() // self.walks

    @property
    def mean_health_missing(self) -> int:
        """In thousandths of a per mille."""
        return per_mille(self.health_missing, self.outcomes.total())

    def entropies(self) -> dict[str, int]:
        return {
            "first_action": entropy(self.first_actions.values()),
            "action_frequency": entropy(self.actions.values()),
            "end_state": entropy(self.end_states.values()),
            "outcome": entropy(self.outcomes.values()),
        }

    def add(self, end: _Paths) -> None:
        self.first_actions.update(end.first_actions)
        self.actions.update(end.actions)
        self.end_states[end.match.key()] += end.count
        self.outcomes[end.match.won] += end.count
        self.health_missing += end.count * end.match.health_missing


@dataclass
class _Paths:
    """All the sequences that lead to one state."""

    match: Match
    count: int = 0
    first_actions: Counter[str] = field(default_factory=Counter)
    actions: Counter[str] = field(default_factory=Counter)


def enumerate_space(start: Match, depth: int, tick: Callable[[], object] = lambda: None) -> Space:
    """Breadth first. Sequences that meet in one state go on together, and a finished game is one leaf."""
    space, layer = Space(), [_Paths(start, 1)]
    for step in range(depth):
        following: dict[Hashable, _Paths] = {}
        for paths in layer:
            tick()
            if not (legal := paths.match.legal()):
                space.add(paths)
            for action in legal:
                match = paths.match.copy()
                match.act(action)
                merged = following.setdefault(match.key(), _Paths(match))
                merged.count += paths.count
                merged.first_actions.update(paths.first_actions if step else [action])
                merged.actions.update(paths.actions)
                merged.actions[action] += paths.count
            if len(following) > MOST_STATES:
                raise Refusal(messages.text("too_many_states", most=MOST_STATES, depth=step + 1))
        layer = list(following.values())
    for paths in layer:
        space.add(paths)
    return space


def sample_space(
    start: Match, depth: int, walks: int, random: Random, tick: Callable[[], object] = lambda: None
) -> Space:
    """Knuth's estimate: a uniform walk stands for as many leaves as the product of its branch counts."""
    space = Space(walks)
    for _ in range(walks):
        tick()
        match, weight = start.copy(), 1
        taken: list[str] = []
        while len(taken) < depth and (legal := match.legal()):
            weight *= len(legal)
            taken.append(legal[int(random.random() * len(legal))])
            match.act(taken[-1])
        actions = Counter({action: weight * count for action, count in Counter(taken).items()})
        space.add(_Paths(match, weight, Counter(dict.fromkeys(taken[:1], weight)), actions))
    return space


def calibration_error(sampled: int, exact: int) -> int:
    return per_mille(abs(sampled - exact), abs(exact)) if exact else abs(sampled)
