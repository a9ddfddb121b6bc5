"""Computed numbers within a phrase: "1 Block for every 10 HP you are missing", else "X Block, where X is"."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from .._expressions.intervals import Interval
from .._expressions.ranges import interval_of
from .._expressions.tree import VARIABLES, Expr
from .phrases import Phrases

Filler = Callable[[int | str], str]
"""Makes the phrase round a number, or round a letter that stands for one."""

_COUNTABLE = re.compile(r"the number of (.+)|the (\S+ you .+)")


class _Scaled(NamedTuple):
    """`base + step * unit`, where the unit is a variable, `variable / size` or `(mark - variable) / size`."""

    base: int
    step: int = 0
    unit: Expr | None = None


def with_amount(phrases: Phrases, fill: Filler, amount: Expr, allowed: Interval | None) -> str:
    """A phrase with one number. `allowed` is its argument's range, outside which the engine steps in."""
    if amount.op == "const":
        return fill(amount.value)
    choice = _choice(phrases, fill, amount, allowed)
    if choice:
        return choice
    uncapped, cap = _without_cap(amount)
    notes = limits(phrases, uncapped, allowed, cap)
    text = _for_each(phrases, fill, uncapped, allowed)
    if text:
        return phrases.say("noted", text=text, notes=phrases.words.joined("comma", notes)) if notes else text
    return phrases.say("amount.where", text=fill("X"), meanings=meaning(phrases, "X", uncapped, notes))


def meaning(phrases: Phrases, letter: str, number: Expr, notes: list[str]) -> str:
    text = phrases.say("amount.meaning", letter=letter, value=phrases.noun(number))
    if not notes:
        return text
    return phrases.say("amount.noted", text=text, notes=phrases.words.joined("comma", notes))


def limits(
    phrases: Phrases, number: Expr, allowed: Interval | None, cap: int | None = None, is_amount: bool = True
) -> list[str]:
    """The limits that a number can run into."""
    low, high = interval_of(number, phrases.scope, {})
    notes = []
    if allowed:
        cap = allowed[1] if cap is None else min(cap, allowed[1])
    if cap is not None and high > cap:
        notes.append(phrases.say("amount.cap", cap=cap))
        low = min(low, cap)
    # That an amount of 0 or less gives nothing goes without saying.
    if allowed and low < allowed[0] and not (is_amount and allowed[0] in (0, 1)):
        notes.append(phrases.say("amount.floor", floor=allowed[0]))
    return notes


def _without_cap(amount: Expr) -> tuple[Expr, int | None]:
    if amount.op == "min" and len(amount.args) == 2:
        for number, cap in (amount.args, amount.args[::-1]):
            if cap.op == "const":
                return number, cap.value
    return amount, None


def _choice(phrases: Phrases, fill: Filler, amount: Expr, allowed: Interval | None) -> str | None:
    """One of two constants."""
    if amount.op != "if":
        return None
    test, then, otherwise = amount.args
    if then.op != "const" or otherwise.op != "const":
        return None
    if allowed and not all(allowed[0] <= branch.value <= allowed[1] for branch in (then, otherwise)):
        return None
    values = {"text": fill(otherwise.value), "other": then.value, "test": phrases.clause(test)}
    return phrases.say("amount.choice", **values)


def _for_each(phrases: Phrases, fill: Filler, amount: Expr, allowed: Interval | None) -> str | None:
    scaled = _scaled(amount)
    if scaled is None or scaled.unit is None or scaled.step <= 0:
        return None
    base, step, unit = scaled.base, scaled.step, scaled.unit
    variable, size = (unit.args[0], unit.args[1].value) if unit.op == "/" else (unit, 1)
    # "For each" never takes away, so it fits a unit that can be negative only if the effect is then left out.
    can_be_negative = interval_of(variable, phrases.scope, {})[0] < 0
    if can_be_negative and not (base == 0 and allowed and allowed[0] >= 0):
        return None
    counts_others = variable.op == "count" and variable.value in phrases.tags and size == 1 and base < 0
    if counts_others:
        base += step
    each = _each(phrases, variable, size, counts_others)
    if each is None or base < 0:
        return None
    if base:
        return phrases.say("amount.plus_each", text=fill(base), step=step, each=each)
    return phrases.say("amount.each", text=fill(step), each=each)


def _each(phrases: Phrases, variable: Expr, size: int, counts_others: bool) -> str | None:
    say = phrases.say
    if variable.op == "-":
        mark, value = variable.args
        return say("each.below", size=size, noun=phrases.noun(value), mark=mark.value)
    if variable.op == "counter":
        counters = phrases.counter(variable.value, size)
        return say("each.counter" if size == 1 else "each.counters", size=size, counters=counters)
    if variable.op == "count":
        key = "other_item" if counts_others else "item" if size == 1 else "items"
        return say(f"each.{key}", size=size, tag=phrases.words.tag(variable.value))
    if size == 1:
        return None
    noun = phrases.noun(variable)
    countable = _COUNTABLE.fullmatch(noun) if phrases.words.is_english else None
    if countable:
        return say("each.things", size=size, noun=countable[1] or countable[2])
    return say("each.points", size=size, noun=noun)


def _scaled(expr: Expr) -> _Scaled | None:
    if expr.op == "const":
        return _Scaled(expr.value)
    if expr.op in VARIABLES:
        return _Scaled(0, 1, expr)
    if expr.op == "/":
        dividend, divisor = expr.args
        is_shortfall = dividend.op == "-" and [part.op for part in dividend.args] == ["const", "fact"]
        is_unit = (dividend.op in VARIABLES or is_shortfall) and divisor.op == "const" and divisor.value > 1
        return _Scaled(0, 1, expr) if is_unit else None
    if expr.op not in ("+", "-", "*"):
        return None
    left, right = map(_scaled, expr.args)
    if left is None or right is None or (left.unit and right.unit):
        return None
    unit = left.unit or right.unit
    if expr.op == "*":
        return _Scaled(left.base * right.base, left.base * right.step + left.step * right.base, unit)
    sign = 1 if expr.op == "+" else -1
    return _Scaled(left.base + sign * right.base, left.step + sign * right.step, unit)
