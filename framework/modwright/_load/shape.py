"""What the kernel needs to know of a model before there is an instance: keys, defaults, references."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, Literal, get_args, get_origin
from weakref import WeakKeyDictionary

from pydantic import BaseModel, TypeAdapter
from pydantic_core import to_jsonable_python

from .._content.model import Asset, Ref
from .._diagnostics.source import Place
from .._toml.spans import KeyPath
from .._vocabulary.terms import Vocabulary

Resolver = Callable[[Ref | Asset, str, Place], str]


@dataclass(eq=False)
class Shape:
    fields: dict[str, Shape] = field(default_factory=dict)
    defaults: dict[str, Any] = field(default_factory=dict)
    element: Shape | None = None
    """Of an array's elements or a free table's values."""
    ref: Ref | Asset | None = None
    """On a string, or on a free table's keys."""
    has_refs: bool = False
    kind_named: Callable[[Mapping[str, Any], str, Vocabulary], str] | None = None
    """Of a table in which one key decides whether another is a reference. Such ids stay as written."""
    may_be_empty: bool = False
    """Whether "" refers to nothing, as it does where that is the default."""
    choices: tuple[Any, ...] = ()
    """Of a `Literal`."""
    example: Any = None
    """A value to show to one who wrote another type: the first of the field's `examples`."""
    adapters: dict[str, TypeAdapter[Any]] = field(default_factory=dict)
    """Of a model: validators of single fields, made when a faulty entry needs them."""

    def child(self, step: str | int) -> Shape:
        return (self.fields.get(step) if isinstance(step, str) else None) or self.element or ANYTHING

    def at(self, path: KeyPath) -> Shape:
        return self.child(path[0]).at(path[1:]) if path else self

    def kind_at(self, table: object, key: str, vocabulary: Vocabulary) -> str:
        """The kind of entry that a key of this table names. Empty if it names none."""
        ref = self.child(key).ref
        if isinstance(ref, Ref):
            return ref.kind
        return self.kind_named(table, key, vocabulary) if self.kind_named and isinstance(table, dict) else ""

    def qualify(self, data: Any, place: Place, resolve: Resolver) -> Any:
        """A copy of the data with every reference as a full id."""
        if not self.has_refs or (self.may_be_empty and data == ""):
            return data
        if isinstance(data, str):
            return resolve(self.ref, data, place) if self.ref and not self.element else data
        if isinstance(data, list):
            element = self.child(0)
            return [element.qualify(item, place.inside(index), resolve) for index, item in enumerate(data)]
        if not isinstance(data, dict):
            return data
        parts = self._parts_with_refs(data)
        if not parts and not self.ref:
            return data
        qualified = dict(data)
        for key, shape in parts:
            qualified[key] = shape.qualify(data[key], place.inside(key), resolve)
        if self.ref and self.element:
            return {self.qualify_key(key, place.inside(key), resolve): qualified[key] for key in data}
        return qualified

    def qualify_key(self, key: str, place: Place, resolve: Resolver) -> str:
        return resolve(self.ref, key, place.key()) if self.ref and self.element else key

    def references(self, data: Any, path: KeyPath = ()) -> Iterator[tuple[Ref | Asset, str, KeyPath]]:
        """Every reference in the data. One that is a key ends its own path."""
        if isinstance(data, str) and self.ref and not self.element:
            if data or not self.may_be_empty:
                yield self.ref, data, path
        elif isinstance(data, list) and self.child(0).has_refs:
            for index, item in enumerate(data):
                yield from self.child(0).references(item, (*path, index))
        elif isinstance(data, dict):
            if self.ref and self.element:
                yield from ((self.ref, key, (*path, key)) for key in data)
            for key, shape in self._parts_with_refs(data):
                yield from shape.references(data[key], (*path, key))

    def has_assets(self) -> bool:
        return any(isinstance(mark, Asset) for mark in self._marks(set()))

    def refers_to_entries(self) -> bool:
        return any(isinstance(mark, Ref) for mark in self._marks(set()))

    def _marks(self, seen: set[Shape]) -> Iterator[Ref | Asset | None]:
        seen.add(self)
        yield self.ref
        for child in (*self.fields.values(), self.element):
            if child and child.has_refs and child not in seen:
                yield from child._marks(seen)

    def _parts_with_refs(self, table: dict[str, Any]) -> list[tuple[str, Shape]]:
        if self.element:
            return [(key, self.child(key)) for key in table if self.child(key).has_refs]
        return [(key, shape) for key, shape in self._fields_with_refs if key in table]

    @cached_property
    def _fields_with_refs(self) -> list[tuple[str, Shape]]:
        return [(key, shape) for key, shape in self.fields.items() if shape.has_refs]


ANYTHING = Shape()


# Weak, since a game's definition makes new models each time that it is read.
_SHAPES: WeakKeyDictionary[type[BaseModel], Shape] = WeakKeyDictionary()


def shape_of(model: type[BaseModel]) -> Shape:
    if model not in _SHAPES:
        _SHAPES[model] = _shape(model, (), {})
    return _SHAPES[model]


def _shape(annotation: Any, marks: tuple[Any, ...], open_models: dict[type, Shape]) -> Shape:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _shape(arguments[0], (*marks, *arguments[1:]), open_models)
    ref = next((mark for mark in marks if isinstance(mark, Ref | Asset)), None)
    if origin is None and isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return open_models.get(annotation) or _model_shape(annotation, open_models)
    if origin in (tuple, list, dict, Mapping):
        element = _shape(arguments[1 if origin in (dict, Mapping) else 0], (), open_models)
        return Shape(element=element, ref=ref, has_refs=bool(ref) or element.has_refs)
    if origin is Literal:
        return Shape(choices=arguments)
    union = Shape(ref=ref, has_refs=bool(ref))
    for branch in (
        _shape(argument, marks, open_models) for argument in arguments if argument is not type(None)
    ):
        union.fields |= branch.fields
        union.defaults |= branch.defaults
        union.element = union.element or branch.element
        union.ref = union.ref or branch.ref
        union.has_refs |= branch.has_refs
    return union


def _model_shape(model: type[BaseModel], open_models: dict[type, Shape]) -> Shape:
    # A model that contains itself is assumed to hold references until that is known.
    shape = open_models[model] = Shape(has_refs=True, kind_named=getattr(model, "_kind_named", None))
    for name, info in model.model_fields.items():
        key = info.alias or name
        shape.fields[key] = _shape(info.annotation, tuple(info.metadata), open_models)
        default = None if info.is_required() else info.get_default(call_default_factory=True)
        if default is not None:
            shape.defaults[key] = to_jsonable_python(default, by_alias=True, exclude_none=True)
        shape.fields[key].may_be_empty = default == ""
        if info.examples:
            shape.fields[key].example = info.examples[0]
    shape.has_refs = any(child.has_refs for child in shape.fields.values())
    return shape
