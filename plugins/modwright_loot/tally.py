"""Counting what many kills drop."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

import numpy as np

from modwright_odds import Tally

from .bulk import Indexes, Simulator, Streams, Words

Ways = Sequence[tuple[Hashable, int]]

_FEW_SLOTS = 16


def tally(
    simulator: Simulator,
    kills: int,
    seed: int,
    outcomes: Callable[[Any], Ways],
    repeat: Callable[[Any], Hashable] | None,
    advance: Callable[[int], object] | None,
) -> Tally:
    """See `Roller.simulate`."""
    judge = _Judge([[(None, 1)], *map(outcomes, simulator.items[1:])], repeat)
    totals = np.zeros((2, len(judge.numbers)), dtype=np.int64)
    for drops, game_starts in simulator.batches(kills, seed):
        totals += count_drops(judge.outcomes(drops, game_starts), len(judge.numbers))
        if advance:
            advance(len(game_starts))
    counted = Tally(kills=kills)
    for outcome, hits, count in zip(judge.numbers, *totals.tolist(), strict=True):
        if count and outcome is not None:
            counted.hits[outcome], counted.counts[outcome] = hits, count
    return counted


class _Judge:
    """Turns the simulator's items into numbered outcomes; 0 stands for whatever is not counted."""

    def __init__(self, ways: list[Ways], repeat: Callable[[Any], Hashable] | None) -> None:
        self.numbers: dict[Hashable, int] = {None: 0}
        self._rolled = np.array([len(each) > 1 for each in ways])
        self._sides = np.array([sum(weight for _, weight in each) for each in ways], dtype=np.intp)
        self._offsets = np.cumsum(self._sides) - self._sides
        self._ends = np.cumsum([weight for each in ways for _, weight in each])
        self._chosen = np.array([self._number(way) for each in ways for way, _ in each], dtype=np.intp)
        self._firsts = self._chosen[np.searchsorted(self._ends, self._offsets, side="right")]
        repeats = [self._number(repeat(each)) for each in list(self.numbers)[1:]] if repeat else []
        self._repeats = np.arange(len(self.numbers))
        self._repeats[1 : len(repeats) + 1] = repeats
        self._limited = self._repeats != np.arange(len(self.numbers))

    def outcomes(self, drops: Indexes, game_starts: Words) -> Indexes:
        """Both `drops` and the result are indexed [slot, kill]."""
        outcomes = self._firsts.take(drops)
        if self._rolled.any():
            game = Streams(game_starts)
            for items, slot in zip(drops, outcomes, strict=True):
                game.step()
                item_starts = game.step()
                kills = np.flatnonzero(self._rolled.take(items))
                rolling = items.take(kills)
                rolls = Streams(item_starts.take(kills)).step().astype(np.intp) % self._sides.take(rolling)
                slot[kills] = self._chosen[
                    np.searchsorted(self._ends, self._offsets[rolling] + rolls, "right")
                ]
        if self._limited.any():
            for slot in range(1, len(outcomes)):
                kills = np.flatnonzero(self._limited.take(outcomes[slot]))
                kills = kills[(outcomes[:slot, kills] == outcomes[slot, kills]).any(axis=0)]
                outcomes[slot, kills] = self._repeats[outcomes[slot, kills]]
        return outcomes

    def _number(self, outcome: Hashable) -> int:
        return self.numbers.setdefault(outcome, len(self.numbers))


def count_drops(drops: Indexes, kinds: int) -> tuple[Indexes, Indexes]:
    """For each number below `kinds` in a [slot, kill] array: the kills that hold it, and its count in all."""
    counts = np.bincount(drops.ravel(), minlength=kinds)
    if len(drops) > _FEW_SLOTS:
        ordered = np.sort(drops, axis=0)
        repeats = ordered[1:][ordered[1:] == ordered[:-1]]
    else:
        small = drops.astype(np.min_scalar_type(kinds))
        repeated = np.zeros(drops.shape, dtype=bool)
        for gap in range(1, len(drops)):
            repeated[gap:] |= small[gap:] == small[:-gap]
        repeats = drops.ravel().take(np.flatnonzero(repeated))
    return counts - np.bincount(repeats, minlength=kinds), counts
