"""Expressions in words: a number as a noun, a condition as a clause."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping

from ..._vocabulary.values import ValueType
from .._expressions.tree import COMPARISONS, VARIABLES, Expr
from .._expressions.types import Scope, type_of
from .._models import Counter
from .words import Words, spoken

OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_MIRRORED = {"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
_COMPARISON_KEYS = {"==": "is", "!=": "is_not", "<": "below", "<=": "at_most", ">": "above", ">=": "at_least"}
_ENDS = {">": ("low", 1), ">=": ("low", 0), "<": ("high", -1), "<=": ("high", 0)}
_OPERATOR_KEYS = {"+": "plus", "-": "minus", "*": "times", "/": "over", "%": "remainder"}
# Only so simple a subject is sure to be followed by the clause's main verb.
_PLAIN_START = re.compile(r"((?:you|it|this|(?:the|your|this) [\w']+) (?:is|are)) (?!not\b|.*\b(?:and|or)\b)")


def constant(value: object) -> Expr:
    return Expr("const", (), value)


def conjuncts(condition: Expr | None) -> list[Expr]:
    """The conditions that must all hold."""
    if condition is None or (condition.op == "const" and condition.value):
        return []
    if condition.op != "and":
        return [condition]
    return [inner for part in condition.args for inner in conjuncts(part)]


def comparison(test: Expr) -> tuple[Expr, str, Expr]:
    """A comparison's sides and operator, with a constant on the right."""
    left, right = test.args
    if left.op == "const" and right.op != "const":
        return right, _MIRRORED[test.op], left
    return left, test.op, right


