"""Actions as short lines of text, for recordings and scenarios: `dig c4`, `use base:sky_eye d5`, `pick 2`."""

from __future__ import annotations

import re
from typing import NamedTuple

from modwright import Refusal, Tile

from .wording import messages

_TILE = r"(?P<column>[a-z])(?P<row>\d{1,2})"
_FORMS = (
    rf"(dig|flag|move) {_TILE}",
    rf"(use) (?P<item>\S+)(?: {_TILE})?",
    r"(pick|buy) (?P<offer>\d{1,2})",
    r"(stop|fresh|refresh|leave)",
)


class Action(NamedTuple):
    """One thing that a player does."""

    name: str
    """`dig`, `flag`, `move`, `use`, `stop`, `fresh`, `pick`, `buy`, `refresh` or `leave`."""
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
        """The action that text such as `dig c4` names. Raises Refusal."""
        for form in _FORMS:
            if match := re.fullmatch(form, " ".join(text.lower().split())):
                part = match.groupdict().get
                tile = (ord(match["column"]) - ord("a"), int(match["row"]) - 1) if part("row") else None
                return Action(
                    match[1], tile, part("item"), int(match["offer"]) - 1 if part("offer") else None
                )
        raise Refusal(messages.finding("cannot-act.unknown", None, action=text))


def tile_name(tile: Tile) -> str:
    """Column letter, then row number: (2, 3) is `c4`."""
    return f"{chr(ord('a') + tile[0])}{tile[1] + 1}"
