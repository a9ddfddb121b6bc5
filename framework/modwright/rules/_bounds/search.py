"""The loadout that gives most of an effect.

Where entries only add up, the best are simply those that give most. Where they set each other off, a
branch-and-bound search closes in from above; if it runs out of steps, its figure is still never too low.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from math import inf
from typing import Any

from ..._content.content import Content, Entry
from .counting import Count, Counting, Stretch, Timetable
from .loadouts import fill, fits
from .summary import RuleSummary, Summary, summarise

# Entries weighed, for one effect and stretch, before the search settles for the figure that it has.
_MOST_WORK = 20_000
_MOST_RIVALS = 64
_MOST_SHOWN = 12


@dataclass(frozen=True)
class Bound:
    """The most of one effect that any legal loadout can give in one period."""

    effect: str
    per: str
    at_most: int | None
    """None if nothing bounds it."""
    loadout: tuple[str, ...]
    """The full ids of the entries that reach the figure."""
    parts: Mapping[str, int | None]
    """What each of them gives; 0 for one that only sets the others off."""
    is_reached: bool = True
    """False if the search was cut short, so that the loadout may give less than the figure."""
    _summaries: tuple[Summary, ...] = field(default=(), repr=False, compare=False)

    @property
    def entries(self) -> tuple[Entry[Any], ...]:
        """The loadout's entries."""
        return tuple(summary.entry for summary in self._summaries)

    def as_sum(self) -> str:
        """The parts, written as a sum."""
        terms = [f"{name} {'∞' if part is None else part}" for name, part in self.parts.items()]
        return " + ".join(terms[:_MOST_SHOWN]) + (" + …" if len(terms) > _MOST_SHOWN else "")

    def to_json(self) -> dict[str, Any]:
        """The form that `modwright bounds --format json` prints."""
        figures = {"effect": self.effect, "per": self.per, "at_most": self.at_most}
        return figures | {"loadout": list(self.loadout), "parts": dict(self.parts)}


def bounds(content: Content) -> list[Bound]:
    """The bound of every effect that rules can have, in every period.

    It is never too low for a game that keeps to its definition, while the loadout stays the same.
    """
    effects = [name for name, kind in content.vocabulary.effects.items() if "do" in kind.used_in]
    summaries, timetable = summarise(content, effects), Timetable(content)
    found = []
    for effect in effects:
        search = Search(timetable, summaries, effect)
        found += [search.bound(period) for period in content.vocabulary.periods]
    return found


@dataclass(frozen=True)
class _Node:
    """The loadouts that hold all of `chosen` and none of `excluded`."""

    chosen: tuple[Summary, ...]
    excluded: frozenset[Summary]
    given: dict[Summary, Count]
    relied_on: list[Summary]

    @property
    def figure(self) -> Count:
        return sum(self.given.values())