class Phrases:
    """For the expressions of one entry."""

    def __init__(
        self, words: Words, scope: Scope, counters: Mapping[str, Counter], tags: Collection[str]
    ) -> None:
        self.words, self.scope, self.say = words, scope, words.say
        self.counters, self.tags = counters, tags

    def counter(self, name: str, count: object = None) -> str:
        """What a counter's units are called. Without a `text`, Chinese omits its name where it can."""
        text = self.counters[name].text
        if not isinstance(text, str):
            family = "en" if self.words.is_english else "zh"
            text = next((word for tag, word in text.items() if tag.lower().startswith(family)), "")
        if text and not self.words.is_english:
            return self.say("counter.named", name=text)
        if len(self.counters) == 1 and not self.words.is_english:
            return self.say("counter.unnamed")
        return self.say("counter.one" if count == 1 else "counter.many", name=text or spoken(name))

    # Nouns

    def noun(self, expr: Expr, like: ValueType | None = None) -> str:
        """`like` is the type of what it is compared with, which says how to name a constant."""
        op, words = expr.op, self.words
        if op == "const":
            return words.value(expr.value, like)
        if op == "fact":
            return words.noun(words.vocabulary.facts, expr.value)
        if op == "counter":
            return self.say("noun.counter", counters=self.counter(expr.value))
        if op == "count":
            return self.say("noun.count", tag=words.tag(expr.value))
        if op == "if":
            test, then, otherwise = expr.args
            branches = {"then": self.operand(then, like), "otherwise": self.operand(otherwise, like)}
            return self.say("noun.if", test=self.clause(test), **branches)
        if op in ("neg", "abs"):
            return self.say(f"noun.{op}", value=self.operand(expr.args[0]))
        if op in ("min", "max"):
            values = words.listed("last_item", [self.operand(part) for part in expr.args])
            return self.say(f"noun.{op}_of_{'two' if len(expr.args) == 2 else 'many'}", values=values)
        return self._arithmetic(expr)

    def operand(self, expr: Expr, like: ValueType | None = None) -> str:
        """A noun that keeps its meaning within a longer one."""
        text = self.noun(expr, like)
        return self.say("bracketed", text=text) if expr.args else text

    def _arithmetic(self, expr: Expr) -> str:
        left, right = expr.args
        is_sum = expr.op in ("+", "-")
        left_is_clear = (is_sum and left.op in ("+", "-", "*")) or (expr.op == left.op == "*")
        right_is_clear = is_sum and right.op == "*"
        return self.say(
            f"noun.{_OPERATOR_KEYS[expr.op]}",
            left=self.noun(left) if left_is_clear else self.operand(left),
            right=self.noun(right) if right_is_clear else self.operand(right),
        )

    # Clauses

    def all_of(self, conditions: list[Expr]) -> str:
        return self.clause(conditions[0] if len(conditions) == 1 else Expr("and", tuple(conditions)))

    def clause(self, expr: Expr, truth: bool = True) -> str:
        """That a condition holds, or that it does not."""
        op = expr.op
        if op == "not":
            return self.clause(expr.args[0], not truth)
        if op in ("and", "or"):
            return self._chain(expr, truth)
        if op == "const":
            return self.say("clause.always" if expr.value == truth else "clause.never")
        if op in VARIABLES:
            return self._switch(expr, truth)
        if op == "if":
            test, then, otherwise = expr.args
            branches = {"then": self._part(then, truth), "otherwise": self._part(otherwise, truth)}
            return self.say("clause.if", test=self._part(test, True), **branches)
        if op == "in":
            return self._membership(expr, truth)
        if op in COMPARISONS:
            left, operator, right = comparison(expr)
            return self._comparison(left, operator if truth else OPPOSITE[operator], right)
        return self._plugin_test(expr, truth)

    def _part(self, expr: Expr, truth: bool) -> str:
        text = self.clause(expr, truth)
        return self.say("bracketed", text=text) if self._depth(expr, truth) else text

    def _links(self, expr: Expr, truth: bool) -> tuple[str, list[tuple[Expr, bool]]]:
        """`and` or `or`, and what it joins once every `not` is moved inwards. Empty for a single test."""
        if expr.op == "not":
            return self._links(expr.args[0], not truth)
        if expr.op in ("==", "!="):
            left, operator, right = comparison(expr)
            if right.op == "const" and isinstance(right.value, bool):
                return self._links(left, truth == ((operator == "==") == right.value))
        if expr.op not in ("and", "or"):
            return "", []
        word = "and" if (expr.op == "and") == truth else "or"
        links = []
        for part in expr.args:
            inner_word, inner_links = self._links(part, truth)
            links += inner_links if inner_word == word else [(part, truth)]
        return word, links

    def _depth(self, expr: Expr, truth: bool) -> int:
        _, links = self._links(expr, truth)
        return 1 + max(self._depth(*link) for link in links) if links else 0

    def _chain(self, expr: Expr, truth: bool) -> str:
        word, links = self._links(expr, truth)
        depth = self._depth(expr, truth)
        # A comma shows one level of grouping; more take brackets.
        say_link = self.clause if depth == 2 else self._part
        parts = []
        while links:
            span = self._span(*links[:2]) if word == "and" and len(links) > 1 else None
            parts.append(span or say_link(*links[0]))
            links = links[2 if span else 1 :]
        return self.words.joined(f"comma_{word}" if depth == 2 else word, parts)

    def _span(self, *links: tuple[Expr, bool]) -> str | None:
        """Both ends of one fact as one clause. Named twice, a roll would read as two rolls."""
        facts, ends = {}, {}
        for test, truth in links:
            if not truth or test.op not in _ENDS:
                return None
            left, operator, right = comparison(test)
            if left.op != "fact" or right.op != "const":
                return None
            end, step = _ENDS[operator]
            facts[left.value], ends[end] = left, right.value + step
        if len(facts) > 1 or len(ends) < 2 or ends["low"] >= ends["high"]:
            return None
        return self.say("clause.from_to", left=self.noun(left), **ends)

    def _switch(self, variable: Expr, truth: bool) -> str:
        label = self.words.label(truth, self.scope(variable))
        text = self.words.own_text(self.words.vocabulary.facts.get(variable.value))
        if label or (text and truth):
            return label or text
        start = _PLAIN_START.match(text)
        if start:
            return f"{start[1]} not {text[start.end() :]}"
        return self.say("clause.true" if truth else "clause.false", text=text or spoken(variable.value))

    def _comparison(self, left: Expr, operator: str, right: Expr) -> str:
        left_type = type_of(left, self.scope)
        if left_type.kind == "bool":
            if right.op == "const":
                return self.clause(left, (operator == "==") == right.value)
            key = "clause.alike" if operator == "==" else "clause.unlike"
            return self.say(key, left=self.clause(left), right=self.clause(right))
        if right.op == "const":
            idiom = self._counter_test(left, operator, right.value) or self._multiple(left, operator, right)
            if idiom:
                return idiom
        key = _COMPARISON_KEYS[operator]
        if key in ("is", "is_not") and left_type.kind == "number":
            key = f"number_{key}"
        sides = {"left": self._side(left, type_of(right, self.scope)), "right": self._side(right, left_type)}
        return self.say(f"clause.{key}", **sides)

    def _side(self, expr: Expr, like: ValueType | None = None) -> str:
        return self.operand(expr, like) if expr.op == "if" else self.noun(expr, like)

    def _counter_test(self, left: Expr, operator: str, number: int) -> str | None:
        if left.op != "counter":
            return None
        if operator == ">" or (operator, number) == ("!=", 0):
            operator, number = ">=", number + 1
        if (operator, number) in (("==", 0), ("<=", 0), ("<", 1)):
            return self.say("clause.has_none", counters=self.counter(left.value))
        if (operator, number) == (">=", 1):
            return self.say("clause.has_any", counters=self.counter(left.value))
        if operator == ">=":
            return self.say("clause.has", number=number, counters=self.counter(left.value))
        return None

    def _multiple(self, left: Expr, operator: str, right: Expr) -> str | None:
        if left.op != "%" or left.args[1].op != "const" or operator not in ("==", "!="):
            return None
        value, divisor = self._side(left.args[0]), left.args[1].value
        if divisor == 2 and right.value in (0, 1):
            is_even = (operator == "==") == (right.value == 0)
            return self.say("clause.even" if is_even else "clause.odd", value=value)
        if right.value != 0:
            return None
        return self.say(
            "clause.multiple" if operator == "==" else "clause.no_multiple", value=value, of=divisor
        )

    def _membership(self, expr: Expr, truth: bool) -> str:
        element, collection = expr.args
        if collection.op != "list":
            key = "clause.includes" if truth else "clause.lacks"
            return self.say(
                key, left=self.noun(collection), right=self._side(element, self.scope(collection))
            )
        members = list(dict.fromkeys(collection.value))
        element_type = type_of(element, self.scope)
        if not members:
            return self.clause(constant(False), truth)
        if element_type.kind == "bool":
            if len(members) == 2:
                return self.clause(constant(True), truth)
            return self._part(element, truth == members[0])
        if len(members) == 1:
            return self._comparison(element, "==" if truth else "!=", constant(members[0]))
        names = [self.words.value(member, element_type) for member in members]
        if truth:
            key = "clause.number_is" if element_type.kind == "number" else "clause.is"
            return self.say(key, left=self._side(element), right=self.words.listed("last_choice", names))
        return self.say("clause.neither", left=self._side(element), right=self.words.joined("nor", names))

    def _plugin_test(self, expr: Expr, truth: bool) -> str:
        left, right = expr.args
        operator = self.words.noun(self.words.vocabulary.operators, expr.value)
        value = self.words.value(right.value, type_of(left, self.scope))
        text = self.say("clause.test", left=self._side(left), operator=operator, right=value)
        return text if truth else self.say("clause.false", text=text)
