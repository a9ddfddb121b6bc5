"""Conditions as sets of values, so that they can be compared by meaning rather than by text."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from .._vocabulary.terms import Fact, Vocabulary
from ._rules import Condition

Spans = tuple[tuple[int, int], ...]
"""Sorted, separate, inclusive ranges. False and True are 0 and 1; a word is its index."""

Region = dict[str, Spans]
"""The values that each constrained fact may have. A plugin's operator is a yes/no fact of its own."""


def domain(fact: Fact) -> tuple[int, int]:
    """The lowest and highest value of a fact."""
    if fact.type is int:
        return fact.low, fact.high
    return 0, len(fact.type) - 1 if isinstance(fact.type, tuple) else 1


def region(conditions: Iterable[Condition], vocabulary: Vocabulary) -> Region | None:
    """Where well-typed conditions all hold; None if that is nowhere."""
    found: Region = {}
    for condition in conditions:
        fact = vocabulary.facts[condition.fact]
        spans = _spans(fact, condition.op, condition.value)
        if spans is None:
            found[f"{fact.name} {condition.op} {condition.value!r}"] = ((1, 1),)
            continue
        if fact.name in found:
            spans = _intersection(found[fact.name], spans)
        if not spans:
            return None
        if spans != (domain(fact),):
            found[fact.name] = spans
    return found


def _spans(fact: Fact, operator: str, value: Any) -> Spans | None:
    low, high = domain(fact)
    number: Any = fact.type.index if isinstance(fact.type, tuple) else int
    if operator == "in":
        return union((n, n) for n in map(number, value) if low <= n <= high)
    match operator:
        case "==":
            spans = [(number(value), number(value))]
        case "!=":
            spans = [(low, number(value) - 1), (number(value) + 1, high)]
        case "<" | "<=":
            spans = [(low, value - (operator == "<"))]
        case ">" | ">=":
            spans = [(value + (operator == ">"), high)]
        case _:
            return None
    return tuple((max(a, low), min(b, high)) for a, b in spans if max(a, low) <= min(b, high))


def _intersection(first: Spans, second: Spans) -> Spans:
    return tuple((max(a, c), min(b, d)) for a, b in first for c, d in second if a <= d and c <= b)


def union(spans: Iterable[tuple[int, int]]) -> Spans:
    """Ranges, sorted and joined."""
    joined: list[tuple[int, int]] = []
    for low, high in sorted(spans):
        if joined and low <= joined[-1][1] + 1:
            joined[-1] = (joined[-1][0], max(high, joined[-1][1]))
        else:
            joined.append((low, high))
    return tuple(joined)
