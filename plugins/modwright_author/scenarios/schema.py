"""The JSON Schema of a game's scenarios, with its events, facts, effects and stats."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from modwright import Content, Model, ValueType, model_schema

from .keys import file_model
from .runner import player_of

Schema = dict[str, Any]


def scenario_model(content: Content) -> type[Model]:
    """The model of this game's scenario files."""
    return file_model(player_of(content).keys)


def scenario_schema(content: Content) -> Schema:
    schema = model_schema(scenario_model(content), content)
    schema["title"] = "Modwright scenarios"
    words = content.vocabulary
    tables = {name: table.get("properties") for name, table in schema["definitions"].items()}
    facts = {name: _value(fact.value_type) for name, fact in words.facts.items()}
    for table in ("Setup", "Script", "Step"):
        tables[table]["facts"] |= _closed(facts)
    tables["Step"]["emit"] |= _one_of(words.events)
    tables["Expected"]["stats"] |= _closed({name: {"type": "integer"} for name in words.stats})
    effects = {name: kind for name, kind in words.effects.items() if "do" in kind.used_in}
    tables["ExpectedCommand"]["effect"] |= _one_of(effects)
    # Two effects may give one argument different types, so editors get only the names.
    arguments = {argument for kind in effects.values() for argument in kind.args}
    tables["ExpectedCommand"] |= {name: {} for name in sorted({*arguments, "source"})}
    schema["definitions"]["ExpectedCommand"]["additionalProperties"] = False
    return schema


def _closed(properties: Schema) -> Schema:
    return {"properties": properties, "additionalProperties": False}


def _one_of(words: Iterable[str]) -> Schema:
    """An empty `enum` is not valid."""
    return {"enum": list(words)} if words else {}


def _value(wanted: ValueType) -> Schema:
    schema: Schema = {"type": "boolean" if wanted.kind == "bool" else "string", **_one_of(wanted.words)}
    if wanted.kind == "number":
        schema = {"type": "integer", "minimum": wanted.low, "maximum": wanted.high}
    return {"type": "array", "items": schema} if wanted.is_list else schema
