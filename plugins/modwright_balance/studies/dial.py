"""An axis made ready to turn: its entry found, its present value read, its range cut to what loads."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from modwright import LoadError, Refusal, Text
from modwright.rules import LARGEST_NUMBER

from ..bench import Bench, Sample
from ..methods.crossing import Response, even_points
from ..protocol import Axis
from ..reports.charts import Curve
from ..running.variant import patch_text
from ..wording import WIN_RATE, messages


@dataclass(frozen=True)
class Dial:
    bench: Bench
    axis: Axis
    low: int
    high: int
    present: int | None
    notes: tuple[Text, ...] = ()

    @property
    def label(self) -> str:
        return f"{self.axis.id} {self.axis.path}"

    def on(self, bench: Bench) -> Dial:
        return replace(self, bench=bench)

    def at(self, value: int) -> Bench:
        try:
            return self.bench.at(self.axis, value)
        except LoadError as error:
            raise Refusal(_refused(self.axis, value, error)) from None

    def sample(self, value: int) -> Sample:
        return self.at(value).sample()

    def response(self) -> Response:
        return Response(lambda value: self.sample(value).rate.value, self.low, self.high)

    def idle(self, values: Iterable[int]) -> bool:
        """Whether every run went the same way at all these values."""
        first, *others = self.bench.measure(map(self.at, values))
        return all(other.played == first.played for other in others)

    def curve(self, title: str, values: Iterable[int], **extras: Any) -> Curve:
        """A chart of the win rate at these values."""
        line = [(value, self.sample(value).rate) for value in sorted(values)]
        series = [(self.bench.label(self.bench.player.bot), line)]
        return Curve(messages.text(f"chart.{title}"), self.label, WIN_RATE, series, **extras)

    def to_data(self) -> dict[str, Any]:
        address = {"kind": self.axis.kind, "id": self.axis.id, "path": self.axis.path}
        return {**address, "low": self.low, "high": self.high, "present": self.present}


def dial(bench: Bench, axis: Axis | None, low: int | None = None, high: int | None = None) -> Dial:
    """With no axis, the game's difficulty. An option's own number is turned with that option taken."""
    usual = bench.game.difficulty
    if not (axis := axis or usual):
        raise Refusal(messages.text("no_axis"))
    axis = replace(axis, id=bench.variant.content.find(axis.kind, axis.id).id)
    low, high = _first(low, axis.low), _first(high, axis.high)
    if usual and str(usual) == str(axis):
        low, high = _first(low, usual.low), _first(high, usual.high)
    present = present_value(bench, axis, required=low is None or high is None)
    start, chosen = present or 0, low is not None or high is not None
    low = min(start // 2, 2 * start) if low is None else low
    high = max(2 * start, start + 4, low + 4) if high is None else high
    low, high = (min(max(end, -LARGEST_NUMBER), LARGEST_NUMBER) for end in (low, high))
    if low >= high:
        raise Refusal(messages.text("empty_range", low=low, high=high))
    low, high, notes = _legal_range(bench, axis, low, high, start)
    return Dial(_equipped(bench, axis), axis, low, high, present, notes if chosen else ())


def present_value(bench: Bench, axis: Axis, required: bool = True) -> int | None:
    """Adding 0 by a patch reads the number exactly as a patch finds it, defaults and selectors included."""
    try:
        content = bench.patched(patch_text(axis, "add", 0)).variant.content
    except LoadError as error:
        if not required:
            return None
        raise Refusal(messages.text("bad_axis", axis=str(axis), cause=first_fault(error))) from None
    history = content.entries(axis.kind)[axis.id].history()
    value: int = max((writes[-1] for writes in history.values()), key=lambda write: write.order).value
    return value


def _first(*values: int | None) -> int | None:
    return next((value for value in values if value is not None), None)


def _equipped(bench: Bench, axis: Axis) -> Bench:
    owners = [option for option in bench.game.options if option.entry == (axis.kind, axis.id)]
    if not owners or any(option.id in bench.setup.options for option in owners):
        return bench
    if len(owners) > 1:
        with suppress(LoadError):
            turned = bench.patched(patch_text(axis, "add", 1)).variant
            owners = [option for option in owners if turned.differs(option)] or owners
    if not owners[0].measurable:
        raise Refusal(messages.text("axis_unmeasured", name=owners[0].id, effects=owners[0].unused))
    if not bench.game.allows(taken := (*bench.setup.options, owners[0].id)):
        raise Refusal(messages.text("cannot_take", names=taken))
    return bench.taking(owners[0].id)


def _legal_range(
    bench: Bench, axis: Axis, low: int, high: int, near: int
) -> tuple[int, int, tuple[Text, ...]]:
    faults: dict[int, LoadError] = {}

    def loads(value: int) -> bool:
        try:
            bench.at(axis, value)
        except LoadError as error:
            faults[value] = error
        return value not in faults

    candidates = sorted({*even_points(low, high, 9), min(max(near, low), high)}, key=lambda v: abs(v - near))
    if (anchor := next(filter(loads, candidates), None)) is None:
        raise Refusal(_refused(axis, candidates[0], faults[candidates[0]]))
    ends, notes = [], []
    for end in (low, high):
        good, bad = (end, end) if loads(end) else (anchor, end)
        while abs(good - bad) > 1:
            middle = (good + bad) // 2
            good, bad = (middle, bad) if loads(middle) else (good, middle)
        ends.append(good)
        if good != end:
            key = "range_starts" if end == low else "range_cut"
            notes.append(messages.text(key, end=good, reason=_refused(axis, bad, faults[bad])))
    if ends[0] == ends[1]:
        raise Refusal(messages.text("one_value", value=anchor), *notes)
    return ends[0], ends[1], tuple(notes)


def first_fault(error: LoadError) -> str:
    fault = next(diagnostic for diagnostic in error.diagnostics if diagnostic.severity == "error")
    hint = f". {fault.help}" if fault.help and fault.code in ("patch-path", "unknown-key") else ""
    return f"{fault.message} [{fault.code}]{hint}"


def _refused(axis: Axis, value: int, error: LoadError) -> Text:
    return messages.text("value_refused", path=axis.path, value=value, cause=first_fault(error))
