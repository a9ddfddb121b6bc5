"""The ladder's first two rungs for many drops at once."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from modwright_loot import Factors

from ..bases import Base
from ..table import Row
from .quality import FINDABLE, Kind, Ladder, Quality, effective_magic_find, quality_of

Integers = NDArray[np.int64]

_NAMED_RUNGS = FINDABLE[:2]


class LadderTable:
    """Each drop is a base, the row that its entry names if any, and its factors."""

    def __init__(self, ladder: Ladder, drops: Sequence[tuple[Base, Row | None, Factors]]) -> None:
        # Many drops are alike to the ladder, so it is worked out once for each case.
        cases: dict[tuple[Kind | Quality, int, tuple[int, ...]], int] = {}
        case_of = []
        for base, named, factors in drops:
            case = quality_of(named) if named else ladder.kind(base), base.level, factors[:2]
            case_of.append(cases.setdefault(case, len(cases)))
        self.cases = len(cases)
        self.case_of = np.array(case_of, np.intp)
        """For each drop, the number of its case."""
        kinds = [kind for kind, _, _ in cases]
        numbers = {kind: number for number, kind in enumerate(dict.fromkeys(kinds))}
        kind_of = np.array([numbers[kind] for kind in kinds], np.intp)
        # Indexed [kind, rung, cell], where the cells are the ratio, its divisor and its least.
        cells = np.zeros((len(numbers), len(_NAMED_RUNGS), 3), np.int64)
        # Indexed [kind, rung]: the sides for a drop that takes no roll, or for any below -100 magic find.
        unrolled = np.full(cells.shape[:2], np.inf)
        for kind, number in numbers.items():
            for rung, (quality, _, _) in enumerate(_NAMED_RUNGS):
                if not isinstance(kind, Quality):
                    cells[number, rung] = kind.ratios[rung]
                elif kind is quality:
                    unrolled[number, rung] = 0
        self._ratio, self._divisor, self._least = cells[kind_of].T
        self._unrolled = unrolled[kind_of].T
        self._is_rolled = np.array([not isinstance(kind, Quality) for kind in kinds], bool)
        self._base_level = np.array([level for _, level, _ in cases], np.int64)
        self._factor = np.array([factors for _, _, factors in cases], np.int64).reshape(-1, 2).T

    def sides(self, level: int, magic_find: int) -> NDArray[np.float64]:
        """Indexed [unique or set, case]: the `c` of `Ladder.rungs`, infinite where there is no try."""
        if magic_find <= -100:
            return self._unrolled
        found = np.array([[effective_magic_find(magic_find, fade)] for _, _, fade in _NAMED_RUNGS])
        sides = (self._ratio - _divide(level - self._base_level, self._divisor)) * 128
        sides = np.maximum(_divide(sides * 100, 100 + found), self._least)
        sides -= _divide(sides * self._factor.astype(np.float64), 1024)
        return np.where(self._is_rolled, sides, self._unrolled)


def _divide(dividend: NDArray[np.int64 | np.float64], divisor: Integers | int) -> Integers:
    """Toward zero, as the game does; 0 for a divisor of 0."""
    return (dividend / np.where(divisor, divisor, np.inf)).astype(np.int64)
