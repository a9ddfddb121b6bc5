"""The parts of a bundle that let another engine run the game's rules."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from modwright import Content, EffectKind, RuleSet, ValueType, render
from modwright.rules import (
    Condition,
    Effect,
    Modifier,
    Rule,
    argument_types,
    condition,
    number,
    ruled_kinds,
)

from .bundle_text import LANGUAGES

Json = dict[str, Any]


def definition(content: Content) -> Json:
    """The game's terms, its plugins' too, with every default filled in."""
    game, words = content.game, content.vocabulary
    events = {
        name: {
            "at_most": dict(event.at_most),
            "facts": [fact.name for fact in words.facts.values() if fact.carried_by(event)],
            **_if_set(by_use=event.by_use),
        }
        for name, event in words.events.items()
    }
    stats = {
        name: {"category": str(stat.category), "start": stat.start, "range": [stat.low, stat.high]}
        for name, stat in words.stats.items()
    }
    renames: Json = {}
    for (table, old), new in words.renames.items():
        renames.setdefault(table, {})[old] = new
    periods = [
        {
            "name": name,
            "starts": each.starts,
            **_if_set(ends=list(each.ends), restarts_every=each.restarts_every),
        }
        for name, each in words.periods.items()
    ]
    resources = {
        name: _if_set(during=each.during, cap=each.cap, is_charge=each.is_charge)
        for name, each in words.resources.items()
    }
    return {
        **({"id": game.id, "name": {lang: render(game.name, lang) for lang in LANGUAGES}} if game else {}),
        "periods": periods,
        "events": events,
        "facts": {name: fact.value_type.to_json() for name, fact in words.facts.items()},
        "effects": {n: _effect_kind(content, k) for n, k in words.effects.items() if "do" in k.used_in},
        "keys": {n: _key(content, k) for n, k in words.effects.items() if set(k.used_in) - {"do"}},
        "resources": {name: traits for name, traits in resources.items() if traits},
        "stats": stats,
        "kinds": {name: _kind(content, name) for name in content.kinds},
        "budgets": [asdict(budget) for budget in game.budgets] if game else [],
        "renames": renames,
    }


def _given(table: Mapping[str, Any]) -> Json:
    return {key: value for key, value in table.items() if value is not None}


def _if_set(**values: Any) -> Json:
    return {key: value for key, value in values.items() if value}


def _effect_kind(content: Content, kind: EffectKind) -> Json:
    args = {name: wanted.to_json() for name, wanted in argument_types(content, kind.name).items()}
    categories = sorted(map(str, content.vocabulary.categories[kind.name]))
    delivery = {"writes": list(kind.writes), "spatial": kind.spatial, "handler": kind.handler is not None}
    return {"args": args, "categories": categories, "causes": list(kind.causes), **delivery}


def _key(content: Content, kind: EffectKind) -> Json:
    """An effect that is written as a key and a value."""
    key: Json = {"effect": _effect_kind(content, kind), "value": kind.value}
    key["range"] = list(content.range(kind.name, kind.range))
    if kind.trigger:
        when = [Condition(fact=fact, op=op, value=value) for fact, op, value in kind.trigger.when]
        key["trigger"] = {
            "on": kind.trigger.on,
            "when": _when(when),
            **_if_set(uses_per=kind.trigger.uses_per),
        }
    return key


def _kind(content: Content, name: str) -> Json:
    kind = content.plugins.kinds[name]
    fields = {key: wanted.to_json() for key, wanted in kind.fields.items()}
    return _given({"fields": fields, "carried": kind.carried, "every_resets": kind.every_resets})


def parsed_rules(content: Content) -> Json:
    """By kind and id: what each entry that can be carried does, with its expressions as trees."""
    parsed: Json = {}
    for kind in ruled_kinds(content):
        for name, entry in content.entries(kind).items():
            parsed.setdefault(kind, {})[name] = _rule_set(content, RuleSet.of(entry, content))
    return parsed


def _rule_set(content: Content, rule_set: RuleSet) -> Json:
    charges = rule_set.charges.model_dump() if rule_set.charges else None
    return {
        "tags": list(rule_set.tags),
        "counters": {name: each.model_dump(exclude_none=True) for name, each in rule_set.counters.items()},
        "modifiers": [_modifier(modifier) for modifier in rule_set.modifiers],
        "rules": [_rule(content, rule) for rule in rule_set.rules],
        # Pairs, because their order is that of firing and a JSON object keeps none.
        **_if_set(charges=charges, keyed=[list(pair) for pair in rule_set.keyed.items()]),
    }


def _when(when: str | Sequence[Condition]) -> Any:
    tree = condition(when)
    return True if tree is None else tree.to_json()


def _modifier(modifier: Modifier) -> Json:
    percent = 100 if modifier.percent is None else modifier.percent
    amounts = {"add": number(modifier.add or 0).to_json(), "percent": number(percent).to_json()}
    return {"stat": modifier.stat, "when": _when(modifier.when), **amounts}


def _rule(content: Content, rule: Rule) -> Json:
    limit = {"limit": rule.limit.model_dump()} if rule.limit else {}
    do = [_effect(content, effect) for effect in rule.do]
    return {
        "on": rule.on,
        "when": _when(rule.when),
        "every": rule.every,
        "priority": rule.priority,
        **limit,
        "do": do,
    }


def _effect(content: Content, effect: Effect) -> Json:
    """A tree looks like a list, so computed arguments stand apart from literal ones."""
    kind = content.vocabulary.effects.get(effect.effect)
    # The kernel's two counter effects are not in the vocabulary.
    types = kind.arg_types if kind else {"amount": ValueType("number", default=1)}
    args = _given({name: wanted.default for name, wanted in types.items()}) | effect.args
    computed = {}
    for name, wanted in types.items():
        if wanted.kind == "number" and isinstance(args.get(name), str):
            computed[name] = number(args.pop(name)).to_json()
    return {"effect": effect.effect, "args": args, "computed": computed}
