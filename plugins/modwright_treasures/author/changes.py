"""Changes to treasures, as a player would put them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from itertools import zip_longest
from typing import Any

from modwright import Text
from modwright.files import as_toml
from modwright.rules import Rule
from modwright_author import Change, from_to

from ..model import TIERS, tier_name
from .wording import messages


def describe(old: Any, new: Any) -> Iterator[Change]:
    raised = TIERS.index(new.tier) > TIERS.index(old.tier)
    yield _change("tier", old, new, tier_name, "tier" if raised else "")
    yield _change("unlock", old, new, _unlock)
    yield _change("charges", old, new, lambda c: messages.text(f"charges.{c.per}", count=c.count))
    yield _change("target", old, new, lambda target: f"{target.width}×{target.height}")
    yield from describe_effects("params", old.params, new.params)
    lost = [rule for rule in old.rules if rule not in new.rules]
    gained = [rule for rule in new.rules if rule not in old.rules]
    for pair in zip_longest(lost, gained):
        yield Change("rules", from_to(_label("rules"), *(rule and _rule(rule) for rule in pair)))


def _change(key: str, old: Any, new: Any, word: Callable[[Any], object], harm: str = "") -> Change:
    values = (getattr(model, key) for model in (old, new))
    text = from_to(_label(key), *(word(value) if value else None for value in values))
    return Change(key, text, breaks=messages.text(f"harm.{harm}") if harm else "")


def describe_effects(key: str, old: Mapping[str, Any], new: Mapping[str, Any]) -> Iterator[Change]:
    """For `modwright diff`: the changes to a table of effect keys, such as a treasure's `params`."""
    for name in {**old, **new}:
        if old.get(name) != new.get(name):
            values = (_amount(name, table[name]) if name in table else None for table in (old, new))
            yield Change(key, from_to(_phrase("effects", name), *values))


def _amount(name: str, value: Any) -> object:
    if isinstance(value, Mapping):
        return ", ".join(f"{key} {percent}%" for key, percent in value.items())
    if isinstance(value, bool):
        return messages.text("yes" if value else "no")
    return f"{value}%" if name.endswith("_mult") else value


def _rule(rule: Rule) -> Text:
    does = [
        _phrase(
            "does", each.effect, f"{each.effect} {as_toml(each.args)}".removesuffix(" {}"), amount=each.amount
        )
        for each in rule.do
    ]
    text = messages.text("rule.plain", does=does, event=_phrase("events", rule.on))
    if isinstance(rule.when, str):
        text = messages.text("rule.when", rule=text, tests=[rule.when])
    elif rule.when:
        tests = [
            messages.text(
                "rule.test", fact=_phrase("facts", each.fact), op=each.op, value=as_toml(each.value)
            )
            for each in rule.when
        ]
        text = messages.text("rule.when", rule=text, tests=tests)
    return messages.text("rule.every", rule=text, every=rule.every) if rule.every > 1 else text


def _unlock(unlock: Any) -> object:
    if unlock.keystones is not None:
        return messages.text("keystones", count=unlock.keystones)
    return [_phrase("counters", name, count=count) for name, count in unlock.requires.items()]


def _label(key: str) -> Text:
    return messages.text(f"labels.{key}")


def _phrase(table: str, term: str, otherwise: str = "", **values: object) -> Text:
    """The wording of a built-in term. A plugin's term stands as it is written."""
    if ":" in term:
        return messages.text("verbatim", text=otherwise or term)
    return messages.text(f"player.{table}.{term}", **values)
