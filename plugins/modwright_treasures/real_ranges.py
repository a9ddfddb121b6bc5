"""Reading conditions within the values that the game really gives each fact.

Delve's ranges follow `base:rules`, where a patch can widen them and never narrows them. Another base states
them under `[ranges]`, as in `level = [1, 5]`, or through the hook `fact_ranges`.
"""

from __future__ import annotations

from collections.abc import Hashable, Mapping

from modwright import Content
from modwright.rules import Region, Spans, domain

Ranges = Mapping[str, tuple[int, int]]
"""The lowest and highest value of facts, and of counters as `self.NAME`."""

# Events that come once in each of the periods listed.
_ONCE_IN = {
    "adventure_start": ("adventure",),
    **dict.fromkeys(("level_start", "shop_entered"), ("adventure", "level")),
    **dict.fromkeys(("battle_start", "battle_end", "reward_offered"), ("adventure", "level", "battle")),
    **dict.fromkeys(("round_start", "round_end"), ("adventure", "level", "battle", "round")),
}


class RealRanges:
    """From base's `[ranges]`, and from the game's plugin where it knows better."""

    def __init__(self, content: Content) -> None:
        self._facts, self._limits = content.vocabulary.facts, content.limits
        stated = {name: content.range(name) for name in self._facts if name in content.ranges}
        self._by_event = {event: dict(stated) for event in content.vocabulary.events}
        answer: Mapping[str, Ranges]
        for answer in content.plugins.gather("fact_ranges", content=content):
            for event, ranges in answer.items():
                self._by_event.setdefault(event, {}).update(ranges)

    def as_key(self) -> Hashable:
        """A value that is equal only for the same ranges."""
        return repr(self._by_event)

    def on(self, event: str | None) -> Ranges:
        """With no event, those that hold on all."""
        if event is not None:
            return self._by_event[event]
        widest = {}
        for name in self._facts:
            known = [ranges[name] for ranges in self._by_event.values() if name in ranges]
            if len(known) == len(self._by_event):
                widest[name] = min(low for low, _ in known), max(high for _, high in known)
        return widest

    def narrow(self, event: str, region: Region) -> Region:
        """Without the conditions that always hold in this game. One that never does is left with no spans."""
        real = self._by_event[event]
        if not real:
            return region
        narrowed = dict(region)
        for name, spans in region.items():
            if name in real and name in self._facts:
                whole = domain(self._facts[name])
                narrowed[name] = _within(spans, real[name], whole)
                if narrowed[name] == (whole,):
                    del narrowed[name]
        return narrowed

    def long_battle(self, event: str, region: Region) -> int | None:
        """The rounds of a long battle, if a narrowed region tests `round` and yet holds in all of them."""
        rounds = self._limits.get("per_battle.round_start")
        if rounds is None or "round" not in region or "round" not in self._by_event[event]:
            return None
        low, high = region["round"][0]
        return rounds if low <= 1 and high >= rounds else None

    def most_events(self, event: str, region: Region, period: str) -> int | None:
        """How often an event can come within a region in one period; None if that is not known."""
        periods = _ONCE_IN.get(event, _ONCE_IN["battle_start"])
        most = 1 if event in _ONCE_IN else self._limits.get(f"per_battle.{event}")
        if most is None or period not in periods:
            return most
        # Each period within an adventure is numbered by the fact of its name.
        for inner in periods[periods.index(period) + 1 :]:
            lowest, highest = self._by_event[event].get(inner) or domain(self._facts[inner])
            spans = region.get(inner, ((lowest, highest),))
            most *= sum(max(min(high, highest) - max(low, lowest) + 1, 0) for low, high in spans)
        return most


def _within(spans: Spans, real: tuple[int, int], whole: tuple[int, int]) -> Spans:
    """The spans that meet the real range.

    One that reaches its end runs on to the end of the whole range, so that conditions which differ only
    where play never goes are equal.
    """
    lowest, highest = real
    met = []
    for low, high in spans:
        if low <= highest and high >= lowest:
            met.append((whole[0] if low <= lowest else low, whole[1] if high >= highest else high))
    return tuple(met)
