"""Drop modes: the handler interface, and the three that the classic game has."""

from __future__ import annotations

import math
from bisect import bisect_right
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
    from .model import DropList, DropRule

Item = str | int
Pool = Sequence[tuple[Item, int]]

MILLION = 1_000_000
MAX_ATTEMPTS = 1000
GOLD = 0

EDITABLE_WITHOUT_HANDLER = frozenset({"source", "counts", "levels", "job"})
EVERYTHING = EDITABLE_WITHOUT_HANDLER | {"rates", "item", "list", "mode", "structure"}


@dataclass(frozen=True)
class Trial:
    """One rule at one kill, with the difficulty, party, balance and multipliers already applied."""

    rule: DropRule
    pool: Pool
    """What the mode's `pool` returned."""
    rate: int
    """The chance of each attempt, out of `scale`."""
    scale: int
    attempts: int
    cap: int

    def successes(self, random: Random) -> int:
        """Roll the attempts, and return how many count under the cap."""
        return min(self.cap, sum(random.randrange(self.scale) < self.rate for _ in range(self.attempts)))

    def distribution(self) -> list[float]:
        """The exact chance that `successes` returns 0, 1, 2 and so on."""
        hit, miss = self.rate / self.scale, (self.scale - self.rate) / self.scale
        tries = self.attempts
        chances = [math.comb(tries, hits) * hit**hits * miss ** (tries - hits) for hits in range(tries + 1)]
        return chances if self.cap >= tries else [*chances[: self.cap], math.fsum(chances[self.cap :])]

    def pick(self, random: Random) -> Item:
        """Draw one item from the pool by weight."""
        return self.pool[bisect_right(self._running_weights, random.randrange(self.total_weight))][0]

    @property
    def total_weight(self) -> int:
        return self._running_weights[-1] if self.pool else 0

    @cached_property
    def _running_weights(self) -> list[int]:
        return list(accumulate(weight for _, weight in self.pool))


class DropMode:
    """A way to turn a rule into drops. As it stands, each success draws one item from `pool`."""

    name: str
    """What `mode` says in TOML. A plugin's names carry its prefix, as in `acme:bundle`."""
    number: int | None = None
    """What the mode field says in a game's table; None for a mode that only TOML can use."""
    reads: Literal["item", "list", "lists"] = "list"
    """The key that says what drops. In a game's table, `list` is a `[list]` of item and weight pairs
    after the record, and `lists` is a `[list]` of shared lists' ids."""
    editable: frozenset[str] = EVERYTHING
    """What an editor may change: `source`, `counts`, `levels`, `job`, `rates`, `item`, `list`, `mode`,
    and `structure` (adding, copying and removing)."""

    def check(self, rule: DropRule, place: Place) -> Iterable[Finding]:
        """The faults of a rule that are particular to this mode."""
        return ()

    def pool(self, rule: DropRule, lists: Mapping[str, DropList]) -> Pool:
        """The items and weights that a rule draws from."""
        return [(entry.item, entry.weight) for entry in rule.list]

    def roll(self, trial: Trial, random: Random) -> Iterable[tuple[Item, int]]:
        """The items that one kill drops, with their counts."""
        if trial.total_weight:
            return [(trial.pick(random), 1) for _ in range(trial.successes(random))]
        if trial.rule.item == GOLD:
            return [(GOLD, trial.attempts)] if trial.attempts else []
        return [] if trial.rule.item is None else [(trial.rule.item, 1)] * trial.successes(random)

    def odds(self, trial: Trial) -> Mapping[Item, tuple[float, float]]:
        """For each item that `roll` can give, the chance of at least one and the mean count."""
        weights: Counter[Item] = Counter()
        if trial.total_weight:
            for item, weight in trial.pool:
                weights[item] += weight
        elif trial.rule.item == GOLD:
            return {GOLD: (float(trial.attempts > 0), float(trial.attempts))}
        elif trial.rule.item is not None:
            weights[trial.rule.item] = 1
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

    def pool(self, rule: DropRule, lists: Mapping[str, DropList]) -> Pool:
        return ()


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

    def pool(self, rule: DropRule, lists: Mapping[str, DropList]) -> Pool:
        return [(entry.item, entry.weight) for name in rule.lists for entry in lists[name].list]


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
