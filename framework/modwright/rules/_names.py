"""The names that an entry's expressions may use, and their types."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from .._content.content import Content
from .._vocabulary.terms import COUNTER_EFFECTS, Event, Fact
from .._vocabulary.values import LARGEST_NUMBER, ValueType
from ._expressions.intervals import Interval
from ._expressions.parser import parse
from ._expressions.ranges import Region, interval_of
from ._expressions.tree import Expr, ExpressionError
from ._expressions.types import number_type
from ._models import Counter, Rule, ruled_kinds
from ._wording import messages

UNKNOWN_EVENT = Event("")
"""Stands in for an event that is misspelt. It carries every fact, so that one fault gives one message."""


@dataclass(slots=True)
class Names:
    """A scope for `type_of`: called with a variable, it gives its type or raises ExpressionError."""

    facts: Mapping[str, Fact]
    event: Event | None
    """None for a modifier, which reads only the facts that every event carries."""
    counters: Mapping[str, Counter]
    tags: Collection[str]
    """The entry's own."""
    most_carried: int

    def __call__(self, variable: Expr) -> ValueType:
        name = variable.value
        if variable.op == "fact":
            return self._fact(variable).value_type
        if variable.op == "count":
            return number_type(int(name in self.tags), self.most_carried)
        if variable.op == "counter" and name in self.counters:
            return number_type(0, self.counters[name].max)
        if variable.op == "counter" and not self.counters:
            raise ExpressionError("unknown-term.no_counters", variable.start, variable.end, name=name)
        raise unknown(variable, variable.op, self.counters if variable.op == "counter" else ())

    def carried(self) -> list[str]:
        """The facts that can be read here."""
        return [name for name, fact in self.facts.items() if self.carries(fact)]

    def carries(self, fact: Fact) -> bool:
        if self.event is UNKNOWN_EVENT:
            return True
        return fact.carried_by(self.event) if self.event else fact.on == "always"

    def not_carried(self, variable: Expr) -> ExpressionError:
        key = "fact-not-carried" if self.event else "fact-not-carried.modifier"
        values = {"name": variable.value, "event": self.event and self.event.name, "valid": self.carried()}
        return ExpressionError(key, variable.start, variable.end, **values)

    def key_of(self, text: str) -> tuple[object, ...]:
        """All that an expression's meaning depends on here, but for the event, as the key of a cache."""
        if "self" not in text and "count" not in text:
            return (text,)
        tags = [tag for tag in self.tags if tag in text]
        return text, self.most_carried, *tags, *[(name, each.max) for name, each in self.counters.items()]

    def _fact(self, variable: Expr) -> Fact:
        name, where = variable.value, (variable.start, variable.end)
        fact = self.facts.get(name)
        if fact and self.carries(fact):
            return fact
        if fact:
            raise self.not_carried(variable)
        if name in self.counters:
            raise ExpressionError("unknown-term.self", *where, name=name)
        owner = self.facts.get(name.partition(":")[0])
        if owner and owner.ref:
            raise ExpressionError("unknown-term.field", *where, name=owner.name)
        if any(isinstance(other.type, tuple) and name in other.type for other in self.facts.values()):
            raise ExpressionError("unknown-term.unquoted", *where, name=name)
        raise unknown(variable, "fact", self.carried())


def unknown(variable: Expr, noun: str, valid: Collection[str]) -> ExpressionError:
    key = "unknown-term" if valid else "unknown-term.none"
    values = {"name": variable.value, "noun": messages.text(f"nouns.{noun}"), "valid": list(valid)}
    return ExpressionError(key, variable.start, variable.end, near=list(valid), **values)


def most_carried(content: Content) -> int:
    """The most entries that a player holds at once, all kinds together."""
    sizes = [content.plugins.kinds[kind].carried for kind in ruled_kinds(content)]
    return min(sum(size or LARGEST_NUMBER for size in sizes), LARGEST_NUMBER) or LARGEST_NUMBER


def argument_range(content: Content, effect: str, name: str) -> tuple[int, int]:
    """The range of an effect's number argument. Base's `[ranges]` go before the term's own."""
    declared = content.vocabulary.effects[effect].arg_types[name]
    return content.range(range_key(effect, name), (declared.low, declared.high))


def argument_types(content: Content, effect: str) -> dict[str, ValueType]:
    """An effect's arguments by name, each number with the range that this game gives it."""
    types = dict(content.vocabulary.effects[effect].arg_types)
    for name, declared in types.items():
        if declared.kind == "number":
            low, high = argument_range(content, effect, name)
            types[name] = replace(declared, low=low, high=high)
    return types


def range_key(effect: str, argument: str) -> str:
    return effect if argument == "amount" else f"{effect}.{argument}"


def amount_range(content: Content, rule: Rule, position: int, names: Names, region: Region) -> Interval:
    """The lowest and highest `amount` that one effect of a sound rule gives within a region."""
    effect = rule.do[position]
    kind = content.vocabulary.effects.get(effect.effect)
    amount = effect.amount
    if kind and "amount" in kind.args and "amount" not in effect.args:
        amount = kind.arg_types["amount"].default
    if not isinstance(amount, str):
        return amount, amount
    # What the condition said of a counter no longer holds once the rule has changed it.
    changed = {f"self.{e.args['counter']}" for e in rule.do[:position] if e.effect in COUNTER_EFFECTS}
    region = {key: spans for key, spans in region.items() if key not in changed}
    low, high = interval_of(parse(amount), names, region)
    if kind is None:
        return low, high
    least, most = argument_range(content, kind.name, "amount")
    if high < least:
        return 0, 0
    if low < least:
        return min(least, 0), max(min(high, most), 0)
    return min(low, most), min(high, most)
