"""Finding the odds that differ between two games."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from modwright_loot import ClassNode
from modwright_odds import OddsRow

from .appraisal import Result
from .classes import NAMED_TABLES
from .inquiry import Floats, Inquiry
from .item_names import Selection
from .kill import appraisal_for, conditions, counted_quality, roller_for
from .likeness import Pair
from .source import Killer, Source
from .survey import Numbers
from .table import Row
from .world import World

_ROUNDING = 1e-9


class Side(Protocol):
    """One game's odds."""

    results: list[Result]

    def odds(self, sources: Sequence[Source]) -> Floats:
        """For sources that share a class. Indexed [measure, source, result]: the chance, then the mean."""


class InquirySide:
    """For a quality that other qualities fall back to, which a `Survey` cannot count."""

    def __init__(
        self, world: World, sources: Sequence[Source], killer: Killer, quality: str, selection: Selection
    ) -> None:
        self._world, self._killer, self._quality = world, killer, quality
        self._roller = roller_for(world, killer)
        self._positions = {base: at for at, base in enumerate(filter(selection.touches, world.bases))}
        self.results = [Result(base, counted_quality(quality)) for base in self._positions]
        # Sources that are judged alike are worked out together.
        self._roots: dict[Hashable, dict[ClassNode, None]] = defaultdict(dict)
        for source in sources:
            self._roots[conditions(source, quality)][source.treasure_class] = None
        self._odds: dict[tuple[Hashable, ClassNode], Floats] = {}

    def odds(self, sources: Sequence[Source]) -> Floats:
        return np.stack([self._of(source) for source in sources], axis=1)

    def _of(self, source: Source) -> Floats:
        judged = conditions(source, self._quality)
        if (judged, source.treasure_class) not in self._odds:
            inquiry = Inquiry(self._roller, list(self._roots[judged]))
            appraisal = appraisal_for(self._world, source, self._killer, self._quality)
            results = inquiry.ask_all(appraisal, (base for base in inquiry.drops if base in self._positions))
            positions = [self._positions[result.base] for result in results]
            for root, answers in zip(self._roots[judged], inquiry.answers(), strict=True):
                figures = self._odds[judged, root] = np.zeros((2, len(self.results)))
                figures[:, positions] = answers
        return self._odds[judged, source.treasure_class]


class Items:
    """Numbers that stand for the same item and quality in both games."""

    def __init__(self, worlds: Sequence[World], selection: Selection) -> None:
        self.selection = selection
        self._numbers: dict[Hashable, int] = {}
        self._results: dict[int, tuple[World, Result]] = {}
        # Row numbers shift when a row is put in, so a row is known by its name and its rank among namesakes.
        self._ranks: dict[Row | None, int] = {}
        for table in (world.tables[name] for world in worlds for name in NAMED_TABLES):
            seen: Counter[str] = Counter()
            for row in table:
                seen[row.text("index")] += 1
                self._ranks[row] = seen[row.text("index")]

    def __len__(self) -> int:
        return len(self._numbers)

    def number(self, world: World, result: Result) -> int:
        """-1 if it is not selected. The game that is asked last gives the item its name."""
        if not self.selection.holds(result.key, result.base.code):
            return -1
        key = result.quality, result.base.code, result.key, self._ranks.get(result.row)
        number = self._numbers.setdefault(key, len(self._numbers))
        self._results[number] = world, result
        return number

    def row(self, number: int) -> tuple[str, OddsRow]:
        """The item's quality, and its row without figures."""
        world, result = self._results[number]
        return result.quality.word if result.quality else "any", world.odds_row(result)


class Moves(NamedTuple):
    """The odds that differ for some groups of sources. Those of a group are alike in both games."""

    groups: list[list[Source]]
    owners: Numbers
    """For each move, the position of its group."""
    items: Numbers
    figures: Floats
    """Indexed [old or new, measure, move]."""


def find_moves(
    worlds: Sequence[World], sides: Sequence[Side], items: Items, pairs: Sequence[Pair]
) -> Iterator[tuple[int, Moves]]:
    """The moves for one pair of classes at a time, each with the number of pairs that it settles."""
    numbers = [
        np.array([items.number(world, result) for result in side.results], np.intp)
        for world, side in zip(worlds, sides, strict=True)
    ]
    by_classes: dict[Hashable, dict[Hashable, list[Pair]]] = defaultdict(lambda: defaultdict(list))
    for old, new in pairs:
        classes = old and old.treasure_class, new and new.treasure_class
        by_classes[classes][old and conditions(old, "unique"), new and conditions(new, "unique")].append(
            (old, new)
        )
    for alike in by_classes.values():
        groups = list(alike.values())
        # The column past the last item takes those that are not selected.
        figures = np.zeros((2, 2, len(groups), len(items) + 1))
        for at, side in enumerate(sides):
            if sources := [source for group in groups if (source := group[0][at])]:
                figures[at][:, :, numbers[at]] = side.odds(sources)
        before, after = figures[:, :, :, :-1]
        moved = (np.abs(after - before) > _ROUNDING * np.maximum(before, after)).any(axis=0)
        owners, moved_items = np.nonzero(moved)
        kept = figures.reshape(2, 2, -1).take(owners * figures.shape[3] + moved_items, axis=2)
        owned = [[source for old, new in group if (source := new or old)] for group in groups]
        yield sum(map(len, groups)), Moves(owned, owners, moved_items, kept)
