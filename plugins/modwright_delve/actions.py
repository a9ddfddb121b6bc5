"""Actions as short lines of text, for recordings and scenarios: `dig c4`, `use base:sky_eye d5`, `pick 2`."""

from __future__ import annotations

import re
from typing import NamedTuple

from modwright import Refusal, Tile

from .wording import messages

_TILE = r"([a-z])(\d{1,2})"
_FORMS = (
    rf"(dig|flag|move) (){_TILE}()",
    rf"(use) (\S+)(?: {_TILE})?()",
    r"(pick|buy) ()()()(\d{1,2})",
    r"(stop|fresh|refresh|leave)()()()()",
)


class Action(NamedTuple):
    """One thing that a player does."""

    name: str
    tile: Tile | None = None
    item: str | None = None
    offer: int | None = None
    """Which reward or ware, from 0. Text counts from 1."""

    def __str__(self) -> str:
        parts = (
            self.name,
            self.item,
            self.tile and tile_name(self.tile),
            None if self.offer is None else str(self.offer + 1),
        )
        return " ".join(part for part in parts if part)

    @staticmethod
    def parse(text: str) -> Action:
        """Raises Refusal."""
        for form in _FORMS:
            if match := re.fullmatch(form, " ".join(text.lower().split())):
                name, item, column, row, number = match.groups()
                tile = (ord(column) - ord("a"), int(row) - 1) if column else None
                return Action(name, tile, item or None, int(number) - 1 if number else None)
        raise Refusal(messages.finding("cannot-act.unknown", None, action=text))


def tile_name(tile: Tile) -> str:
    """Column letter, then row number: (2, 3) is `c4`."""
    return f"{chr(ord('a') + tile[0])}{tile[1] + 1}"
