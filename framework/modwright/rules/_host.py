"""What passes between a game, the engine and effect handlers."""

from __future__ import annotations

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, NamedTuple, Protocol

Tile = tuple[int, int]
"""(x, y), counted from 0 at the top left."""

Facts = Mapping[str, Any]
"""The values that conditions test at one event, by fact."""

new_tuple = tuple.__new__
"""Builds a named tuple from all of its fields, in a third of the time that calling the class takes."""


class RuntimeCommand(NamedTuple):
    """One effect for the game to carry out."""

    effect: str
    args: Mapping[str, Any]
    """Its arguments, computed and with their defaults. Do not change them."""
    source: str
    """The full id of the entry whose rule gave it."""


class Category(StrEnum):
    """The categories of the games that use treasures. A game's definition names its own, as plain words."""

    INFORMATION = "information"
    VISION = "vision"
    """Information that tells hazard from safe."""
    ACTION_RESOURCE = "action_resource"
    OPERATING_ABILITY = "operating_ability"
    COMBAT_STAT = "combat_stat"
    COMBAT_RESOLUTION = "combat_resolution"
    BOARD_FACT = "board_fact"
    POOL_STRUCTURE = "pool_structure"
    LOADOUT = "loadout"
    RANDOMNESS = "randomness"
    DELAY = "delay"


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
