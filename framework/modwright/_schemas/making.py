"""JSON Schemas for editors, made from the models and the vocabularies."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from .._diagnostics.messages import messages
from .._diagnostics.text import render
from .._load.manifest import ID_PATTERN, MOD_TEXTS, SETTING, Manifest, Patch
from .._load.shape import Shape, shape_of
from .._vocabulary.terms import COUNTER_EFFECTS, EffectKind
from .._vocabulary.values import ValueType
from .docstrings import describe_fields

if TYPE_CHECKING:
    from .._content.content import Content

# The newest draft that taplo, and so Even Better TOML, understands.
_DRAFT = "http://json-schema.org/draft-07/schema#"
_MERGE_PROPERTIES = {
    "extends": {"type": "string", "description": "Copy this entry, then override it with these fields."},
    "renamed_from": {
        "type": "array",
        "items": {"type": "string"},
        "description": "This entry's earlier ids.",
    },
    "disable": {"type": "boolean", "description": "Keep the entry out of the game, as a template."},
}


class _ForToml(GenerateJsonSchema):
    """TOML has no null, and editors show a title in place of the key."""

    def nullable_schema(self, schema: Any) -> Any:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: Any) -> Any:
        empty = schema.get("default") in (None, (), {})
        return self.generate_inner(schema["schema"]) if empty else super().default_schema(schema)

    def model_schema(self, schema: Any) -> Any:
        made = super().model_schema(schema)
        describe_fields(schema["cls"], made)
        return made

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def schemas(content: Content, *, from_plugins: bool = True) -> dict[str, dict[str, Any]]:
    """The schemas `mod`, `content` and `locale` for these plugins and this game, and any that plugins add."""
    plugins = content.plugins
    models = {kind: model for kind in content.kinds if (model := plugins.model(kind))}
    roots, definitions = _generate([*models.values(), Patch], content)
    entries = {}
    for kind, model in models.items():
        entry = definitions[roots[model]["$ref"].rpartition("/")[2]]
        entry["properties"] |= _MERGE_PROPERTIES
        entries[kind] = _by_id(roots[model], f"^{ID_PATTERN}$") | {
            "description": entry.get("description", "")
        }
    patch = definitions["Patch"]
    patch["properties"]["kind"]["enum"] = list(models)
    _loosen(definitions, [roots[model] for model in models.values()])
    tables = {**entries, "patch": {"type": "array", "items": roots[Patch]}}
    _, manifest = _generate([Manifest], content)
    manifest["Import"]["properties"]["loader"]["enum"] = sorted(plugins._loaders)
    texts = {kind: _by_id(_texts(shape_of(model)), ".") for kind, model in models.items()}
    text = {"type": "string"}
    labels = {"type": "object", "additionalProperties": text}
    texts.setdefault(SETTING, _by_id(_table({"name": text, "desc": text, "labels": labels}), "."))
    made = {
        "mod": {**manifest.pop("Manifest"), "title": "Modwright manifest", "definitions": manifest},
        "content": {"title": "Modwright content", **_table(tables), "definitions": definitions},
        "locale": {"title": "Modwright translations", **_table(dict.fromkeys(MOD_TEXTS, text) | texts)},
    }
    for added in plugins.gather("register_schemas", content=content) if from_plugins else ():
        made |= added
    return {name: {"$schema": _DRAFT, **schema} for name, schema in made.items()}


def model_schema(model: type[BaseModel], content: Content) -> dict[str, Any]:
    """The schema of one model, with this content's vocabularies filled in."""
    roots, definitions = _generate([model], content)
    return {**definitions[roots[model]["$ref"].rpartition("/")[2]], "definitions": definitions}


def _generate(models: list[Any], content: Content) -> tuple[dict[Any, Any], dict[str, Any]]:
    roots, top = models_json_schema(
        [(model, "validation") for model in models],
        ref_template="#/definitions/{model}",
        schema_generator=_ForToml,
    )
    definitions = top["$defs"]
    _fill(definitions, content)
    return {model: root for (model, _), root in roots.items()}, definitions


