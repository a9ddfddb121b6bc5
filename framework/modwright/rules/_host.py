"""What passes between a game, the engine and effect handlers."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple, Protocol

Tile = tuple[int, int]
"""(x, y), counted from 0 at the top left."""

Facts = Mapping[str, int | bool | str]
"""The values that conditions test at one event, by fact."""


class Command(NamedTuple):
    """One write that the game applies to a resource."""

    resource: str
    amount: int = 0
    tiles: tuple[Tile, ...] = ()
    source: str = ""
    """The entry whose rule gave it; the engine fills this in."""


class Board(Protocol):
    """The questions that handlers may ask of a game's board."""

    @property
    def width(self) -> int: ...

    @property
    def height(self) -> int: ...

    def is_open(self, tile: Tile) -> bool: ...

    def is_hazard(self, tile: Tile) -> bool: ...

    def reward(self, tile: Tile) -> str | None:
        """The type of the reward under a tile, if it has one."""


class Host(Protocol):
    """A game, as the engine needs it."""

    @property
    def board(self) -> Board | None:
        """The board in play; None between battles."""

    def apply(self, command: Command) -> None:
        """Carry out a command. This may emit further events."""


class Firing(NamedTuple):
    """All that a handler sees. The same firing must always give the same commands."""

    args: Mapping[str, int]
    facts: Facts
    board: Board
    """A read-only view. Outside a battle it has no tiles."""
    tiles: tuple[Tile, ...]
    """For a spatial effect: the target's tiles, or the whole board if the item has no target."""
