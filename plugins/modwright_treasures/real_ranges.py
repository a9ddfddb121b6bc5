"""Reading conditions within the values that the game really gives each fact."""

from __future__ import annotations

from collections.abc import Mapping

from modwright import Content, Entry, Finding
from modwright.rules import Spans, domain

from .behaviour import Payout
from .model import Treasure
from .wording import messages


class RealRanges:
    """From base's `[ranges]`, and from the game's plugin where it knows better."""

    def __init__(self, content: Content) -> None:
        self._facts = content.vocabulary.facts
        stated = {name: content.range(name) for name in self._facts if name in content.ranges}
        self._by_event = {event: dict(stated) for event in content.vocabulary.events}
        answer: Mapping[str, Mapping[str, tuple[int, int]]]
        for answer in content.plugins.gather("fact_ranges", content=content):
            for event, ranges in answer.items():
                self._by_event.setdefault(event, {}).update(ranges)

    def highest(self, event: str, fact: str) -> int | None:
        known = self._by_event[event].get(fact)
        return known[1] if known else None

    def narrow(self, entry: Entry[Treasure], payouts: list[Payout], findings: list[Finding]) -> list[Payout]:
        """The payouts that can fire in this game, without the conditions that always hold in it."""
        kept = []
        for payout in payouts:
            real = self._by_event[payout.event]
            region = dict(payout.region)
            for name in payout.region:
                if name not in real or name not in self._facts:
                    continue
                whole = domain(self._facts[name])
                region[name] = _within(region[name], real[name], whole)
                if not region[name]:
                    low, high = real[name]
                    place = entry.blame(("rules", payout.rule, "when"), ("rules", payout.rule, "on"))
                    findings.append(
                        messages.finding(
                            "never-true.range", place, name=name, event=payout.event, low=low, high=high
                        )
                    )
                    break
                if region[name] == (whole,):
                    del region[name]
            else:
                kept.append(payout if region == payout.region else payout._replace(region=region))
        return kept


def _within(spans: Spans, real: tuple[int, int], whole: tuple[int, int]) -> Spans:
    """The spans that meet the real range. One that reaches its end runs on to the end of the whole range,
    so that conditions which differ only where play never goes are equal."""
    lowest, highest = real
    met = []
    for low, high in spans:
        if low <= highest and high >= lowest:
            met.append((whole[0] if low <= lowest else low, whole[1] if high >= highest else high))
    return tuple(met)
