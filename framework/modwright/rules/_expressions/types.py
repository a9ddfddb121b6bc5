"""Typing an expression, so that it cannot fail in play."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from ..._diagnostics.text import LANGUAGES, Text, render
from ..._vocabulary.values import ValueType
from .._wording import messages
from .intervals import Interval, arithmetic
from .tree import LARGEST_VALUE, VARIABLES, Expr, ExpressionError

Scope = Callable[[Expr], ValueType]
"""Gives a variable's type, or raises ExpressionError."""

BOOL = ValueType("bool")
_TEXT = ValueType("string")
_ARITHMETIC = frozenset({"+", "-", "*", "/", "%", "neg", "abs", "min", "max"})


@lru_cache(maxsize=1024)
def number_type(low: int, high: int) -> ValueType:
    """A frozen type is slow to make, and a few ranges serve most expressions."""
    return ValueType("number", low, high)


def check_condition(expr: Expr, scope: Scope) -> None:
    """Raises ExpressionError unless it gives true or false."""
    found = type_of(expr, scope)
    if found.kind != "bool" or found.is_list:
        raise _mismatch(expr, BOOL, found, "wrong-type.condition")


def check_number(expr: Expr, scope: Scope) -> Interval:
    """An interval that holds its value. Raises ExpressionError unless it gives a number."""
    if expr.op == "const" and type(expr.value) is int:
        return _exact(expr, (expr.value, expr.value))
    if expr.op not in _ARITHMETIC:
        found = type_of(expr, scope)
        if found.kind != "number" or found.is_list:
            raise _mismatch(expr, ValueType("number"), found)
        return found.low, found.high
    operands = [check_number(part, scope) for part in expr.args]
    if expr.op in ("/", "%") and operands[1][0] <= 0 <= operands[1][1]:
        divisor = expr.args[1]
        low, high = operands[1]
        raise ExpressionError("division-by-zero", divisor.start, divisor.end, low=low, high=high)
    return _exact(expr, arithmetic(expr.op, operands))


def type_of(expr: Expr, scope: Scope) -> ValueType:
    op = expr.op
    if op in VARIABLES:
        return scope(expr)
    if op == "const":
        return _constant(expr)
    if op in _ARITHMETIC:
        return number_type(*check_number(expr, scope))
    if op == "if":
        return _choice(expr, scope)
    if op == "list":
        raise ExpressionError("wrong-type.list", expr.start, expr.end)
    if op in ("and", "or", "not"):
        for part in expr.args:
            check_condition(part, scope)
    elif op in ("==", "!="):
        left, right = expr.args
        _check_alike(left, type_of(left, scope), right, type_of(right, scope))
    elif op == "in":
        _check_membership(expr, scope)
    else:
        for part in expr.args:
            check_number(part, scope)
    return BOOL


def _constant(expr: Expr) -> ValueType:
    if type(expr.value) is int:
        return number_type(*_exact(expr, (expr.value, expr.value)))
    return BOOL if type(expr.value) is bool else _TEXT


def _exact(expr: Expr, interval: Interval) -> Interval:
    if interval[0] < -LARGEST_VALUE or interval[1] > LARGEST_VALUE:
        raise ExpressionError("out-of-range.expression", expr.start, expr.end)
    return interval


def _choice(expr: Expr, scope: Scope) -> ValueType:
    condition, then, otherwise = expr.args
    check_condition(condition, scope)
    first, second = type_of(then, scope), type_of(otherwise, scope)
    _check_alike(then, first, otherwise, second)
    if first.kind == "number":
        return number_type(min(first.low, second.low), max(first.high, second.high))
    return BOOL if first.kind == "bool" else _TEXT


def _check_membership(expr: Expr, scope: Scope) -> None:
    element, collection = expr.args
    wanted = type_of(element, scope)
    if collection.op == "list":
        for value in collection.value:
            member = collection._replace(op="const", value=value)
            _check_alike(element, wanted, member, _constant(member))
        return
    found = type_of(collection, scope)
    if not found.is_list:
        raise _mismatch(collection, replace(wanted, is_list=True), found)
    _check_alike(collection, replace(found, is_list=False), element, wanted)


def _check_alike(left: Expr, left_type: ValueType, right: Expr, right_type: ValueType) -> None:
    if left_type.is_list:
        raise ExpressionError("wrong-type.list", left.start, left.end)
    if right_type.is_list or _family(left_type) != _family(right_type):
        raise _mismatch(right, left_type, right_type)
    for word, other in ((right, left_type), (left, right_type)):
        if word.op == "const" and other.kind == "words" and word.value not in other.words:
            for meant, label in (other.labels or {}).items():
                if word.value in [render(label, lang) for lang in LANGUAGES]:
                    raise ExpressionError(
                        "unknown-term.label", word.start, word.end, name=word.value, meant=meant
                    )
            values = {"name": word.value, "valid": other.words, "near": other.words}
            raise ExpressionError("unknown-term.word", word.start, word.end, **values)


def _family(value_type: ValueType) -> str:
    return value_type.kind if value_type.kind in ("number", "bool") else "word"


def _mismatch(
    expr: Expr, wanted: ValueType, found: ValueType, key: str = "wrong-type.expression"
) -> ExpressionError:
    return ExpressionError(key, expr.start, expr.end, expected=_called(wanted), found=_called(found))


def _called(value_type: ValueType) -> Text:
    return messages.text(f"expression_types.{'list' if value_type.is_list else _family(value_type)}")
