"""Entries, grouped by their part in one effect or one event. Large sets have few different parts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from .summary import Pace, Room, Summary

Rates = tuple[tuple[int, Pace], ...]
"""For each of some rules: what one firing gives, and how often it can fire."""


class Share(NamedTuple):
    free: Rates
    paid_for: Rates = ()
    """The rules that cost a charge."""
    earning: Rates = ()
    charges: tuple[int, str] | None = None


@dataclass
class Holders:
    by_share: dict[Share, list[Summary]] = field(default_factory=dict)
    share_of: dict[Summary, Share] = field(default_factory=dict)
    rooms: set[Room] = field(default_factory=set)

    def add(self, summaries: Sequence[Summary], share: Share) -> None:
        if share not in self.by_share:
            self.by_share[share] = []
        self.by_share[share] += summaries
        for summary in summaries:
            self.share_of[summary] = share
            self.rooms.add(summary.room)

    def only(self, summaries: Iterable[Summary]) -> Holders:
        kept = Holders()
        for summary in summaries:
            if summary in self.share_of:
                kept.add([summary], self.share_of[summary])
        return kept


class Shares(NamedTuple):
    """All that bears on one effect."""

    giving: Holders
    causing: dict[str, Holders]
    """By event: only those that can lead to the effect."""

    def only(self, summaries: Sequence[Summary]) -> Shares:
        causing = {event: holders.only(summaries) for event, holders in self.causing.items()}
        return Shares(self.giving.only(summaries), causing)


class Index:
    """Who gives each effect, and who causes each event."""

    def __init__(self, summaries: Iterable[Summary]) -> None:
        self._giving: dict[str, Holders] = {}
        self._causing: dict[str, Holders] = {}
        alike: dict[object, list[Summary]] = {}
        for summary in summaries:
            alike.setdefault((summary.rules, summary.charges), []).append(summary)
        for group in alike.values():
            for table, by_event in ((self._giving, False), (self._causing, True)):
                for name, share in _shares_of(group[0], by_event).items():
                    if name not in table:
                        table[name] = Holders()
                    table[name].add(group, share)

    def shares(self, effect: str, kinds: Sequence[str], starts: Iterable[str]) -> Shares:
        """`kinds`, if given, are the only ones whose commands count. `starts` begin the periods."""
        giving = self._giving.get(effect, Holders())
        if kinds:
            giving = giving.only(each for each in giving.share_of if each.entry.kind in kinds)
        causing: dict[str, Holders] = {}
        waiting = [*sorted(_events(giving)), *starts] if giving.share_of else []
        while waiting:
            event = waiting.pop()
            if event in self._causing and event not in causing:
                causing[event] = self._causing[event]
                waiting += sorted(_events(causing[event]))
        return Shares(giving, causing)


def _events(holders: Holders) -> set[str]:
    return {
        pace.on for share in holders.by_share for _, pace in (*share.free, *share.paid_for, *share.earning)
    }


def _shares_of(summary: Summary, by_event: bool) -> dict[str, Share]:
    """Its share of each effect that it gives, or of each event that it causes."""
    free: dict[str, Rates] = {}
    paid_for: dict[str, Rates] = {}
    for rule in summary.rules:
        rates = paid_for if rule.costs_charge else free
        for name, amount in rule.causes if by_event else rule.gives:
            if amount:
                rates[name] = (*rates.get(name, ()), (amount, rule.pace))
    shares = {name: Share(rates) for name, rates in free.items()}
    for name, rates_paid in paid_for.items():
        earning = tuple((rule.earns, rule.pace) for rule in summary.rules if rule.earns)
        shares[name] = Share(free.get(name, ()), rates_paid, earning, summary.charges)
    return shares
