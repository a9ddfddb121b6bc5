"""The `forks` gate: the two sides of a fork win equally often."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from itertools import combinations
from typing import Self

from ..bench import Bench, Sample
from ..methods.intervals import saturated
from ..protocol import Option
from ..reports.figures import change_interval, margin_text, points
from ..wording import messages
from .question import FAULTS, Outcome, Question, Status, exceeds, identities, lead_grew


def forks(bench: Bench, margin: int) -> Iterator[Question]:
    sides = [option for option in bench.game.options if option.fork]
    for first, second in combinations(sides, 2):
        if first.fork and first.fork == second.fork:
            yield Fork(bench.without(first.id, second.id), first.fork, first, second, margin)


class Fork(Question):
    gate = "forks"

    def __init__(self, bench: Bench, name: str, first: Option, second: Option, margin: int) -> None:
        self.bench, self.subject, self.margin = bench, name, margin
        self.first, self.second = first, second
        self.sides = [bench.taking(first.id), bench.taking(second.id)]
        self.unused = (*first.unused, *second.unused)

    @property
    def key(self) -> Hashable:
        return self.first.id, self.second.id

    def reads(self) -> object:
        return identities(self.sides), self.unused

    def answer(self) -> list[Outcome]:
        if self.unused:
            return [self.outcome("not-measured", messages.text("words.unused", effects=self.unused))]
        first, second, margin = self.first, self.second, self.margin
        a, b = self._play(self.bench)
        gap, flat = a.over(b), saturated(a.wins, b.wins)
        figures = {"sides": [first.id, second.id], "rates": [a.rate, b.rate], "gap": gap}
        figures |= {"seeds": len(a.wins), "saturated": flat}
        if flat:
            return [self.outcome("warning", messages.text("words.saturated"), **figures)]
        status: Status = "pass" if gap.within(-margin, margin) else "warning"
        if leader := self._leader(a, b):
            a, b = self._play(self.bench.fresh())
            figures["fresh_gap"] = a.over(b)
            status = "fail" if self._leader(a, b) is leader else "warning"
        shown = {"gap": points(gap.value), "interval": change_interval(gap), "margin": margin_text(margin)}
        words = messages.text(f"gate.fork_{status}", first=first.name, second=second.name, **shown)
        return [self.outcome(status, words, **figures)]

    def inherits(self, fault: Outcome, old: Self) -> bool:
        (before,) = old.answer()
        if before.status not in FAULTS:
            return False
        if fault.figures["saturated"]:
            return bool(before.figures["saturated"])
        leader_first = 1 if fault.figures["gap"].value > 0 else -1
        return not lead_grew(self.bench, self.sides[::leader_first], old.sides[::leader_first], self.margin)

    def _play(self, bench: Bench) -> list[Sample]:
        for look in bench.looks():
            a, b = look.measure(self.sides)
            gap = a.over(b)
            even = gap.within(-self.margin, self.margin) and not saturated(a.wins, b.wins)
            if even or gap.beyond(self.margin):
                break
        return [a, b]

    def _leader(self, a: Sample, b: Sample) -> Option | None:
        if exceeds(a.over(b), self.margin):
            return self.first
        return self.second if exceeds(b.over(a), self.margin) else None