class Search:
    """For one effect. `kinds`, if given, are the only ones whose commands count."""

    def __init__(
        self, timetable: Timetable, summaries: Iterable[Summary], effect: str, kinds: Sequence[str] = ()
    ) -> None:
        self.timetable, self.effect = timetable, effect
        self.relevant = _relevant(timetable, list(summaries), effect, kinds)
        """The entries that can give the effect or set off one that does, with only those rules."""
        self.candidates = _strongest(self.relevant)
        self._work = 0

    def bound(self, period: str, enough: int = -1) -> Bound:
        """With `enough`, the search stops as soon as it knows that the figure is no higher."""
        node = max((self._search(each, enough) for each in self.timetable.stretches(period)), key=_figure)
        loadout = fill((), dict.fromkeys((*node.chosen, *node.given, *node.relied_on)))
        is_reached = len(loadout) >= len({*node.given, *node.relied_on})
        loadout = [each for each in loadout if node.figure and (each in node.given or each in node.relied_on)]
        parts = {summary.entry.id: _whole(node.given.get(summary, 0)) for summary in loadout}
        ids = tuple(summary.entry.id for summary in loadout)
        return Bound(self.effect, period, _whole(node.figure), ids, parts, is_reached, tuple(loadout))

    def _search(self, stretch: Stretch, enough: int) -> _Node:
        self._work = 0
        order = count(0, -1)
        root = self._node(stretch, (), frozenset())
        waiting = [(-root.figure, 0, root)]
        while True:
            _, _, node = heapq.heappop(waiting)
            needed = list(dict.fromkeys((*node.chosen, *node.given, *node.relied_on)))
            if fits(needed) or node.figure <= enough or self._work > _MOST_WORK:
                return node
            undecided = next(each for each in needed[len(node.chosen) :] if each.room)
            branches = [
                (node.chosen, node.excluded | {undecided}),
                ((*node.chosen, undecided), node.excluded),
            ]
            for chosen, excluded in branches:
                child = self._node(stretch, chosen, excluded)
                heapq.heappush(waiting, (-child.figure, next(order), child))

    def _node(self, stretch: Stretch, chosen: tuple[Summary, ...], excluded: frozenset[Summary]) -> _Node:
        candidates = [each for each in self.candidates if each not in excluded and each not in chosen]
        counting = Counting(self.timetable, chosen, candidates)
        given = counting.given(self.effect, stretch)
        self._work += counting.work
        return _Node(chosen, excluded, given, list(counting.relied_on))


def _figure(node: _Node) -> Count:
    return node.figure


def _whole(figure: Count) -> int | None:
    return None if figure == inf else int(figure)


def _relevant(
    timetable: Timetable, summaries: list[Summary], effect: str, kinds: Sequence[str]
) -> list[Summary]:
    # Large sets repeat a few rules, so each is looked at once.
    rules = {rule for summary in summaries for rule in summary.rules}
    events = {rule.pace.on for rule in rules if rule.earns or dict(rule.gives).get(effect)}
    if not events:
        return []
    events.update(timetable.starts)
    while True:
        earlier = {rule.pace.on for rule in rules if any(event in events for event, _ in rule.causes)}
        if earlier <= events:
            break
        events |= earlier

    def trimmed(rule: RuleSummary, counts: bool) -> RuleSummary | None:
        gives = tuple((name, amount) for name, amount in rule.gives if counts and name == effect and amount)
        causes = tuple(pair for pair in rule.causes if pair[0] in events)
        return rule._replace(gives=gives, causes=causes) if gives or causes or rule.earns else None

    by_rule = {counts: {rule: trimmed(rule, counts) for rule in rules} for counts in (True, False)}
    relevant = []
    for summary in summaries:
        trim = by_rule[not kinds or summary.entry.kind in kinds]
        kept = {index: trim[rule] for index, rule in zip(summary.indexes, summary.rules, strict=True)}
        left = {index: rule for index, rule in kept.items() if rule}
        if any(rule.gives or rule.causes for rule in left.values()):
            relevant.append(replace(summary, rules=tuple(left.values()), indexes=tuple(left)))
    return relevant


def _strongest(summaries: list[Summary]) -> list[Summary]:
    """Without the entries that enough others, alike but for higher amounts, would always be taken before."""
    groups: dict[object, list[tuple[tuple[int, ...], Summary]]] = {}
    for summary in summaries:
        shape = tuple([(rule.pace, rule.causes, rule.costs_charge, rule.earns) for rule in summary.rules])
        amounts = tuple([rule.gives[0][1] if rule.gives else 0 for rule in summary.rules])
        groups.setdefault((shape, summary.charges, summary.room), []).append((amounts, summary))
    kept = []
    for members in groups.values():
        most = min((size for _, size in members[0][1].room), default=inf)
        rivals: list[tuple[int, ...]] = []
        for amounts, summary in sorted(members, key=lambda member: sum(member[0]), reverse=True):
            better = sum(all(map(int.__ge__, rival, amounts)) for rival in rivals[:_MOST_RIVALS])
            if better < most:
                rivals.append(amounts)
                kept.append(summary)
    return kept
