"""The expressions in a patch: `if` reads its mod's settings, and `where` an entry's fields too."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from .._content.mod import Mod
from .._content.model import Ref
from .._diagnostics.findings import Refusal
from .._diagnostics.source import Place
from .._load.declarations import Declarations
from .._load.shape import shape_of
from ..rules._expressions.places import reported, within
from ..rules._expressions.tree import Expr, ExpressionError
from ._fields import FieldTest
from ._kinds import field_types


def setting_test(text: str, place: Place, mod: Mod) -> bool:
    try:
        return FieldTest(text, None, mod=mod).holds_for({})
    except ExpressionError as error:
        raise Refusal(reported(error, place, text)) from None


def field_test(
    text: str, place: Place, mod: Mod, kind: str, declarations: Declarations
) -> tuple[Callable[[Mapping[str, Any]], bool], tuple[str, ...]]:
    """The test of a merged table, and the full ids that it names."""
    model = declarations.plugins.model(kind)
    if model is None:
        raise Refusal

    def resolve(of_kind: str, name: str, node: Expr) -> str:
        at = within(place, text, node.start, node.end)
        target = declarations.resolve(Ref(of_kind), name, at)
        if target not in declarations.entries.get(of_kind, ()):
            declarations.dangling(of_kind, target, at)
        return target

    try:
        test = FieldTest(text, field_types(declarations.plugins.kinds[kind], model), mod=mod, resolve=resolve)
    except ExpressionError as error:
        raise Refusal(reported(error, place, text)) from None
    defaults = shape_of(model).defaults

    def matches(data: Mapping[str, Any]) -> bool:
        try:
            return test.holds_for({**defaults, **data})
        except (KeyError, TypeError, ZeroDivisionError):
            # A field that is missing or wrong, which validation reports.
            return False

    return matches, tuple(entry_id for _, entry_id, _ in test.ids)
