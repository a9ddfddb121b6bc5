"""What a kill drops: its exact odds, and rolls."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING, Literal, NamedTuple

from modwright import Refusal, Text
from modwright.odds import OddsRow, Tally, ranked

from .modes import GOLD, MAX_ATTEMPTS, MILLION, DropMode, Item, Modes, Shared, Trial
from .wording import messages

if TYPE_CHECKING:
    from .model import DropBalance, DropList, DropRule

Factor = int | float | str | Fraction


@dataclass(frozen=True)
class Kill:
    """Who was killed, and how. A gate whose input is None is not applied."""

    source: int | str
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


@dataclass(frozen=True)
class Reading:
    """The points on which servers read one table differently. The default is the classic server."""

    counts: Literal["party", "difficulty"] = "party"
    """`difficulty` takes the four attempts and the cap as five attempt counts by difficulty, with no cap."""
    shared_scale: int = MILLION
    """What the rates of rules with shared lists are out of."""

    def __post_init__(self) -> None:
        if self.counts not in ("party", "difficulty") or self.shared_scale < 1:
            raise Refusal(messages.text("bad_reading"))


class Drop(NamedTuple):
    """One stack on the ground, and the id of the rule that gave it."""

    item: Item
    quantity: int
    rule: str


@dataclass(frozen=True)
class Odds:
    """The computed odds of one kill."""

    rows: list[OddsRow]
    not_simulated: Mapping[str, Text]
    """The rules that apply but that the rows leave out, each with the reason."""
    gated: tuple[str, ...] = ()
    """The rules that were counted in spite of a level gate, because the kill has no level."""


class _Plan(NamedTuple):
    trials: list[tuple[str, DropMode, Trial]]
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
        reading: Reading | None = None,
    ) -> None:
        self.rules, self.lists, self.balance = rules, lists, tuple(balance)
        self.reading = reading or Reading()
        self.modes, self._name = modes, name
        self._by_source: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        for id, rule in rules.items():
            self._by_source[rule.source_type, str(rule.source)].append(id)
        self._plan = lru_cache(maxsize=4096)(self._make_plan)

    def sources(self) -> list[tuple[str, int | str]]:
        """The type and id of everything that has rules."""
        return [(kind, self.rules[ids[0]].source) for (kind, _), ids in self._by_source.items()]

    def name(self, kind: str, id: Item) -> str:
        """The name of an `item` or of a source; empty if it has none."""
        return self._name(kind, id) or ("gold" if (kind, id) == ("item", GOLD) else "")

    def odds(self, kill: Kill, multiplier: Factor = 1, *, rule: str | None = None) -> Odds:
        """The odds of every item, from all the source's rules or from one."""
        plan = self._plan(kill, exact_factor(multiplier))
        trials = [entry for entry in plan.trials if rule in (None, entry[0])]
        rows = (OddsRow(item, self.name("item", item), *odds) for item, odds in _combine(trials).items())
        return Odds(
            ranked(rows),
            {id: reason for id, reason in plan.not_simulated.items() if rule in (None, id)},
            tuple(id for id, _, trial in trials if kill.level is None and _is_gated(trial.rule)),
        )

    def where(self, item: Item, kill: Kill | None = None, multiplier: Factor = 1) -> Odds:
        """Every source of an item, best first, each killed as `kill` says."""
        rows, gated, factor = [], [], exact_factor(multiplier)
        not_simulated: dict[str, Text] = {}
        for (source_type, _), ids in self._by_source.items():
            naming = {id for id in ids if item in self._items_of(self.rules[id])}
            source = self.rules[ids[0]].source
            plan = self._make_plan(replace(kill or Kill(0), source=source, source_type=source_type), factor)
            # A plugin's mode, or an empty list, may drop what its rule never names.
            trials = [entry for entry in plan.trials if item in entry[1].odds(entry[2])]
            not_simulated |= {id: reason for id, reason in plan.not_simulated.items() if id in naming}
            if odds := _combine(trials).get(item):
                about = {"source_type": source_type, "source": source}
                about["source_name"] = self.name(source_type, source)
                rows.append(OddsRow(item, self.name("item", item), *odds, extra=about))
                gated += [id for id, _, trial in trials if _is_gated(trial.rule)]
        return Odds(ranked(rows), not_simulated, tuple(gated) if not kill or kill.level is None else ())

    def items(self, rule: str | None = None) -> list[Item]:
        """The items that the rules name, or that one of them does."""
        rules = self.rules.values() if rule is None else [self.rules[rule]]
        return list(dict.fromkeys(item for one in rules for item in self._items_of(one)))

    def _items_of(self, rule: DropRule) -> list[Item]:
        entries = [*rule.list, *(entry for name in rule.lists for entry in self.lists[name].list)]
        direct = [] if rule.item is None or (rule.item == GOLD and (entries or rule.lists)) else [rule.item]
        return direct + [entry.item for entry in entries]

    def roll(self, kill: Kill, random: Random, multiplier: Factor = 1) -> list[Drop]:
        """One kill's drops, rule by rule in order."""
        return _roll(self._plan(kill, exact_factor(multiplier)), random)

    def simulate(
        self, kill: Kill, kills: int, random: Random, multiplier: Factor = 1, tally: Tally | None = None
    ) -> Tally:
        """Many kills, added to a tally that is ready for `modwright.odds.compare`."""
        plan, tally = self._plan(kill, exact_factor(multiplier)), tally or Tally()
        for _ in range(kills):
            counts: Counter[Item] = Counter()
            for item, quantity, _ in _roll(plan, random):
                counts[item] += quantity
            tally.add(counts)
        return tally

    def _make_plan(self, kill: Kill, factor: Fraction) -> _Plan:
        plan = _Plan([], {})
        for id in self._by_source.get((kill.source_type, str(kill.source)), ()):
            rule = self.rules[id]
            if not _applies(rule, kill):
                continue
            mode = self.modes.get(rule.mode)
            if mode is None:
                plan.not_simulated[id] = messages.text("no_handler", mode=rule.mode)
            elif missing := [name for name in rule.lists if self.lists[name].missing]:
                plan.not_simulated[id] = messages.text("list_file_missing", lists=missing)
            else:
                trial = self._trial(rule, mode, kill, factor)
                if trial.attempts > MAX_ATTEMPTS and (rule.item != GOLD or trial.total_weight):
                    plan.not_simulated[id] = messages.text("too_many_attempts", most=MAX_ATTEMPTS)
                else:
                    plan.trials.append((id, mode, trial))
        return plan

    def _trial(self, rule: DropRule, mode: DropMode, kill: Kill, factor: Fraction) -> Trial:
        scale = self.reading.shared_scale if isinstance(mode, Shared) else MILLION
        rate = min(scale, math.floor(self._balanced_rate(rule, kill) * factor))
        if self.reading.counts == "difficulty":
            counts = (*rule.attempts, rule.attempts[-1] if rule.cap is None else rule.cap)
            attempts = cap = counts[kill.difficulty]
        else:
            attempts = rule.attempts[kill.party - 1]
            cap = attempts if rule.cap is None else rule.cap
        return Trial(rule, mode.pool(rule, self.lists), rate, scale, attempts, cap)

    def _balanced_rate(self, rule: DropRule, kill: Kill) -> int:
        rate = rule.rates[kill.difficulty]
        if kill.level is None or kill.party_level is None:
            return rate
        gap = kill.party_level - kill.level
        for balance in self.balance:
            if balance.item == rule.item and gap >= balance.threshold:
                rate = max(0, rate * (10_000 - balance.slope * gap or 1) // 10_000)
        return rate


def _is_gated(rule: DropRule) -> bool:
    return bool(rule.level_min or rule.level_max)


def _applies(rule: DropRule, kill: Kill) -> bool:
    if kill.level is not None and _is_gated(rule) and not rule.level_min <= kill.level <= rule.level_max:
        return False
    return kill.job is None or rule.job in (None, -1) or str(rule.job) == str(kill.job)


def _roll(plan: _Plan, random: Random) -> list[Drop]:
    return [Drop(*stack, id) for id, mode, trial in plan.trials for stack in mode.roll(trial, random)]


def _combine(trials: Iterable[tuple[str, DropMode, Trial]]) -> dict[Item, tuple[float, float]]:
    """Rules are independent, so their misses multiply and their means add."""
    combined: dict[Item, tuple[float, float]] = {}
    for _, mode, trial in trials:
        for item, (chance, mean) in mode.odds(trial).items():
            so_far, total = combined.get(item, (0.0, 0.0))
            combined[item] = min(1.0, so_far + (1 - so_far) * chance), total + mean
    return combined
