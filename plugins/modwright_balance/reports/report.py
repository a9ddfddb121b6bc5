"""A study's result: figures for programs, and sections for people."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from modwright import Text, render

from ..lab import Bench
from ..methods.crossing import Span
from ..methods.intervals import Estimate
from ..wording import messages
from .charts import Chart

Words = Text | str
PROXY = messages.text("proxy")


@dataclass(frozen=True)
class Section:
    """A heading, then a table, then what to make of it, then pictures."""

    title: Words
    header: Sequence[object] = ()
    rows: Sequence[Sequence[object]] = ()
    notes: Sequence[Words] = ()
    charts: Sequence[Chart] = ()


@dataclass(frozen=True)
class Report:
    """What a study found."""

    study: str
    about: Mapping[str, Any]
    """What was played: the game, its mods and their fingerprint, the bot, the pool and the seeds."""
    data: Mapping[str, Any] = field(repr=False)
    sections: Sequence[Section] = field(repr=False)
    ok: bool = True
    """False if a gate failed, or a search found no answer."""

    @property
    def title(self) -> Text:
        return messages.text(f"title.{self.study}")

    @property
    def subtitle(self) -> Text:
        return messages.text("about", **self.about)

    @property
    def charts(self) -> list[Chart]:
        return [chart for section in self.sections for chart in section.charts]

    def to_data(self, lang: str = "en") -> dict[str, Any]:
        """Plain JSON data. Rates and changes are per mille."""
        whole = {"ok": self.ok, "study": self.study, **self.about, **self.data, "note": PROXY}
        return {key: _plain(value, lang) for key, value in whole.items()}

    def html(self, lang: str = "en") -> str:
        """One page that needs no other file, and has no script."""
        from .page import page

        return page(self, lang)


def report(
    study: str, bench: Bench, data: Mapping[str, Any], sections: Sequence[Section], ok: bool = True
) -> Report:
    content, setup = bench.variant.content, bench.variant.complete(bench.setup)
    about = {"game": bench.game.name, "mods": list(content.mods), "fingerprint": content.fingerprint}
    played = {"bot": setup.bot, "with": list(setup.options), "pool": bench.pool, "seeds": bench.seeds}
    if setup.options:
        first, taken = sections[0], messages.text("taken", names=setup.options)
        sections = [
            Section(first.title, first.header, first.rows, [*first.notes, taken], first.charts),
            *sections[1:],
        ]
    return Report(study, about | played, data, sections, ok)


def _plain(value: Any, lang: str) -> Any:
    if isinstance(value, Span):
        return {**value._asdict(), "width": value.width}
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {str(key): _plain(item, lang) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item, lang) for item in value]
    return render(value, lang) if isinstance(value, Text) else value


def columns(*names: str) -> list[Text]:
    return [messages.text(f"column.{name}") for name in names]


def percent(rate: int) -> str:
    return f"{rate / 10:.1f}%"


def points(change: int) -> str:
    return f"{change / 10:+.1f}" if change else "0.0"


def thousandths(value: int, signed: bool = False) -> str:
    return f"{value / 1000:{'+' if signed and value else ''}.2f}"


def rate_interval(rate: Estimate) -> Text:
    return between(percent(rate.low), percent(rate.high))


def change_interval(change: Estimate) -> Text:
    return between(points(change.low), points(change.high))


def between(low: object, high: object) -> Text:
    return messages.text("between", low=low, high=high)


def span_text(span: Span) -> Text:
    if not span.width:
        return messages.text("empty_span")
    return messages.text("between_clipped" if span.clipped else "between", low=span.low, high=span.high)


def listed(words: Sequence[object]) -> Text:
    """Names in a sentence, without the backticks that ids get."""
    return messages.text("plain", words=[messages.text("plain", words=word) for word in words])
