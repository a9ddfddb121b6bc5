"""The loadout that gives most of an effect.

Where entries only add up, the best are simply those that give most. Where they set each other off, a
branch-and-bound search closes in from above; if it runs out of steps, its figure is still never too low.
"""

from __future__ import annotations

import heapq
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from math import inf
from typing import Any

from ..._content.content import Content
from ..._content.entry import Entry
from .counting import Count, Counting, Stretch, Timetable
from .loadouts import fill, fits
from .shares import Index
from .summary import Summary, summarise

# Shares weighed, for one effect and stretch, before the search settles for the figure that it has.
_MOST_WORK = 100_000
# A set so large that fewer branches than this could be tried is not searched: they would change nothing.
_FEWEST_BRANCHES = 50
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
    index, timetable = Index(summarise(content, effects)), Timetable(content)
    found = []
    for effect in effects:
        search = Search(timetable, index, effect)
        found += [search.bound(period) for period in content.vocabulary.periods]
    return found


@dataclass(frozen=True)
class _Node:
    """The loadouts that hold all of `chosen` and none of `excluded`."""

    stretch: Stretch
    chosen: tuple[Summary, ...]
    excluded: frozenset[Summary]
    given: dict[Summary, Count]
    relied_on: list[Summary]

    @property
    def figure(self) -> Count:
        return sum(self.given.values())


class Search:
    """For one effect. `kinds`, if given, are the only ones whose commands count."""

    def __init__(self, timetable: Timetable, index: Index, effect: str, kinds: Sequence[str] = ()) -> None:
        self.timetable, self.effect = timetable, effect
        self.shares = index.shares(effect, kinds, timetable.starts)
        self._work = 0

    def bound(self, period: str, enough: int = -1) -> Bound:
        """With `enough`, the search stops as soon as it knows that the figure is no higher."""
        nodes = [self._search(stretch, enough) for stretch in self.timetable.stretches(period)]
        node = max(nodes, key=lambda each: each.figure)
        needed = dict.fromkeys((*node.given, *node.relied_on) if node.figure else ())
        loadout = fill((), needed)
        is_reached = len(loadout) == len(needed)
        if is_reached and node.figure > enough:
            loadout = self._without_idle(loadout, node)
        parts = {summary.entry.id: _whole(node.given.get(summary, 0)) for summary in loadout}
        ids = tuple(summary.entry.id for summary in loadout)
        return Bound(self.effect, period, _whole(node.figure), ids, parts, is_reached, tuple(loadout))

    def _without_idle(self, loadout: list[Summary], node: _Node) -> list[Summary]:
        """Some of what the counts rested on may make no difference in the end, as under a limit."""
        for each in [each for each in loadout if each not in node.given][:_MOST_SHOWN]:
            rest = [other for other in loadout if other is not each]
            if Counting(self.timetable, self.shares.only(rest), (), ()).given(node.stretch) == node.given:
                loadout = rest
        return loadout

    def _search(self, stretch: Stretch, enough: int) -> _Node:
        self._work = 0
        order = count(0, -1)
        root = self._node(stretch, (), frozenset())
        if self._work * _FEWEST_BRANCHES > _MOST_WORK:
            return root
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
        counting = Counting(self.timetable, self.shares, chosen, excluded)
        given = counting.given(stretch)
        self._work += counting.work
        return _Node(stretch, chosen, excluded, given, list(counting.relied_on))


def _whole(figure: Count) -> int | None:
    return None if figure == inf else int(figure)
