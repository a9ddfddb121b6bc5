"""Ordinary Minesweeper, whose published win rates are an outside check on the solvers."""

from __future__ import annotations

import math
from itertools import combinations
from random import Random
from typing import Literal

from modwright_delve.board import cells
from modwright_delve.lab.deducer import Deducer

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


# The same bots written the plain way, as a yardstick and as a second opinion.

_AROUND = [
    frozenset(9 * y + x for y in range(9) for x in range(9) if max(abs(x - t % 9), abs(y - t // 9)) == 1)
    for t in range(81)
]
Clues = dict[frozenset[int], int]


def play_with_sets(mines: set[int], method: Method, random: Random) -> bool:
    unknown, flagged, chosen, closed = set(range(81)), set(), {0}, 81
    clues: Clues = {}
    while not chosen & mines:
        unknown -= chosen
        closed -= len(chosen)
        if closed == len(mines):
            return True
        clues |= {_AROUND[tile] & unknown: len(_AROUND[tile] & mines - flagged) for tile in chosen}
        clues, chosen = _deduce(clues, unknown, flagged)
        if not chosen and method == "subset":
            chosen = {random.choice(sorted(unknown))}
        elif not chosen:
            weights, whole = _count_layouts(clues, unknown, len(mines) - len(flagged))
            certain = {tile for tile, weight in weights.items() if weight == whole}
            least = min(weights.values())
            chosen = {tile for tile, weight in weights.items() if weight == least}
            clues = _reduced(clues, unknown - certain, certain)
            unknown -= certain
            flagged |= certain
            if least:
                chosen = {min(sorted(chosen), key=lambda tile: len(_AROUND[tile] & unknown))}
    return False


def _reduced(clues: Clues, unknown: set[int], mines: set[int]) -> Clues:
    return {left: count - len(tiles & mines) for tiles, count in clues.items() if (left := tiles & unknown)}


def _deduce(clues: Clues, unknown: set[int], flagged: set[int]) -> tuple[Clues, set[int]]:
    found: set[int] = set()
    clues = _reduced(clues, unknown, set())
    while True:
        parts = [(tiles, count) for tiles, count in clues.items() if count in (0, len(tiles))]
        if not parts and not found:
            nested = ((b - a, clues[b] - clues[a]) for a in clues for b in clues if a < b)
            parts = [(tiles, count) for tiles, count in nested if count in (0, len(tiles))]
        if not parts:
            return clues, found
        safe, mines = ({t for tiles, count in parts if bool(count) == kind for t in tiles} for kind in (0, 1))
        unknown -= safe | mines
        flagged |= mines
        found |= safe
        clues = _reduced(clues, unknown, mines)


def _count_layouts(clues: Clues, unknown: set[int], left: int) -> tuple[dict[int, int], int]:
    layouts: list[frozenset[int]] = [frozenset()]
    decided: set[int] = set()
    for tiles, count in clues.items():
        layouts = [
            layout.union(added)
            for layout in layouts
            if (needed := count - len(layout & tiles)) >= 0
            for added in combinations(tiles - decided, needed)
        ]
        decided |= tiles
    free, weights, whole = unknown - decided, dict.fromkeys(unknown, 0), 0
    for layout in layouts:
        if 0 <= (rest := left - len(layout)) <= len(free):
            ways = math.comb(len(free), rest)
            whole += ways
            for tile in layout:
                weights[tile] += ways
            for tile in free:
                weights[tile] += ways * rest // len(free)
    return weights, whole
