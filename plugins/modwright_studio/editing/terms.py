"""A game's words and a kind's fields, as a form needs them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from modwright import Asset, Content, EffectKind, Mod, Ref, ValueType
from modwright.rules import COUNTER_EFFECTS, Rule, Ruled, argument_types

from .patches import Data

_DEEPEST_TABLE = 3


def form_type(given: ValueType) -> Data:
    labels = given.labels or {}
    return {
        "kind": given.kind,
        "low": given.low,
        "high": given.high,
        "words": [(word, labels.get(word, word)) for word in given.words] or None,
        "ref": given.ref,
        "list": given.is_list,
        "default": given.default,
        "optional": given.default is not None,
        "summary": given.summary,
        "label": given.text,
    }


def rule_keys(model: type[BaseModel]) -> list[str]:
    """Which parts of the rule language a kind has."""
    if issubclass(model, Ruled):
        return ["tags", "counters", "modifiers", "rules"]
    rules = model.model_fields.get("rules")
    return ["rules"] if rules and Rule in get_args(rules.annotation) else []


def form_fields(content: Content, kind: str, model: type[BaseModel]) -> dict[str, Data]:
    """The kind's own fields: as the definition declares them, or as far as a plugin's model tells."""
    declared = content.plugins.kinds[kind].fields
    if declared:
        return {name: form_type(given) for name, given in declared.items()}
    shared = ("name", "desc", *rule_keys(model))
    return {name: found for name, found in _model_fields(model, 0).items() if name not in shared}


def _model_fields(model: type[BaseModel], depth: int) -> dict[str, Data]:
    return {info.alias or name: _field_type(info, depth) for name, info in model.model_fields.items()}


def _field_type(info: FieldInfo, depth: int) -> Data:
    default = info.default if isinstance(info.default, int | str | tuple) else None
    found = _annotated_type(info.annotation, info.metadata, depth)
    return found | {"optional": not info.is_required(), "default": default}


def _annotated_type(annotation: Any, marks: list[Any], depth: int) -> Data:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _annotated_type(arguments[0], [*marks, *arguments[1:]], depth)
    if origin in (Union, UnionType) and len(arguments) == 2 and NoneType in arguments:
        return _annotated_type(next(each for each in arguments if each is not NoneType), marks, depth)
    if origin is tuple and arguments[1:] == (...,):
        element = _annotated_type(arguments[0], [], depth)
        return {"kind": "other"} if element.get("list") else element | {"list": True}
    if origin is dict:
        return {"kind": "map"}
    if origin is Literal:
        return {"kind": "words", "words": [(word, str(word)) for word in arguments]}
    if annotation is str and any(isinstance(mark, Asset) for mark in marks):
        return {"kind": "asset"}
    if annotation is str:
        refs = [mark.kind for mark in marks if isinstance(mark, Ref) and mark.required]
        return {"kind": "ref", "ref": refs[0]} if refs else {"kind": "string"}
    if annotation is int:
        return {"kind": "number", "low": next((mark.ge for mark in marks if hasattr(mark, "ge")), None)}
    if isinstance(annotation, type) and issubclass(annotation, BaseModel) and depth < _DEEPEST_TABLE:
        return {"kind": "table", "fields": _model_fields(annotation, depth + 1)}
    return {"kind": "bool" if annotation is bool else "other"}


def form_terms(content: Content, fields: Mapping[str, Data]) -> Data:
    vocabulary = content.vocabulary

    def term(found: Any, **details: Any) -> Data:
        return {"name": found.name, "summary": found.summary, **details}

    facts = [
        term(fact, type=form_type(fact.value_type), always=fact.on == "always")
        for fact in vocabulary.facts.values()
    ]
    effects = [
        term(effect, args=_arguments(content, effect))
        for effect in vocabulary.effects.values()
        if "do" in effect.used_in
    ]
    types = [*fields.values(), *(fact["type"] for fact in facts)]
    types += [argument for effect in effects for argument in effect["args"].values()]
    period_starts = [period.starts for period in vocabulary.periods.values()]
    return {
        "events": [
            term(event, facts=[fact.name for fact in vocabulary.facts.values() if fact.carried_by(event)])
            for event in vocabulary.events.values()
        ],
        "usual_event": next(iter([*reversed(period_starts), *vocabulary.events]), ""),
        "facts": facts,
        "operators": [
            term(each, numbers_only=each.numbers_only, takes_list=each.takes_list)
            for each in vocabulary.operators.values()
        ],
        "effects": effects,
        "counter_effects": COUNTER_EFFECTS,
        "stats": list(map(term, vocabulary.stats.values())),
        "periods": list(map(term, vocabulary.periods.values())),
        "settings": {mod.id: _settings(mod, content.lang) for mod in content.mods.values() if mod.settings},
        "entries": {
            kind: [(each, f"{content.text(kind, each)} ({each})") for each in content.entries(kind)]
            for kind in sorted(set(_named_kinds(types)))
        },
    }


def _settings(mod: Mod, lang: str) -> list[Data]:
    return [
        {"name": f"setting.{name}", "summary": setting.text("name", lang), "type": form_type(setting.type)}
        for name, setting in mod.settings.items()
    ]


def _arguments(content: Content, effect: EffectKind) -> dict[str, Data]:
    return {name: form_type(given) for name, given in argument_types(content, effect.name).items()}


def _named_kinds(types: list[Data]) -> Iterator[str]:
    for each in types:
        if each["kind"] == "ref":
            yield each["ref"]
        yield from _named_kinds(list(each.get("fields", {}).values()))
