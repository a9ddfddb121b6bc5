"""The parts of talents whose order matters, as pairs: a JSON object keeps no order."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from modwright import Content

from ..model import Talent


def bundle_tables(content: Content) -> list[tuple[str, Any]]:
    table = {}
    for name, node in content.all("talent").items() if content.has("talent") else ():
        # Another game may have a kind of the same name.
        if isinstance(node, Talent):
            table[name] = {"prerequisites": _pairs(node.prerequisites), "effects": _pairs(node.effects)}
            for key, side in (("a", node.a), ("b", node.b)):
                if side:
                    table[name][key] = _pairs(side.effects)
    return [("talents", table)] if table else []


def _pairs(table: Mapping[str, Any]) -> list[list[Any]]:
    return [[key, value] for key, value in table.items()]
