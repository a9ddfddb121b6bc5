"""Ordinary Minesweeper, whose published win rates are an outside check on the solvers."""

from __future__ import annotations

from random import Random
from typing import Literal

from ..board import cells
from .deducer import Deducer

Method = Literal["single", "subset", "exact"]


def deal(width: int, height: int, mines: int, random: Random) -> int:
    """A layout whose first corner is safe."""
    return sum(1 << tile for tile in random.sample(range(1, width * height), mines))


def play_classic(width: int, height: int, layout: int, method: Method, random: Random) -> bool:
    """Whether a bot with one life clears the board, starting in the corner."""
    player, totals = Deducer(width, height), {layout.bit_count(): 1}
    closed, chosen = player.unknown, 1
    while not chosen & layout:
        for tile in cells(chosen):
            player.see(tile, (player.neighbours[tile] & layout).bit_count())
        closed ^= chosen
        if closed == layout:
            return True
        chosen = _choose(player, closed, totals, method, random)
    return False


def _choose(player: Deducer, closed: int, totals: dict[int, int], method: Method, random: Random) -> int:
    player.single_point()
    while method != "single" and not player.safe & closed and player.subset():
        pass
    if sure := player.safe & closed:
        return sure
    if method != "exact":
        return 1 << random.choice(list(cells(player.unknown)))
    safest, risk = player.odds(totals).safest(closed)
    if not risk:
        return safest
    return 1 << min(cells(safest), key=lambda tile: (player.neighbours[tile] & player.unknown).bit_count())
