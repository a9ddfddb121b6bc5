"""`sweep`: how does the game respond to this number, and where is the cliff?

The phase diagram plays nine even points, then bisects the first bracket. The critical point is the first
value that wins under half the time. The width counts the values that win 10% to 90%, and is a lower bound if
the range cuts it. Both hold only for the bot, range and pool that are stored with them.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..bench import Bench
from ..lab import Lab
from ..methods.crossing import Phase, Response, even_points
from ..methods.intervals import mean_interval, saturated
from ..methods.metrics import shares
from ..protocol import Axis
from ..reports.canvas import COLOURS
from ..reports.charts import Curve, HeatMap, Spectrum
from ..reports.figures import change_interval, columns, percent, points, rate_interval, span_text, thousandths
from ..reports.report import Part, Report, Section, gathered, report
from ..wording import messages
from .dial import Dial, dial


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
    bench.require_fields(metrics)
    bots = _bots(turned, values)  # First, because it is the part that may be too large.
    parts = {"curve": _curve(turned, values, metrics), "phase": _phase(turned), "heat_map": bots}
    data, sections = gathered({**parts, "spectra": _spectra(bench)})
    return report(
        "sweep", bench, {"axis": turned.to_data(), "measured": not turned.idle(values), **data}, sections
    )


def _curve(turned: Dial, values: list[int], metrics: Sequence[str]) -> Part:
    bench, now = turned.bench, turned.bench.sample()
    samples = {value: turned.sample(value) for value in values}
    curve, rows = [], []
    for value, sample in samples.items():
        rate, change = sample.rate, sample.over(now)
        means = {name: mean_interval(sample.field(name)) for name in metrics}
        curve.append({"value": value, "rate": rate, "change": change, "metrics": means})
        figures = [percent(rate.value), rate_interval(rate), points(change.value), change_interval(change)]
        rows.append([value, *figures, *(thousandths(means[name].value) for name in metrics)])
    markers = []
    if turned.present is not None and turned.low <= turned.present <= turned.high:
        markers.append((turned.present, messages.text("marker.now", value=turned.present)))
    charts = [turned.curve("curve", values, markers=markers)]
    for name in metrics:
        line = [(value, mean_interval(sample.field(name), 100)) for value, sample in samples.items()]
        label = bench.label(name)
        charts.append(Curve(label, turned.label, messages.text("axis.per_100"), [(label, line)], rates=False))
    notes = [*turned.notes]
    if turned.present is not None:
        notes.append(messages.text("present", value=turned.present, rate=percent(now.rate.value)))
    if turned.idle(values):
        notes.append(messages.text("axis_idle"))
    elif saturated(*(sample.wins for sample in samples.values())):
        notes.append(messages.text("saturated"))
    header = columns("value", "win_rate", "interval", "from_now", "interval")
    title = messages.text("section.curve", axis=turned.label)
    return curve, [Section(title, [*header, *map(bench.label, metrics)], rows, notes, charts)]


def _phase(turned: Dial) -> Part:
    response = turned.response()
    phase = response.phase()
    data = {"critical": phase.critical, "transition": phase.transition, "rising": response.rising}
    title = messages.text("section.phase")
    if phase.critical is None:
        return {**data, "reversals": []}, [Section(title, notes=[messages.text("no_cliff")])]
    reversals = response.reversals(phase.critical - response.harder, 500)
    span = phase.transition
    width = messages.text("at_least", value=span.width) if span.clipped else span.width
    notes = [messages.text("cliff", value=phase.critical, span=span_text(span), width=width)]
    if reversals:
        notes.append(messages.text("reversals", values=reversals))
    chart = _phase_diagram(turned, response, phase, phase.critical)
    return {**data, "reversals": reversals}, [Section(title, notes=notes, charts=[chart])]


def _phase_diagram(turned: Dial, response: Response, phase: Phase, critical: int) -> Curve:
    border = critical - response.harder / 2
    sides = (response.easiest, "won", COLOURS[2]), (response.hardest, "lost", COLOURS[1])
    zones = [(min(x, border), max(x, border), messages.text(f"zone.{name}"), ink) for x, name, ink in sides]
    markers = [(critical, messages.text("marker.critical", value=critical))]
    if phase.transition.width:
        edges = {phase.transition.low, phase.transition.high} - {turned.low, turned.high}
        markers += [(edge, messages.text("marker.edge", value=edge)) for edge in sorted(edges)]
    return turned.curve("phase", response.seen, markers=markers, zones=zones)


def _bots(turned: Dial, values: list[int]) -> Part:
    bench = turned.bench
    played = bench.measure_rows(
        {bot: [turned.at(v).played_by(bot) for v in values] for bot in bench.game.bots}
    )
    rates = {bot: [sample.rate.value for sample in row] for bot, row in played.items()}
    rows = [(bench.label(bot), found) for bot, found in rates.items()]
    chart = HeatMap(messages.text("chart.bots"), turned.label, values, rows)
    return {"values": values, "rates": rates}, [Section(messages.text("section.bots"), charts=[chart])]


def _spectra(bench: Bench) -> Part:
    now, data, charts = bench.sample(), {}, []
    for name, fields in bench.game.spectra.items():
        totals = [sum(now.field(field)) for field in fields]
        parts = zip(fields, totals, shares(totals), strict=True)
        data[name] = {field: {"total": total, "share": share} for field, total, share in parts}
        charts.append(Spectrum(bench.label(name), list(zip(map(bench.label, fields), totals, strict=True))))
    return data, [Section(messages.text("section.spectra"), charts=charts)] if charts else []
