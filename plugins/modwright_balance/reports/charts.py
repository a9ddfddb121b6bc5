"""The charts. Every mark carries `data-x`, `data-y` and `data-v`, so a picture can be read back."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from modwright import render

from ..methods.intervals import Estimate
from ..methods.metrics import shares
from ..wording import WIN_RATE, Words, messages
from .canvas import COLOURS, INK, WIDTH, Canvas, Scale
from .figures import margin_text

_TOP, _ROW, _RIGHT = 36, 24, WIDTH - 20
_COLD, _HOT = (247, 251, 255), (8, 69, 148)
_MOST_DOTS = 40


@dataclass(frozen=True)
class Chart(ABC):
    """A picture in a report."""

    title: Words

    @abstractmethod
    def svg(self, lang: str) -> str:
        """One `<svg>` element. Its text takes the colour of the page round it."""


@dataclass(frozen=True)
class Curve(Chart):
    """Values along an ordered parameter. With `zones` it is a phase diagram."""

    x_label: Words
    y_label: Words
    series: Sequence[tuple[Words, Sequence[tuple[int, Estimate | int]]]]
    rates: bool = True
    """Whether the values are per mille, to be drawn from 0% to 100%."""
    markers: Sequence[tuple[int, Words]] = ()
    zones: Sequence[tuple[float, float, Words, str]] = ()

    def svg(self, lang: str) -> str:
        canvas = Canvas("phase" if self.zones else "curve", self.title, lang)
        series = [(name, [(x, _estimate(v)) for x, v in found]) for name, found in self.series]
        xs = [x for _, found in series for x, _ in found] or [0]
        ends = [end for _, found in series for _, value in found for end in value]
        top, bottom = _TOP + 14 * len(self.markers), _TOP + 14 * len(self.markers) + 240
        across = Scale(min(xs), max(xs), 64, _RIGHT)
        up = Scale(*((0, 1000) if self.rates else (min([0, *ends]), max([1, *ends]))), bottom, top)
        for low, high, name, colour in self.zones:
            box = {"x": across(low), "y": top, "width": across(high) - across(low), "height": bottom - top}
            canvas.add("rect", fill=colour, fill_opacity="0.16", data_zone=name, **box)
        self._axes(canvas, across, up)
        for index, (name, found) in enumerate(series):
            self._line(canvas, name, found, COLOURS[index % len(COLOURS)], across, up)
        for index, (value, name) in enumerate(self.markers):
            x, y = across(value), _TOP + 14 * index
            canvas.line(x, y + 3, x, bottom, INK, stroke_dasharray="4 3", data_marker=value)
            side = -1 if x > WIDTH / 2 else 1
            canvas.text(name, x + 4 * side, y + 8, "end" if side < 0 else "start")
        entries = [(name, COLOURS[i % len(COLOURS)], 1.0) for i, (name, _) in enumerate(series)]
        zones = [(name, colour, 0.3) for _, _, name, colour in self.zones]
        return canvas.finish(canvas.legend([*entries, *zones], 64, bottom + 58) + 10)

    def _axes(self, canvas: Canvas, across: Scale, up: Scale) -> None:
        for value in up.ticks(5):
            canvas.line(across.start, up(value), across.end, up(value))
            canvas.text(f"{value // 10}%" if self.rates else value, across.start - 6, up(value) + 4, "end")
        for value in across.ticks(12):
            canvas.line(across(value), up.start, across(value), up.start + 4, INK)
            canvas.text(value, across(value), up.start + 17, "middle")
        canvas.line(across.start, up.start, across.end, up.start, INK)
        canvas.text(self.x_label, (across.start + across.end) / 2, up.start + 35, "middle", room=620)
        middle = (up.start + up.end) / 2
        canvas.text(self.y_label, 12, middle, "middle", room=260, transform=f"rotate(-90 12 {middle})")

    def _line(
        self,
        canvas: Canvas,
        name: Words,
        found: list[tuple[int, Estimate]],
        colour: str,
        across: Scale,
        up: Scale,
    ) -> None:
        def path(corners: Sequence[tuple[int, int]]) -> str:
            return " ".join(f"{across(x):.1f},{up(y):.1f}" for x, y in corners)

        if any(value.low != value.high for _, value in found):
            outline = [*((x, v.high) for x, v in found), *((x, v.low) for x, v in reversed(found))]
            canvas.add("polygon", points=path(outline), fill=colour, fill_opacity="0.18")
        line = path([(x, value.value) for x, value in found])
        canvas.add("polyline", points=line, fill="none", stroke=colour, stroke_width=2)
        for x, (value, low, high) in found:
            tip = f"{render(name, canvas.lang)}, {x}: {f'{value / 10}%' if self.rates else value}"
            shape = {"cx": across(x), "cy": up(value), "r": 3 if len(found) <= _MOST_DOTS else 1}
            canvas.mark("circle", (x, name, value), tip, fill=colour, data_low=low, data_high=high, **shape)


@dataclass(frozen=True)
class Spectrum(Chart):
    """The parts of a whole."""

    bins: Sequence[tuple[Words, int]]

    def svg(self, lang: str) -> str:
        canvas = Canvas("spectrum", self.title, lang)
        room = max(canvas.room_for(name) for name, _ in self.bins)
        across, bottom = Scale(0, 1000, room + 10, _RIGHT - 40), _TOP + _ROW * len(self.bins)
        for tick in across.ticks(5):
            canvas.line(across(tick), _TOP - 4, across(tick), bottom)
            canvas.text(f"{tick // 10}%", across(tick), bottom + 14, "middle")
        parts = shares([total for _, total in self.bins])
        for index, ((name, total), share) in enumerate(zip(self.bins, parts, strict=True)):
            y = _TOP + _ROW * index
            canvas.text(name, room, y + 13, "end", room)
            bar = {"x": across.start, "y": y, "width": across(share) - across.start, "height": _ROW - 6}
            canvas.mark(
                "rect", (name, total, share), f"{render(name, lang)}: {total}", fill=COLOURS[0], **bar
            )
            canvas.text(f"{share / 10}%", across(share) + 5, y + 13)
        canvas.text(messages.text("column.share"), (across.start + across.end) / 2, bottom + 32, "middle")
        return canvas.finish(bottom + 42)


@dataclass(frozen=True)
class Changes(Chart):
    """Changes in win rate with their intervals, over the band within which they don't matter."""

    rows: Sequence[tuple[Words, Estimate]]
    margin: int

    def svg(self, lang: str) -> str:
        canvas = Canvas("changes", self.title, lang)
        room = max(canvas.room_for(name) for name, _ in self.rows)
        ends = [-self.margin, self.margin, *(end for _, change in self.rows for end in change)]
        across = Scale(min(ends) - 20, max(ends) + 20, room + 10, _RIGHT)
        bottom, band = _TOP + _ROW * len(self.rows), across(self.margin) - across(-self.margin)
        shade = {"fill": COLOURS[6], "fill_opacity": "0.2"}
        canvas.add("rect", x=across(-self.margin), y=_TOP, width=band, height=bottom - _TOP, **shade)
        for tick in across.ticks(10):
            canvas.line(across(tick), _TOP, across(tick), bottom, *([] if tick else [INK]))
            canvas.text(f"{tick / 10:+g}" if tick else 0, across(tick), bottom + 14, "middle")
        for index, (name, (value, low, high)) in enumerate(self.rows):
            y, colour = _TOP + _ROW * index + 12, COLOURS[0 if low > 0 else 1 if high < 0 else 6]
            canvas.text(name, room, y + 4, "end", room)
            canvas.line(across(low), y, across(high), y, colour, stroke_width=2)
            tip = f"{render(name, lang)}: {value / 10:+} ({low / 10:+}, {high / 10:+})"
            dot = {"cx": across(value), "cy": y, "r": 4, "data_low": low, "data_high": high}
            canvas.mark("circle", (index, name, value), tip, fill=colour, **dot)
        canvas.text(messages.text("axis.change"), (across.start + across.end) / 2, bottom + 32, "middle")
        label = messages.text("within_margin", margin=margin_text(self.margin))
        return canvas.finish(canvas.legend([(label, COLOURS[6], 0.3)], across.start, bottom + 52) + 10)


