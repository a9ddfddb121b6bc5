"""Whose odds a change of tables moved, and by how much."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from modwright.odds import OddsRow
from modwright_loot import ClassNode

from .appraisal import Result
from .inquiry import Inquiry
from .kill import Killer
from .likeness import Likeness
from .monsters import DIFFICULTIES, Source
from .table import Row
from .where import Conditions

if TYPE_CHECKING:
    from .game import Game

Floats = NDArray[np.float64]
Pair = tuple[Source | None, Source | None]
DEFAULT_QUALITIES = ("any", "unique", "set")
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Change:
    """One item's odds from one source, before and after."""

    source: Source
    quality: str
    old: OddsRow
    new: OddsRow

    @property
    def ratio(self) -> float | None:
        """The new chance over the old; None if the item could not drop before."""
        return self.new.chance / self.old.chance if self.old.chance else None

    def as_dict(self) -> dict[str, object]:
        before = {"old_chance": self.old.chance, "old_expected": self.old.expected, "ratio": self.ratio}
        return {**self.source.as_dict(), "quality": self.quality, **self.new.as_dict(), **before}


@dataclass
class Diff:
    """What `compare_games` found."""

    changes: list[Change] = field(default_factory=list)
    """The largest changes, by the factor between old and new; then by the difference."""
    total: int = 0
    """How many changes there are in all."""
    sources: list[tuple[Source, int]] = field(default_factory=list)
    """Every source that moved, with the number of its items that did."""


class _Odds(NamedTuple):
    items: NDArray[np.intp]
    """Numbers that stand for the same items in both games."""
    values: Floats
    """Indexed [measure, item]: the chance, then the mean count."""


class _Side:
    """One game's odds in one quality, worked out for a group of like sources at a time."""

    def __init__(
        self, game: "Game", sources: list[Source], killer: Killer, quality: str, items: dict[Hashable, int]
    ) -> None:
        self.game = game
        self.results: dict[int, Result] = {}
        self._killer, self._quality, self._items = killer, quality, items
        self._planner = killer.planner(game)
        self._conditions = Conditions(game, game.bases, quality)
        self._groups: dict[Hashable, dict[ClassNode, None]] = defaultdict(dict)
        for source in sources:
            self._groups[self._conditions.of(source)][source.treasure_class] = None
        self._odds: dict[Hashable, _Odds] = {}
        # Row numbers shift when a row is put in, so a row is known by its name and its rank among namesakes.
        self._names: dict[Row | None, tuple[str, int]] = {}
        for table in ("UniqueItems", "SetItems"):
            seen: Counter[str] = Counter()
            for row in game.tables[table]:
                seen[name := row.text("index")] += 1
                self._names[row] = name, seen[name]

    def key(self, source: Source | None) -> Hashable:
        return source and (self._conditions.of(source), source.treasure_class)

    def odds(self, source: Source | None) -> _Odds:
        if source is None:
            return _Odds(np.zeros(0, np.intp), np.zeros((2, 0)))
        if self.key(source) not in self._odds:
            group = self._conditions.of(source)
            plans = {root: self._planner.plan(root) for root in self._groups[group]}
            inquiry = Inquiry(plans.values())
            results = inquiry.ask_all(self._killer.appraisal(self.game, source, self._quality, False))
            numbers = np.array([self._number(result) for result in results], dtype=np.intp)
            for root, plan in plans.items():
                self._odds[group, root] = _Odds(numbers, np.array(inquiry.answers(plan)))
        return self._odds[self.key(source)]

    def _number(self, result: Result) -> int:
        number = self._items.setdefault((result.base.code, self._names.get(result.row)), len(self._items))
        self.results[number] = result
        return number


