"""Rule keys that several rule sets bring, such as the sides of three forks."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from ..._content.content import Content
from .._models import RuleSet


def stack_rule_keys(content: Content, rule_sets: Iterable[RuleSet]) -> tuple[list[RuleSet], dict[str, str]]:
    """The rule sets, with the total of each triggered key held to its range; and who holds each key's uses.

    Uses go into one pool with the first set that has the key, so that one event spends one use.
    """
    stacked = list(rule_sets)
    holders: dict[str, str] = {}
    for name in dict.fromkeys(name for rule_set in stacked for name in rule_set.keyed):
        kind = content.vocabulary.effects.get(name)
        if kind is None or kind.trigger is None:
            continue
        having = [index for index, rule_set in enumerate(stacked) if rule_set.keyed.get(name)]
        values = [int(stacked[index].keyed[name]) for index in having]
        if having and kind.trigger.uses_per:
            values = [sum(values)] + [0] * (len(values) - 1)
            holders[name] = stacked[having[0]].source
        room = content.range(name, kind.range)[1]
        for index, value in zip(having, values, strict=True):
            share = min(value, room)
            room -= share
            stacked[index] = replace(stacked[index], keyed={**stacked[index].keyed, name: share})
    return stacked, holders
