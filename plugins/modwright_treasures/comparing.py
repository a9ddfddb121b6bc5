"""Whether one item is no worse than another, at every moment of play.

A larger amount, a smaller `every`, a larger window, more charges, a shorter period and an extra effect are
each better. A multiplier under 100 is a drawback, except that making a reward rarer is an effect of its own.
A counter that never changes, a `limit` that cannot be reached and a tag that nobody counts make no
difference. An item whose conditions overlap in more than MOST_CASES ways is compared only rule for rule, and
one with a tag that another item counts is not judged.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from modwright import Content, Entry, Vocabulary

from .behaviour import MOST_CASES, Payout, cases, merged, strengths
from .estimates import Estimate, Estimates
from .model import Treasure, window
from .shapes import Shape, counted_tags
from .terms import UNLOCK_COUNTERS

_UNLIMITED = 2**62
_PERIODS = {"adventure": 1, "level": 2, "battle": 3}
_STEPS_TO_BEGIN = 50
_NO_TAGS: frozenset[str] = frozenset()

Channel = tuple[object, ...]
"""An event, an effect, and its arguments other than the amount."""


@dataclass(slots=True)
class Item:
    entry: Entry[Treasure]
    channels: dict[Channel, list[Payout]]
    """On each, one payout for each rule."""
    numbers: dict[Hashable, int]
    """Parameters, charges and window, scaled so that more is better and 0 is the same as none."""
    price: tuple[int, ...]
    family: Hashable
    """It is compared only within this."""
    can_win: bool = True
    """False if the item may do less than this, so that nothing follows from this being the better."""
    can_lose: bool = True


def descriptions(
    legal: Mapping[Entry[Treasure], Estimates], content: Content, ranges: Hashable
) -> list[Item]:
    """One for an item whose effect is known exactly. Any other has three.

    One item is surely no worse than another if the least that it does is no worse than the most that the
    other does, or if the two are written alike and none of its numbers is lower. `ranges` stands for all
    that the estimates depend on, beside their entries.
    """
    vocabulary = content.vocabulary
    readers: Counter[str] = Counter()
    if any(entry.value.tags for entry in legal):
        for tags in content.check_each("treasures.tags", legal, lambda entry: counted_tags(entry.value)):
            readers.update(tags)

    def describe(entry: Entry[Treasure]) -> tuple[Item, ...]:
        least, most = legal[entry]
        own = counted_tags(entry.value) if entry.value.tags else ()
        # A tag that another item counts may be worth anything.
        tags = frozenset(tag for tag in entry.value.tags if readers[tag] > (tag in own)) or _NO_TAGS
        item = _describe(entry, most, tags, vocabulary)
        if least == most:
            return (item,)
        shape = Shape(entry.value)
        params = Estimate(most.payouts, strengths(entry.value.params, vocabulary))
        numbers = _describe(entry, params, tags, vocabulary).numbers | shape.numbers
        return (
            replace(item, can_win=False),
            replace(_describe(entry, least, tags, vocabulary), can_lose=False),
            Item(entry, {}, numbers | {"shape": 1}, item.price, (tags, shape.key)),
        )

    read = frozenset((tag, count > 1) for tag, count in readers.items())
    described = content.check_each(("treasures.descriptions", ranges, read), legal, describe)
    return [item for items in described for item in items]


def _describe(entry: Entry[Treasure], estimate: Estimate, family: Hashable, vocabulary: Vocabulary) -> Item:
    treasure = entry.value
    channels: dict[Channel, list[Payout]] = {}
    numbers: dict[Hashable, int] = {}
    for payout in merged(estimate.payouts):
        channel = _one_of_each((payout.event, payout.kind.name, payout.other_args))
        channels.setdefault(channel, []).append(payout)
        if payout.kind.spatial and payout.event == "item_used":
            numbers["width"], numbers["height"] = window(treasure, vocabulary) or (_UNLIMITED, _UNLIMITED)
    if estimate.payouts:
        charges = treasure.charges
        numbers["count"], numbers["per"] = (
            (charges.count, _PERIODS[charges.per]) if charges else (_UNLIMITED, _UNLIMITED)
        )
    numbers.update(estimate.constants.items())
    needs = treasure.unlock.requires
    counters = [needs.get(name, 0) for name in UNLOCK_COUNTERS] if needs else [0] * len(UNLOCK_COUNTERS)
    return Item(entry, channels, numbers, _one_of_each((treasure.unlock.keystones or 0, *counters)), family)


@lru_cache(maxsize=1024)
def _one_of_each(values: tuple[Any, ...]) -> tuple[Any, ...]:
    """An equal tuple. Thousands of copies would bring on more passes of the garbage collector."""
    return values


class TooMuch(Exception):
    """Comparing would take too long or too much memory. `mods` are those that add the most."""

    def __init__(self, mods: list[str]) -> None:
        self.mods = mods


class Budget:
    """Steps of work, each under a microsecond. `payer` is the mod that the next ones are due to."""

    def __init__(self, steps: int) -> None:
        self._left, self._spent, self.payer = steps, Counter[str](), ""

    def spend(self, steps: int) -> None:
        self._spent[self.payer] += steps
        self._left -= steps
        if self._left < 0:
            raise TooMuch([mod for mod, _ in self._spent.most_common(1)])


def no_worse(a: Item, b: Item, vocabulary: Vocabulary, budget: Budget) -> bool:
    budget.payer = max(a.entry.mod, b.entry.mod, key=lambda mod: mod.rank).id
    budget.spend(_STEPS_TO_BEGIN)
    if any(a.numbers.get(name, 0) < b.numbers.get(name, 0) for name in (*a.numbers, *b.numbers)):
        return False
    return all(
        channel in a.channels and _pays_as_much(a.channels[channel], own, vocabulary, budget)
        for channel, own in b.channels.items()
    )


def _pays_as_much(a: list[Payout], b: list[Payout], vocabulary: Vocabulary, budget: Budget) -> bool:
    """At every moment, and for every pace of `every`, at least as much."""
    total = sum if "amount" in b[0].kind.args else any
    found = cases([payout.region for payout in (*a, *b)], vocabulary)
    budget.spend(ranges([*a, *b]) + (MOST_CASES if found is None else len(found)))
    if found is None:
        return Counter(map(_as_written, b)) <= Counter(map(_as_written, a))
    for case in found:
        ours = [payout for index, payout in enumerate(a) if case >> index & 1]
        theirs = [payout for index, payout in enumerate(b, len(a)) if case >> index & 1]
        paces = {payout.every for payout in theirs}
        budget.spend((len(a) + len(b)) * (1 + len(paces)))
        for pace in paces:
            paid, owed = (total(p.amount for p in side if p.every <= pace) for side in (ours, theirs))
            if paid < owed:
                return False
    return True


def ranges(payouts: list[Payout]) -> int:
    """How many ranges of values their conditions hold."""
    count = 0
    for payout in payouts:
        count += sum(map(len, payout.region.values()))
    return count


def _as_written(payout: Payout) -> Hashable:
    return payout.amount, payout.every, frozenset(payout.region.items())
