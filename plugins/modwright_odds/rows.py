"""The odds of one kill, exact and observed, in the shape that every loot command shares."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field

from .interval import wilson

_PRECISION = 10**18


@dataclass(frozen=True)
class OddsRow:
    """One item's computed odds."""

    item: str | int
    name: str
    chance: float
    """The chance of at least one in a kill."""
    expected: float
    """The mean count in a kill."""
    _: KW_ONLY
    extra: Mapping[str, object] = field(default_factory=dict, hash=False)
    """Further columns that one game or command adds."""

    @property
    def one_in(self) -> float:
        """The N of "1 in N"."""
        return 1 / self.chance if self.chance else math.inf

    def kills_for(self, confidence: float) -> int:
        """The fewest kills after which the item has dropped with this probability."""
        if self.chance <= 0 or not 0 < confidence < 1:
            raise ValueError("the chance must be above 0, and the confidence between 0 and 1")
        if self.chance >= confidence:
            return 1
        # Rounding first keeps an exact answer, such as 2 for 0.5 and 75%, from becoming the next one.
        return math.ceil(round(math.log1p(-confidence) / math.log1p(-self.chance), 9))

    def as_dict(self) -> dict[str, object]:
        """The row as JSON and CSV show it."""
        return {
            "item": self.item,
            "name": self.name,
            **self.extra,
            "chance": self.chance,
            "expected": self.expected,
        }


def ranked(rows: Iterable[OddsRow]) -> list[OddsRow]:
    """The rows that have a chance, likeliest first; ties keep their order."""
    return sorted((row for row in rows if row.chance > 0), key=lambda row: -row.chance)


@dataclass(kw_only=True)
class Tally:
    """What a run of kills dropped."""

    kills: int = 0
    hits: Counter[Hashable] = field(default_factory=Counter)
    """For each item, the kills that dropped at least one."""
    counts: Counter[Hashable] = field(default_factory=Counter)
    """For each item, how many dropped in all."""

    def add(self, dropped: Iterable[Hashable] | Mapping[Hashable, int]) -> None:
        """Count one kill, given as its items (repeats allowed) or as a count for each."""
        self.kills += 1
        if not dropped:
            return
        for item, count in (dropped if isinstance(dropped, Mapping) else Counter(dropped)).items():
            if count > 0:
                self.hits[item] += 1
                self.counts[item] += count


@dataclass(frozen=True)
class ObservedRow:
    """One item's sampled odds beside its exact ones."""

    exact: OddsRow
    kills: int
    hits: int
    """The kills that dropped at least one."""
    count: int
    """How many dropped in all."""

    @property
    def observed_chance(self) -> float:
        """The share of the kills that dropped at least one."""
        return self.hits / self.kills

    @property
    def observed_mean(self) -> float:
        """The mean count in a kill."""
        return self.count / self.kills

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the chance, which stays sound for items seen seldom or never."""
        low, high = wilson(self.hits, self.kills, _PRECISION)
        return low / _PRECISION, high / _PRECISION

    @property
    def agrees(self) -> bool:
        """Whether the exact chance lies within the interval."""
        low, high = self.interval
        return low <= self.exact.chance <= high

    def as_dict(self) -> dict[str, object]:
        """The row as JSON and CSV show it."""
        low, high = self.interval
        return {
            **self.exact.as_dict(),
            "observed_chance": self.observed_chance,
            "observed_mean": self.observed_mean,
            "low": low,
            "high": high,
        }


def compare(
    rows: Iterable[OddsRow], tally: Tally, *, key: Callable[[OddsRow], Hashable] = lambda row: row.item
) -> list[ObservedRow]:
    """Set a tally beside the exact rows; `key` gives the item under which a row was tallied.

    An item that dropped without having a row gets one with no chance, so that the mismatch shows.
    """
    if tally.kills < 1:
        raise ValueError("the tally holds no kills")
    exact = {key(row): row for row in ranked(rows)}
    for item in tally.hits:
        if item not in exact:
            exact[item] = OddsRow(item if isinstance(item, int) else str(item), "", 0.0, 0.0)
    return [
        ObservedRow(row, tally.kills, tally.hits[item], tally.counts[item]) for item, row in exact.items()
    ]
