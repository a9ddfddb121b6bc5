"""The effects that read the board, which data cannot say."""

from __future__ import annotations

from collections.abc import Iterator

from modwright import Command, Firing


def reveal(firing: Firing) -> Iterator[Command]:
    closed = tuple(tile for tile in firing.tiles if not firing.board.is_open(tile))
    yield Command("vision", tiles=closed)


def dig_safe_tiles(firing: Firing) -> Iterator[Command]:
    board = firing.board
    yield Command(
        "dig", tiles=tuple(t for t in firing.tiles if not board.is_open(t) and not board.is_hazard(t))
    )


def count_hazards(firing: Firing) -> Iterator[Command]:
    board = firing.board
    tiles = ((x, y) for y in range(board.height) for x in range(board.width))
    yield Command("hazard_count", sum(map(board.is_hazard, tiles)))


def preview_rewards(firing: Firing) -> Iterator[Command]:
    board = firing.board
    tiles = tuple(tile for tile in firing.tiles if not board.is_open(tile) and board.reward(tile))
    if tiles:
        yield Command("reward_preview", tiles=tiles)
