"""Drop modes: the handler interface, and the three that the classic game has."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from random import Random
from typing import TYPE_CHECKING, Literal

from modwright import Finding, Place, Plugins, Refusal

from .wording import messages

if TYPE_CHECKING:
    from .model import DropRule

Item = str | int

MILLION = 1_000_000
MAX_ATTEMPTS = 1000
MAX_JOINED_ENTRIES = 2_000_000
GOLD = 0

EDITABLE_WITHOUT_HANDLER = frozenset({"source", "counts", "levels", "job"})


@dataclass(frozen=True, kw_only=True)
class Trial:
    """One rule at one kill, with the difficulty, party, balance and multipliers already applied."""

    rule: DropRule
    pool: Sequence[tuple[Item, int]]
    """The items and weights of the rule's own list, or of its shared lists joined in order."""
    rate: int
    """The chance of each attempt, out of `scale`."""
    scale: int
    attempts: int
    cap: int

    def successes(self, random: Random) -> int:
        """Roll the attempts, and return how many count under the cap."""
        # `random()` is the one method whose stream Python keeps from version to version.
        draw, chance = random.random, self.rate / self.scale
        return min(self.cap, len([1 for _ in range(self.attempts) if draw() < chance]))

    def distribution(self) -> list[float]:
        """The exact chance that `successes` returns 0, 1, 2 and so on."""
        hit, miss = self.rate / self.scale, (self.scale - self.rate) / self.scale
        tries = self.attempts
        ways = accumulate(range(tries), lambda count, hits: count * (tries - hits) // (hits + 1), initial=1)
        chances = [count * hit**hits * miss ** (tries - hits) for hits, count in enumerate(ways)]
        return chances if self.cap >= tries else [*chances[: self.cap], math.fsum(chances[self.cap :])]

    def pick(self, random: Random, count: int) -> list[Item]:
        """Draw items from the pool by weight, with replacement; none if it has no weight."""
        items, running_weights = self._drawable
        return random.choices(items, cum_weights=running_weights, k=count) if items and count else []

    @cached_property
    def _drawable(self) -> tuple[list[Item], list[int]]:
        pool = [(item, weight) for item, weight in self.pool if weight]
        return [item for item, _ in pool], list(accumulate(weight for _, weight in pool))

    @property
    def _is_gold(self) -> bool:
        """Gold is not rolled: it is one stack, as large as the attempts."""
        return self.rule.item == GOLD and not self._drawable[0]


class DropMode:
    """A way to turn a rule into drops. Unless overridden, each success draws one item from the pool."""

    name: str
    """What `mode` says in TOML. A plugin's names carry its prefix, as in `acme:bundle`."""
    number: int | None = None
    """What the mode field says in a game's table; None for a mode that only TOML can use."""
    reads: Literal["item", "list", "lists"] = "list"
    """The key that says what drops. In a game's table, `list` is a `[list]` of item and weight pairs
    after the record, and `lists` is a `[list]` of shared lists' ids."""
    editable: frozenset[str] = EDITABLE_WITHOUT_HANDLER | {"rates", "item", "list", "mode", "structure"}
    """What an editor may change: `source`, `counts`, `levels`, `job`, `rates`, `item`, `list`, `mode`,
    and `structure` (adding, copying and removing)."""

    def check(self, rule: DropRule, place: Place) -> Iterable[Finding]:
        """The faults of a rule that are particular to this mode."""
        return ()

    def roll(self, trial: Trial, random: Random) -> Iterable[tuple[Item, int]]:
        """The items that one kill drops, with their counts."""
        if trial._is_gold:
            return [(GOLD, trial.attempts)] if trial.attempts else []
        count = trial.successes(random)
        items = trial.pick(random, count) or ([] if trial.rule.item is None else [trial.rule.item] * count)
        return [(item, 1) for item in items]

    def odds(self, trial: Trial) -> Mapping[Item, tuple[float, float]]:
        """For each item that `roll` can give, the chance of at least one and the mean count."""
        if trial._is_gold:
            return {GOLD: (float(trial.attempts > 0), float(trial.attempts))}
        weights: Counter[Item] = Counter()
        for item, weight in trial.pool:
            weights[item] += weight
        weights = +weights or Counter([] if trial.rule.item is None else [trial.rule.item])
        chances = trial.distribution()
        mean = math.fsum(count * chance for count, chance in enumerate(chances))
        total = weights.total()
        return {
            item: (_at_least_one(chances, weight / total), mean * weight / total)
            for item, weight in weights.items()
        }


def _at_least_one(chances: Sequence[float], share: float) -> float:
    if share == 1:
        return min(1.0, math.fsum(chances[1:]))
    # Summing the hits, and not taking the misses from 1, keeps a rare item's digits.
    miss = math.log1p(-share)
    return min(1.0, math.fsum(-math.expm1(count * miss) * chance for count, chance in enumerate(chances)))


class Direct(DropMode):
    """Each success drops the rule's item."""

    name = "direct"
    number = 0
    reads = "item"


class Inline(DropMode):
    """Each success draws from the rule's own list."""

    name = "inline"
    number = 1
    reads = "list"


class Shared(DropMode):
    """Each success draws from the named lists, joined in order with their weights unchanged."""

    name = "shared"
    number = 2
    reads = "lists"


Modes = Mapping[str | int, DropMode]


def gather_modes(plugins: Plugins | None = None) -> Modes:
    """Every registered mode, under its name and under its number."""
    modes: dict[str | int, DropMode] = {}
    for mode in (plugins or Plugins()).gather("register_drop_modes"):
        for key in (mode.name, mode.number):
            if key is not None and modes.setdefault(key, mode) is not mode:
                both = [modes[key].name, mode.name]
                raise Refusal(messages.finding("plugin-conflict.drop_mode", None, key=key, both=both))
    return modes


def unknown_mode(name: str, modes: Modes, place: Place | None = None) -> Finding:
    names = [key for key in modes if isinstance(key, str)]
    return messages.finding("unknown-drop-mode", place, name=name, modes=names, near=names)
