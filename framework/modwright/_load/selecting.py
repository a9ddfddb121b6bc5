"""A patch's `if` and `where`: whether it applies, and to which entries."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from .._content.mod import Mod
from .._diagnostics.findings import Refusal
from .._diagnostics.source import Place
from .._plugins.registry import resolve
from .declarations import Declarations
from .manifest import Patch

# Expressions belong to a layer above the kernel.
_SETTING_TEST = "modwright.game._patch_tests:setting_test"
_FIELD_TEST = "modwright.game._patch_tests:field_test"


@dataclass(frozen=True, eq=False)
class Selector:
    """The `where` of one patch."""

    place: Place
    matches: Callable[[Mapping[str, Any]], bool]
    """Given an entry's merged table."""


def is_switched_on(declarations: Declarations, mod: Mod, place: Place, patch: Patch) -> bool:
    assert patch.condition is not None
    test: Callable[..., bool] = resolve(_SETTING_TEST)
    try:
        return test(patch.condition, place.inside("if"), mod)
    except Refusal as refusal:
        declarations.findings += () if mod.id in declarations.faulty_settings else refusal.findings
        return False


def selector(declarations: Declarations, mod: Mod, place: Place, patch: Patch) -> Selector | None:
    """None if the expression has a fault. It is the same object from one reload to the next."""
    assert patch.where is not None
    at = place.inside("where")
    make: Callable[..., tuple[Any, tuple[str, ...]]] = resolve(_FIELD_TEST)
    try:
        matches, ids = make(patch.where, at, mod, patch.kind, declarations)
    except Refusal as refusal:
        declarations.findings += refusal.findings
        return None
    key = ("where", mod, declarations.plugins, at, ids)
    return declarations.cache.recall(key, lambda: Selector(at, matches))
