"""Whose odds a change of tables moved, and by how much."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from itertools import chain, groupby, islice, zip_longest
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from modwright import Refusal
from modwright_loot import ClassNode
from modwright_odds import OddsRow

from .appraisal import Result
from .classes import NAMED_TABLES
from .inquiry import Floats, Inquiry
from .item_names import Selection
from .kill import Killer, appraisal_for, conditions, roller_for
from .likeness import Pair, doubtful
from .monsters import Source
from .table import Row
from .wording import messages
from .world import World

Numbers = NDArray[np.intp]

MOST_ROWS = 250_000
_ROUNDING = 1e-9


class Scope(NamedTuple):
    """What is compared."""

    killer: Killer
    qualities: Sequence[str]
    difficulties: Sequence[str]
    monster: str | None
    items: Sequence[str]


class _Items:
    """Numbers that stand for the same item and quality in both games."""

    def __init__(self, worlds: Sequence[World], selection: Selection) -> None:
        self.selection = selection
        self._numbers: dict[Hashable, int] = {}
        self.rows: dict[int, tuple[str, OddsRow]] = {}
        # Row numbers shift when a row is put in, so a row is known by its name and its rank among namesakes.
        self._ranks: dict[Row | None, int] = {}
        for table in (world.tables[name] for world in worlds for name in NAMED_TABLES):
            seen: Counter[str] = Counter()
            for row in table:
                seen[row.text("index")] += 1
                self._ranks[row] = seen[row.text("index")]

    def number(self, world: World, quality: str, result: Result) -> int:
        """The game that is asked last gives the item its name."""
        key = quality, result.base.code, result.key, self._ranks.get(result.row)
        number = self._numbers.setdefault(key, len(self._numbers))
        self.rows[number] = quality, world.odds_row(result)
        return number


class _Side:
    """One game's odds in one quality, worked out for a group of like sources at a time."""

    def __init__(
        self, world: World, sources: Sequence[Source], killer: Killer, quality: str, items: _Items
    ) -> None:
        self._world, self._killer, self._quality, self._items = world, killer, quality, items
        self._roller = roller_for(world, killer)
        self._groups: dict[Hashable, dict[ClassNode, None]] = defaultdict(dict)
        for source in sources:
            self._groups[conditions(source, self._quality)][source.treasure_class] = None
        self._bases = set(filter(items.selection.touches, world.bases))
        self._numbers: dict[Result, int] = {}
        self._odds: dict[Hashable, tuple[Numbers, Floats]] = {None: (np.zeros(0, np.intp), np.zeros((2, 0)))}

    def key(self, source: Source | None) -> Hashable:
        return source and (conditions(source, self._quality), source.treasure_class)

    def odds(self, source: Source | None) -> tuple[Numbers, Floats]:
        """Item numbers, and their figures indexed [measure, item]: the chance, then the mean count."""
        if source and self.key(source) not in self._odds:
            group = conditions(source, self._quality)
            inquiry = Inquiry(self._roller, list(self._groups[group]))
            appraisal = appraisal_for(self._world, source, self._killer, self._quality)
            results = inquiry.ask_all(appraisal, (base for base in inquiry.drops if base in self._bases))
            numbers = np.array([self._number(result) for result in results], dtype=np.intp)
            for root, figures in zip(self._groups[group], inquiry.answers(), strict=True):
                self._odds[group, root] = numbers[numbers >= 0], figures[:, numbers >= 0]
        return self._odds[self.key(source)]

    def _number(self, result: Result) -> int:
        if result not in self._numbers:
            wanted = self._items.selection.holds(result.key, result.base.code)
            self._numbers[result] = self._items.number(self._world, self._quality, result) if wanted else -1
        return self._numbers[result]


class _Moves(NamedTuple):
    """The items whose odds differ, for some sources that are alike in both games."""

    sources: list[Source]
    items: Numbers
    figures: Floats
    """Indexed [old or new, measure, item]."""


