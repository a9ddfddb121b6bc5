"""The least and the most that an item does, where counters, limits and expressions leave that open."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from typing import NamedTuple

from modwright import Entry, Finding
from modwright.rules import COUNTER_EFFECTS, Modifier, Region, Rule, TermChecker

from .behaviour import Payout, about_facts, strengths
from .model import STAT_PARAMS, Treasure
from .real_ranges import Ranges, RealRanges
from .wording import messages

Key = tuple[Hashable, ...]
_NO_CONSTANTS: dict[Key, int] = {}


class Estimate(NamedTuple):
    payouts: list[Payout]
    constants: dict[Key, int]
    """Parameters and modifiers, scaled so that more is better and a drawback is negative."""


class Estimates(NamedTuple):
    """What an item is sure to do in this game, and all that it might. Often they are equal."""

    least: Estimate
    most: Estimate


class Estimator:
    def __init__(self, checker: TermChecker, real: RealRanges) -> None:
        self._checker, self._real, self._vocabulary = checker, real, checker.vocabulary
        self._always = real.on(None)

    def estimate(
        self,
        entry: Entry[Treasure],
        regions: dict[int, Region],
        payouts: list[Payout],
        findings: list[Finding],
    ) -> Estimates:
        """For a legal item. `regions` and `payouts` are those of its rules that can fire in some game."""
        item = entry.value
        counters = _counter_ranges(item) if item.counters else {}
        least: list[Payout] = []
        most: list[Payout] = []
        wastes_charges = False
        for index, written in regions.items():
            rule = item.rules[index]
            own = payouts if len(regions) == 1 else [payout for payout in payouts if payout.rule == index]
            region = self._region(entry, index, written, counters, findings)
            if region is None:
                # The warning says enough. It must not make the item the weaker of a pair, which is an error.
                sure, possible = own, own
            else:
                sure, possible = self._payouts(entry, rule, own, region, counters)
            wastes_charges |= bool(item.charges) and len(sure) < len(possible)
            least += sure
            most += possible
        constants = strengths(item.params, self._vocabulary) if item.params else _NO_CONSTANTS
        low, high = (
            self._with_modifiers(entry, constants, counters) if item.modifiers else (constants, constants)
        )
        at_least, at_most = Estimate([] if wastes_charges else least, low), Estimate(most, high)
        # One object serves for both where it can, since a large set keeps thousands.
        return Estimates(at_most if at_least == at_most else at_least, at_most)

    def _region(
        self, entry: Entry[Treasure], index: int, written: Region, counters: Ranges, findings: list[Finding]
    ) -> Region | None:
        """Where a rule's condition holds in this game. If nowhere, that is reported."""
        if not written:
            return written
        rule = entry.value.rules[index]
        real = self._real.on(rule.on)
        region = self._real.narrow(rule.on, written)
        if not all(region.values()):
            name = next(name for name, spans in region.items() if not spans)
            place = entry.blame(("rules", index, "when"), ("rules", index, "on"))
            low, high = real[name]
            findings.append(
                messages.finding("never-true.range", place, name=name, event=rule.on, low=low, high=high)
            )
            return None
        rounds = self._real.long_battle(rule.on, region)
        if rounds:
            place = entry.blame(("rules", index, "when"))
            findings.append(messages.finding("idle-condition", place, rounds=rounds))
        if written.keys() <= self._vocabulary.facts.keys():
            return region
        closer = self._checker.region_within(entry, rule.on, rule.when, {**real, **counters})
        if closer is None:
            findings.append(messages.finding("never-true.values", entry.blame(("rules", index, "when"))))
            return None
        return self._real.narrow(rule.on, closer)

    def _payouts(
        self, entry: Entry[Treasure], rule: Rule, own: list[Payout], region: Region, counters: Ranges
    ) -> tuple[list[Payout], list[Payout]]:
        """What one rule is sure to pay, and what it might."""
        shared = about_facts(rule, region, self._vocabulary)
        if not rule.limit and all(_is_settled(payout, rule, region) for payout in own):
            return own, own
        is_sure = shared == region
        if is_sure and rule.limit:
            events = self._real.most_events(rule.on, shared, rule.limit.per)
            # Within a period the count for `every` may start anywhere.
            is_sure = events is not None and -(-events // rule.every) <= rule.limit.count
        sure, possible = [], []
        for payout in own:
            low = high = payout.amount
            args = rule.do[payout.position].args
            if isinstance(args.get("amount"), str):
                ranges = {**self._real.on(rule.on), **counters}
                low, high = self._checker.amounts(entry, rule, payout.position, _clipped(region, ranges))
            if high:
                possible.append(payout._replace(amount=high, region=shared))
            reads_state = any(isinstance(value, str) and "self" in value for _, value in payout.other_args)
            if is_sure and low and not reads_state:
                sure.append(payout._replace(amount=low, region=shared))
        return sure, possible

    def _with_modifiers(
        self, entry: Entry[Treasure], params: dict[Key, int], counters: Ranges
    ) -> tuple[dict[Key, int], dict[Key, int]]:
        ranges = {**self._always, **counters}
        least, most = Counter(params), Counter(params)
        for modifier in entry.value.modifiers:
            region = self._checker.region_within(entry, None, modifier.when, ranges)
            if region is None:
                continue
            for key, value, neutral in _parts(modifier):
                low, high = self._checker.interval_within(entry, None, value, ranges)
                low, high = low - neutral, high - neutral
                if key[1:] == ("percent",) and key in most:
                    # Percents multiply, so a second one is compared by itself.
                    key = (*key, len(most))
                least[key] += min(low, 0) if region else low
                most[key] += max(high, 0) if region else high
        return _not_zero(least), _not_zero(most)


def _is_settled(payout: Payout, rule: Rule, region: Region) -> bool:
    """Whether this game leaves it just as it was written, as it does most."""
    is_literal = not payout.other_args and type(rule.do[payout.position].amount) is int
    return is_literal and payout.amount != 0 and payout.region == region


def _parts(modifier: Modifier) -> list[tuple[Key, int | str, int]]:
    """Its numbers, each with the key to compare it under and the value that changes nothing."""
    parts: list[tuple[Key, int | str, int]] = []
    if modifier.add is not None:
        param = STAT_PARAMS.get(modifier.stat)
        parts.append(((param,) if param else (modifier.stat, "add"), modifier.add, 0))
    if modifier.percent is not None:
        parts.append(((modifier.stat, "percent"), modifier.percent, 100))
    return parts


def _not_zero(numbers: Counter[Key]) -> dict[Key, int]:
    return {key: value for key, value in numbers.items() if value}


def _clipped(region: Region, ranges: Ranges) -> Region:
    clipped = dict(region)
    for name, (lowest, highest) in ranges.items():
        spans = region.get(name, ((lowest, highest),))
        clipped[name] = tuple((max(low, lowest), min(high, highest)) for low, high in spans)
    return clipped


def _counter_ranges(item: Treasure) -> dict[str, tuple[int, int]]:
    """A counter that nothing lowers never falls below its start, and likewise upwards."""
    reached = {
        name: {counter.start, 0 if counter.decays else counter.start}
        for name, counter in item.counters.items()
    }
    for rule in item.rules:
        for effect in rule.do:
            if effect.effect not in COUNTER_EFFECTS:
                continue
            name, amount = effect.args["counter"], effect.amount
            top = item.counters[name].max
            if isinstance(amount, str):
                reached[name] |= {0, top}
            elif effect.effect == "set_counter":
                reached[name].add(min(max(amount, 0), top))
            elif amount:
                reached[name].add(top if amount > 0 else 0)
    return {f"self.{name}": (min(values), max(values)) for name, values in reached.items()}
