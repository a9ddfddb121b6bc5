"""The `win-rate` gate: the game is neither too easy nor too hard."""

from __future__ import annotations

from typing import Self

from ..bench import Bench
from ..reports.figures import percent, rate_interval
from ..wording import messages
from .question import Outcome, Question, Status, exceeds


class WinRate(Question):
    gate = "win-rate"

    def __init__(self, bench: Bench, band: tuple[int, int], margin: int) -> None:
        self.bench, self.band, self.margin = bench, band, margin
        self.subject = bench.player.bot

    def reads(self) -> object:
        return self.bench.identity

    def answer(self) -> list[Outcome]:
        hard, easy = self.band
        for look in self.bench.looks():
            rate = look.sample().rate
            outside = rate.high < hard or rate.low > easy
            if outside or rate.within(hard, easy):
                break
        status: Status = "fail" if outside else "pass" if hard <= rate.value <= easy else "warning"
        shown = {"rate": percent(rate.value), "hard": percent(hard), "easy": percent(easy)}
        words = messages.text("gate.win_rate", interval=rate_interval(rate), **shown)
        return [self.outcome(status, words, rate=rate, band=self.band, seeds=look.seeds)]

    def inherits(self, fault: Outcome, old: Self) -> bool:
        (before,) = old.answer()
        too_easy = self._too_easy(fault)
        if before.status == "pass" or self._too_easy(before) != too_easy:
            return False
        for look in self.bench.looks():
            modded, unmodded = look.measure([self.bench, old.bench])
            further = modded.over(unmodded) if too_easy else unmodded.over(modded)
            if further.low > self.margin or further.high <= self.margin:
                break
        return not exceeds(further, self.margin)

    def _too_easy(self, outcome: Outcome) -> bool:
        return bool(outcome.figures["rate"].value > self.band[1])
