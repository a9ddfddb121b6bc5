"""The `playtest` gate: the figures that a game watches stay within their limits."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping
from typing import Self

from ..bench import Bench, Sample
from ..methods.intervals import differences, mean_interval, per_mille
from ..methods.sequential import LEAST_FOR_MEANS
from ..protocol import Watch
from ..reports.figures import change_interval, percent, points, rate_interval
from ..studies import choices
from ..wording import messages
from .question import Outcome, Question, Status, identities


def playtest(bench: Bench, limits: Mapping[str, int]) -> Iterator[Question]:
    usable = choices.tiered(bench)
    for watch in bench.game.watches:
        for name in usable:
            if watch.tag in bench.variant.options[name].tags:
                yield Figure(bench, watch, name, limits)


class Figure(Question):
    """One figure of one option."""

    gate = "playtest"

    def __init__(self, bench: Bench, watch: Watch, option: str, limits: Mapping[str, int]) -> None:
        self.bench, self.watch, self.subject = bench, watch, option
        self.sides = [bench.taking(option), bench]
        self.by_level = watch.at_most is not None
        self.limit = limits.get(watch.name, watch.at_most if self.by_level else watch.rise_at_most)

    @property
    def key(self) -> Hashable:
        return self.watch.name, self.subject

    def reads(self) -> object:
        return identities(self.sides), self.watch

    def answer(self) -> list[Outcome]:
        limit = self.limit
        for look in self.bench.looks(LEAST_FOR_MEANS):
            level, rise = (mean_interval(values, 1, look.z) for values in self._levels_and_rises(look))
            judged = level if self.by_level else rise
            status: Status = "pass" if limit is None or judged.high <= limit else "undecided"
            if limit is not None and judged.low > limit:
                status = "warning"
            if status != "undecided":
                break
        words = messages.text(
            "gate.level" if self.by_level else "gate.rise",
            what=self.bench.label(self.watch.name),
            level=percent(level.value),
            rise=points(rise.value),
            interval=rate_interval(level) if self.by_level else change_interval(rise),
            limit="-" if limit is None else percent(limit) if self.by_level else points(limit),
        )
        figures = {"name": self.watch.name, "level": level, "rise": rise, "limit": limit}
        return [self.outcome(status, words, **figures, seeds=look.seeds)]

    def inherits(self, fault: Outcome, old: Self) -> bool:
        if old.answer()[0].status == "pass":
            return False
        looks = self.bench.looks(LEAST_FOR_MEANS)
        changes = (mean_interval(differences(self._judged(at), old._judged(at)), 1, at.z) for at in looks)
        return not any(change.low > 0 for change in changes)

    def _judged(self, look: Bench) -> list[int]:
        levels, rises = self._levels_and_rises(look)
        return levels if self.by_level else rises

    def _levels_and_rises(self, look: Bench) -> tuple[list[int], list[int]]:
        taken, without = map(self._rates, look.measure(self.sides))
        return taken, differences(taken, without)

    def _rates(self, sample: Sample) -> list[int]:
        return list(map(per_mille, sample.field(self.watch.count), sample.field(self.watch.per)))