def _loosen(definitions: dict[str, Any], roots: list[Any]) -> None:
    """An entry may inherit any key, also within its tables, so those are required only without `extends`."""
    for root in roots:
        entry = definitions[root["$ref"].rpartition("/")[2]]
        if required := entry.pop("required", None):
            entry |= {
                "if": {"anyOf": [_having(["extends"]), _having(["disable"])], "additionalProperties": True},
                "else": _having(required),
            }
        for field in entry["properties"].values():
            if "$ref" in field:
                definitions[field["$ref"].rpartition("/")[2]].pop("required", None)


def _having(keys: list[str]) -> dict[str, Any]:
    """Tombi takes a table to be closed unless its schema says otherwise."""
    return {"required": keys, "additionalProperties": True}


def _fill(node: Any, content: Content) -> None:
    for child in list(node.values() if isinstance(node, dict) else node if isinstance(node, list) else ()):
        _fill(child, content)
    if not isinstance(node, dict):
        return
    if node.get("title") == "Effect":
        node["properties"] |= _arguments(content)
        node["additionalProperties"] = False
    which = node.get("x-vocabulary")
    if not which:
        return
    for _, lists in content.plugins._call("register_word_lists"):
        if which in lists:
            node |= _table({name: {"type": "integer", "minimum": 1} for name in lists[which]})
            return
    effects = {
        n: kind for n, kind in content.vocabulary.effects.items() if set(which.split()) & set(kind.used_in)
    }
    terms = getattr(content.vocabulary, which, effects)
    if node["type"] == "string":
        summaries = {name: render(term.summary) for name, term in terms.items()}
        if which == "do":
            summaries |= {name: render(messages.text(f"counter_effects.{name}")) for name in COUNTER_EFFECTS}
        if summaries:
            node |= {"enum": list(summaries), "x-taplo": {"docs": {"enumValues": list(summaries.values())}}}
    else:
        node |= _table({name: _value(kind, content) for name, kind in terms.items()})


def _arguments(content: Content) -> dict[str, Any]:
    """Every argument of any effect. Which of them an effect takes is for `check` to say."""
    choices: dict[str, list[Any]] = {
        "amount": [_argument(ValueType("number"))],
        "counter": [{"type": "string"}],
    }
    for kind in content.vocabulary.effects.values():
        for name, wanted in kind.arg_types.items():
            if _argument(wanted) not in choices.setdefault(name, []):
                choices[name].append(_argument(wanted))
    return {name: each[0] if len(each) == 1 else {"anyOf": each} for name, each in sorted(choices.items())}


def _argument(wanted: ValueType) -> dict[str, Any]:
    schema: dict[str, Any] = {"type": {"number": "integer", "bool": "boolean"}.get(wanted.kind, "string")}
    if wanted.words:
        schema["enum"] = list(wanted.words)
    if wanted.is_list:
        return {"type": "array", "items": schema}
    # A string is an expression.
    return {"type": ["integer", "string"]} if wanted.kind == "number" else schema


def _value(kind: EffectKind, content: Content) -> dict[str, Any]:
    low, high = content.range(kind.name, kind.range)
    value: dict[str, Any] = {"type": "integer", "minimum": low, "maximum": high}
    if kind.value == "switch":
        value = {"type": "boolean"}
    elif kind.value == "percent_table":
        keys = content.choices.get(kind.name)
        value = (
            _table(dict.fromkeys(keys, value)) if keys else {"type": "object", "additionalProperties": value}
        )
    return {**value, "description": render(kind.summary)}


def _table(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _by_id(entry: dict[str, Any], pattern: str) -> dict[str, Any]:
    return {"type": "object", "propertyNames": {"pattern": pattern}, "additionalProperties": entry}


def _texts(shape: Shape) -> dict[str, Any]:
    own: dict[str, Any] = {key: {"type": "string"} for key in ("name", "desc") if key in shape.fields}
    return _table(own | {key: _texts(inner) for key, inner in shape.fields.items() if "name" in inner.fields})
