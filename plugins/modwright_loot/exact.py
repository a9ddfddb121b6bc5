"""Exact odds, the item cap included.

A kill is a run of items, of which the cap keeps the first few. So it is enough to know, for any part of
the tree, how long its run is and where in it the wanted items fall. Parts that follow one another combine
by convolution, and alternatives by a weighted sum. No result is taken from 1, so tiny odds stay sharp.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .graph import children_first
from .plan import Choice

Floats = NDArray[np.float64]
Question = Mapping[Any, float]

# Each class takes memory for every question and position, so many questions are worked through in parts.
_QUESTIONS_AT_ONCE = 2048
_CELLS_AT_ONCE = 65_536


def solve(plans: Sequence[Choice], questions: Sequence[Question], cap: int | None) -> Floats:
    """See `Roller.odds`."""
    figures = np.zeros((len(plans), 2, len(questions)))
    step = min(_QUESTIONS_AT_ONCE, _CELLS_AT_ONCE // (cap or 1) + 1)
    for first in range(0, len(questions), step):
        solver = _Solver(questions[first : first + step], cap)
        for number, plan in enumerate(plans):
            if plan.picks:
                figures[number, :, first : first + step] = solver.of(plan)
    return figures


@dataclass(slots=True)
class _Single:
    """A part that makes one item at most."""

    nothing: float
    something: float
    wanted: Floats | None
    """For each question, the chance of an item that answers it; None if there is none for any."""


@dataclass(slots=True)
class _Run:
    """A part that may make several items. Both arrays are indexed [position, measure, question].

    Measure 0 gives the chance: `passed[n]` is that of exactly n items with none wanted, and `found[n]`
    that the first wanted one comes after n others. Measure 1 gives the mean count: `passed[n]` is the chance
    of exactly n items, and `found[n]` that the one after the first n is wanted.

    Positions end where the run must. If no item is wanted, one column stands for every question.
    """

    passed: Floats
    found: Floats

    def then(self, other: "_Run", positions: int) -> "_Run":
        run = _empty_run(min(positions, len(self.passed) + len(other.passed) - 1), [self, other])
        run.found[: len(self.found)] = self.found
        for made, passed in enumerate(self.passed):
            room = min(len(other.passed), len(run.passed) - made)
            run.passed[made : made + room] += passed * other.passed[:room]
            run.found[made : made + room] += passed * other.found[:room]
        return run

    def repeated(self, times: int, positions: int) -> "_Run":
        if times == 1:
            return self
        half = self.repeated(times // 2, positions)
        whole = half.then(half, positions)
        return self.then(whole, positions) if times % 2 else whole


def _empty_run(positions: int, parts: Iterable[_Run]) -> _Run:
    shape = (positions, 2, max(part.passed.shape[2] for part in parts))
    return _Run(np.zeros(shape), np.zeros(shape))


class _Solver:
    """Answers some questions at once, and shares the work between the plans that it is given."""

    def __init__(self, questions: Sequence[Question], cap: int | None) -> None:
        self._questions = len(questions)
        self._cap = cap
        # With no cap, positions do not matter, and all of them fold into one.
        self._positions = cap or 1
        self._parts: dict[Choice, _Single | _Run] = {}
        self._answers: dict[Hashable, list[tuple[int, float]]] = defaultdict(list)
        for number, question in enumerate(questions):
            for item, chance in question.items():
                self._answers[item].append((number, chance))

    def of(self, plan: Choice) -> Floats:
        for choice in children_first([plan], Choice.children, self._parts):
            self._parts[choice] = self._solve(choice)
        figures: Floats = self._as_run(self._parts[plan]).found.sum(axis=0)
        return figures

    def _solve(self, choice: Choice) -> _Single | _Run:
        entries = list(zip(choice.targets, choice.weights, strict=True))
        if choice.picks == 1:
            # A class that picks itself only rolls again.
            return self._pick([entry for entry in entries if entry[0] is not choice])
        if not choice.in_order:
            return self._as_run(self._pick(entries)).repeated(choice.picks, self._positions)
        run, *rest = (
            self._as_run(self._pick([(target, 1)])).repeated(count, self._positions)
            for target, count in entries
        )
        for following in rest:
            run = run.then(following, self._positions)
        return run

    def _pick(self, entries: list[tuple[Hashable, int]]) -> _Single | _Run:
        total = sum(weight for _, weight in entries)
        single = _Single(0.0, 0.0, None)
        runs: list[tuple[_Run, float]] = []
        for target, weight in entries:
            share = weight / total
            if target is None:
                single.nothing += share
            elif not isinstance(target, Choice):
                self._add_item(single, target, share)
            elif isinstance(part := self._parts[target], _Run):
                runs.append((part, share))
            else:
                single.nothing += share * part.nothing
                single.something += share * part.something
                if part.wanted is not None:
                    scaled = share * part.wanted
                    single.wanted = scaled if single.wanted is None else single.wanted + scaled
        if not runs:
            return single
        runs.append((self._as_run(single), 1.0))
        mixed = _empty_run(max(len(run.passed) for run, _ in runs), (run for run, _ in runs))
        for run, share in runs:
            mixed.passed[: len(run.passed)] += share * run.passed
            mixed.found[: len(run.found)] += share * run.found
        return mixed

    def _add_item(self, single: _Single, item: Hashable, share: float) -> None:
        single.something += share
        if answers := self._answers.get(item):
            if single.wanted is None:
                single.wanted = np.zeros(self._questions)
            for question, chance in answers:
                single.wanted[question] += share * chance

    def _as_run(self, part: _Single | _Run) -> _Run:
        if isinstance(part, _Run):
            return part
        shape = (min(2, self._positions), 2, 1 if part.wanted is None else self._questions)
        run = _Run(np.zeros(shape), np.zeros(shape))
        wanted = 0.0 if part.wanted is None else part.wanted
        run.found[0] = wanted
        run.passed[0] = part.nothing
        if self._cap != 1:
            after_one = run.passed[1 if self._cap else 0]
            after_one += part.something
            after_one[0] -= wanted
        return run
