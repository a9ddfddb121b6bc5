"""What bounds need to know of an entry: when its rules can fire, and the most that a firing gives."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from ..._content.content import Content
from ..._content.entry import Entry
from .._checks.checker import TermChecker
from .._expressions.intervals import intersection
from .._expressions.parser import parse
from .._expressions.ranges import Region
from .._models import Rule, Ruled, ruled_kinds

Room = tuple[tuple[str, int], ...]
"""The groups of slots that an entry takes one of, with the size of each."""


class Pace(NamedTuple):
    """All that decides how often a rule can fire."""

    on: str
    every: int = 1
    every_resets: str | None = None
    limit: int | None = None
    limit_per: str | None = None


class RuleSummary(NamedTuple):
    pace: Pace
    gives: tuple[tuple[str, int], ...]
    """By effect: the highest amount, or the number of commands where there is no amount."""
    causes: tuple[tuple[str, int], ...]
    """By event: how many one firing can cause."""
    costs_charge: bool
    earns: int
    """The most charges that one firing gives back."""


@dataclass(slots=True, eq=False)
class Summary:
    entry: Entry[Ruled]
    rules: tuple[RuleSummary, ...]
    indexes: tuple[int, ...]
    """Where each of those stands among the entry's rules."""
    charges: tuple[int, str] | None
    room: Room


def room_of(entry: Entry[Ruled], content: Content) -> Room:
    carried = content.plugins.kinds[entry.kind].carried
    own = entry.value.room(content)
    groups = tuple((f"{entry.kind}/{name}", size) for name, size in own.items()) if own else ()
    return groups if carried is None else (*groups, (entry.kind, carried))


def summarise(content: Content, effects: Collection[str]) -> list[Summary]:
    """Every entry with a rule that can fire and has one of these effects. Faulty rules are left out."""
    summariser = _Summariser(content, frozenset(effects))
    depends_on = (summariser.effects, frozenset(summariser.most_with_tag.items()))
    found = content.check_each(("summary", *depends_on), ruled_entries(content), summariser.entry)
    return [summary for summary in found if summary]


def ruled_entries(content: Content) -> list[Entry[Ruled]]:
    return [entry for kind in ruled_kinds(content) for entry in content.entries(kind).values()]


def _most_with_tag(content: Content) -> Counter[str]:
    totals: Counter[str] = Counter()
    for kind in ruled_kinds(content):
        having = Counter([tag for each in content.all(kind).values() if each.tags for tag in set(each.tags)])
        carried = content.plugins.kinds[kind].carried
        totals.update({tag: min(count, carried or count) for tag, count in having.items()})
    return totals


class _Summariser:
    def __init__(self, content: Content, effects: frozenset[str]) -> None:
        self.content, self.effects = content, effects
        self.kinds = content.vocabulary.effects
        self.one_of_each: dict[RuleSummary, RuleSummary] = {}
        self.most_with_tag = _most_with_tag(content)
        # Its findings are those of the check proper, which reports them.
        self.checker = TermChecker(content, lambda word, categories: None)
        resources = content.vocabulary.resources
        self.earning = {n for n, k in self.kinds.items() if any(resources[r].is_charge for r in k.writes)}
        self.passed_on = {
            n for n, k in self.kinds.items() if not all(resources[r].is_charge for r in k.writes)
        }

    def entry(self, entry: Entry[Ruled]) -> Summary | None:
        wanted = [i for i, rule in enumerate(entry.value.rules) if self.has(rule, self.effects)]
        if not wanted:
            return None
        charges = entry.value.rule_set(entry.id).charges
        if charges:
            wanted = [i for i, r in enumerate(entry.value.rules) if i in wanted or self.has(r, self.earning)]
            if charges.per not in self.content.vocabulary.periods:
                return None
        rules = {index: self.rule(entry, index, charges is not None) for index in wanted}
        self.checker.findings.clear()
        sound = {index: rule for index, rule in rules.items() if rule}
        if not sound:
            return None
        paid = (charges.count, charges.per) if charges else None
        return Summary(entry, tuple(sound.values()), tuple(sound), paid, room_of(entry, self.content))

    def has(self, rule: Rule, effects: Collection[str]) -> bool:
        return any(effect.effect in effects for effect in rule.do)

    def rule(self, entry: Entry[Ruled], index: int, has_charges: bool) -> RuleSummary | None:
        rule = entry.value.rules[index]
        region = self.checker._region(entry, index)
        if region is None:
            return None
        gives: dict[str, int] = {}
        causes: dict[str, int] = {}
        for position, effect in enumerate(rule.do):
            kind = self.kinds.get(effect.effect)
            if kind is None:
                continue
            amount = effect.amount
            counts_tags = isinstance(amount, str) and "count" in amount
            within = self.with_tags(entry, amount, region) if counts_tags else region
            if within is None:
                return None
            highest = self.checker.amounts(entry, rule, position, within)[1]
            gives[kind.name] = gives.get(kind.name, 0) + max(highest, 0)
            for event in kind.causes:
                causes[event] = causes.get(event, 0) + 1
        every_resets = self.content.plugins.kinds[entry.kind].every_resets if rule.every > 1 else None
        most = rule.limit or entry.value.implied_limit(rule, region)
        limit = (most.count, most.per) if most else (None, None)
        costs_charge = has_charges and not self.passed_on.isdisjoint(gives)
        earns = sum(gives.get(name, 0) for name in self.earning) if has_charges else 0
        pace = Pace(rule.on, rule.every, every_resets, *limit)
        summary = RuleSummary(pace, tuple(gives.items()), tuple(causes.items()), costs_charge, earns)
        return self.one_of_each.setdefault(summary, summary)

    def with_tags(self, entry: Entry[Ruled], amount: str, region: Region) -> Region | None:
        """No loadout has more entries with a tag than there are. None if the rule needs more."""
        narrowed = dict(region)
        for node in parse(amount).walk():
            if node.op == "count":
                possible = ((int(node.value in entry.value.tags), self.most_with_tag[node.value]),)
                narrowed[node.key] = intersection(region.get(node.key, possible), possible)
        return narrowed if all(narrowed.values()) else None
