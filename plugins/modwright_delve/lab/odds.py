"""Exact hazard probabilities, by counting the layouts that fit every number."""

from __future__ import annotations

from collections.abc import Mapping
from math import comb
from typing import NamedTuple

_DIGIT = 4
_Stage = tuple[int, list[tuple[int, int, int, int]]]
"""A box and its moves: the states before and after, the ways to choose tiles, and the hazards placed."""


class Odds(NamedTuple):
    """Each tile in a group's set is a hazard with probability weight / total."""

    groups: list[tuple[int, int]]
    total: int

    def safest(self, among: int) -> tuple[int, int]:
        """The least risky of some tiles, and their weight."""
        least = min((weight for mask, weight in self.groups if mask & among), default=self.total)
        return sum(mask for mask, weight in self.groups if weight == least) & among, least


def exact_odds(clues: Mapping[int, int], unknown: int, totals: Mapping[int, int]) -> Odds:
    """Tiles under the same clues are alike, so it places a count in each such box, not each tile.

    A state packs what every clue still needs, and above that the hazards placed. Layouts that reach
    one state are counted together, which keeps a long frontier cheap.
    """
    stages, layer, undecided = _count_forwards(clues, unknown)
    placed_shift = _DIGIT * len(clues)

    free = undecided.bit_count()
    onward, free_hazards = dict.fromkeys(layer, 0), 0
    for state, ways in layer.items():
        for total, weight in totals.items():
            if 0 <= (left := total - (state >> placed_shift)) <= free:
                layouts = weight * comb(free, left)
                onward[state] += layouts
                free_hazards += ways * layouts * left
    whole = sum(ways * onward[state] for state, ways in layer.items())
    groups = [(undecided, free_hazards // free)] if free else []
    groups += _weigh_backwards(stages, onward)
    if not whole:
        raise ValueError("no layout fits these numbers and totals")
    return Odds(groups, whole)


def _count_forwards(clues: Mapping[int, int], unknown: int) -> tuple[list[_Stage], dict[int, int], int]:
    """Fill box after box. Gives the stages, the ways to reach each last state, and the tiles in no box."""
    masks = _chained(clues)
    boxes = _boxes(masks)
    placed_shift = _DIGIT * len(masks)
    layer = {sum(clues[mask] << _DIGIT * index for index, mask in enumerate(masks)): 1}
    undecided, stages = unknown, []
    for box in boxes:
        undecided ^= box
        size = box.bit_count()
        over = [(_DIGIT * i, (mask & undecided).bit_count()) for i, mask in enumerate(masks) if mask & box]
        step = (1 << placed_shift) - sum(1 << shift for shift, _ in over)
        following: dict[int, int] = {}
        moves = []
        for state, ways in layer.items():
            least, most = 0, size
            for shift, room in over:
                needed = state >> shift & 15
                if needed < most:
                    most = needed
                if needed - room > least:
                    least = needed - room
            for count in range(least, most + 1):
                after, choices = state + count * step, comb(size, count)
                following[after] = following.get(after, 0) + ways * choices
                moves.append((state, after, choices, ways * count))
        stages.append((box, moves))
        layer = following
    return stages, layer, undecided


def _weigh_backwards(stages: list[_Stage], onward: dict[int, int]) -> list[tuple[int, int]]:
    """Each box with the weight of one of its tiles. `onward` counts the ways to finish each last state."""
    groups = []
    for box, moves in reversed(stages):
        earlier: dict[int, int] = {}
        hazards = 0
        for state, after, choices, placed in moves:
            if layouts := choices * onward.get(after, 0):
                earlier[state] = earlier.get(state, 0) + layouts
                hazards += placed * layouts
        groups.append((box, hazards // box.bit_count()))
        onward = earlier
    return groups


def _chained(clues: Mapping[int, int]) -> list[int]:
    """The clues, each next to one that it overlaps, so that few are half done at any time."""
    waiting, chain, covered = list(clues), [], 0
    while waiting:
        touching = (index for index, mask in enumerate(waiting) if mask & covered)
        chain.append(waiting.pop(next(touching, 0)))
        covered |= chain[-1]
    return chain


def _boxes(masks: list[int]) -> list[int]:
    boxes: list[int] = []
    covered = 0
    for index, mask in enumerate(masks):
        parts = [mask & ~covered]
        for other in masks[index + 1 :]:
            if other & mask:
                parts = [piece for part in parts for piece in (part & other, part & ~other) if piece]
        boxes += filter(None, parts)
        covered |= mask
    return boxes
