"""Reading a plugin's words from its terms.toml."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any

import importlib_resources
import toml_rs

from modwright import (
    Category,
    EffectKind,
    Event,
    Fact,
    Lookalike,
    PeriodKind,
    Resource,
    Stat,
    Term,
    Text,
    Trigger,
)

from . import handlers

_CLASSES = {
    "period": PeriodKind,
    "event": Event,
    "fact": Fact,
    "effect": EffectKind,
    "stat": Stat,
    "resource": Resource,
    "lookalike": Lookalike,
}


def read_terms(package: str) -> Iterator[Term]:
    """The terms in a package's `terms.toml`, which has the form of this plugin's own."""
    tables = toml_rs.loads((importlib_resources.files(package) / "terms.toml").read_text("utf-8"))
    for kind, terms in tables.items():
        for name, table in terms.items():
            fields = {"summary" if key == "desc" else key: _field(key, value) for key, value in table.items()}
            yield _CLASSES[kind](name, **fields)


def _field(key: str, value: Any) -> Any:
    match key:
        case "desc" | "text":
            return _text(value)
        case "labels":
            return {word: _text(label) for word, label in value.items()}
        case "category":
            return Category(value)
        case "type":
            return {"int": int, "bool": bool}[value]
        case "handler":
            return getattr(handlers, value)
        case "trigger":
            return Trigger(**_with_tuples(value))
    return _with_tuples(value)


def _text(by_language: Mapping[str, str]) -> Text:
    return Text(by_language.__getitem__, None)


def _with_tuples(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_tuples(part) for key, part in value.items()}
    return tuple(map(_with_tuples, value)) if isinstance(value, list) else value


TERMS = tuple(read_terms(__package__))
"""The words of a game with treasures, for a plugin that needs them also where this one is left out."""

UNLOCK_COUNTERS = ("adventure_cleared", "boss_kill_count", "vision_used")
"""The career totals that can earn a treasure."""


def suspected(word: str) -> frozenset[Category]:
    """The category that a word such as `add_attack` or `chance` suggests, if any."""
    spaced = re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", word[:100]).lower()
    for term in TERMS:
        if isinstance(term, Lookalike) and re.search(rf"\b({term.pattern})\b", spaced):
            return frozenset([Category(term.name)])
    return frozenset()
