"""The vocabularies, as the form needs them."""

from __future__ import annotations

from typing import Any, get_args

from modwright import Content, EffectKind, Fact
from modwright.rules import argument_range
from modwright_treasures import TIERS
from modwright_treasures.model import ChargePeriod
from modwright_treasures.terms import UNLOCK_COUNTERS


def _words(fact: Fact) -> tuple[object, ...] | None:
    """What a fact can be, unless it is a number."""
    return fact.type if isinstance(fact.type, tuple) else (True, False) if fact.type is bool else None


def form_terms(content: Content) -> dict[str, Any]:
    vocabulary = content.vocabulary

    def term(found: Any, **details: Any) -> dict[str, Any]:
        return {"name": found.name, "summary": found.summary, **details}

    def effect(kind: EffectKind) -> dict[str, Any]:
        ranges = {name: argument_range(content, kind.name, name) for name in kind.args}
        return term(kind, args=ranges, spatial=kind.spatial)

    def param(kind: EffectKind) -> dict[str, Any]:
        keys = content.choices.get(kind.name, ())
        return term(kind, value=kind.value, range=content.range(kind.name, kind.range), keys=keys)

    facts, effects = vocabulary.facts.values(), vocabulary.effects.values()
    return {
        "tiers": TIERS,
        "periods": get_args(ChargePeriod),
        "counters": UNLOCK_COUNTERS,
        "events": [
            term(event, facts=[fact.name for fact in facts if fact.carried_by(event)])
            for event in vocabulary.events.values()
        ],
        "facts": [term(fact, low=fact.low, words=_words(fact)) for fact in facts],
        "operators": [
            term(each, numbers_only=each.numbers_only, takes_list=each.takes_list)
            for each in vocabulary.operators.values()
        ],
        "effects": [effect(kind) for kind in effects if "do" in kind.used_in],
        "params": [param(kind) for kind in effects if "params" in kind.used_in],
    }
