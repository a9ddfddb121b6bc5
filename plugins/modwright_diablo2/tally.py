"""Counting what many kills drop, with the choices that each item's own stream would make."""

from collections.abc import Callable, Hashable

import numpy as np
from numpy.typing import NDArray

from modwright.odds import Tally
from modwright_loot import Batch, Choice, Simulator, Streams, count_drops

from .appraisal import Appraisal, Result, Verdict
from .classes import ITEM_CAP

Indexes = NDArray[np.intp]


class _Results:
    """Turns a batch of verdicts into numbered results; 0 stands for whatever is not counted.

    The first roll of an item's stream chooses its unique or set row. Where there is no row to choose, it
    is a coin, which a few fall-backs rest on.
    """

    def __init__(self, verdicts: list[Verdict | None], appraisal: Appraisal) -> None:
        self._appraisal = appraisal
        self.numbers: dict[Hashable, int] = {None: 0}
        ways = [self._ways(verdict) for verdict in verdicts]
        self._rolled = np.array([len(each) > 1 for each in ways])
        self._sides = np.array([sum(weight for _, weight in each) for each in ways], dtype=np.intp)
        self._offsets = np.cumsum(self._sides) - self._sides
        self._ends = np.cumsum([weight for each in ways for _, weight in each])
        self._results = np.array([self._number(result) for each in ways for result, _ in each], dtype=np.intp)
        self._firsts = self._results[np.searchsorted(self._ends, self._offsets, side="right")]
        limited = [each for each in self.numbers if isinstance(each, Result) and appraisal.is_limited(each)]
        repeats = {self.numbers[each]: self._number(appraisal.repeat(each.base)) for each in limited}
        self._repeats = np.full(len(self.numbers), -1)
        self._repeats[list(repeats)] = list(repeats.values())

    def of(self, batch: Batch) -> Indexes:
        results = self._firsts.take(batch.drops)
        if self._appraisal.quality is None:
            return results
        game = Streams(batch.game_starts)
        for verdicts, slot in zip(batch.drops, results, strict=True):
            game.step()
            item_starts = game.step()
            kills = np.flatnonzero(self._rolled.take(verdicts))
            rolling = verdicts.take(kills)
            rolls = Streams(item_starts.take(kills)).step().astype(np.intp) % self._sides.take(rolling)
            slot[kills] = self._results[np.searchsorted(self._ends, self._offsets[rolling] + rolls, "right")]
        for slot in range(1, len(results)):
            kills = np.flatnonzero(self._repeats.take(results[slot]) >= 0)
            kills = kills[(results[:slot, kills] == results[slot, kills]).any(axis=0)]
            results[slot, kills] = self._repeats[results[slot, kills]]
        return results

    def _number(self, result: Result | None) -> int:
        return self.numbers.setdefault(result, len(self.numbers))

    def _ways(self, verdict: Verdict | None) -> list[tuple[Result | None, int]]:
        appraisal = self._appraisal
        if verdict and appraisal.quality is None:
            return [(Result(verdict.entry.base), 1)]
        if not verdict or not appraisal.may_count(verdict.quality):
            return [(None, 1)]
        base = verdict.entry.base
        if rows := appraisal.rows(verdict.entry, verdict.quality):
            return [(Result(base, verdict.quality, row), weight) for row, weight in rows]
        return [(result, 1) for result in appraisal.ends(base, verdict.quality)]


def tally_kills(
    plan: Choice, appraisal: Appraisal, kills: int, seed: int, advance: Callable[[int], object] | None = None
) -> Tally:
    """Count the results in the appraisal's quality. `advance` hears of each batch of kills that is done."""
    simulator = Simulator(plan, ITEM_CAP)
    results = _Results(simulator.items, appraisal)
    totals = np.zeros((2, len(results.numbers)), dtype=np.int64)
    for batch in simulator.batches(kills, seed):
        totals += count_drops(results.of(batch), len(results.numbers))
        if advance:
            advance(len(batch.game_starts))
    tally = Tally(kills)
    for result, hits, count in zip(results.numbers, *totals.tolist(), strict=True):
        if count and isinstance(result, Result) and result.quality is appraisal.quality:
            tally.hits[result], tally.counts[result] = hits, count
    return tally
