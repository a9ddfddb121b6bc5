"""`sweep`: how does the game respond to this number, and where is the cliff?"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..lab import Bench, Lab, Sample
from ..methods.crossing import Phase, Response, even_points
from ..methods.intervals import mean_interval, saturated
from ..methods.metrics import shares
from ..protocol import Axis
from ..reports.canvas import COLOURS
from ..reports.charts import Curve, HeatMap, Spectrum
from ..reports.report import (
    Report,
    Section,
    change_interval,
    columns,
    percent,
    points,
    rate_interval,
    report,
    span_text,
    thousandths,
)
from ..running.variant import unknown
from ..wording import messages
from .dial import Dial, dial

_WIN_RATE = messages.text("column.win_rate")


def sweep(
    lab: Lab,
    axis: Axis | None = None,
    *,
    low: int | None = None,
    high: int | None = None,
    steps: int = 9,
    seeds: int = 300,
    pool: str = "default",
    bot: str | None = None,
    taking: Sequence[str] = (),
    metrics: Sequence[str] = (),
) -> Report:
    """Play at `steps` even values of a number (default: the game's difficulty), and find the cliff.

    The range defaults to half to twice the present value, and is cut to the values that load.
    """
    turned = dial(Bench.of(lab, seeds, pool, bot, taking), axis, low, high)
    bench, values = turned.bench, even_points(turned.low, turned.high, max(2, steps))
    now = bench.sample()
    if strange := set(metrics) - set(now.fields):
        raise unknown("field", min(strange), now.fields)
    samples = dict(zip(values, bench.measure(map(turned.at, values)), strict=True))
    parts = [
        _curve(turned, samples, now, metrics),
        _phase(turned),
        _bots(turned, values),
        _spectra(bench, now),
    ]
    data = {"axis": turned.to_data(), **{key: value for found, _ in parts for key, value in found.items()}}
    return report("sweep", bench, data, [section for _, section in parts if section])


def _curve(
    turned: Dial, samples: dict[int, Sample], now: Sample, metrics: Sequence[str]
) -> tuple[dict[str, Any], Section]:
    bench = turned.bench
    curve, rows = [], []
    for value, sample in samples.items():
        rate, change = sample.rate, sample.over(now)
        means = {name: mean_interval(sample.field(name)) for name in metrics}
        curve.append({"value": value, "rate": rate, "change": change, "metrics": means})
        figures = [percent(rate.value), rate_interval(rate), points(change.value), change_interval(change)]
        rows.append([value, *figures, *(thousandths(means[name].value) for name in metrics)])
    inside = turned.present is not None and turned.low <= turned.present <= turned.high
    markers = [(turned.present or 0, messages.text("marker.now", value=turned.present))] * inside
    line = [(value, sample.rate) for value, sample in samples.items()]
    series = [(bench.label(bench.bot), line)]
    charts = [Curve(messages.text("chart.curve"), turned.label, _WIN_RATE, series, markers=markers)]
    for name in metrics:
        line = [(value, mean_interval(sample.field(name), 100)) for value, sample in samples.items()]
        label = bench.label(name)
        charts.append(Curve(label, turned.label, messages.text("axis.per_100"), [(label, line)], rates=False))
    notes = [*turned.notes]
    if turned.present is not None:
        notes.append(messages.text("present", value=turned.present, rate=percent(now.rate.value)))
    if idle := turned.idle(samples):
        notes.append(messages.text("axis_idle"))
    elif saturated(*(sample.wins for sample in samples.values())):
        notes.append(messages.text("saturated"))
    header = columns("value", "win_rate", "interval", "from_now", "interval")
    title = messages.text("section.curve", axis=turned.label)
    return {"curve": curve, "measured": not idle}, Section(
        title, [*header, *map(bench.label, metrics)], rows, notes, charts
    )


def _phase(turned: Dial) -> tuple[dict[str, Any], Section]:
    response = turned.response()
    phase = response.phase()
    data = {"critical": phase.critical, "transition": phase.transition, "rising": response.rising}
    title = messages.text("section.phase")
    if phase.critical is None:
        return {"phase": data}, Section(title, notes=[messages.text("no_cliff")])
    reversals = response.reversals(phase.critical - response.harder, 500)
    span = phase.transition
    width = messages.text("at_least", value=span.width) if span.clipped else span.width
    notes = [messages.text("cliff", value=phase.critical, span=span_text(span), width=width)]
    notes += [messages.text("reversals", values=reversals)] * bool(reversals)
    chart = _phase_diagram(turned, response, phase, phase.critical)
    return {"phase": {**data, "reversals": reversals}}, Section(title, notes=notes, charts=[chart])


def _phase_diagram(turned: Dial, response: Response, phase: Phase, critical: int) -> Curve:
    border = critical - response.harder / 2
    zones = [
        (min(end, border), max(end, border), messages.text(f"zone.{name}"), colour)
        for end, name, colour in (
            (response.easiest, "won", COLOURS[2]),
            (response.hardest, "lost", COLOURS[1]),
        )
    ]
    markers = [(critical, messages.text("marker.critical", value=critical))]
    if phase.transition.width:
        edges = {phase.transition.low, phase.transition.high} - {turned.low, turned.high}
        markers += [(edge, messages.text("marker.edge", value=edge)) for edge in sorted(edges)]
    line = [(value, turned.sample(value).rate) for value in sorted(response.seen)]
    series = [(turned.bench.label(turned.bench.bot), line)]
    return Curve(messages.text("chart.phase"), turned.label, _WIN_RATE, series, markers=markers, zones=zones)


def _bots(turned: Dial, values: list[int]) -> tuple[dict[str, Any], Section]:
    bench = turned.bench
    trials = [turned.at(value).played_by(bot) for bot in bench.game.bots for value in values]
    samples = iter(bench.measure(trials))
    rates = {bot: [next(samples).rate.value for _ in values] for bot in bench.game.bots}
    rows = [(bench.label(bot), found) for bot, found in rates.items()]
    chart = HeatMap(messages.text("chart.bots"), turned.label, values, rows)
    return {"heat_map": {"values": values, "rates": rates}}, Section(
        messages.text("section.bots"), charts=[chart]
    )


def _spectra(bench: Bench, now: Sample) -> tuple[dict[str, Any], Section | None]:
    data, charts = {}, []
    for name, fields in bench.game.spectra.items():
        totals = [sum(now.field(field)) for field in fields]
        parts = zip(fields, totals, shares(totals), strict=True)
        data[name] = {field: {"total": total, "share": share} for field, total, share in parts}
        charts.append(Spectrum(bench.label(name), list(zip(map(bench.label, fields), totals, strict=True))))
    return {"spectra": data}, Section(messages.text("section.spectra"), charts=charts) if charts else None
