"""What is known of an expression before play: where a condition can hold, and how large a number can be.

Every answer errs on the side of "it may": a region is never too small, nor an interval too narrow.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..._vocabulary.terms import Fact
from ..._vocabulary.values import ValueType
from .intervals import Interval, Spans, arithmetic, complement, intersection, satisfying, union
from .tree import COMPARISONS, VARIABLES, Expr
from .types import Scope

Region = dict[str, Spans]
"""The values that each constrained variable may have. A part of a condition that is not a plain test of one
variable, such as a plugin's operator, is a yes/no variable of its own."""

_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_MIRRORED = {"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
_YES: Spans = ((1, 1),)
# Each nested `if` doubles the work, so past this many steps the rest is taken as unknown.
_MOST_STEPS = 2000


def domain_of(value_type: ValueType) -> Interval | None:
    """The lowest and highest value; None for a type whose values cannot be listed."""
    if value_type.is_list:
        return None
    if value_type.kind == "number":
        return value_type.low, value_type.high
    if value_type.kind == "words":
        return 0, len(value_type.words) - 1
    return (0, 1) if value_type.kind == "bool" else None


def region_of(condition: Expr, scope: Scope) -> Region | None:
    """Where a well-typed condition holds: None for nowhere, empty for everywhere."""
    analysis = _Analysis(scope)
    region: Region | None = {}
    unclear = []
    for part in _parts(condition):
        if analysis.is_number_test(part):
            variable, constant = part.args
            possible = satisfying(part.op, (constant.value, constant.value), analysis.domain(variable))
            region = None if region is None else analysis.narrowed(variable, possible, region)
        elif analysis.is_plain_test(part):
            region = analysis.assume(part, True, region)
        elif analysis.assume(part, False, {}) is not None:
            unclear.append(part)
    for part in unclear:
        region = analysis.assume(part, True, region)
    if region is None:
        return None
    return region | {str(part.to_json()): _YES for part in unclear}


def region_of_comparison(fact: Fact, op: str, value: int) -> Region | None:
    """Where a fact that is a number compares so with a constant."""
    everything = fact.low, fact.high
    spans = satisfying(op, (value, value), everything)
    if not spans:
        return None
    return {} if spans == (everything,) else {fact.name: spans}


def overlap(regions: Sequence[Region | None]) -> Region | None:
    """Where all of some conditions hold, if each tests one variable."""
    shared: Region = {}
    for region in regions:
        if region is None:
            return None
        for key, spans in region.items():
            shared[key] = intersection(shared[key], spans) if key in shared else spans
            if not shared[key]:
                return None
    return shared


def interval_of(number: Expr, scope: Scope, region: Region) -> Interval:
    """The lowest and highest value of a well-typed number, within a region."""
    return _Analysis(scope).interval(number, region)


def _parts(condition: Expr) -> list[Expr]:
    """The conditions that must all hold."""
    if condition.op == "and":
        return [inner for part in condition.args for inner in _parts(part)]
    inner = condition.args[0] if condition.op == "not" else None
    if inner and inner.op == "or":
        return [Expr("not", (part,)) for part in inner.args]
    return [condition]


class _Analysis:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.steps = 0
        self.domains: dict[tuple[str, str], Interval] = {}

    def is_number_test(self, condition: Expr) -> bool:
        """Whether it is like `hp < 20`, as most conditions are."""
        if condition.op not in COMPARISONS:
            return False
        left, right = condition.args
        return left.op in VARIABLES and right.op == "const" and type(right.value) is int

    def is_plain_test(self, condition: Expr) -> bool:
        """Whether it only compares one variable with constants, so that its region is exact."""
        variables = set()
        for node in condition.walk():
            if node.op in VARIABLES:
                variables.add(node.key)
                if domain_of(self.scope(node)) is None:
                    return False
            elif node.op in (*COMPARISONS, "in"):
                if self.tested_variable(node) is None:
                    return False
            elif node.op not in ("const", "list", "and", "or", "not"):
                return False
        return len(variables) <= 1

    def tested_variable(self, test: Expr) -> Expr | None:
        left, right = test.args
        if left.op in VARIABLES and right.op in ("const", "list"):
            return left
        return right if right.op in VARIABLES and left.op == "const" and test.op != "in" else None

    def assume(self, condition: Expr, truth: bool, region: Region | None) -> Region | None:
        """The part of a region where the condition may have this truth; None if there is none."""
        self.steps += 1
        if region is None or self.steps > _MOST_STEPS:
            return region
        op = condition.op
        if op == "const":
            return region if condition.value == truth else None
        if op in VARIABLES:
            return self.narrowed(condition, ((int(truth), int(truth)),), region)
        if op == "not":
            return self.assume(condition.args[0], not truth, region)
        if op == ("and" if truth else "or"):
            for part in condition.args:
                region = self.assume(part, truth, region)
            return region
        if op in ("and", "or"):
            return self.either([self.assume(part, truth, region) for part in condition.args], condition)
        if op == "if":
            test, then, otherwise = condition.args
            first = self.assume(then, truth, self.assume(test, True, region))
            second = self.assume(otherwise, truth, self.assume(test, False, region))
            return self.either([first, second], condition)
        if op == "test":
            return region
        if op == "in":
            return self.assume_member(condition, truth, region)
        return self.assume_comparison(condition, op if truth else _OPPOSITE[op], region)

    def assume_member(self, test: Expr, truth: bool, region: Region) -> Region | None:
        element, collection = test.args
        within = self.values(element, element, region)
        if collection.op != "list" or within is None:
            return None if truth and collection.value == () else region
        members = union((self.numbered(value, element),) * 2 for value in collection.value)
        possible = intersection(members if truth else complement(members, within), (within,))
        return self.narrowed(element, possible, region)

    def assume_comparison(self, test: Expr, op: str, region: Region) -> Region | None:
        left, right = test.args
        if self.is_number_test(test):
            self.steps += 1
            possible = satisfying(op, (right.value, right.value), self.interval(left, region))
            return self.narrowed(left, possible, region)
        left_values, right_values = self.values(left, right, region), self.values(right, left, region)
        if left_values is None or right_values is None:
            return region
        narrowed = self.narrowed(left, satisfying(op, right_values, left_values), region)
        if narrowed is None:
            return None
        return self.narrowed(right, satisfying(_MIRRORED[op], left_values, right_values), narrowed)

    def values(self, side: Expr, other: Expr, region: Region) -> Interval | None:
        """One side of a comparison as numbers; None where it has no order to reason with."""
        if side.op == "const" and isinstance(side.value, str):
            listed = other.op in VARIABLES and self.scope(other).kind == "words"
            return (self.numbered(side.value, other),) * 2 if listed else None
        if side.op in VARIABLES:
            value_type = self.scope(side)
            # Two lists of words are numbered differently.
            unrelated = value_type.kind == "words" and other.op != "const" and other is not side
            return None if unrelated or not domain_of(value_type) else self.interval(side, region)
        return self.interval(side, region) if self.is_number(side) else None

    def is_number(self, expr: Expr) -> bool:
        if expr.op == "if":
            return self.is_number(expr.args[1])
        if expr.op in VARIABLES:
            return self.scope(expr).kind == "number"
        if expr.op == "const":
            return not isinstance(expr.value, str)
        return expr.op not in (*COMPARISONS, "in", "and", "or", "not", "test")

    def numbered(self, value: object, variable: Expr) -> int:
        if isinstance(value, int):
            return int(value)
        return self.scope(variable).words.index(str(value))

    def narrowed(self, side: Expr, possible: Spans, region: Region) -> Region | None:
        if side.op not in VARIABLES:
            return region if possible else None
        key, everything = side.key, (self.domain(side),)
        left = intersection(region.get(key, everything), possible)
        if not left:
            return None
        return region if left == everything else {**region, key: left}

    def either(self, regions: Sequence[Region | None], condition: Expr) -> Region | None:
        """A region that covers them all."""
        possible = [region for region in regions if region is not None]
        if len(possible) < 2:
            return possible[0] if possible else None
        shared = [key for key in possible[0] if all(key in region for region in possible)]
        if not shared:
            return {}
        variables = {node.key: node for node in condition.walk() if node.op in VARIABLES}
        joined = {}
        for key in shared:
            spans = union(span for region in possible for span in region[key])
            if key not in variables or spans != (self.domain(variables[key]),):
                joined[key] = spans
        return joined

    def domain(self, variable: Expr) -> Interval:
        key = variable.op, variable.value
        if key not in self.domains:
            domain = domain_of(self.scope(variable))
            assert domain is not None
            self.domains[key] = domain
        return self.domains[key]

    def interval(self, number: Expr, region: Region) -> Interval:
        self.steps += 1
        if number.op == "const":
            return int(number.value), int(number.value)
        if number.op in VARIABLES:
            spans = region.get(number.key)
            return (spans[0][0], spans[-1][1]) if spans else self.domain(number)
        if number.op != "if":
            return arithmetic(number.op, [self.interval(part, region) for part in number.args])
        test, then, otherwise = number.args
        found = []
        for branch, truth in ((then, True), (otherwise, False)):
            within = self.assume(test, truth, region)
            if within is not None:
                found.append(self.interval(branch, within) if self.is_number(branch) else (0, 1))
        # With neither branch possible the region itself is empty, and any answer will do.
        found = found or [self.interval(then, region)]
        return min(low for low, _ in found), max(high for _, high in found)


def domain(fact: Fact) -> Interval:
    """The lowest and highest value of a fact that is a number, a bool or one of some words."""
    return domain_of(fact.value_type) or (0, 1)
