"""`skill`: who can beat it, and how should the levels rise?

A proficiency runs from 0 to 1000. At each decision a bot follows its good rule with probability
proficiency/1000, and otherwise a naive one.

- bands: the difficulties that one skill level wins within the band. Skill saturates at the level after which
  the band no longer moves.
- layout: a fixed campaign keeps the centre of the opening skill's band, and a following one takes the current
  centre. Skill grows as the steady learner's does, rounded down to a measured level. The cost is the sum of
  each level's distance to its band.
- learning: a trial closes 10%, 20% or 30% of the gap to 1000. Under the power law, trial t closes 1, 2 or 3
  parts in t + 4.
- required: the least common proficiency that wins half the time. Each level gets the highest difficulty whose
  requirement is met, and alignment is the share of levels within a target band.
- bottleneck: a proficiency's gain is the paired loss with it at 0 and the rest at 1000. It is falsified if no
  difficulty shows a gain, and sign-changing if one also shows a loss. The largest gain is stable if its least
  lead over four pools exceeds that lead's range.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from modwright import Refusal

from ..bench import Bench
from ..lab import Lab
from ..methods import learning
from ..methods.crossing import Response, Span, even_points
from ..methods.intervals import MARGIN, per_mille
from ..protocol import Axis
from ..reports.charts import Changes, Curve, HeatMap
from ..reports.figures import columns, percent, points, span_text
from ..reports.report import Part, Report, Section, gathered, report
from ..wording import WIN_RATE, messages, require_known
from .dial import Dial, dial

PARTS = ("bands", "layout", "learning", "required", "bottleneck")
SKILL_LEVELS = (0, 250, 500, 750, 1000)
GROWTHS = {"exponential": (100, 200, 300), "power": (1, 2, 3)}
_TARGET_BANDS = ((300, 700), (400, 600), (450, 550))


def skill(
    lab: Lab,
    axis: Axis | None = None,
    *,
    low: int | None = None,
    high: int | None = None,
    only: Sequence[str] = (),
    band: tuple[int, int] = (300, 700),
    levels: int = 12,
    growth: Literal["exponential", "power"] = "exponential",
    win_rate: int | None = None,
    seeds: int = 64,
    pool: str = "default",
    bot: str | None = None,
    taking: Sequence[str] = (),
) -> Report:
    """Set the bot's proficiencies against a difficulty (default: the game's own).

    `only` chooses parts. `levels` is the length of a campaign, and of a learning curve. `win_rate` is what a
    learner aims for (default: halfway from floor to ceiling). Rates are per mille.
    """
    require_known("choice", only, PARTS)
    require_known("choice", [growth], GROWTHS)
    if not lab.game.skills:
        raise Refusal(messages.text("no_skills", game=lab.game.name))
    turned = dial(Bench.of(lab, seeds, pool, bot, taking), axis, low, high)
    study = _Study(turned, band, levels, growth, win_rate)
    data, sections = gathered({part: getattr(study, part)() for part in PARTS if part in (only or PARTS)})
    return report("skill", turned.bench, {"axis": turned.to_data(), **data}, sections)


def _skilled(bench: Bench, proficiency: int) -> Bench:
    return bench.played_by(skill=[proficiency] * len(bench.game.skills))


@dataclass
class _Study:
    turned: Dial
    band: tuple[int, int]
    levels: int
    growth: str
    target: int | None

    @cached_property
    def _bands(self) -> list[Span]:
        dials = (self.turned.on(_skilled(self.turned.bench, level)) for level in SKILL_LEVELS)
        return [turned.response().band(*self.band) for turned in dials]

    def _ladder(self, count: int) -> list[int]:
        """Difficulties from easy to hard, across those that suit anyone."""
        turned = self.turned
        ends = [end for band in self._bands if band.width for end in band[:2]] or [turned.low, turned.high]
        return sorted(even_points(min(ends), max(ends), count), reverse=turned.response().rising)

    def _practice(self, speed: int = 1) -> list[int]:
        grow = learning.exponential if self.growth == "exponential" else learning.power_law
        return grow(GROWTHS[self.growth][speed], self.levels)

    def bands(self) -> Part:
        bench, values, bands = self.turned.bench, self._ladder(9), self._bands
        played = bench.measure_rows(
            {s: [_skilled(self.turned.at(v), s) for v in values] for s in SKILL_LEVELS}
        )
        rates = {level: [sample.rate.value for sample in row] for level, row in played.items()}
        found, rows = [], []
        for level, band, before in zip(SKILL_LEVELS, bands, [None, *bands], strict=False):
            centre = band.centre if band.width else None
            shift = band.centre - before.centre if before and before.width and band.width else None
            overlap = before.overlap(band) if before else None
            found.append({"skill": level, "band": band, "centre": centre, "shift": shift, "overlap": overlap})
            rows.append([level, span_text(band), band.width, centre, shift, overlap])
        index = learning.saturation(bands)
        stuck = None if index is None else SKILL_LEVELS[index]
        hard, easy = map(percent, self.band)
        means = messages.text("band_means", axis=self.turned.label, hard=hard, easy=easy)
        notes = [*self.turned.notes, means]
        if stuck is not None:
            notes.append(messages.text("skill_saturates", skill=stuck))
        heat = [(messages.text("skill_level", skill=level), row) for level, row in rates.items()]
        chart = HeatMap(messages.text("chart.match"), self.turned.label, values, heat)
        header = columns("skill", "band", "width", "centre", "shift", "overlap")
        data = {"levels": found, "saturated_from": stuck, "match_map": {"values": values, "rates": rates}}
        return data, [Section(messages.text("section.bands"), header, rows, notes, [chart])]

    def layout(self) -> Part:
        bands = [self._bands[bisect_right(SKILL_LEVELS, grown) - 1] for grown in self._practice()]
        centres = [min(max(band.centre, self.turned.low), self.turned.high) for band in bands]
        layouts = {
            "fixed": learning.layout(centres[:1] * len(bands), bands),
            "following": learning.layout(centres, bands),
        }
        names = {name: messages.text(f"layout.{name}") for name in layouts}
        rows = [[names[name], f"{one.in_band}/{self.levels}", one.cost] for name, one in layouts.items()]
        series = [(names[name], list(enumerate(one.difficulties, 1))) for name, one in layouts.items()]
        title, level = messages.text("section.layout"), messages.text("column.level")
        chart = Curve(messages.text("chart.layout"), level, self.turned.axis.path, series, rates=False)
        notes = [messages.text("follow_band", values=", ".join(map(str, centres)))]
        return layouts, [Section(title, columns("layout", "in_band", "cost"), rows, notes, [chart])]

    def learning(self) -> Part:
        bench = self.turned.bench
        floor, ceiling = (s.rate.value for s in bench.measure(_skilled(bench, end) for end in (0, 1000)))
        target = (floor + ceiling) // 2 if self.target is None else self.target
        found, rows, series = [], [], []
        for speed, rate in enumerate(GROWTHS[self.growth]):
            practice = self._practice(speed)
            curve = [sample.rate for sample in bench.measure(_skilled(bench, grown) for grown in practice)]
            firsts = [_first_trial(other, practice, target) for other in bench.pools()]
            found.append({"speed": rate, "proficiency": practice, "curve": curve, "first_trial": firsts})
            name = messages.text(f"learner.{speed}")
            rows.append([name, rate, *(first or "-" for first in firsts)])
            series.append((name, list(enumerate(curve, 1))))
        chart = Curve(messages.text("chart.learning"), messages.text("column.trial"), WIN_RATE, series)
        header = [*columns("learner", "rate"), *(other.pool for other in bench.pools())]
        notes = [messages.text("first_trial", target=percent(target), trials=self.levels)]
        data = {"growth": self.growth, "target": target, "learners": found}
        return data, [Section(messages.text("section.learning"), header, rows, notes, [chart])]

    def required(self) -> Part:
        values, pools = self._ladder(6), self.turned.bench.pools()
        needs = [[_required_skill(self.turned.on(other).at(value)) for value in values] for other in pools]
        aligned = [self._alignment(other, values, need) for other, need in zip(pools, needs, strict=True)]
        never = messages.text("unreachable")
        rows = [[v, *(never if n[i] is None else n[i] for n in needs)] for i, v in enumerate(values)]
        notes = []
        for index, (hard, easy) in enumerate(_TARGET_BANDS):
            shares = {name: " / ".join(percent(one[name][index]) for one in aligned) for name in aligned[0]}
            notes.append(messages.text("alignment", hard=percent(hard), easy=percent(easy), **shares))
        line = sorted((value, need) for value, need in zip(values, needs[0], strict=True) if need is not None)
        label, title = messages.text("column.skill"), messages.text("section.required")
        charts = [Curve(title, self.turned.label, label, [(label, line)], rates=False)] if line else []
        header = [*columns("value"), *(other.pool for other in pools)]
        data = {"values": values, "by_pool": needs, "bands": _TARGET_BANDS, "alignment": aligned}
        return data, [Section(title, header, rows, notes, charts)]

    def _alignment(self, bench: Bench, values: list[int], needs: list[int | None]) -> dict[str, list[int]]:
        practice = self._practice()
        reachable = [(value, need) for value, need in zip(values, needs, strict=True) if need is not None]
        led = [[values[0], *(v for v, need in reachable if need <= grown)][-1] for grown in practice]
        found = {}
        for name, layout in (("led", led), ("fixed", led[:1] * len(led))):
            trials = (_skilled(self.turned.at(v), grown) for v, grown in zip(layout, practice, strict=True))
            rates = [sample.rate.value for sample in bench.measure(trials)]
            found[name] = [per_mille(sum(a <= r <= b for r in rates), len(rates)) for a, b in _TARGET_BANDS]
        return found

    def bottleneck(self) -> Part:
        bench, skills = self.turned.bench, self.turned.bench.game.skills

        def gains(where: Bench) -> dict[str, Any]:
            lacking = ([0 if other == name else 1000 for other in skills] for name in skills)
            ceiling, *rest = where.measure([where, *(where.played_by(skill=each) for each in lacking)])
            return {name: ceiling.over(sample) for name, sample in zip(skills, rest, strict=True)}

        by_pool = [gains(other) for other in bench.pools()]
        grid = {value: gains(self.turned.at(value)) for value in self._ladder(5)}
        measured = [by_pool[0], *grid.values()]
        roles = {name: learning.role([found[name] for found in measured]) for name in skills}
        name, stable = learning.bottleneck([{n: gain.value for n, gain in one.items()} for one in by_pool])
        floor, ceiling = (s.rate for s in bench.measure(_skilled(bench, end) for end in (0, 1000)))
        rows = [
            [bench.label(each), *(points(one[each].value) for one in measured), messages.text(f"role.{role}")]
            for each, role in roles.items()
        ]
        notes = [
            messages.text("ceiling", floor=percent(floor.value), ceiling=percent(ceiling.value)),
            messages.text("bottleneck_stable" if stable else "bottleneck_unstable", name=bench.label(name)),
        ]
        drawn = [(bench.label(each), gain) for each, gain in by_pool[0].items()]
        values = [messages.text("at", value=value) for value in grid]
        header = [*columns("dimension", "gain"), *values, *columns("verdict")]
        data = {"floor": floor, "ceiling": ceiling, "name": name, "stable": stable, "roles": roles}
        chart = Changes(messages.text("chart.gains"), drawn, MARGIN)
        section = Section(messages.text("section.bottleneck"), header, rows, notes, [chart])
        return {**data, "gains_by_pool": by_pool, "gains_by_value": grid}, [section]


def _first_trial(bench: Bench, practice: list[int], target: int) -> int | None:
    rates = (_skilled(bench, grown).sample().rate.value for grown in practice)
    return next((trial for trial, rate in enumerate(rates, 1) if rate >= target), None)


def _required_skill(bench: Bench) -> int | None:
    response = Response(lambda proficiency: _skilled(bench, proficiency).sample().rate.value, 0, 1000)
    return 0 if response(0) >= 500 else response.cross(500)
