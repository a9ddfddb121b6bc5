"""What may be written where, as the game's JSON Schemas say it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from .outline import KeyPath

Schema = dict[str, Any]


class Shape:
    """One place in a file. It has several schemas where a value has several forms."""

    def __init__(self, schemas: Iterable[object], definitions: Schema) -> None:
        self._definitions = definitions
        self._forms = [form for schema in schemas for form in self._expand(schema)]

    @classmethod
    def of(cls, schema: Schema) -> Shape:
        return cls([schema], schema.get("definitions", {}))

    def _expand(self, schema: object) -> Iterator[Schema]:
        if not isinstance(schema, dict):
            return
        yield schema
        if "$ref" in schema:
            yield from self._expand(self._definitions.get(schema["$ref"].rpartition("/")[2]))
        for keyword in ("anyOf", "oneOf", "allOf"):
            for branch in schema.get(keyword, ()):
                yield from self._expand(branch)

    def first(self, keyword: str) -> Any:
        """The value of a schema keyword, or None."""
        return next((form[keyword] for form in self._forms if keyword in form), None)

    def child(self, step: str | int) -> Shape:
        if isinstance(step, int):
            return Shape([form.get("items") for form in self._forms], self._definitions)
        named = [
            form.get("properties", {}).get(step, form.get("additionalProperties")) for form in self._forms
        ]
        return Shape(named, self._definitions)

    def at(self, path: KeyPath) -> Shape:
        shape = self
        for step in path:
            shape = shape.child(step)
        return shape

    @property
    def model(self) -> str:
        """The name of the table's model, such as `Rule`."""
        return self.first("title") or ""

    @property
    def keys(self) -> list[str]:
        return [key for form in self._forms for key in form.get("properties", ())]

    @property
    def words(self) -> list[str]:
        listed = [word for form in self._forms for word in form.get("enum", [form.get("const")])]
        return [word for word in listed if isinstance(word, str)]

    @property
    def types(self) -> set[str]:
        named = [form.get("type", []) for form in self._forms]
        return {name for each in named for name in ([each] if isinstance(each, str) else each)}

    @property
    def kinds(self) -> tuple[str, ...]:
        """The content kinds that this text names, or the keys of this table."""
        return tuple(self.first("x-ref") or ())

    @property
    def vocabulary(self) -> str:
        return self.first("x-vocabulary") or ""
