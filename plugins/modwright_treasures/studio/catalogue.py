"""The words that only a treasure's form needs."""

from __future__ import annotations

from typing import Any, get_args

from modwright import Content, EffectKind
from modwright_treasures import TIERS
from modwright_treasures.model import ChargePeriod
from modwright_treasures.terms import UNLOCK_COUNTERS


def treasure_terms(content: Content) -> dict[str, Any]:
    def param(kind: EffectKind) -> dict[str, Any]:
        limits = {"range": content.range(kind.name, kind.range), "keys": content.choices.get(kind.name, ())}
        return {"name": kind.name, "summary": kind.summary, "value": kind.value, **limits}

    return {
        "tiers": TIERS,
        "periods": get_args(ChargePeriod),
        "counters": UNLOCK_COUNTERS,
        "params": [param(kind) for kind in content.vocabulary.effects.values() if "params" in kind.used_in],
    }
