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


def bundle_schema(content: Content) -> Schema:
    definitions: Schema = {"sha256": _STRING | {"pattern": "^[0-9a-f]{64}$"}}
    kinds = {}
    for kind in content.kinds:
        if model := content.plugins.model(kind):
            # Two kinds may each have a model of one name.
            text = json.dumps(model_schema(model, content))
            entry = json.loads(text.replace('"#/definitions/', f'"#/definitions/{kind}.'))
            definitions |= {f"{kind}.{name}": part for name, part in entry["definitions"].items()}
            kinds[kind] = _table({"$ref": f"#/definitions/{kind}.{entry['title']}"})
    heading = {"$schema": "http://json-schema.org/draft-07/schema#", "title": _TITLE}
    return heading | _envelope(kinds) | {"definitions": definitions}


def is_bundle_schema(path: Path) -> bool:
    data = json.loads(path.read_bytes())
    return isinstance(data, dict) and data.get("title") == _TITLE


def _envelope(kinds: Schema) -> Schema:
    condition = {"type": "object", "required": ["fact", "op", "value"]}
    trigger = _record(on=_STRING, when=_list(condition))
    trigger["properties"]["uses_per"] = {"enum": ["battle", "level", "adventure"]}
    effect = _record(writes=_list(_STRING), categories=_list(_STRING), spatial={"type": "boolean"})
    effect["properties"]["trigger"] = trigger
    mod = _record(id=_STRING, version=_STRING, name=_STRING, sha256=_SHA256)
    entries = _table(_table({"type": "object"})) | {"properties": kinds}
    bounds = _list(_INTEGER) | {"minItems": 2, "maxItems": 2}
    version = "The version of the bundle format. New keys may be added without raising it."
    return _record(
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


def _about(description: str, schema: Schema) -> Schema:
    return {"description": description, **schema}


def _record(**required: Schema) -> Schema:
    return {"type": "object", "required": list(required), "properties": required}


def _table(values: Schema) -> Schema:
    return {"type": "object", "additionalProperties": values}


def _list(items: Schema) -> Schema:
    return {"type": "array", "items": items}
