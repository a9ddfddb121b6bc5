"""Many kills at once, in NumPy, with the very drops that `roll` gives for the same seed."""

from collections.abc import Hashable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .graph import children_first
from .plan import Choice, items_below, most_items, roll
from .stream import FIRST_CARRY, GOLDEN, MIX_1, MIX_2, MULTIPLIER, WORD, Stream, scramble

Indexes = NDArray[np.intp]
Words = NDArray[np.uint64]

# Small enough that a batch's arrays stay in the processor's cache.
_BATCH_KILLS = 1 << 15
_BATCH_CELLS = 1 << 22
_LOOKUP_CELLS = 1 << 22
# A NumPy step costs about as much as this many picks of `roll`, however few kills share it.
_FEW_KILLS = 64

_HALF = np.uint64(32)
_LOW = np.uint64(WORD)


class Streams:
    """Many `Stream`s that step together. Each state is its high word above its low word."""

    def __init__(self, starts: Words) -> None:
        self.states: Words = starts | np.uint64(FIRST_CARRY << 32)

    def step(self) -> Words:
        _advance(self.states)
        return self.states & _LOW


def _advance(states: Words) -> None:
    carry = states >> _HALF
    states &= _LOW
    states *= np.uint64(MULTIPLIER)
    states += carry


def _kill_starts(seed: int, first: int, count: int) -> tuple[Words, Words]:
    numbers = np.arange(first + 1, first + count + 1, dtype=np.uint64)
    mixed = numbers * np.uint64(GOLDEN) + np.uint64(scramble(seed))
    mixed = (mixed ^ (mixed >> np.uint64(30))) * np.uint64(MIX_1)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(MIX_2)
    mixed ^= mixed >> np.uint64(31)
    return mixed & _LOW, mixed >> _HALF


class Simulator:
    """A plan as arrays. Targets are numbered: no drop, the items, the choices that loop, the plain rolls."""

    def __init__(self, plan: Choice, cap: int | None = None) -> None:
        choices = list(children_first([plan], Choice.children))
        self.items: list[Any] = [None, *items_below([plan])]
        loops = [each for each in choices if each.picks != 1 or each.in_order]
        rolls = [each for each in choices if each.picks == 1 and not each.in_order]
        self._targets: list[Any] = [*self.items, *loops, *rolls]
        self._numbers = {target: number for number, target in enumerate(self._targets)}
        self._first_loop = len(self.items)
        self._first_roll = len(self.items) + len(loops)
        self._plan = plan
        most = max(most_items(choices).values())
        self._slots = max(1, min(most, cap or most))
        self._index(self._targets[self._first_loop :])

    def _index(self, choices: list[Choice]) -> None:
        """Lay every choice's rolls end to end, so that one look-up serves kills at different choices."""
        padding = [0] * self._first_loop
        # Rolls past the start of the last target are all alike, and it is often by far the heaviest.
        lasts = [each.bounds[-2] if len(each.bounds) > 1 else 0 for each in choices]
        self._sides = np.array(padding + [sum(each.weights) for each in choices], dtype=np.uint32)
        self._lasts = np.array(padding + lasts, dtype=np.uint32)
        self._offsets = np.cumsum([*padding, 0, *(last + 1 for last in lasts)], dtype=np.intp)
        spans = [span for each in choices for span in [*each.weights[:-1], 1]]
        targets = [self._numbers[target] for each in choices for target in each.targets or [None]]
        self._span_ends = np.cumsum(spans)
        self._span_targets = np.array(targets, dtype=np.intp)
        self._lookup = None
        if self._span_ends[-1] <= _LOOKUP_CELLS:
            self._lookup = np.repeat(self._span_targets.astype(np.min_scalar_type(len(self._targets))), spans)

    def batches(self, kills: int, seed: int) -> Iterator[tuple[Indexes, Words]]:
        """The kills in order, a bounded number at a time: their drops, and their game streams' starts.

        Drops are indexed [slot, kill]. Each is a position in `items`, and 0 for an empty slot.
        """
        size = max(1, min(_BATCH_KILLS, _BATCH_CELLS // (self._slots * self._plan.rounds)))
        for first in range(0, kills, size):
            monster_starts, game_starts = _kill_starts(seed, first, min(size, kills - first))
            if len(monster_starts) < _FEW_KILLS:
                yield self._kill_in_turn(monster_starts), game_starts
            else:
                yield self._rounds(Streams(monster_starts).states), game_starts

    def _rounds(self, states: Words) -> Indexes:
        if self._plan.rounds == 1:
            return self._kill(states)
        drops = np.concatenate([self._kill(states) for _ in range(self._plan.rounds)])
        # Empty slots go last, so that the n-th slot still holds the n-th drop.
        return np.take_along_axis(drops, np.argsort(drops == 0, axis=0, kind="stable"), axis=0)

    def _kill_in_turn(self, starts: Words) -> Indexes:
        drops = np.zeros((self._slots * self._plan.rounds, len(starts)), dtype=np.intp)
        for kill, start in enumerate(starts.tolist()):
            items = roll(self._plan, Stream(start), self._slots)
            drops[: len(items), kill] = [self._numbers[item] for item in items]
        return drops

    def _kill(self, states: Words) -> Indexes:
        count = len(states)
        drops = np.zeros(self._slots * count, dtype=np.intp)
        # Each kill's next free cell in `drops`.
        cursors = np.arange(count)
        frames = [(self._plan, 0, np.arange(count))] if self._plan.picks else []
        while frames:
            choice, pick, kills = frames.pop()
            cells = cursors.take(kills)
            if cells.max() >= len(drops):
                room = np.flatnonzero(cells < len(drops))
                if not len(room):
                    continue
                kills, cells = kills.take(room), cells.take(room)
            if pick + 1 < choice.picks:
                frames.append((choice, pick + 1, kills))
            targets = self._pick(choice, pick, kills, states)
            if targets.max() >= self._first_loop:
                for loop in np.flatnonzero(np.bincount(targets)[self._first_loop :]) + self._first_loop:
                    entering = np.flatnonzero(targets == loop)
                    frames.append((self._targets[loop], 0, kills.take(entering)))
                    targets[entering] = 0
            drops[cells] = targets
            cursors[kills] = cells + (targets > 0) * count
        return drops.reshape(self._slots, count)

    def _pick(self, choice: Choice, pick: int, kills: Indexes, states: Words) -> Indexes:
        """Make one pick for these kills, and follow it through plain rolls until none is at one."""
        start = self._numbers[choice]
        if choice.in_order:
            target: Hashable = choice.targets[int(np.searchsorted(choice.bounds, pick, side="right"))]
            start = self._numbers[target]
        results = np.full(len(kills), start)
        if choice.in_order and start < self._first_roll:
            return results
        ends = rolling = states.take(kills)
        targets = results = self._roll(start, rolling)
        places = None
        while len(going := np.flatnonzero(targets >= self._first_roll)):
            places = going if places is None else places.take(going)
            rolling = rolling.take(going)
            targets = self._roll(targets.take(going), rolling)
            results[places] = targets
            ends[places] = rolling
        states[kills] = ends
        return results

    def _roll(self, choices: Indexes | int, states: Words) -> Indexes:
        _advance(states)
        rolls = states.astype(np.uint32)
        rolls %= self._sides.take(choices)
        np.minimum(rolls, self._lasts.take(choices), out=rolls)
        cells = self._offsets.take(choices) + rolls.astype(np.intp)
        if self._lookup is None:
            return self._span_targets.take(np.searchsorted(self._span_ends, cells, side="right"))
        return self._lookup.take(cells).astype(np.intp)
