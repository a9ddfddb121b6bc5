"""Tiles and boards, as a scenario writes them."""

from __future__ import annotations

import re

from modwright import Place, Tile
from modwright_author import Playthrough

from ..board import Minefield
from .keys import DelveSetup
from .wording import messages

_WIDEST_BOARD = 26


def read_tile(played: Playthrough, name: str, place: Place) -> Tile:
    match = re.fullmatch(r"([a-z])([1-9][0-9]?)", name.strip().lower())
    if not match:
        played.report(messages.finding("bad-scenario.tile", place, name=name))
        return 0, 0
    return ord(match[1]) - ord("a"), int(match[2]) - 1


def read_board(played: Playthrough) -> Minefield | None:
    """None if the scenario draws no board, or has faults."""
    setup: DelveSetup = played.script
    rows = ["".join(row.lower().split()) for row in setup.board or ()]
    for index, row in enumerate(rows):
        place = played.place("board", index)
        unknown = sorted(set(row) - set(".*o@"))
        if unknown:
            played.report(messages.finding("bad-scenario.mark", place, marks=unknown))
        elif len(row) != len(rows[0]) or len(row) > _WIDEST_BOARD:
            played.report(messages.finding("bad-scenario.row", place, width=len(row), most=_WIDEST_BOARD))
    if rows and "".join(rows).count("@") != 1:
        played.report(messages.finding("bad-scenario.hero", played.place("board")))
    finds = {}
    for name, reward in setup.finds.items():
        place = played.place("finds", name).key()
        x, y = read_tile(played, name, place)
        finds[x, y] = reward, 1
        if y >= len(rows) or x >= len(rows[0]):
            played.report(messages.finding("bad-scenario.find", place, name=name))
    return Minefield.drawn(rows, finds=finds) if rows and played.is_sound else None
