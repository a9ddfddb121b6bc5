"""How often events can come, and rules can fire, within one period."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from math import inf
from operator import itemgetter
from typing import NamedTuple

from ..._content.content import Content
from .loadouts import fill
from .shares import Holders, Share, Shares
from .summary import Pace, Summary

Count = float
"""A whole number, or infinity."""

# Counts that still grow after this many passes are worked out from above instead.
_MOST_PASSES = 40


class Stretch(NamedTuple):
    """From one restart of a period to the next. Periods are numbered from the outermost.

    A turn restarts when a fight does too, so what comes before a fight's first turn is a stretch of its own.
    """

    period: int
    opener: int
    """The period whose event begins it."""


def times(first: Count, second: Count) -> Count:
    return first * second if first and second else 0


class Timetable:
    """How often the game sends each event of its own accord."""

    def __init__(self, content: Content) -> None:
        vocabulary = content.vocabulary
        self.level = {name: index for index, name in enumerate(vocabulary.periods)}
        self.starts = [period.starts for period in vocabulary.periods.values()]
        self.used_one_at_a_time = {name for name, event in vocabulary.events.items() if event.by_use}
        self.at_most: dict[str, dict[int, int]] = {}
        worked_out: dict[str, Mapping[str, int | None]] = {}
        for answer in content.plugins.gather("event_counts", content=content):
            worked_out.update(answer)
        for name, event in vocabulary.events.items():
            # For a plugin's event, the numbers are its game's, else base's.
            limits = {period: content.limits.get(f"per_{period}.{name}") for period in self.level}
            stated = worked_out.get(name, limits)
            counts = {period: n for period, n in stated.items() if n is not None} | dict(event.at_most)
            self.at_most[name] = {self.level[period]: n for period, n in counts.items()}

    def stretches(self, period: str) -> list[Stretch]:
        level = self.level[period]
        return [Stretch(level, opener) for opener in range(level, -1, -1)]

    def fixed(self, event: str, stretch: Stretch) -> int | None:
        """The count of an event that begins or would end the stretch."""
        if event in self.starts[: stretch.period + 1]:
            return int(event == self.starts[stretch.opener])
        return None

    def own(self, event: str, stretch: Stretch, events: Mapping[str, Count]) -> Count:
        most: Count = inf
        for level, count in self.at_most[event].items():
            if level <= stretch.opener:
                most = min(most, count)
            elif level <= stretch.period:
                return 0
            elif event != self.starts[level]:
                most = min(most, times(count, events[self.starts[level]]))
        return most


class Counting:
    """Upper bounds for the loadouts that hold the chosen entries, none of the excluded, and any others.

    Each event is counted with the entries that cause it most, so the counts are exact only if all those fit
    together. `relied_on` has them.
    """

    def __init__(
        self, timetable: Timetable, shares: Shares, chosen: Sequence[Summary], excluded: Collection[Summary]
    ) -> None:
        self.timetable, self.shares, self.chosen = timetable, shares, chosen
        self._decided = {*chosen, *excluded}
        self.relied_on: dict[Summary, None] = {}
        self.work = 0
        self._events: dict[Stretch, dict[str, Count]] = {}
        self._firings: dict[Stretch, dict[Pace, Count]] = {}

    def given(self, stretch: Stretch) -> dict[Summary, Count]:
        """The entries that give most of the effect, and what each gives."""
        self._solve(stretch)
        return self._best(self.shares.giving, stretch)

    def _best(self, holders: Holders, stretch: Stretch) -> dict[Summary, Count]:
        self.work += len(holders.by_share)
        totals = [(self._total(share, stretch), entries) for share, entries in holders.by_share.items()]
        totals.sort(key=itemgetter(0), reverse=True)
        # Groups of slots nest, so taking the heaviest first is exact.
        heaviest = (
            each for total, entries in totals if total for each in entries if each not in self._decided
        )
        loadout = [each for each in self.chosen if each in holders.share_of]
        loadout += fill(self.chosen, heaviest, holders.rooms)
        best = {each: self._total(holders.share_of[each], stretch) for each in loadout}
        return {each: total for each, total in best.items() if total}

    def _total(self, share: Share, stretch: Stretch) -> Count:
        known = self._firings[stretch]
        total: Count = 0
        for amount, pace in share.free:
            total += amount * (known[pace] if pace in known else self.firings(pace, stretch))
        return total + self._on_charges(share, stretch) if share.paid_for else total

    def _on_charges(self, share: Share, stretch: Stretch) -> Count:
        """What rules give that share charges: those that give most for a charge get them first."""
        assert share.charges
        count, per = share.charges
        events = {pace.on for _, pace in share.paid_for}
        earned = sum(amount * self.firings(pace, stretch) for amount, pace in share.earning)
        periods = sum(self._periods_with(event, per, stretch) for event in events)
        left = times(count, min(periods, self._periods_with(None, per, stretch))) + earned
        spent_by_use = not events.isdisjoint(self.timetable.used_one_at_a_time)
        total: Count = 0
        for amount, pace in sorted(share.paid_for, key=itemgetter(0), reverse=True):
            firings = min(self.firings(pace, stretch), left)
            total += amount * firings
            # One use fires several rules for one charge.
            if not spent_by_use and left != inf:
                left -= firings
        return total

    def _periods_with(self, event: str | None, period: str, stretch: Stretch) -> Count:
        """How many stretches of a period lie in this one, counting only those that an event can come in."""
        if self.timetable.level[period] <= stretch.period:
            return 1 if event is None or self._events[stretch][event] else 0
        return self._by_inner(stretch, lambda inner: self._periods_with(event, period, inner))

    def _by_inner(self, stretch: Stretch, count: Callable[[Stretch], Count]) -> Count:
        """The sum over the stretches of the next period inwards."""
        level = stretch.period + 1
        starts = self._events[stretch][self.timetable.starts[level]]
        return count(Stretch(level, stretch.opener)) + times(starts, count(Stretch(level, level)))

    def firings(self, pace: Pace, stretch: Stretch) -> Count:
        known = self._firings[stretch]
        if pace not in known:
            level, most = self.timetable.level, self._events[stretch][pace.on]
            if pace.every > 1 and most != inf:
                starts_afresh = pace.every_resets is not None and level[pace.every_resets] >= stretch.opener
                # A count that was carried in may need just one more event.
                most = (most if starts_afresh else most + pace.every - 1) // pace.every
            if pace.limit is not None and level[str(pace.limit_per)] <= stretch.period:
                most = min(most, pace.limit)
            if most and stretch.period + 1 < len(level):
                most = min(most, self._by_inner(stretch, lambda inner: self.firings(pace, inner)))
            known[pace] = most
        return known[pace]

    def _solve(self, stretch: Stretch) -> None:
        """Count the events. Rules cause events that fire rules, so go round until nothing changes."""
        if stretch in self._events:
            return
        level = stretch.period + 1
        if level < len(self.timetable.starts):
            self._solve(Stretch(level, stretch.opener))
            self._solve(Stretch(level, level))
        # From below gives the true count once it settles. From above, every pass is already a bound.
        for start in (0, inf):
            self._events[stretch] = dict.fromkeys(self.timetable.at_most, start)
            for _ in range(_MOST_PASSES):
                self._firings[stretch] = {}
                counted = self._pass(stretch)
                is_settled = counted == self._events[stretch]
                self._events[stretch] = counted
                if is_settled:
                    break
            if is_settled:
                break
        self._firings[stretch] = {}

    def _pass(self, stretch: Stretch) -> dict[str, Count]:
        timetable = self.timetable
        counted = dict(self._events[stretch])
        # Periods first, since the others' counts are multiples of theirs.
        for event in dict.fromkeys((*timetable.starts, *timetable.at_most)):
            fixed = timetable.fixed(event, stretch)
            if fixed is not None:
                counted[event] = fixed
                continue
            holders = self.shares.causing.get(event)
            caused = self._best(holders, stretch) if holders else {}
            counted[event] = timetable.own(event, stretch, counted) + sum(caused.values())
            # Those of earlier passes too: one may have started a circle that now keeps itself going.
            self.relied_on |= dict.fromkeys(caused)
        return counted
