"""The odds of every base, unique and set item for many sources, in NumPy.

These three qualities need no fall-backs, so the chance that a drop counts is a product: the ladder's verdict
times the row's share of its base's rows. `Inquiry` works out the same figures one drop at a time.
"""

from collections.abc import Hashable, Sequence
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from .appraisal import SUCCESS_BELOW, Found, Result
from .inquiry import Floats
from .items.ladder_table import LadderTable
from .items.outcomes import COW, Candidate
from .items.quality import Quality
from .kill import conditions, roller_for
from .source import Killer, Source
from .table import Row
from .world import World

Numbers = NDArray[np.intp]

SURVEYED = ("any", "unique", "set")
_NO_ROW = -1


class Survey:
    def __init__(
        self, world: World, sources: Sequence[Source], killer: Killer, qualities: Sequence[str]
    ) -> None:
        self._world, self._magic_find = world, killer.magic_find
        roots = dict.fromkeys(source.treasure_class for source in sources)
        self._spread = roller_for(world, killer).spread(roots, _order)
        self._drops: list[Found] = self._spread.values
        self.results: list[Result] = []
        """What the last axis of `odds` stands for."""
        self._list_results(qualities)
        self._link()
        self._chances: dict[Hashable, Floats] = {}
        self._verdicts = cache(self._work_out_verdicts)

    def odds(self, sources: Sequence[Source]) -> Floats:
        """For sources that share a class. Indexed [measure, source, result]: the chance, then the mean."""
        chances = [self._link_chances(source) for source in sources]
        figures = self._spread.odds(sources[0].treasure_class, partial(self._weigh, chances))
        size = len(sources) * len(self.results)
        if figures.shape[1] != size:
            figures = np.zeros((2, size))
        figures = figures.reshape(2, len(sources), len(self.results))
        np.minimum(figures[0], 1, out=figures[0])
        # A second copy of such a unique fails, so there is never more than one.
        np.copyto(figures[1], figures[0], where=self._once_a_game)
        return figures

    def _weigh(self, chances: list[Floats], first: int, shares: Floats) -> Floats:
        links = slice(self._first_link[first], self._first_link[first + len(shares)])
        link_shares, results = shares.take(self._link_drop[links] - first), self._link_result[links]
        totals = [np.bincount(results, each[links] * link_shares, len(self.results)) for each in chances]
        return np.concatenate(totals, dtype=np.float64)

    def _list_results(self, qualities: Sequence[str]) -> None:
        """A base's results stand together. Those of one quality form a pool, of which one is drawn."""
        outcomes = self._world.outcomes
        self._results_of: dict[Hashable, range] = {}
        candidates: list[Candidate | None] = []
        for base in dict.fromkeys(drop.entry.base for drop in self._drops):
            own: list[tuple[Quality | None, Candidate | None]] = [(None, None)] if "any" in qualities else []
            for quality in (Quality.UNIQUE, Quality.SET):
                if quality.word in qualities:
                    own += [(quality, each) for each in outcomes.rows_of(base, quality)]
            if "unique" in qualities and base.row.flag("unique"):
                own.append((Quality.UNIQUE, None))
            self._results_of[base] = range(len(self.results), len(self.results) + len(own))
            self.results += [Result(base, quality, each and each.row) for quality, each in own]
            candidates += [each for _, each in own]
        pools: dict[Hashable, int] = {}
        self._pool = np.array([pools.setdefault(each[:2], len(pools)) for each in self.results], np.intp)
        self._has_row = np.array([each is not None for each in candidates], bool)
        self._level = np.array([each.level if each else 0 for each in candidates])
        self._weight = np.array([each.weight if each and each.spawnable else 0 for each in candidates])
        self._cows_only = np.array([bool(each and each.cows_only) for each in candidates], bool)
        self._once_a_game = np.array(
            [
                quality is Quality.UNIQUE and row is not None and outcomes.once_a_game(base, row)
                for base, quality, row in self.results
            ],
            bool,
        )
        self._position_of: dict[Row | None, int] = {
            result.row: at for at, result in enumerate(self.results) if result.row
        }

    def _link(self) -> None:
        """A link joins a drop to a result that it may end as. Links are in the order of their drops."""
        spans = [self._results_of[drop.entry.base] for drop in self._drops]
        counts = [len(span) for span in spans]
        self._first_link = np.cumsum([0, *counts]).tolist()
        self._link_drop = np.repeat(np.arange(len(spans)), counts)
        self._link_result = np.array([at for span in spans for at in span], np.intp)
        named = [self._position_of.get(drop.entry.requested, _NO_ROW) for drop in self._drops]
        link_named = np.array(named, np.intp)[self._link_drop]
        # The links of drops that name a row, within that row's pool.
        links = np.flatnonzero(link_named != _NO_ROW)
        self._naming = links[self._pool[link_named[links]] == self._pool[self._link_result[links]]]
        self._named = link_named[self._naming]
        self._ladder = LadderTable(
            self._world.ladder,
            [(drop.entry.base, drop.entry.requested, drop.factors) for drop in self._drops],
        )
        # Verdicts stand in three runs, each with one for every case of the ladder: any, unique and set.
        runs = np.array(
            [(None, Quality.UNIQUE, Quality.SET).index(each.quality) for each in self.results], np.intp
        )
        self._link_verdict = (
            self._ladder.case_of[self._link_drop] + self._ladder.cases * runs[self._link_result]
        )

    def _link_chances(self, source: Source) -> Floats:
        """For each link, the chance that its drop ends as its result."""
        key = conditions(source, "unique")
        if key not in self._chances:
            can_drop = (self._level <= source.level) & (~self._cows_only | (source.stats_row == COW))
            shares = self._shares(can_drop, source).take(self._link_result)
            settled = can_drop[self._named]
            links = self._naming[settled]
            shares[links] = self._link_result[links] == self._named[settled]
            self._chances[key] = shares * self._verdicts(source.ladder_level).take(self._link_verdict)
        return self._chances[key]

    def _shares(self, can_drop: NDArray[np.bool_], source: Source) -> Floats:
        """Each result's share of its pool. A result without a row takes a pool in which no row can drop."""
        weights = self._weight * can_drop
        weights[[self._position_of[row] for row in source.view.barred if row in self._position_of]] = 0
        totals = np.bincount(self._pool, weights)[self._pool]
        shares: Floats = np.where(self._has_row, weights / np.maximum(totals, 1), totals == 0)
        return shares

    def _work_out_verdicts(self, level: int) -> Floats:
        """The chances that the ladder gives each quality, laid out as `_link` expects."""
        sides = self._ladder.sides(level, self._magic_find)
        unique, set_item = SUCCESS_BELOW / np.maximum(sides, SUCCESS_BELOW)
        return np.concatenate([np.ones(len(unique)), unique, (1 - unique) * set_item])


def _order(drop: Found) -> Hashable:
    """A class drops things under one set of factors, so that comes first."""
    return drop.factors, drop.entry.base.level
