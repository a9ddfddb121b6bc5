"""Farming runs: a list of kills that is repeated, and how long an item takes to come of it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from modwright import Text
from modwright_odds import OddsRow, ranked

from .appraisal import Result
from .assumptions import assumptions
from .items.quality import Quality
from .kill import Kill
from .world import World

CONFIDENCES = (50, 90)
RUN_KEYS = ("runs_50", "runs_90", "hours_50", "hours_90")
_MINUTES_AN_HOUR = 60


@dataclass(frozen=True)
class Step:
    """Some kills of one kind."""

    kill: Kill
    count: float
    """A fraction is the chance of one more."""
    minutes: float


class Run:
    """Made by `Game.run`. Each run is a game of its own, so a unique drops at most once in it."""

    def __init__(self, _world: World, _name: str, _steps: Sequence[Step], _other_minutes: float, /) -> None:
        self._world, self._name, self._steps = _world, _name, _steps
        self._minutes = _other_minutes + sum(step.minutes for step in _steps)

    def about(self) -> dict[str, Any]:
        """Its `name`, its `minutes` in all, and its `kills`, as plain data."""
        kills = [step.kill.about() | {"count": step.count, "minutes": step.minutes} for step in self._steps]
        return {"name": self._name, "minutes": self._minutes, "kills": kills}

    def assumptions(self) -> list[Text]:
        """What its odds take for granted."""
        kills = [step.kill for step in self._steps]
        texts = (text for kill in kills for text in assumptions(self._world, [kill._source], kill._killer))
        return list({text.render(): text for text in texts}.values())

    def odds(self, *, quality: str = "any") -> list[OddsRow]:
        """Each item's odds in one run, likeliest first. `extra` has the runs and hours to 50% and 90%."""
        chances: dict[Result, float] = {}
        means: dict[Result, float] = {}
        for step in self._steps:
            for result, row in step.kill._odds(step.kill._appraisal(quality, before_fallback=False)).items():
                chances[result] = _either(chances.get(result, 0), _in_kills(row.chance, step.count))
                means[result] = means.get(result, 0) + row.expected * step.count
        rows = (
            self._world.odds_row(result, chance, chance if self._is_limited(result) else means[result])
            for result, chance in chances.items()
        )
        return list(self._with_waits(ranked(rows), quality))

    def _is_limited(self, result: Result) -> bool:
        base, quality, row = result
        return quality is Quality.UNIQUE and row is not None and self._world.outcomes.once_a_game(base, row)

    def _with_waits(self, rows: Iterable[OddsRow], quality: str) -> Iterable[OddsRow]:
        for row in rows:
            runs = [row.kills_for(percent / 100) for percent in CONFIDENCES]
            hours = [count * self._minutes / _MINUTES_AN_HOUR for count in runs]
            waits = dict(zip(RUN_KEYS, [*runs, *hours], strict=True))
            yield OddsRow(
                row.item, row.name, row.chance, row.expected, extra={"quality": quality, **row.extra, **waits}
            )


def _either(first: float, second: float) -> float:
    return first + (1 - first) * second


def _in_kills(chance: float, count: float) -> float:
    fraction, whole = math.modf(count)
    # Through logarithms, so that a tiny chance stays sharp.
    in_whole = -math.expm1(whole * math.log1p(-chance)) if chance < 1 else min(whole, 1)
    return _either(in_whole, fraction * chance)