@dataclass(frozen=True)
class HeatMap(Chart):
    """Win rates by row and column."""

    x_label: Words
    columns: Sequence[object]
    rows: Sequence[tuple[Words, Sequence[int]]]

    def svg(self, lang: str) -> str:
        canvas = Canvas("heat-map", self.title, lang)
        room = max(canvas.room_for(name) for name, _ in self.rows)
        left, height = room + 10, _ROW + 4
        width, bottom = (_RIGHT - left) / len(self.columns), _TOP + height * len(self.rows)
        for row, (name, rates) in enumerate(self.rows):
            y = _TOP + height * row
            canvas.text(name, room, y + 18, "end", room)
            for index, (column, rate) in enumerate(zip(self.columns, rates, strict=True)):
                cell = {"x": left + width * index, "y": y, "width": width - 1, "height": height - 1}
                tip = f"{render(name, lang)}, {render(column, lang)}: {rate / 10}%"
                canvas.mark("rect", (column, name, rate), tip, fill=heat(rate), **cell)
                if width > 32:
                    ink = "#fff" if rate > 620 else "#000"
                    canvas.text(f"{rate / 10:.0f}%", left + width * (index + 0.5), y + 18, "middle", fill=ink)
        every = 1 + int(32 // width)
        for index in range(0, len(self.columns), every):
            canvas.text(
                self.columns[index], left + width * (index + 0.5), bottom + 14, "middle", width * every
            )
        canvas.text(self.x_label, (left + _RIGHT) / 2, bottom + 32, "middle", room=_RIGHT - left)
        canvas.text(WIN_RATE, _RIGHT - 258, bottom + 54, "end")
        for step in range(11):
            x = _RIGHT - 250 + 22 * step
            canvas.add("rect", x=x, y=bottom + 44, width=22, height=12, fill=heat(100 * step))
            if step % 5 == 0:
                canvas.text(f"{10 * step}%", x + 11, bottom + 70, "middle")
        return canvas.finish(bottom + 78)


def heat(rate: int) -> str:
    return "#" + "".join(f"{a + (b - a) * rate // 1000:02x}" for a, b in zip(_COLD, _HOT, strict=True))


def _estimate(value: Estimate | int) -> Estimate:
    return value if isinstance(value, Estimate) else Estimate(value, value, value)
