"""Figures as a report words them. Rates and changes come in per mille."""

from collections.abc import Sequence

from modwright import Text

from ..methods.crossing import Span
from ..methods.intervals import Estimate
from ..wording import messages


def columns(*names: str) -> list[Text]:
    return [messages.text(f"column.{name}") for name in names]


def percent(rate: int) -> str:
    return f"{rate / 10:.1f}%"


def points(change: int) -> str:
    return f"{change / 10:+.1f}" if change else "0.0"


def margin_text(margin: int) -> str:
    return f"{margin / 10:g}"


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
