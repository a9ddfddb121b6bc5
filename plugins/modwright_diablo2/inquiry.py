"""Exact odds of finished items, put as questions to the treasure-class engine.

The engine counts items that are drawn independently. A unique is not: its second copy in a kill fails and
falls back. So the mean count of a unique is its chance, the surplus goes to the fall-back, and the chance of
the fall-back is a weighted sum of several independent questions.

If classes name three or more uniques of one base, the chance (not the mean) of that base's fall-back treats
them as drawn in fixed proportions.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from modwright_loot import ClassNode, Roller

from .appraisal import Appraisal, Found, Result
from .bases import Base
from .classes import ITEM_CAP

Floats = NDArray[np.float64]
Column = Mapping[Found, float]
"""For each drop, the chance that it counts."""

_CHANCE, _MEAN = 0, 1
_ROUNDING = 1e-11
_MOST_NAMED_APART = 2


class Inquiry:
    """Questions about the kills of some classes. Ask them all, and then read the answers."""

    def __init__(self, roller: Roller, roots: Sequence[ClassNode]) -> None:
        self._roller, self._roots = roller, roots
        self._most_items = ITEM_CAP * max((root.rounds for root in roots), default=1)
        self.drops: dict[Base, list[Found]] = defaultdict(list)
        for found in roller.reach(roots):
            self.drops[found.entry.base].append(found)
        self._questions = 0
        self._columns: list[Column] = []
        # The measure of a question gains the measure of a column, times a weight.
        self._terms: list[tuple[int, int, int, int, float]] = []

    def ask_all(self, appraisal: Appraisal, bases: Iterable[Base]) -> list[Result]:
        """Ask about every result of these bases in the appraisal's quality, and give them in order."""
        asked = []
        for base in bases:
            columns = self._columns_of(appraisal, [base])
            results = dict.fromkeys(columns)
            if any(map(appraisal.is_limited, columns)) and (repeat := appraisal.repeat(base)):
                results[repeat] = None
            for result in results:
                if result.quality is appraisal.quality:
                    self._ask(appraisal, [result], columns)
                    asked.append(result)
        return asked

    def ask(self, appraisal: Appraisal, results: Sequence[Result]) -> int:
        """Ask about any of these results, and give the question's number."""
        self._ask(appraisal, results, self._columns_of(appraisal, dict.fromkeys(r.base for r in results)))
        return self._questions - 1

    def answers(self) -> Floats:
        """Indexed [root, measure, question]: the chance of at least one, and the mean count."""
        table = np.array(self._terms).reshape(-1, 5)
        measure, question, column_measure, column = table[:, :4].astype(np.intp).T
        targets = measure * self._questions + question
        answers = np.zeros((len(self._roots), 2, self._questions))
        for answer, odds in zip(answers, self._roller.odds(self._roots, self._columns), strict=True):
            terms = odds[column_measure, column] * table[:, 4]
            sums = np.bincount(targets, terms, answer.size)
            sums[sums < _ROUNDING * np.bincount(targets, np.abs(terms), answer.size)] = 0
            answer[:] = sums.reshape(answer.shape)
        answers[:, _CHANCE] = np.minimum(answers[:, _CHANCE], 1)
        return answers

    def _columns_of(self, appraisal: Appraisal, bases: Iterable[Base]) -> dict[Result, dict[Found, float]]:
        columns: dict[Result, dict[Found, float]] = defaultdict(dict)
        for base in bases:
            for found in self.drops.get(base, ()):
                for result, chance in appraisal.chances(found).items():
                    columns[result][found] = chance
        return dict(columns)

    def _ask(self, appraisal: Appraisal, results: Sequence[Result], columns: Mapping[Result, Column]) -> None:
        own = [self._add(columns.get(result, {})) for result in results]
        for result, column in zip(results, own, strict=True):
            self._term(_MEAN, _CHANCE if appraisal.is_limited(result) else _MEAN, column)
        direct = _blend((columns.get(result, {}), 1.0) for result in results)
        uniques = {result: column for result, column in columns.items() if appraisal.is_limited(result)}
        if uniques and appraisal.repeat(results[0].base) in results:
            for column in map(self._add, uniques.values()):
                self._term(_MEAN, _MEAN, column)
                self._term(_MEAN, _CHANCE, column, -1)
            for weight, repeats in _repeat_questions(uniques, self._most_items):
                self._term(_CHANCE, _CHANCE, self._add(_blend([(direct, 1.0), *repeats])), weight)
        else:
            self._term(_CHANCE, _CHANCE, own[0] if len(own) == 1 else self._add(direct))
        self._questions += 1

    def _add(self, column: Column) -> int:
        self._columns.append(column)
        return len(self._columns) - 1

    def _term(self, measure: int, column_measure: int, column: int, weight: float = 1) -> None:
        self._terms.append((measure, self._questions, column_measure, column, weight))


def _blend(parts: Iterable[tuple[Column, float]]) -> Column:
    blended: dict[Found, float] = defaultdict(float)
    for column, weight in parts:
        for found, chance in column.items():
            blended[found] += weight * chance
    return blended


@cache
def _sample_points(degree: int) -> tuple[list[float], Floats]:
    """Points whose values determine a polynomial, and their weights for each of its powers."""
    points = [math.cos(math.pi * step / degree) for step in range(degree + 1)]
    return points, np.linalg.inv(np.vander(points, increasing=True).T).astype(np.float64)


def _repeat_questions(
    uniques: Mapping[Result, Column], most: int
) -> Iterator[tuple[float, list[tuple[Column, float]]]]:
    """Weighted questions whose chances add up to the chance that some unique of a base comes twice.

    If each unique is let pass with chance z, then a kill with n of them passes with chance z**n. A weighted
    sum over several z turns that into the chance that n draws are all different. Rows that an entry asks
    for by name are not drawn in step with the others, so they get a z of their own.
    """
    requested = {found.entry.requested for column in uniques.values() for found in column}
    named = [column for result, column in uniques.items() if result.row in requested]
    drawn = [column for result, column in uniques.items() if result.row not in requested]
    apart = [[column] for column in named] if len(named) <= _MOST_NAMED_APART else [named]
    groups = [group for group in (drawn, *apart) if group]
    blends = [_blend((column, 1.0) for column in group) for group in groups]
    samples, weights_of_powers = _sample_points(most)
    weights = [(weights_of_powers @ _all_different(group, most)).tolist() for group in groups]
    for points in product(range(len(samples)), repeat=len(groups)):
        weight = math.prod(each[point] for each, point in zip(weights, points, strict=True))
        yield weight, [(blend, 1 - samples[point]) for blend, point in zip(blends, points, strict=True)]


def _all_different(group: list[Column], most: int) -> list[float]:
    """For 0 to `most` draws among these rows, the chance that no row comes twice."""
    sizes = [sum(column.values()) for column in group]
    chances = [1.0] + [0.0] * most
    for size in sizes:
        for draws in range(most, 0, -1):
            chances[draws] += chances[draws - 1] * draws * size / sum(sizes)
    return chances
