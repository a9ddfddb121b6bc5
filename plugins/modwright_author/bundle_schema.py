"""The bundle's JSON Schema: a fixed envelope round the entries of the installed content kinds."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from modwright import Content, model_schema

from .bundle import FORMAT

Schema = dict[str, Any]
_TITLE = "Modwright bundle"
_STRING, _INTEGER = {"type": "string"}, {"type": "integer"}
_SHA256 = {"$ref": "#/definitions/sha256"}
_OBJECT, _TREE = {"type": "object"}, {"$ref": "#/definitions/tree"}
_PAIR = {"type": "array", "items": [_STRING], "minItems": 2, "maxItems": 2}


def bundle_schema(content: Content) -> Schema:
    definitions: Schema = {"sha256": _STRING | {"pattern": "^[0-9a-f]{64}$"}, "tree": _tree()}
    kinds = {}
    for kind in content.kinds:
        if model := content.plugins.model(kind):
            # Two kinds may each have a model of one name.
            text = json.dumps(model_schema(model, content))
            entry = json.loads(text.replace('"#/definitions/', f'"#/definitions/{kind}.'))
            definitions |= {f"{kind}.{name}": part for name, part in entry["definitions"].items()}
            kinds[kind] = _table({"$ref": f"#/definitions/{kind}.{entry['title']}"})
    heading = {"$schema": "http://json-schema.org/draft-07/schema#", "title": _TITLE}
    return heading | _envelope(kinds, list(content.vocabulary.periods)) | {"definitions": definitions}


def is_bundle_schema(path: Path) -> bool:
    data = json.loads(path.read_bytes())
    return isinstance(data, dict) and data.get("title") == _TITLE


def _envelope(kinds: Schema, periods: list[str]) -> Schema:
    condition = {"type": "object", "required": ["fact", "op", "value"]}
    trigger = _record(on=_STRING, when=_list(condition))
    trigger["properties"]["uses_per"] = {"enum": periods} if periods else _STRING
    effect = _record(writes=_list(_STRING), categories=_list(_STRING), spatial={"type": "boolean"})
    effect["properties"]["trigger"] = trigger
    mod = _record(id=_STRING, version=_STRING, name=_STRING, sha256=_SHA256)
    entries = _table(_table({"type": "object"})) | {"properties": kinds}
    bounds = _list(_INTEGER) | {"minItems": 2, "maxItems": 2}
    version = "The version of the bundle format. New keys may be added without raising it."
    envelope = _record(
        format=_about(version, {"const": FORMAT}),
        fingerprint=_SHA256,
        mods=_about("In load order.", _list(mod)),
        content=_about("Entries by kind and full id, with their defaults filled in.", entries),
        order=_about("Each kind's ids in the game's order.", _table(_list(_STRING))),
        renames=_about("By kind: each old id, with the present one.", _table(_table(_STRING))),
        translations=_about("By language, kind, id and field.", _table(_table(_table(_table(_STRING))))),
        effects=_about("The effect kinds that the content uses.", _table(effect)),
        ranges=_about("The lowest and highest value of each number.", _table(bounds)),
        limits=_about("The game's limits.", _table(_INTEGER)),
        choices=_about("The game's closed lists.", _table(_list(_STRING))),
    )
    # Earlier bundles of this format lack these, so they are not required.
    card = _record(shown=_STRING, made=_STRING)
    card["properties"]["written"] = _STRING
    asset = _record(path=_STRING, size=_INTEGER, sha256=_SHA256)
    envelope["properties"] |= {
        "game": _about("The game's definition, with its plugins' terms.", _game()),
        "rules": _about("By kind and id: what an entry does, parsed.", _table(_table(_behaviour()))),
        "text": _about("By language, kind, id and field.", _table(_table(_table(_table(card))))),
        "assets": _about("By full name: the files in the folder beside the bundle.", _table(asset)),
    }
    return envelope


def _tree() -> Schema:
    node = {"type": "array", "minItems": 1, "items": [_STRING], "additionalItems": _TREE}
    constant = {"type": ["integer", "boolean", "string"]}
    return _about("A constant, or a list of an operation and its operands.", {"anyOf": [constant, node]})


def _game() -> Schema:
    game = _record(
        periods=_about("Outermost first.", _list(_record(name=_STRING, starts=_STRING))),
        events=_table(_record(at_most=_table(_INTEGER), facts=_list(_STRING))),
        facts=_table(_OBJECT),
        effects=_table(_record(args=_table(_OBJECT), categories=_list(_STRING), causes=_list(_STRING))),
        stats=_table(_record(category=_STRING, start=_INTEGER, range=_list(_INTEGER))),
        kinds=_table(_record(fields=_table(_OBJECT))),
        budgets=_list(_record(code=_STRING, effect=_STRING, per=_STRING, at_most=_INTEGER)),
        renames=_table(_table(_STRING)),
    )
    game["properties"] |= {"id": _STRING, "name": _table(_STRING), "resources": _table(_OBJECT)}
    game["properties"]["keys"] = _table(_record(effect=_OBJECT, value=_STRING, range=_list(_INTEGER)))
    return game


def _behaviour() -> Schema:
    effect = _record(effect=_STRING, args=_OBJECT, computed=_table(_TREE))
    rule = _record(on=_STRING, when=_TREE, every=_INTEGER, priority=_INTEGER, do=_list(effect))
    rule["properties"]["limit"] = _record(count=_INTEGER, per=_STRING)
    behaviour = _record(
        tags=_list(_STRING),
        counters=_table(_record(start=_INTEGER, max=_INTEGER)),
        modifiers=_list(_record(stat=_STRING, when=_TREE, add=_TREE, percent=_TREE)),
        rules=_list(rule),
    )
    behaviour["properties"] |= {"charges": _record(count=_INTEGER, per=_STRING), "keyed": _list(_PAIR)}
    return behaviour


def _about(description: str, schema: Schema) -> Schema:
    return {"description": description, **schema}


def _record(**required: Schema) -> Schema:
    return {"type": "object", "required": list(required), "properties": required}


def _table(values: Schema) -> Schema:
    return {"type": "object", "additionalProperties": values}


def _list(items: Schema) -> Schema:
    return {"type": "array", "items": items}
