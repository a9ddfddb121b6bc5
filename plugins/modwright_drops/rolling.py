"""What a kill drops: its exact odds, and rolls."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING, Literal, NamedTuple

from modwright import Refusal, Text
from modwright_odds import OddsRow, Tally, ranked

from .modes import GOLD, MAX_ATTEMPTS, MILLION, DropMode, Item, Modes, Trial
from .wording import messages

if TYPE_CHECKING:
    from .model import DropBalance, DropList, DropRule

Factor = int | float | str | Fraction
Counts = Literal["party", "difficulty"]

_LARGEST_RATE = 2**31 - 1


@dataclass(frozen=True)
class Kill:
    """Who was killed, and how. A gate whose input is None is not applied."""

    source: int | str
    _: KW_ONLY
    difficulty: int = 0
    party: int = 1
    source_type: str = "monster"
    level: int | None = None
    """The slain monster's level."""
    party_level: int | None = None
    """The highest level in the party. The balance section needs it and `level`."""
    job: int | str | None = None

    def __post_init__(self) -> None:
        if self.difficulty not in range(5) or self.party not in range(1, 5):
            raise Refusal(messages.text("bad_kill", difficulty=self.difficulty, party=self.party))


class Drop(NamedTuple):
    """One stack on the ground, and the id of the rule that gave it."""

    item: Item
    quantity: int
    rule: str


@dataclass(frozen=True, kw_only=True)
class Odds:
    """The computed odds of one kill."""

    rows: list[OddsRow]
    not_simulated: Mapping[str, Text]
    """The rules that apply but that the rows leave out, each with the reason."""
    gated: tuple[str, ...]
    """The rules that were counted in spite of a level gate, because the kill has no level."""


_Planned = tuple[str, DropMode, Trial]


class _Plan(NamedTuple):
    trials: list[_Planned]
    not_simulated: dict[str, Text]


def exact_factor(factor: Factor) -> Fraction:
    """A multiplier as the decimal that was typed, so that 0.29 of 100 is 29."""
    try:
        # Fraction would spend minutes spelling out an exponent that float refuses at once.
        typed = isinstance(factor, str | float)
        value = Fraction(repr(float(factor))) if typed else Fraction(factor)
    except (ValueError, TypeError):
        value = None
    if value is None or value < 0:
        raise Refusal(messages.text("bad_multiplier", value=str(factor)))
    return value


