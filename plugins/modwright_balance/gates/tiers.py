"""The `tiers` gate: no option dominates the rest of its tier."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Self

from ..bench import Bench
from ..protocol import Option
from ..reports.figures import percent
from ..running.variant import Variant
from ..studies import choices
from ..wording import messages
from .question import Outcome, Question, identities, lead_grew


def tiers(bench: Bench, unmodded: Variant, margin: int) -> Iterator[Question]:
    for tier, names in choices.tiers(bench).items():
        if len(names) > 1:
            yield Tier(bench, tier, names, unmodded, margin)
    for option in bench.game.options:
        if option.tier and option.unused:
            yield Unused(bench, option)


class Tier(Question):
    gate = "tiers"

    def __init__(self, bench: Bench, tier: str, names: Sequence[str], unmodded: Variant, margin: int) -> None:
        self.bench, self.subject, self.names, self.margin = bench, tier, names, margin
        self.options = bench.variant.options
        self.untouched = [name for name in names if not unmodded.differs(self.options[name])]
        self.race = choices.Race(bench, margin)
        self.fresh_race = choices.Race(bench.fresh(), margin)

    def reads(self) -> object:
        return [identities(self._in_each_scenario(name)) for name in self.names]

    def answer(self) -> list[Outcome]:
        if self.race.is_saturated(self.names):
            return [self.outcome("warning", messages.text("words.saturated"), **self._figures())]
        tyrants = [name for name in self.names if all(self._dominates(name))]
        if not tyrants:
            words = messages.text("gate.no_tyrant", count=len(self.names))
            return [self.outcome("pass", words, **self._figures())]
        others = [name for name in self.names if name not in tyrants]
        return [self._tyranny(name, max(others, key=self.race.rate, default=name)) for name in tyrants]

    def inherits(self, fault: Outcome, old: Self) -> bool:
        if old.race.is_saturated(old.names):
            return "dominant" not in fault.figures
        name = fault.figures.get("dominant", "")
        # One pool will do here, or chance would blame the mods for a fault that is near the line.
        if name not in old.names or not any(old._dominates(name)):
            return False
        runner_up = max(old._rivals(name), key=old.race.rate)
        nearest_first = sorted(self._rivals(name), key=lambda rival: rival != runner_up)
        before = old._matches(name, runner_up)
        return not all(self._pulled_ahead(self._matches(name, rival), before) for rival in nearest_first)

    def _rivals(self, name: str) -> list[str]:
        """A new or changed option need only beat those left alone, so two can't shield each other."""
        rivals = self.names if name in self.untouched else self.untouched or self.names
        return [rival for rival in rivals if rival != name]

    def _dominates(self, name: str) -> Iterator[bool]:
        """On this pool and then, if asked, on a fresh one."""
        return (race.dominates_all(name, self._rivals(name)) for race in (self.race, self.fresh_race))

    def _in_each_scenario(self, name: str) -> list[Bench]:
        return [scenario.taking(name) for scenario in self.bench.scenarios().values()]

    def _matches(self, name: str, rival: str) -> dict[str, list[Bench]]:
        scenarios = self.bench.scenarios().items()
        return {place: [bench.taking(name), bench.taking(rival)] for place, bench in scenarios}

    def _pulled_ahead(self, now: dict[str, list[Bench]], before: dict[str, list[Bench]]) -> bool:
        shared = (place for place in now if place in before)
        return any(lead_grew(self.bench, now[place], before[place], self.margin) for place in shared)

    def _tyranny(self, name: str, runner_up: str) -> Outcome:
        rates = {"rate": percent(self.race.rate(name)), "next": percent(self.race.rate(runner_up))}
        names = {"name": self.options[name].name, "id": name, "other": self.options[runner_up].name}
        words = messages.text("gate.tyrant", **names, **rates)
        return self.outcome("fail", words, **self._figures(), dominant=name)

    def _figures(self) -> dict[str, object]:
        race, scenarios = self.race, [scenario.name for scenario in self.bench.game.scenarios]
        wins = {name: dict(zip(scenarios, map(sum, race.wins[name]), strict=True)) for name in self.names}
        seeds = {name: race.seeds(name) for name in self.names}
        return {"seeds": max(seeds.values()), "wins": wins, "seeds_by_option": seeds}


class Unused(Question):
    """An option with effects that no bot uses, so that its tier's verdict does not cover it whole."""

    gate = "tiers"

    def __init__(self, bench: Bench, option: Option) -> None:
        self.bench, self.subject, self.unused = bench, option.id, option.unused

    def reads(self) -> object:
        return self.bench.taking(self.subject).identity, self.unused

    def answer(self) -> list[Outcome]:
        return [self.outcome("not-measured", messages.text("words.unused", effects=self.unused))]
