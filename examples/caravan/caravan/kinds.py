"""The fields that `base/game.toml` declares, written out for the type checker."""

from collections.abc import Sequence
from typing import Protocol


class Hero(Protocol):
    hp: int
    rest: int
    deck: Sequence[str]


class Card(Protocol):
    type: str
    rarity: str
    cost: int
    hp_cost: int
    damage: int
    hits: int
    block: int
    draw: int
    energy: int
    heal: int
    statuses: Sequence[str]
    powers: Sequence[str]
    exhaust: bool


class Move(Protocol):
    damage: int
    block: int
    statuses: Sequence[str]


class Enemy(Protocol):
    stop: int
    hp: int
    moves: Sequence[str]
    is_boss: bool