class DropTable:
    """A fixed set of rules. Get one from `drop_table(content)` or `Editor.table()`."""

    def __init__(
        self,
        rules: Mapping[str, DropRule],
        lists: Mapping[str, DropList],
        balance: Iterable[DropBalance],
        modes: Modes,
        name: Callable[[str, Item], str],
        counts: Counts,
        shared_scale: int,
    ) -> None:
        if counts not in ("party", "difficulty") or shared_scale < 1:
            raise Refusal(messages.text("bad_reading"))
        self.rules = rules
        """Each rule by its id, in the order in which they roll."""
        self._lists, self._modes, self._name = lists, modes, name
        self._counts, self._shared_scale = counts, shared_scale
        self._balance: defaultdict[Item | None, list[DropBalance]] = defaultdict(list)
        for row in balance:
            self._balance[row.item].append(row)
        self._by_source: defaultdict[tuple[str, str], dict[str, DropRule]] = defaultdict(dict)
        for id, rule in rules.items():
            self._by_source[rule.source_type, str(rule.source)][id] = rule
        self._plan = lru_cache(maxsize=4096)(self._make_plan)

    def sources(self) -> list[tuple[str, int | str]]:
        """The type and id of everything that has rules."""
        return [(kind, next(iter(rules.values())).source) for (kind, _), rules in self._by_source.items()]

    def name(self, kind: str, id: Item) -> str:
        """The name of an `item` or of a source; empty if it has none."""
        return self._name(kind, id) or ("gold" if (kind, id) == ("item", GOLD) else "")

    def items(self, *, rule: str | None = None) -> list[Item]:
        """The items that the rules name, or that one of them does."""
        rules = self.rules.values() if rule is None else [self.rules[rule]]
        return list(dict.fromkeys(item for one in rules for item in self._items_of(one)))

    def odds(self, kill: Kill, *, multiplier: Factor = 1, rule: str | None = None) -> Odds:
        """The odds of every item, from all the source's rules or from one."""
        trials, not_simulated = self._plan(kill, exact_factor(multiplier), rule)
        rows = (OddsRow(item, self.name("item", item), *odds) for item, odds in _combine(trials).items())
        return Odds(rows=ranked(rows), not_simulated=dict(not_simulated), gated=_ignored_gates(trials, kill))

    def where(self, item: Item, *, kill: Kill | None = None, multiplier: Factor = 1) -> Odds:
        """Every source of an item, best first, each killed as `kill` says."""
        kill, factor = kill or Kill(0), exact_factor(multiplier)
        rows, dropping, not_simulated = [], [], dict[str, Text]()
        for kind, source in self.sources():
            plan = self._make_plan(replace(kill, source=source, source_type=kind), factor)
            # A plugin's mode, or an empty list, may drop what its rule never names.
            trials = [(id, mode, trial) for id, mode, trial in plan.trials if item in mode.odds(trial)]
            not_simulated |= {
                id: why for id, why in plan.not_simulated.items() if item in self.items(rule=id)
            }
            if trials:
                about = {"source_type": kind, "source_id": source, "source_name": self.name(kind, source)}
                rows.append(OddsRow(item, self.name("item", item), *_combine(trials)[item], extra=about))
                dropping += trials
        return Odds(rows=ranked(rows), not_simulated=not_simulated, gated=_ignored_gates(dropping, kill))

    def roll(self, kill: Kill, random: Random, *, multiplier: Factor = 1) -> list[Drop]:
        """One kill's drops, rule by rule in order."""
        trials = self._plan(kill, exact_factor(multiplier)).trials
        return [Drop(*stack, id) for id, mode, trial in trials for stack in mode.roll(trial, random)]

    def simulate(
        self, kill: Kill, kills: int, random: Random, *, multiplier: Factor = 1, tally: Tally | None = None
    ) -> Tally:
        """Many kills, added to a tally that is ready for `modwright_odds.compare`."""
        trials, tally = self._plan(kill, exact_factor(multiplier)).trials, tally or Tally()
        for _ in range(kills):
            counts: dict[Item, int] = {}
            for _, mode, trial in trials:
                for item, quantity in mode.roll(trial, random):
                    counts[item] = counts.get(item, 0) + quantity
            tally.add(counts)
        return tally

    def _pool(self, rule: DropRule) -> list[tuple[Item, int]]:
        lists = (rule.list, *(self._lists[name].list for name in rule.lists))
        return [(entry.item, entry.weight) for entries in lists for entry in entries]

    def _items_of(self, rule: DropRule) -> list[Item]:
        # A list rule of a game's table holds 0 in its item field, which means gold only without a list.
        direct = [] if rule.item is None or (rule.item == GOLD and (rule.list or rule.lists)) else [rule.item]
        return direct + [item for item, _ in self._pool(rule)]

    def _make_plan(self, kill: Kill, factor: Fraction, only: str | None = None) -> _Plan:
        plan = _Plan([], {})
        rules = self._by_source.get((kill.source_type, str(kill.source)), {})
        for id in rules if only is None else rules.keys() & {only}:
            rule = rules[id]
            if not _applies(rule, kill):
                continue
            mode = self._modes.get(rule.mode)
            if mode is None:
                plan.not_simulated[id] = messages.text("no_handler", mode=rule.mode)
            elif missing := [name for name in rule.lists if self._lists[name].missing]:
                plan.not_simulated[id] = messages.text("list_file_missing", lists=missing)
            else:
                trial = self._trial(rule, mode, kill, factor)
                if trial.attempts > MAX_ATTEMPTS and not trial._is_gold:
                    plan.not_simulated[id] = messages.text("too_many_attempts", most=MAX_ATTEMPTS)
                else:
                    plan.trials.append((id, mode, trial))
        return plan

    def _trial(self, rule: DropRule, mode: DropMode, kill: Kill, factor: Fraction) -> Trial:
        scale = self._shared_scale if mode.reads == "lists" else MILLION
        rate = min(scale, math.floor(self._balanced_rate(rule, kill) * factor))
        if self._counts == "difficulty":
            counts = (*rule.attempts, rule.attempts[-1] if rule.cap is None else rule.cap)
            attempts = cap = counts[kill.difficulty]
        else:
            attempts = rule.attempts[kill.party - 1]
            cap = attempts if rule.cap is None else rule.cap
        return Trial(rule=rule, pool=self._pool(rule), rate=rate, scale=scale, attempts=attempts, cap=cap)

    def _balanced_rate(self, rule: DropRule, kill: Kill) -> int:
        rate = rule.rates[kill.difficulty]
        if kill.level is None or kill.party_level is None:
            return rate
        gap = kill.party_level - kill.level
        for balance in self._balance.get(rule.item, ()):
            if gap >= balance.threshold:
                rate = min(_LARGEST_RATE, max(0, rate * (10_000 - balance.slope * gap or 1) // 10_000))
        return rate


def _is_gated(rule: DropRule) -> bool:
    return bool(rule.level_min or rule.level_max)


def _applies(rule: DropRule, kill: Kill) -> bool:
    if kill.level is not None and _is_gated(rule) and not rule.level_min <= kill.level <= rule.level_max:
        return False
    return kill.job is None or rule.job in (None, -1) or str(rule.job) == str(kill.job)


def _ignored_gates(trials: Iterable[_Planned], kill: Kill) -> tuple[str, ...]:
    return tuple(id for id, _, trial in trials if kill.level is None and _is_gated(trial.rule))


def _combine(trials: Iterable[_Planned]) -> dict[Item, tuple[float, float]]:
    """Rules are independent, so their misses multiply and their means add."""
    combined: dict[Item, tuple[float, float]] = {}
    for _, mode, trial in trials:
        for item, (chance, mean) in mode.odds(trial).items():
            so_far, total = combined.get(item, (0.0, 0.0))
            combined[item] = min(1.0, so_far + (1 - so_far) * chance), total + mean
    return combined
