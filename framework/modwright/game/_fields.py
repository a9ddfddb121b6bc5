"""Expressions over an entry's fields, as `require` and `where` have them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .._content.model import Definition
from .._vocabulary.terms import Vocabulary
from .._vocabulary.values import ValueType
from ..rules._expressions.compiler import Bindings, compile_expression
from ..rules._expressions.parser import parse
from ..rules._expressions.rewriting import full_ids, rewritten
from ..rules._expressions.tree import Expr, ExpressionError
from ..rules._expressions.types import check_condition
from ..rules._names import unknown
from ._terms import full_id

_NO_TERMS = Bindings(Vocabulary(*[{}] * 9), {}, {}, {})


class FieldTest:
    """A condition on the fields of one kind. Making one raises ExpressionError if it has a fault."""

    def __init__(self, text: str, types: Mapping[str, ValueType], model: type[Definition]) -> None:
        self.text, self._types = text, types
        tree = parse(text)
        check_condition(tree, self._type_of)
        self.ids: list[tuple[str, str, Expr]] = []
        """The kind and full id of each entry that it names, with its node."""
        linked = parse(rewritten(text, full_ids(tree, lambda name: types[name].ref, self._resolve)))
        self.fields = list(dict.fromkeys(node.value for node in tree.walk() if node.op == "fact"))
        names = {info.alias or name: name for name, info in model.model_fields.items()}
        self._attributes = [(field, names[field]) for field in self.fields]
        self._evaluate = compile_expression(linked, _NO_TERMS)

    def values(self, entry: Definition) -> dict[str, Any]:
        """The fields that it reads."""
        return {field: getattr(entry, attribute) for field, attribute in self._attributes}

    def holds(self, entry: Definition) -> bool:
        return bool(self._evaluate(self.values(entry)))

    def _resolve(self, kind: str, name: str, node: Expr) -> str:
        self.ids.append((kind, full_id(name), node))
        return full_id(name)

    def _type_of(self, variable: Expr) -> ValueType:
        if variable.op != "fact":
            values = {"name": variable.key, "valid": list(self._types)}
            raise ExpressionError("unknown-term.only_fields", variable.start, variable.end, **values)
        if variable.value in self._types:
            return self._types[variable.value]
        if any(variable.value in each.words for each in self._types.values()):
            raise ExpressionError("unknown-term.unquoted", variable.start, variable.end, name=variable.value)
        raise unknown(variable, "field", self._types)
