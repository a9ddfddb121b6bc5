"""The docstrings of a model's fields, as their descriptions."""

import ast
import inspect
import sys
from functools import cache
from itertools import pairwise
from typing import Any

from pydantic import BaseModel


def describe_fields(model: type[BaseModel], schema: dict[str, Any]) -> None:
    """Copy each field's docstring into its schema. Pydantic's option for this would slow every start-up."""
    for owner in model.__mro__:
        if owner is BaseModel or not issubclass(owner, BaseModel):
            continue
        for name, text in _field_docstrings(owner.__module__).get(owner.__name__, {}).items():
            key = (model.model_fields[name].alias or name) if name in model.model_fields else name
            schema.get("properties", {}).get(key, {}).setdefault("description", text)


@cache
def _field_docstrings(module: str) -> dict[str, dict[str, str]]:
    """By class and field. Asking for each class's source would parse its whole module each time."""
    try:
        tree = ast.parse(inspect.getsource(sys.modules[module]))
    except (KeyError, OSError, TypeError, SyntaxError):
        return {}
    found: dict[str, dict[str, str]] = {}
    for owner in ast.walk(tree):
        if not isinstance(owner, ast.ClassDef):
            continue
        for node, after in pairwise(owner.body):
            match node, after:
                case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=str(text))):
                    found.setdefault(owner.name, {})[name] = inspect.cleandoc(text)
    return found
