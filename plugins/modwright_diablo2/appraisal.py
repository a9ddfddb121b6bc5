"""What a picked item turns out to be, as chances: the quality ladder, the choice of row, the fall-backs."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from modwright_loot import Factors

from .bases import Base
from .classes import ItemEntry
from .items.outcomes import FALL_BACK, Outcomes
from .items.quality import Ladder, Quality, quality_of
from .table import Row

SUCCESS_BELOW = 128
"""A rung of the ladder succeeds on a roll under this."""

NAMED = (Quality.UNIQUE, Quality.SET)


class Found(NamedTuple):
    """An entry, with the factors that were in force where it was picked."""

    entry: ItemEntry
    factors: Factors


class Verdict(NamedTuple):
    """An entry, and the quality that the ladder gave it."""

    entry: ItemEntry
    quality: Quality


class Result(NamedTuple):
    """What a row of odds counts."""

    base: Base
    quality: Quality | None = None
    """None for any."""
    row: Row | None = None
    """The UniqueItems or SetItems row."""

    @property
    def key(self) -> str:
        """The `item` of its row."""
        return self.row.text("index") if self.row else self.base.code


@dataclass(frozen=True)
class Appraisal:
    """The conditions under which drops are judged, and the quality that is being counted."""

    ladder: Ladder
    outcomes: Outcomes
    level: int
    ladder_level: int
    magic_find: int
    monster: int | None
    barred: frozenset[Row]
    quality: Quality | None
    finished: bool

    def chances(self, found: Found) -> dict[Result, float]:
        """What one such drop ends as if it is the game's first. Results that cannot matter may be absent."""
        entry = found.entry
        if self.quality is None:
            return {Result(entry.base): 1.0}
        chances: dict[Result, float] = defaultdict(float)
        untried = 1.0
        for quality, sides in self.rungs(entry, found.factors):
            success = SUCCESS_BELOW / max(sides, SUCCESS_BELOW)
            if untried and self.may_count(quality):
                if rows := self.rows(entry, quality):
                    total = sum(weight for _, weight in rows)
                    for row, weight in rows:
                        chances[Result(entry.base, quality, row)] += untried * success * weight / total
                else:
                    ends = self.ends(entry.base, quality)
                    for result in filter(None, ends):
                        chances[result] += untried * success / len(ends)
            untried *= 1 - success
        return chances

    def ways(self, verdict: Verdict) -> list[tuple[Result | None, int]]:
        """What the first roll of an item's own stream chooses among: rows, or else the sides of a coin."""
        entry, quality = verdict
        if self.quality is None:
            return [(Result(entry.base), 1)]
        if not self.may_count(quality):
            return [(None, 1)]
        if rows := self.rows(entry, quality):
            return [(Result(entry.base, quality, row), weight) for row, weight in rows]
        return [(result, 1) for result in self.ends(entry.base, quality)]

    def rungs(self, entry: ItemEntry, factors: Factors) -> tuple[tuple[Quality, int], ...]:
        """The ladder's tries. An entry that names a unique or a set item has only the one, which is sure."""
        if entry.requested:
            return ((quality_of(entry.requested), 0),)
        return self.ladder.rungs(entry.base, self.ladder_level, self.magic_find, factors[:4])

    def may_count(self, verdict: Quality) -> bool:
        """Whether this verdict of the ladder can end in the quality that is counted."""
        if not self.finished or self.quality in NAMED:
            return verdict is self.quality
        end: Quality | None = verdict
        while end and end is not self.quality:
            end = FALL_BACK.get(end)
        return end is not None

    def rows(self, entry: ItemEntry, verdict: Quality) -> list[tuple[Row, int]]:
        """The unique or set rows that the item's own stream chooses among."""
        if verdict not in NAMED:
            return []
        return self.outcomes.candidates(
            entry.base, self.level, verdict, self.monster, entry.requested, self.barred
        )

    def ends(self, base: Base, verdict: Quality) -> list[Result | None]:
        """What an item that gets no row ends as; two results if a coin decides, tails first."""
        heads = self._without_row(base, verdict, heads=True)
        # The coin can only take a magic item's one affix away.
        if not self.finished or not heads or heads.quality is not Quality.MAGIC:
            return [heads]
        return list(dict.fromkeys((self._without_row(base, verdict, heads=False), heads)))

    def _without_row(self, base: Base, verdict: Quality, heads: bool) -> Result | None:
        if self.quality in NAMED:
            stays = verdict is Quality.UNIQUE and base.row.flag("unique")
            return Result(base, verdict) if stays else None
        if not self.finished:
            return Result(base, verdict)
        return Result(base, self.outcomes.settle(base, self.level, verdict, heads=heads))

    def is_limited(self, result: Result) -> bool:
        """Whether a second one in the kill fails."""
        if not self.finished or result.quality is not Quality.UNIQUE or result.row is None:
            return False
        return self.outcomes.once_a_game(result.base, result.row)

    def second(self, result: Result) -> Result | None:
        """What a second one in the kill ends as."""
        return self.repeat(result.base) if self.is_limited(result) else result

    def repeat(self, base: Base) -> Result | None:
        """What a unique that has already dropped becomes."""
        return self._without_row(base, Quality.RARE, heads=True)
