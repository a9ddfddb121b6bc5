"""Items as they are written, so that two which differ only in numbers can be compared whatever they count."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import Any

from modwright.rules import COUNTER_EFFECTS, Effect, Expr, condition, number

from .model import Treasure


def expressions(item: Treasure) -> Iterator[Expr]:
    """Those of a legal item's conditions, amounts and modifiers."""
    texts: list[object] = []
    for rule in item.rules:
        texts.append(rule.when)
        texts += [effect.amount for effect in rule.do]
    for modifier in item.modifiers:
        texts += [modifier.when, modifier.add, modifier.percent]
    return (number(text) for text in texts if isinstance(text, str))


def counted_tags(item: Treasure) -> set[str]:
    return {node.value for tree in expressions(item) for node in tree.walk() if node.op == "count"}


class Shape:
    """`key` is equal for items that differ only in their counters' names and in `numbers`."""

    def __init__(self, item: Treasure) -> None:
        self.numbers: dict[Hashable, int] = {}
        """Those of which more is better."""
        self._counters: dict[str, int] = {}
        parts: list[object] = [sorted(counted_tags(item).intersection(item.tags))]
        for index, rule in enumerate(item.rules):
            limit = rule.limit and (rule.limit.per, rule.limit.count)
            # Firing more often is better, unless it moves a counter, which may be for the worse.
            if rule.limit and not any(effect.effect in COUNTER_EFFECTS for effect in rule.do):
                self.numbers["limit", index] = rule.limit.count
                limit = (rule.limit.per, 0)
            effects = [self._effect(effect, ("amount", index, at)) for at, effect in enumerate(rule.do)]
            parts.append(
                (rule.on, self._tree(condition(rule.when)), rule.every, limit, rule.priority, effects)
            )
        for index, modifier in enumerate(item.modifiers):
            add = self._number(modifier.add or 0, ("add", index))
            percent = self._number(100 if modifier.percent is None else modifier.percent, ("percent", index))
            parts.append((modifier.stat, self._tree(condition(modifier.when)), add, percent))
        parts += [item.counters[name].model_dump() for name in self._counters]
        self.key = repr(parts)

    def _effect(self, effect: Effect, key: Hashable) -> object:
        if effect.effect in COUNTER_EFFECTS:
            return effect.effect, self._counter(effect.args["counter"]), self._tree(number(effect.amount))
        others = sorted((name, value) for name, value in effect.args.items() if name != "amount")
        return effect.effect, others, self._number(effect.amount, key)

    def _number(self, value: int | str, key: Hashable) -> object:
        tree = number(value)
        if tree.op != "const":
            return self._tree(tree)
        if tree.value:
            self.numbers[key] = tree.value
        return None

    def _tree(self, tree: Expr | None) -> Any:
        if tree is None:
            return None
        value = self._counter(tree.value) if tree.op == "counter" else tree.value
        return tree.op, value, [self._tree(part) for part in tree.args]

    def _counter(self, name: str) -> int:
        return self._counters.setdefault(name, len(self._counters))
