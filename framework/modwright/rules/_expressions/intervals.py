"""Arithmetic on ranges of whole numbers, and sets made of ranges."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

Interval = tuple[int, int]
"""The lowest and the highest value, both included."""

Spans = tuple[tuple[int, int], ...]
"""Sorted, separate, inclusive ranges. False and True are 0 and 1; a word is its index."""


def arithmetic(op: str, operands: Sequence[Interval]) -> Interval:
    """An interval that holds every result. A divisor's interval must not hold 0."""
    if op in ("min", "max"):
        pick = min if op == "min" else max
        return pick(low for low, _ in operands), pick(high for _, high in operands)
    low, high = operands[0]
    if op == "neg":
        return -high, -low
    if op == "abs":
        return max(low, -high, 0), max(-low, high)
    right_low, right_high = operands[1]
    if op == "+":
        return low + right_low, high + right_high
    if op == "-":
        return low - right_high, high - right_low
    if op == "%":
        return _remainder(low, high, right_low, right_high)
    if op == "*":
        corners = (low * right_low, low * right_high, high * right_low, high * right_high)
    else:
        corners = (low // right_low, low // right_high, high // right_low, high // right_high)
    return min(corners), max(corners)


def _remainder(low: int, high: int, divisor_low: int, divisor_high: int) -> Interval:
    if divisor_low == divisor_high and low // divisor_low == high // divisor_low:
        return low % divisor_low, high % divisor_low
    if divisor_high < 0:
        return divisor_low + 1, 0
    return 0, min(high, divisor_high - 1) if low >= 0 else divisor_high - 1


def satisfying(op: str, other: Interval, within: Interval) -> Spans:
    """The values `x` within an interval for which `x op y` holds for some `y` in the other."""
    low, high = within
    if op == "!=":
        if other[0] != other[1]:
            return (within,)
        return intersection(((low, other[0] - 1), (other[0] + 1, high)), (within,))
    if op in ("==", ">=", ">"):
        low = max(low, other[0] + (op == ">"))
    if op in ("==", "<=", "<"):
        high = min(high, other[1] - (op == "<"))
    return ((low, high),) if low <= high else ()


def intersection(first: Spans, second: Spans) -> Spans:
    shared = []
    for first_low, first_high in first:
        for second_low, second_high in second:
            # Not `max` and `min`, which take twice as long in this, the innermost loop of a large load.
            low = first_low if first_low > second_low else second_low
            high = first_high if first_high < second_high else second_high
            if low <= high:
                shared.append((low, high))
    return tuple(shared)


def complement(spans: Spans, within: Interval) -> Spans:
    gaps = []
    low = within[0]
    for start, end in spans:
        gaps.append((low, start - 1))
        low = end + 1
    gaps.append((low, within[1]))
    return intersection(tuple(gaps), (within,))


def union(spans: Iterable[tuple[int, int]]) -> Spans:
    """Ranges, sorted and joined."""
    joined: list[tuple[int, int]] = []
    for low, high in sorted(spans):
        if joined and low <= joined[-1][1] + 1:
            joined[-1] = (joined[-1][0], max(high, joined[-1][1]))
        else:
            joined.append((low, high))
    return tuple(joined)