class Diff:
    def __init__(self, old: World, new: World, scope: Scope, advance: Callable[[int], object] | None) -> None:
        self._items = _Items((old, new), Selection.of(scope.items, old, new))
        self._moves: list[_Moves] = []
        pairs = _pairs(old, new, scope)
        for side, world in enumerate((old, new)):
            world.require_sound(dict.fromkeys(each.treasure_class for each in _side_of(pairs, side)))
        to_compare = {quality: doubtful(old, new, quality, pairs) for quality in scope.qualities}
        done, steps = 0, sum(map(len, to_compare.values()))
        for quality, pairs in to_compare.items():
            sides = [
                _Side(world, _side_of(pairs, side), scope.killer, quality, self._items)
                for side, world in enumerate((old, new))
            ]
            alike: dict[Hashable, list[Pair]] = defaultdict(list)
            for pair in pairs:
                alike[tuple(map(_Side.key, sides, pair))].append(pair)
            for group in alike.values():
                self._compare(sides, group)
                if advance:
                    advance((done + len(group)) * 1000 // steps - done * 1000 // steps)
                done += len(group)
        self.sources: Counter[Source] = Counter()
        """Every source that moved, with the number of its items that did."""
        for moves in self._moves:
            self.sources.update(dict.fromkeys(moves.sources, len(moves.items)))
        self.total = self.sources.total()

    def _compare(self, sides: Sequence[_Side], group: Sequence[Pair]) -> None:
        odds = list(map(_Side.odds, sides, group[0]))
        figures = np.zeros((2, 2, len(self._items.rows)))
        for side, (numbers, own) in enumerate(odds):
            figures[side][:, numbers] = own
        low, high = figures.min(axis=0), figures.max(axis=0)
        if len(moved := np.flatnonzero((high - low > _ROUNDING * high).any(axis=0))):
            sources = [source for old, new in group if (source := new or old)]
            self._moves.append(_Moves(sources, moved, figures[:, :, moved]))

    @cached_property
    def _ranked(self) -> tuple[Numbers, Numbers, Floats]:
        """Each move's owner, item and figures, by the factor between old and new and then the difference."""
        owners = np.repeat(np.arange(len(self._moves)), [len(moves.items) for moves in self._moves])
        items = np.concatenate([moves.items for moves in self._moves])
        figures = np.concatenate([moves.figures for moves in self._moves], axis=2)
        low, high = figures[:, 0].min(axis=0), figures[:, 0].max(axis=0)
        # Rounding lets equal changes tie.
        order = np.lexsort((items, (low - high).astype(np.float32), (low / high).round(9)))
        return owners[order], items[order], figures[:, :, order]

    def rows(self, item: int | None = None) -> Iterator[dict[str, Any]]:
        """The largest change first; of one item, if its number is given."""
        if not self._moves:
            return
        owners, items, figures = self._ranked
        for at in np.arange(len(items)) if item is None else np.flatnonzero(items == item):
            quality, row = self._items.rows[items[at]]
            (old_chance, old_mean), (chance, mean) = figures[:, :, at].tolist()
            change = {"quality": quality, **row.as_dict(), "chance": chance, "expected": mean}
            change |= {"old_chance": old_chance, "old_expected": old_mean}
            change["ratio"] = chance / old_chance if old_chance else None
            yield from (source.as_dict() | change for source in self._moves[owners[at]].sources)

    def lines(self, top: int) -> list[tuple[dict[str, Any], int]]:
        """Every item's largest change, then every item's next, each with how many other sources share it."""

        def lines_of(item: int) -> Iterator[tuple[dict[str, Any], int]]:
            alike = groupby(self.rows(item), lambda row: (f"{row['old_chance']:.6g}", f"{row['chance']:.6g}"))
            return ((next(rows), sum(1 for _ in rows)) for _, rows in alike)

        items = islice(dict.fromkeys(self._ranked[1].tolist()), top)
        return list(islice(filter(None, chain.from_iterable(zip_longest(*map(lines_of, items)))), top))

    def as_dict(self, top: int | None) -> dict[str, Any]:
        if min(top or self.total, self.total) > MOST_ROWS:
            raise Refusal(messages.text("too_many_changes", total=self.total, limit=MOST_ROWS))
        sources = [source.as_dict() | {"total": count} for source, count in self.sources.most_common()]
        return {"total": self.total, "sources": sources, "rows": list(islice(self.rows(), top))}


def _pairs(old: World, new: World, scope: Scope) -> list[Pair]:
    before, after = (
        {
            (each.monster, each.kind, each.difficulty, each.area): each
            for each in world.monsters.sources(scope.difficulties, uncertain=True)
        }
        for world in (old, new)
    )
    keys = {each.key for each in new.monsters.find(scope.monster)} if scope.monster else None
    return [(before.get(key), after.get(key)) for key in before | after if keys is None or key[0] in keys]


def _side_of(pairs: Sequence[Pair], side: int) -> list[Source]:
    return [source for pair in pairs if (source := pair[side])]
