"""The gates of `check`. A difference fails one only if it shows again on a fresh pool."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, Literal, NamedTuple

from modwright import Text

from ..bench import Bench, Sample
from ..methods import contest, gate
from ..methods.intervals import Estimate, differences, mean_interval, per_mille, saturated, verdict
from ..protocol import Option, Watch
from ..reports.figures import change_interval, listed, margin_text, percent, points, rate_interval
from ..wording import messages
from . import choices
from .playability import Playability

Status = Literal["pass", "fail", "warning", "undecided", "not-measured"]


class Outcome(NamedTuple):
    gate: str
    subject: str
    status: Status
    words: Text
    figures: Mapping[str, Any]


def win_rate(bench: Bench, band: tuple[int, int]) -> Iterator[Outcome]:
    rate, (hard, easy) = bench.sample().rate, band
    status: Status = "pass" if hard <= rate.value <= easy else "warning"
    if rate.high < hard or rate.low > easy:
        status = "fail"
    shown = {"rate": percent(rate.value), "hard": percent(hard), "easy": percent(easy)}
    words = messages.text("gate.win_rate", interval=rate_interval(rate), **shown)
    yield Outcome("win-rate", bench.player.bot, status, words, {"rate": rate, "band": band})


def forks(bench: Bench, margin: int) -> Iterator[Outcome]:
    sides = [option for option in bench.game.options if option.fork]
    for first, second in combinations(sides, 2):
        if first.fork and first.fork == second.fork:
            yield _fork(bench.without(first.id, second.id), first.fork, first, second, margin)


def _fork(bench: Bench, name: str, first: Option, second: Option, margin: int) -> Outcome:
    if unused := (*first.unused, *second.unused):
        return Outcome("forks", name, "not-measured", messages.text("words.unused", effects=unused), {})

    def play(where: Bench) -> list[Sample]:
        return where.measure(where.taking(side.id) for side in (first, second))

    def uneven(gap: Estimate) -> int:
        return (gap.low > 0 and gap.value > margin) - (gap.high < 0 and gap.value < -margin)

    a, b = play(bench)
    gap = a.over(b)
    figures = {"sides": [first.id, second.id], "rates": [a.rate, b.rate], "gap": gap}
    if saturated(a.wins, b.wins):
        return Outcome("forks", name, "warning", messages.text("words.saturated"), figures)
    status: Status = "pass" if verdict(gap, margin) == "equivalent" else "warning"
    if uneven(gap):
        a, b = play(bench.fresh())
        figures["fresh_gap"] = again = a.over(b)
        status = "fail" if uneven(again) == uneven(gap) else "warning"
    shown = {"gap": points(gap.value), "interval": change_interval(gap), "margin": margin_text(margin)}
    words = messages.text(f"gate.fork_{status}", first=first.name, second=second.name, **shown)
    return Outcome("forks", name, status, words, figures)


def tiers(bench: Bench, old: Bench, margin: int) -> Iterator[Outcome]:
    """A new or changed option need only beat those left alone, so two strong ones can't shield each other."""
    options, scenarios = bench.variant.options, [scenario.name for scenario in bench.game.scenarios]

    def dominant(name: str, tier: Sequence[str]) -> bool:
        rivals = [other for other in tier if other != name]
        pools = (choices.wins_by_scenario(where, [name, *rivals]) for where in (bench, bench.fresh()))
        return all(contest.dominates(wins[name], wins[rival], margin) for wins in pools for rival in rivals)

    for tier, names in choices.tiers(bench).items():
        if len(names) < 2:
            continue
        wins = choices.wins_by_scenario(bench, names)
        totals = {name: dict(zip(scenarios, map(sum, row), strict=True)) for name, row in wins.items()}
        figures = {"seeds": bench.seeds, "wins": totals}
        if saturated(*(side for found in wins.values() for side in found)):
            yield Outcome("tiers", tier, "warning", messages.text("words.saturated"), figures)
            continue
        untouched = [name for name in names if not old.variant.differs(options[name])]
        tyrants = [
            name for name in names if dominant(name, names if name in untouched else untouched or names)
        ]
        rates = {name: per_mille(sum(wins[name][0]), bench.seeds) for name in names}
        for name in tyrants:
            best = max(
                (other for other in names if other not in tyrants), key=rates.__getitem__, default=name
            )
            shown = {"rate": percent(rates[name]), "other": options[best].name, "next": percent(rates[best])}
            words = messages.text("gate.tyrant", name=options[name].name, id=name, **shown)
            yield Outcome("tiers", tier, "fail", words, {**figures, "dominant": name})
        if not tyrants:
            yield Outcome("tiers", tier, "pass", messages.text("gate.no_tyrant", count=len(names)), figures)
    for option in options.values():
        if option.tier and option.unused:
            words = messages.text("words.unused", effects=option.unused)
            yield Outcome("tiers", option.id, "not-measured", words, {})


def playtest(bench: Bench, limits: Mapping[str, int]) -> Iterator[Outcome]:
    usable = [bench.variant.options[name] for name in choices.tiered(bench)]
    for watch in bench.game.watches:
        watched = [option for option in usable if watch.tag in option.tags]
        without, *samples = bench.measure([bench, *(bench.taking(option.id) for option in watched)])
        for option, sample in zip(watched, samples, strict=True):
            yield _watch(bench, watch, option, _rates(watch, sample), _rates(watch, without), limits)


def _rates(watch: Watch, sample: Sample) -> list[int]:
    return list(map(per_mille, sample.field(watch.count), sample.field(watch.per)))


def _watch(
    bench: Bench, watch: Watch, option: Option, after: list[int], before: list[int], limits: Mapping[str, int]
) -> Outcome:
    level, rise = mean_interval(after, 1), mean_interval(differences(after, before), 1)
    by_level = watch.at_most is not None
    judged, limit = (level, watch.at_most) if by_level else (rise, watch.rise_at_most)
    limit = limits.get(watch.name, limit)
    status: Status = "pass" if limit is None or judged.high <= limit else "undecided"
    if limit is not None and judged.low > limit:
        status = "warning"
    words = messages.text(
        "gate.level" if by_level else "gate.rise",
        what=bench.label(watch.name),
        level=percent(level.value),
        rise=points(rise.value),
        interval=rate_interval(level) if by_level else change_interval(rise),
        limit="-" if limit is None else percent(limit) if by_level else points(limit),
    )
    figures = {"name": watch.name, "level": level, "rise": rise, "limit": limit}
    return Outcome("playtest", option.id, status, words, figures)


def playability(new: Playability, old: Playability) -> Iterator[Outcome]:
    values, floors = new.vector(), old.floors()
    floors = {name: floor for name, floor in floors.items() if name in values}
    short = [name for name, floor in floors.items() if values[name] < floor]
    failed = []
    if short:
        again, reference = new.on(new.bench.fresh()).vector(), old.on(old.bench.fresh()).floors()
        failed = [name for name in short if again[name] < reference[name]]
    margins = gate.margins(values, floors)
    tightest = min((name for name in margins if floors[name]), key=margins.__getitem__, default=None)
    for name, floor in floors.items():
        status: Status = "fail" if name in failed else "warning" if name in short else "pass"
        shown = {"what": messages.text(f"component.{name}"), "value": values[name], "floor": floor}
        words = messages.text(
            "gate.floor" if floor else "gate.no_floor", margin=points(margins[name]), **shown
        )
        if name == tightest:
            words = listed([words, messages.text("gate.tightest")])
        figures = {"value": values[name], "floor": floor, "margin": margins[name]}
        yield Outcome("playability", name, status, words, {**figures, "tightest": name == tightest})
