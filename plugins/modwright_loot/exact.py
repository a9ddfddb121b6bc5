"""Exact odds, the item cap included.

A kill is a run of items, of which the cap keeps the first few. So it is enough to know, for any part of
the tree, how long its run is and where in it the wanted items fall. Parts that follow one another combine
by convolution, and alternatives by a weighted sum. No result is taken from 1, so tiny odds stay sharp.
"""

from abc import ABC, abstractmethod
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
        solver = _QuestionSolver(questions[first : first + step], cap)
        for number, plan in enumerate(plans):
            if plan.picks:
                figures[number, :, first : first + step] = solver.of(plan)
    return figures


@dataclass(slots=True)
class Single:
    """A part that makes one item at most."""

    nothing: float
    something: float
    wanted: Any
    """What it may make that is asked about, in the solver's own form; None if there is nothing."""


@dataclass(slots=True)
class Run:
    """A part that may make several items. Both arrays are indexed [position, measure, question].

    Measure 0 gives the chance: `passed[n]` is that of exactly n items with none wanted, and `found[n]`
    that the first wanted one comes after n others. Measure 1 gives the mean count: `passed[n]` is the chance
    of exactly n items, and `found[n]` that the one after the first n is wanted.

    Positions end where the run must. If no item is wanted, one column stands for every question.
    """

    passed: Floats
    found: Floats

    def then(self, other: "Run", positions: int) -> "Run":
        run = _empty_run(min(positions, len(self.passed) + len(other.passed) - 1), [self, other])
        run.found[: len(self.found)] = self.found
        for made, passed in enumerate(self.passed):
            room = min(len(other.passed), len(run.passed) - made)
            run.passed[made : made + room] += passed * other.passed[:room]
            run.found[made : made + room] += passed * other.found[:room]
        return run

    def repeated(self, times: int, positions: int) -> "Run":
        if times == 1:
            return self
        half = self.repeated(times // 2, positions)
        whole = half.then(half, positions)
        return self.then(whole, positions) if times % 2 else whole


def _empty_run(positions: int, parts: Iterable[Run]) -> Run:
    shape = (positions, 2, max(part.passed.shape[2] for part in parts))
    return Run(np.zeros(shape), np.zeros(shape))


class Solver(ABC):
    """Combines the parts of plans, and shares the work between the plans that it is given."""

    def __init__(self, cap: int | None) -> None:
        self.cap = cap
        self.parts: dict[Choice, Single | Run] = {}

    @abstractmethod
    def blend(self, items: list[tuple[Hashable, float]], below: list[tuple[Any, float]]) -> Any:
        """The `wanted` of one pick among items and other single parts' `wanted`, each with its share."""

    @abstractmethod
    def answers(self, wanted: Any) -> Floats:
        """For each question, the chance that a single part makes an item that answers it."""

    def of(self, plan: Choice) -> Floats:
        for choice in children_first([plan], Choice.children, self.parts):
            self.parts[choice] = self.solve(choice)
        figures: Floats = self._as_run(self.parts[plan]).found.sum(axis=0)
        if plan.rounds > 1:
            once = figures[0].copy()
            for _ in range(plan.rounds - 1):
                figures[0] += (1 - figures[0]) * once
            figures[1] *= plan.rounds
        return figures

    def solve(self, choice: Choice) -> Single | Run:
        entries = list(zip(choice.targets, choice.weights, strict=True))
        if choice.picks == 1:
            # A class that picks itself only rolls again.
            return self._pick([entry for entry in entries if entry[0] is not choice])
        # With no cap, positions do not matter, and all of them fold into one.
        positions = self.cap or 1
        if not choice.in_order:
            return self._as_run(self._pick(entries)).repeated(choice.picks, positions)
        run, *rest = (
            self._as_run(self._pick([(target, 1)])).repeated(count, positions) for target, count in entries
        )
        for following in rest:
            run = run.then(following, positions)
        return run

    def _pick(self, entries: list[tuple[Hashable, int]]) -> Single | Run:
        total = sum(weight for _, weight in entries)
        single = Single(0.0, 0.0, None)
        items: list[tuple[Hashable, float]] = []
        below: list[tuple[Any, float]] = []
        runs: list[tuple[Run, float]] = []
        for target, weight in entries:
            share = weight / total
            if target is None:
                single.nothing += share
            elif not isinstance(target, Choice):
                single.something += share
                items.append((target, share))
            elif isinstance(part := self.parts[target], Run):
                runs.append((part, share))
            else:
                single.nothing += share * part.nothing
                single.something += share * part.something
                if part.wanted is not None:
                    below.append((part.wanted, share))
        single.wanted = self.blend(items, below)
        if not runs:
            return single
        runs.append((self._as_run(single), 1.0))
        mixed = _empty_run(max(len(run.passed) for run, _ in runs), (run for run, _ in runs))
        for run, share in runs:
            mixed.passed[: len(run.passed)] += share * run.passed
            mixed.found[: len(run.found)] += share * run.found
        return mixed

    def _as_run(self, part: Single | Run) -> Run:
        if isinstance(part, Run):
            return part
        wanted = np.zeros(1) if part.wanted is None else self.answers(part.wanted)
        shape = (min(2, self.cap or 1), 2, len(wanted))
        run = Run(np.zeros(shape), np.zeros(shape))
        run.found[0] = wanted
        run.passed[0] = part.nothing
        if self.cap != 1:
            after_one = run.passed[1 if self.cap else 0]
            after_one += part.something
            after_one[0] -= wanted
        return run


class _QuestionSolver(Solver):
    """Its `wanted` are the answers themselves."""

    def __init__(self, questions: Sequence[Question], cap: int | None) -> None:
        super().__init__(cap)
        self._questions = len(questions)
        self._asked: dict[Hashable, list[tuple[int, float]]] = defaultdict(list)
        for number, question in enumerate(questions):
            for item, chance in question.items():
                self._asked[item].append((number, chance))

    def blend(self, items: list[tuple[Hashable, float]], below: list[tuple[Floats, float]]) -> Floats | None:
        asked = [(self._asked[item], share) for item, share in items if item in self._asked]
        if not asked and not below:
            return None
        wanted = np.zeros(self._questions)
        for answers, share in asked:
            for question, chance in answers:
                wanted[question] += share * chance
        for part, share in below:
            wanted += share * part
        return wanted

    def answers(self, wanted: Floats) -> Floats:
        return wanted
