"""`compare`: what did my mod change, and is it noise?"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from modwright import Text

from ..bench import Bench, Sample
from ..lab import Lab, StrPath
from ..methods.intervals import MARGIN, block_range, differences, mean_interval, saturated, verdict
from ..methods.metrics import AGGREGATORS, NORMALISERS, mean, pipeline
from ..methods.sequential import LEAST_FOR_MEANS
from ..protocol import Option
from ..reports.charts import Changes
from ..reports.figures import between, change_interval, columns, margin_text, percent, points, thousandths
from ..reports.report import Part, Report, Section, gathered, report
from ..wording import messages, require_known, require_list


class _Pair(NamedTuple):
    status: str
    """`game`, `new`, `changed`, `unchanged`, or `version` for a changed option against its old self."""
    option: Option | None
    after: Bench
    before: Bench

    @property
    def label(self) -> Text:
        return messages.text(f"subject.{self.status}", name=self.option.name if self.option else "")


def compare(
    lab: Lab,
    *,
    against: Iterable[StrPath] | StrPath = (),
    ids: Sequence[str] = (),
    everything: bool = False,
    seeds: int = 1000,
    pool: str = "default",
    bot: str | None = None,
    taking: Sequence[str] = (),
    margin: int = MARGIN,
    metrics: Sequence[str] = (),
    aggregate: str = "mean",
    normalise: str = "none",
) -> Report:
    """Play the game, and each new or changed option, with and without on the same seeds.

    `against` are the mods of the other side (default: base alone). `ids` name the options to measure,
    changed or not, and `everything` takes them all. `taking` are options that both sides have. `margin`
    is per mille. `metrics` are fields to compare besides the win rate.
    """
    require_list(ids)
    require_known("choice", [aggregate], AGGREGATORS)
    require_known("choice", [normalise], NORMALISERS)
    bench = Bench.of(lab, seeds, pool, bot, taking)
    old = bench.on_mods(against)
    old = old.without(*(name for name in old.setup.options if name not in old.variant.options))
    bench.require_fields(metrics)
    pairs = list(_pairs(bench, old, [bench.option(name) for name in ids], everything))
    played = bench.measure_rows(
        {index: (pair.after, pair.before) if _playable(pair) else () for index, pair in enumerate(pairs)}
    )
    sides = list(zip(pairs, played.values(), strict=True))
    found = [_finding(pair, samples, margin) for pair, samples in sides]
    removed = [name for name in old.variant.options if name not in bench.variant.options]
    measured = [(pair, samples) for pair, samples in sides if samples]
    tables, sections = gathered(
        {name: _metric(bench, name, measured, aggregate, normalise) for name in metrics}
    )
    data = {"against": list(old.variant.content.mods), "margin": margin, "comparisons": found}
    unread = bench.variant.unread_changes(old.variant)
    data |= {"removed": removed, "kinds_not_measured": unread, "metrics": tables}
    return report("compare", bench, data, [_summary(found, removed, unread, margin), *sections])


def _pairs(new: Bench, old: Bench, chosen: Sequence[Option], everything: bool) -> Iterator[_Pair]:
    if not chosen:
        yield _Pair("game", None, new, old)
    for option in chosen or new.game.options:
        existed, differs = option.id in old.variant.options, old.variant.differs(option)
        if differs or chosen or everything:
            status = "unchanged" if not differs else "changed" if existed else "new"
            yield _Pair(status, option, new.taking(option.id), new.without(option.id))
        if differs and existed and old.variant.options[option.id].measurable:
            yield _Pair("version", option, new.taking(option.id), old.taking(option.id))


def _playable(pair: _Pair) -> bool:
    fits = all(side.game.allows(sorted(set(side.setup.options))) for side in (pair.after, pair.before))
    return fits and (pair.option is None or pair.option.measurable)


def _finding(pair: _Pair, sides: Sequence[Sample], margin: int) -> dict[str, Any]:
    option = pair.option
    unused = option.unused if option else ()
    found = {"id": option and option.id, "name": pair.label, "status": pair.status, "not_measured": unused}
    if not sides:
        reason = "unused" if option and unused and not option.measurable else "unfit"
        return found | {"verdict": "not-measured", "words": messages.text(f"words.{reason}", effects=unused)}
    after, before = sides
    change, flat = after.over(before), saturated(after.wins, before.wins)
    judged: str = "undecided" if flat else verdict(change, margin)
    identical = after.played == before.played
    key = "saturated" if flat else "identical" if identical else judged
    if unused and judged == "equivalent":
        judged, key = "not-measured", "unused"
    elif key == "identical" and pair.status not in ("game", "version"):
        judged, key = "not-measured", "idle"
    words = messages.text(f"words.{key}", margin=margin_text(margin), effects=unused)
    if unused and key != "unused":
        words = messages.text("words.partly", words=words, effects=unused)
    blocks = block_range(differences(after.wins, before.wins), mean)
    rates = {"rate_with": after.rate, "rate_without": before.rate, "change": change, "block_range": blocks}
    return found | rates | {"verdict": judged, "saturated": flat, "identical": identical, "words": words}


def _summary(found: Sequence[dict[str, Any]], removed: list[str], unread: list[str], margin: int) -> Section:
    rows = []
    for one in found:
        figures: list[object] = ["-"] * 4
        if change := one.get("change"):
            rates = [percent(one[side].value) for side in ("rate_without", "rate_with")]
            figures = [*rates, points(change.value), change_interval(change)]
        rows.append([one["name"], *figures, one["words"]])
    notes = []
    if any(one.get("saturated") for one in found):
        notes.append(messages.text("saturated"))
    elif any(one["verdict"] == "undecided" and not one["identical"] for one in found):
        notes.append(messages.text("more_seeds"))
    if [one["status"] for one in found] == ["game"] and not (removed or unread):
        notes.append(messages.text("nothing_differs"))
    if removed:
        notes.append(messages.text("removed", names=removed))
    if unread:
        notes.append(messages.text("kinds_not_measured", names=unread))
    drawn = [(one["name"], one["change"]) for one in found if one["verdict"] != "not-measured"]
    charts = [Changes(messages.text("chart.changes"), drawn, margin)] if drawn else []
    header = columns("subject", "without", "with", "change", "interval", "verdict")
    return Section(messages.text("section.changes"), header, rows, notes, charts)


def _metric(
    bench: Bench,
    name: str,
    measured: Sequence[tuple[_Pair, Sequence[Sample]]],
    aggregate: str,
    normalise: str,
) -> Part:
    values = [side.field(name) for _, sides in measured for side in sides]
    show = thousandths if aggregate == "mean" or normalise != "none" else lambda value, _: f"{value:+}"
    found, rows = [], []
    for index, (pair, _) in enumerate(measured):
        after, before = values[2 * index : 2 * index + 2]
        change = pipeline(values, 2 * index + 1, aggregate, normalise)[2 * index]
        paired = mean_interval(differences(after, before))
        blocks = block_range(after, AGGREGATORS[aggregate])
        subject = {"id": pair.option and pair.option.id, "status": pair.status}
        found.append({**subject, "change": change, "mean_change": paired, "block_range": blocks})
        spread = between(thousandths(paired.low, True), thousandths(paired.high, True))
        rows.append([pair.label, show(change, True), thousandths(paired.value, True), spread])
    constant = len({value for side in values for value in side}) == 1
    notes = [messages.text("constant_field")] if constant else []
    if bench.seeds < LEAST_FOR_MEANS:
        notes.append(messages.text("few_seeds", least=LEAST_FOR_MEANS))
    how = {"aggregate": aggregate, "normalise": normalise}
    title = messages.text("section.metric", name=bench.label(name), **how)
    header = columns("subject", "metric_change", "mean_change", "interval")
    return {**how, "constant": constant, "rows": found}, [Section(title, header, rows, notes)]
