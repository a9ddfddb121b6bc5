"""Expressions over an entry's fields, as `require` and `where` have them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from .._content.mod import Mod
from .._content.model import Definition
from .._vocabulary.terms import Vocabulary
from .._vocabulary.values import ValueType
from ..rules._expressions.compiler import Bindings, compile_expression
from ..rules._expressions.parser import parse
from ..rules._expressions.rewriting import full_ids, rewritten, setting_values
from ..rules._expressions.tree import Expr, ExpressionError
from ..rules._expressions.types import check_condition
from ..rules._names import unknown
from ._terms import full_id

_NO_TERMS = Bindings(Vocabulary(*[{}] * 9), {}, {})

Resolve = Callable[[str, str, Expr], str]
"""From a kind, an id as written and its node, to the full id."""


class FieldTest:
    """A condition on the fields of one kind. Making one raises ExpressionError if it has a fault.

    With a `mod` it may read that mod's settings; with no `types`, nothing else.
    """

    def __init__(
        self,
        text: str,
        types: Mapping[str, ValueType] | None,
        *,
        mod: Mod | None = None,
        resolve: Resolve = lambda kind, name, node: full_id(name),
    ) -> None:
        self.text, self._types, self._mod = text, types, mod
        tree = parse(text)
        check_condition(tree, self._type_of)
        self.ids: list[tuple[str, str, Expr]] = []
        """The kind and full id of each entry that it names, with its node."""

        optional_kinds = {each.ref for each in (types or {}).values() if each.default == ""}

        def noted(kind: str, name: str, node: Expr) -> str:
            if not name and kind in optional_kinds:
                return name
            self.ids.append((kind, resolve(kind, name, node), node))
            return self.ids[-1][1]

        chosen = mod.setting_values if mod else {}
        edits = list(setting_values(tree, chosen))
        edits += full_ids(tree, lambda name: types[name].ref if types else "", noted, chosen)
        self.fields = list(dict.fromkeys(node.value for node in tree.walk() if node.op == "fact"))
        self._evaluate = compile_expression(parse(rewritten(text, edits)), _NO_TERMS)

    def values(self, entry: Definition) -> dict[str, Any]:
        """The fields that it reads."""
        attributes = _attributes(type(entry))
        return {field: getattr(entry, attributes[field]) for field in self.fields}

    def holds(self, entry: Definition) -> bool:
        return self.holds_for(self.values(entry))

    def holds_for(self, fields: Mapping[str, Any]) -> bool:
        return bool(self._evaluate(fields))

    def _type_of(self, variable: Expr) -> ValueType:
        where, name = (variable.start, variable.end), variable.value
        if variable.op == "setting" and self._mod:
            if name not in self._mod.settings:
                raise unknown(variable, "setting", self._mod.settings)
            return self._mod.settings[name].type
        if self._types is None:
            raise ExpressionError("unknown-term.only_settings", *where, name=variable.key)
        if variable.op != "fact":
            raise ExpressionError("unknown-term.only_fields", *where, name=variable.key, valid=[*self._types])
        if name in self._types:
            return self._types[name]
        if any(name in each.words for each in self._types.values()):
            raise ExpressionError("unknown-term.unquoted", *where, name=name)
        raise unknown(variable, "field", self._types)


@lru_cache(maxsize=64)
def _attributes(model: type[Definition]) -> dict[str, str]:
    return {info.alias or name: name for name, info in model.model_fields.items()}
