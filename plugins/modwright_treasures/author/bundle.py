"""What an engine that is not Python needs to know of treasures, besides their rules."""

from __future__ import annotations

from typing import Any

from modwright import Category, Content

from ..model import Treasure, categories, window


def bundle_tables(content: Content) -> list[tuple[str, Any]]:
    table: dict[str, dict[str, Any]] = {}
    for name, item in content.all("treasure").items() if content.has("treasure") else ():
        # Another game may have a kind of the same name.
        if isinstance(item, Treasure):
            table[name] = {"sees": Category.VISION in categories(item, content.vocabulary)}
            size = window(item, content.vocabulary)
            if size:
                table[name]["window"] = list(size)
    return [("treasures", table)] if table else []