def compare_games(
    old: "Game",
    new: "Game",
    *,
    killer: Killer | None = None,
    qualities: Sequence[str] = DEFAULT_QUALITIES,
    difficulties: Sequence[str] = DIFFICULTIES,
    monster: str | None = None,
    top: int = 1000,
    advance: Callable[[int], object] | None = None,
) -> Diff:
    """Compare every source's odds. `advance` hears of progress, in thousandths of the whole."""
    killer = killer or Killer()
    before, after = ({_identity(each): each for each in game.sources(difficulties)} for game in (old, new))
    pairs = [(before.get(key), after.get(key)) for key in before | after]
    if monster:
        keys = {each.key for each in new.monsters.find(monster)}
        pairs = [pair for pair in pairs if any(each and each.monster in keys for each in pair)]
    for side, game in enumerate((old, new)):
        game.require_sound({each.treasure_class for each in _side_of(pairs, side)})
    doubtful = {}
    for quality in qualities:
        likeness = Likeness(old, new, quality)
        doubtful[quality] = [pair for pair in pairs if not likeness.surely_same(*pair)]
    counts: dict[Source, int] = defaultdict(int)
    largest: list[tuple[float, float, int, _Deferred]] = []
    serial, done, steps = 0, 0, sum(map(len, doubtful.values()))
    for quality, pairs in doubtful.items():
        items: dict[Hashable, int] = {}
        sides = (
            _Side(old, _side_of(pairs, 0), killer, quality, items),
            _Side(new, _side_of(pairs, 1), killer, quality, items),
        )
        for source, moves in _moves(pairs, sides, items):
            if moves.items.size:
                counts[source] += moves.items.size
            for at, size in enumerate(moves.sizes):
                if len(largest) == top and size <= largest[0][:2]:
                    break
                serial -= 1
                change = _Deferred(source, quality, sides, int(moves.items[at]), moves.values[:, :, at])
                heapq.heappush(largest, (*size, serial, change))
                if len(largest) > top:
                    heapq.heappop(largest)
            done += 1
            if advance and (step := done * 1000 // steps - (done - 1) * 1000 // steps):
                advance(step)
    changes = [change() for *_, change in sorted(largest, reverse=True)]
    return Diff(changes, sum(counts.values()), sorted(counts.items(), key=lambda pair: -pair[1]))


def _side_of(pairs: Sequence[Pair], side: int) -> list[Source]:
    return [source for pair in pairs if (source := pair[side])]


def _identity(source: Source) -> Hashable:
    return source.monster, source.kind, source.difficulty, source.area


class _Moves(NamedTuple):
    """The items whose odds differ between two sources, largest change first."""

    items: NDArray[np.intp]
    values: Floats
    """Indexed [old or new, measure, item]."""
    sizes: list[tuple[float, float]]


def _moves(
    pairs: Sequence[Pair],
    sides: tuple[_Side, _Side],
    items: dict[Hashable, int],
) -> Iterator[tuple[Source, _Moves]]:
    alike: dict[Hashable, list[Pair]] = defaultdict(list)
    for old, new in pairs:
        alike[sides[0].key(old), sides[1].key(new)].append((old, new))
    for group in alike.values():
        odds = [side.odds(source) for side, source in zip(sides, group[0], strict=True)]
        values = np.zeros((2, 2, len(items)))
        for side, each in enumerate(odds):
            values[side][:, each.items] = each.values
        low, high = values.min(axis=0), values.max(axis=0)
        moved = np.flatnonzero((high - low > _ROUNDING * high).any(axis=0))
        # An item that came or went has the largest change, 1. Rounding lets equal changes tie.
        shares = (1 - low[0, moved] / high[0, moved]).round(9)
        gaps = (high - low)[0, moved]
        order = np.lexsort((-gaps, -shares))
        sizes = list(zip(shares[order].tolist(), gaps[order].tolist(), strict=True))
        moves = _Moves(moved[order], values[:, :, moved[order]], sizes)
        for old, new in group:
            if source := new or old:
                yield source, moves


class _Deferred(NamedTuple):
    """A change that is put into words only if it stays among the largest."""

    source: Source
    quality: str
    sides: tuple[_Side, _Side]
    item: int
    values: Floats

    def __call__(self) -> Change:
        side = self.sides[self.item in self.sides[1].results]
        row = side.game.odds_row(side.results[self.item])
        old, new = (
            OddsRow(row.item, row.name, chance, mean, row.extra) for chance, mean in self.values.tolist()
        )
        return Change(self.source, self.quality, old, new)
