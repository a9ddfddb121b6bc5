"""What a game lets one content kind do, for a tool that offers choices."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from .._content.content import Content
from .._vocabulary.values import ValueType
from ..rules._models import Ruled
from ._kinds import field_types


@dataclass(frozen=True)
class Allowance:
    """What a game's definition lets the entries of one kind do. See also `Definition.may_use`."""

    fields: Mapping[str, ValueType]
    """Those that `where` and `require` can read."""
    forbidden: frozenset[str]
    """The categories of effects and stats that a red line refuses."""
    locked: frozenset[str]
    """The fields of base's entries that other mods may not patch."""


def allowance(content: Content, kind: str) -> Allowance:
    """The `Allowance` of a content kind. Red lines that only warn leave it whole."""
    definition = content.game.data if content.game else {}
    model = content.plugins.model(kind)
    forbidden: set[str] = set()
    locked: set[str] = set()
    for line in definition.get("red_line", {}).values():
        if "kinds" in line:
            is_judged = kind in line["kinds"]
        elif "forbid" in line or "budget" in line:
            is_judged = model is not None and issubclass(model, Ruled)
        else:
            is_judged = kind in definition.get("kind", {})
        if is_judged and line.get("severity") != "warning":
            forbidden.update(line.get("forbid", ()))
            locked.update(line.get("lock", ()))
    fields = field_types(content.plugins.kinds[kind], model) if model else {}
    return Allowance(fields, frozenset(forbidden), frozenset(locked))
