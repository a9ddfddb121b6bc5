"""From a tree to a function of the facts, built from closures."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from ..._vocabulary.terms import Vocabulary
from .operations import BINARY, UNARY
from .tree import Expr

Evaluator = Callable[[Mapping[str, Any]], Any]

# The commonest nodes of all, each as one closure: a call costs more than the comparison itself.
_FACT_TESTS: dict[str, Callable[[str, Any], Evaluator]] = {
    "==": lambda name, value: lambda facts: facts[name] == value,
    "!=": lambda name, value: lambda facts: facts[name] != value,
    "<": lambda name, value: lambda facts: facts[name] < value,
    "<=": lambda name, value: lambda facts: facts[name] <= value,
    ">": lambda name, value: lambda facts: facts[name] > value,
    ">=": lambda name, value: lambda facts: facts[name] >= value,
    "in": lambda name, value: lambda facts: facts[name] in value,
}


class Bindings(NamedTuple):
    """What an entry's expressions read besides the facts. The tables may change during play."""

    vocabulary: Vocabulary
    counters: Mapping[str, int]
    tags: Mapping[str, int]
    """How many carried entries have each tag."""


def compile_expression(expr: Expr, bindings: Bindings) -> Evaluator:
    """A well-typed expression as a function. It raises KeyError for a fact that is not given."""
    op = expr.op
    if not expr.args:
        return _leaf(expr, bindings)
    if op in ("and", "or", "min", "max") and len(expr.args) > 2:
        middle = len(expr.args) // 2
        halves = (expr.args[:middle], expr.args[middle:])
        expr = Expr(op, tuple(half[0] if len(half) == 1 else Expr(op, half) for half in halves))
    left, right = expr.args[0], expr.args[-1]
    if op in _FACT_TESTS and _is_given(left, bindings) and right.op in ("const", "list"):
        return _FACT_TESTS[op](left.value, right.value)
    if op in BINARY:
        return _binary(BINARY[op], *expr.args, bindings=bindings)
    if op == "test":
        return _binary(bindings.vocabulary.operators[expr.value].test, *expr.args, bindings=bindings)
    first, *rest = [compile_expression(part, bindings) for part in expr.args]
    if op == "not":
        return lambda facts: not first(facts)
    if op in UNARY:
        function = UNARY[op]
        return lambda facts: function(first(facts))
    second = rest[0]
    if op == "and":
        return lambda facts: first(facts) and second(facts)
    if op == "or":
        return lambda facts: first(facts) or second(facts)
    third = rest[1]
    return lambda facts: second(facts) if first(facts) else third(facts)


def _leaf(expr: Expr, bindings: Bindings) -> Evaluator:
    value = expr.value
    if expr.op == "fact":
        default = _default(value, bindings)
        if default is None:
            return operator.itemgetter(value)
        return lambda facts: facts.get(value, default)
    if expr.op == "counter":
        counters = bindings.counters
        return lambda facts: counters[value]
    if expr.op == "count":
        tags = bindings.tags
        return lambda facts: tags.get(value, 0)
    return lambda facts: value


def _default(name: str, bindings: Bindings) -> object:
    fact = bindings.vocabulary.facts.get(name)
    return fact.default if fact else None


def _is_given(expr: Expr, bindings: Bindings) -> bool:
    """Whether it is a fact that the game must give."""
    return expr.op == "fact" and _default(expr.value, bindings) is None


def _binary(function: Callable[[Any, Any], Any], left: Expr, right: Expr, *, bindings: Bindings) -> Evaluator:
    # Constants and variables are read in place, because each call costs more than the operation itself.
    first = compile_expression(left, bindings)
    if right.op not in ("const", "list"):
        second = compile_expression(right, bindings)
        if left.op == "const":
            known = left.value
            return lambda facts: function(known, second(facts))
        return lambda facts: function(first(facts), second(facts))
    name, constant = left.value, right.value
    if left.op == "counter":
        counters = bindings.counters
        return lambda facts: function(counters[name], constant)
    if _is_given(left, bindings):
        return lambda facts: function(facts[name], constant)
    return lambda facts: function(first(facts), constant)
