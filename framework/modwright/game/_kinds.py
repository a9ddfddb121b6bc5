"""From a checked definition's kinds to models, and back from any model to the types of its fields."""

from __future__ import annotations

import keyword
from collections.abc import Mapping
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import Field, create_model

from .._content.model import Asset, Definition, Many, Ref
from .._diagnostics.text import render
from .._plugins.manager import Plugins
from .._plugins.registry import ContentKind
from .._vocabulary.values import LARGEST_NUMBER, ValueType
from ..rules._models import Ruled
from ._format import KindTable
from ._terms import optional_text, value_type


def content_kind(name: str, table: KindTable) -> ContentKind:
    base = Ruled if table.rules else Definition
    types = {key: value_type(typed) for key, typed in table.fields.items()}
    fields: dict[str, Any] = {}
    for key, given in types.items():
        default = ... if given.default is None else given.default
        field = Field(default, alias=key, description=render(given.summary) or None)
        fields[attribute(key)] = (_annotation(given), field)
    summary = optional_text(table.desc) or ""
    # The suffix keeps a kind such as `rule` or `effect` apart from the schemas' own definitions.
    title = name.title().replace("_", "") + "Entry"
    model = create_model(title, __base__=base, __doc__=render(summary) or None, **fields)
    options: dict[str, Any] = {"carried": table.carried, "every_resets": table.every_resets, "fields": types}
    return ContentKind(name, model, summary=summary, text=optional_text(table.text), **options)


def attribute(field: str) -> str:
    """A field's name in Python: with a `_` where the word is taken, as `class` and `copy` are."""
    if field.startswith("model_"):
        return f"field_{field}"
    return f"{field}_" if keyword.iskeyword(field) or hasattr(Ruled, field) else field


def _annotation(given: ValueType) -> Any:
    element: Any = str
    if given.kind == "number":
        element = Annotated[int, Field(ge=given.low, le=given.high)]
    elif given.kind == "bool":
        element = bool
    elif given.kind == "words":
        element = Literal[given.words]
    elif given.kind == "ref":
        element = Annotated[str, Ref(given.ref)]
    elif given.kind == "asset":
        element = Annotated[str, Asset(given.media)]
    return Many[element] if given.is_list else element


def field_types(kind: ContentKind, model: type[Definition]) -> Mapping[str, ValueType]:
    """The fields that an expression can read. Of a plugin's kind, those that always hold a plain value."""
    types = dict(kind.fields)
    for name, info in () if kind.fields else model.model_fields.items():
        key, annotation = info.alias or name, info.annotation
        if annotation is int:
            types[key] = ValueType("number", -LARGEST_NUMBER, LARGEST_NUMBER)
        elif annotation in (bool, str):
            types[key] = ValueType("bool" if annotation is bool else "string")
        elif get_origin(annotation) is Literal and all(isinstance(w, str) for w in get_args(annotation)):
            types[key] = ValueType("words", words=get_args(annotation))
    if issubclass(model, Ruled):
        types["tags"] = ValueType("string", is_list=True)
    return types


def model_of(kinds: Mapping[str, ContentKind], plugins: Plugins, name: str) -> type[Definition] | None:
    """The model of one of the definition's own kinds, or of a plugin's."""
    model = kinds[name].model if name in kinds else plugins.model(name)
    return None if isinstance(model, str) else model
