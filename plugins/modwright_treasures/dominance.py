"""The red line on items that nobody would choose.

Comparing every pair would take minutes on a large set. So indexes first narrow each item's rivals to
those that are no worse in every single respect, and only those are compared in full.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from modwright import (
    UNLOCK_COUNTERS,
    Content,
    Entry,
    Finding,
    Mod,
    Note,
    Vocabulary,
)

from .behaviour import Payout, cases, strengths
from .indexes import Ladder, bits, members
from .model import Treasure, window
from .rivals import ChannelIndex
from .wording import messages

_COMPARED = ("tier", "rules", "params", "charges", "target", "unlock")
_UNLIMITED = 2**62
_PERIODS = {"adventure": 1, "level": 2, "battle": 3}

Channel = tuple[object, ...]
"""An event, an effect, and its arguments other than the amount."""


@dataclass(slots=True)
class _Item:
    entry: Entry[Treasure]
    channels: dict[Channel, list[Payout]]
    numbers: dict[Hashable, int]
    """Parameters, charges and window, scaled so that more is better and 0 is the same as none."""
    price: tuple[int, ...]


def check_dominance(
    legal: Sequence[tuple[Entry[Treasure], list[Payout]]], content: Content
) -> Iterator[Finding]:
    tiers: dict[str, list[_Item]] = defaultdict(list)
    for entry, payouts in legal:
        item = _describe(entry, payouts, content.vocabulary)
        if item.channels or item.numbers:
            tiers[entry.value.tier].append(item)
    for items in tiers.values():
        yield from _Tier(items, content).findings()


def _describe(entry: Entry[Treasure], payouts: list[Payout], vocabulary: Vocabulary) -> _Item:
    treasure = entry.value
    channels: dict[Channel, list[Payout]] = {}
    numbers: dict[Hashable, int] = {}
    for payout in payouts:
        channels.setdefault((payout.event, payout.kind.name, payout.other_args), []).append(payout)
        if payout.kind.spatial and payout.event == "item_used":
            numbers["width"], numbers["height"] = window(treasure, vocabulary) or (_UNLIMITED, _UNLIMITED)
    if payouts:
        charges = treasure.charges
        numbers["count"], numbers["per"] = (
            (charges.count, _PERIODS[charges.per]) if charges else (_UNLIMITED, _UNLIMITED)
        )
    if treasure.params:
        numbers |= strengths(treasure.params, vocabulary)
    needs = treasure.unlock.requires
    counters = [needs.get(name, 0) for name in UNLOCK_COUNTERS] if needs else [0] * len(UNLOCK_COUNTERS)
    return _Item(entry, channels, numbers, (treasure.unlock.keystones or 0, *counters))


class _Tier:
    def __init__(self, items: list[_Item], content: Content) -> None:
        self.items, self.content = items, content
        payouts: dict[Channel, dict[int, list[Payout]]] = defaultdict(dict)
        numbers: dict[Hashable, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
        for member, item in enumerate(items):
            for channel, own in item.channels.items():
                payouts[channel][member] = own
            for name, value in item.numbers.items():
                numbers[name][value].append(member)
        self.channels = {channel: ChannelIndex(own, content.vocabulary) for channel, own in payouts.items()}
        self.numbers = {name: Ladder(by_value) for name, by_value in numbers.items()}
        self.drawbacks = {name: ladder for name, ladder in self.numbers.items() if ladder.values[0] < 0}
        self.everyone = (1 << len(items)) - 1
        self._authors = cache(self._authors_of)
        self._prices = cache(self._price_ladders)
        self._by_last_author = cache(self._group_by_last_author)
        self._dominated_alone = cache(self._errors_by_item)
        self._related_to = cache(self._items_related_to)

    def findings(self) -> Iterator[Finding]:
        for member, item in enumerate(self.items):
            rivals = self.everyone
            for channel in item.channels:
                rivals = self.channels[channel].narrow(member, rivals)
            for name, value in item.numbers.items():
                if value > 0:
                    rivals &= self.numbers[name].at_least(value)
            for name, ladder in self.drawbacks.items():
                rivals &= ~ladder.below(min(item.numbers.get(name, 0), 0))
            for channel in item.channels:
                rivals = self.channels[channel].narrow_further(member, rivals)
            if (rivals := rivals ^ 1 << member) and (finding := self._judge(member, rivals)):
                yield finding

    def _judge(self, member: int, rivals: int) -> Finding | None:
        """The gravest verdict on one item."""
        no_dearer = rivals
        for ladder, price in zip(self._prices(), self.items[member].price, strict=True):
            no_dearer &= ladder.below(price + 1)
        related = no_dearer & self._related_to(self._last_author(self._authors(member)))
        for rival in members(related):
            if self._related(member, rival) and self._beats(rival, member):
                return self._report("dominated", member, rival)
        for group in (no_dearer, rivals & ~no_dearer):
            for rival in members(group):
                if self._beats(rival, member):
                    key = "dominated-but-cheaper" if self._related(member, rival) else "dominated-across-mods"
                    return self._error_without_strangers(member, rival) or self._report(key, member, rival)
        return None

    def _error_without_strangers(self, member: int, rival: int) -> Finding | None:
        """A stranger's patch to a pair that is dominated anyway must not turn the error into a warning."""
        mods = self.content.mods
        if all(self.items[m].entry.mod.builds_on(mods[a]) for m in (member, rival) for a in self._authors(m)):
            return None
        authors = sorted(self._authors(member) | self._authors(rival))
        errors = (self._dominated_alone(mod).get(self.items[member].entry.id) for mod in authors)
        return next(filter(None, errors), None)

    def _errors_by_item(self, mod: str) -> dict[object, Finding]:
        errors = (error for error in self.content.errors_alone(mod) if error.code == "dominated")
        return {(error.message.values or {})["weak"]: error for error in errors}

    def _beats(self, rival: int, member: int) -> bool:
        a, b = self.items[rival], self.items[member]
        if not _no_worse(a, b, self.content.vocabulary):
            return False
        if not _no_worse(b, a, self.content.vocabulary):
            return True
        # Of two clones the dearer loses, else the later.
        cheaper, dearer = (
            any(x < y for x, y in zip(p.price, q.price, strict=True)) for p, q in ((a, b), (b, a))
        )
        return cheaper if cheaper != dearer else rival < member

    def _authors_of(self, member: int) -> frozenset[str]:
        return self.items[member].entry.authors(*_COMPARED)

    def _last_author(self, authors: frozenset[str]) -> Mod:
        return max((self.content.mods[name] for name in authors), key=lambda mod: mod.rank)

    def _related(self, first: int, second: int) -> bool:
        """Whether one mod, with its dependencies, wrote all that was compared."""
        authors = self._authors(first) | self._authors(second)
        last = self._last_author(authors)
        return all(last.builds_on(self.content.mods[name]) for name in authors)

    def _price_ladders(self) -> list[Ladder]:
        columns: list[dict[int, list[int]]] = [defaultdict(list) for _ in self.items[0].price]
        for member, item in enumerate(self.items):
            for column, price in zip(columns, item.price, strict=True):
                column[price].append(member)
        return list(map(Ladder, columns))

    def _group_by_last_author(self) -> dict[Mod, int]:
        groups = defaultdict(list)
        for member in range(len(self.items)):
            groups[self._last_author(self._authors(member))].append(member)
        return {mod: bits(group) for mod, group in groups.items()}

    def _items_related_to(self, mod: Mod) -> int:
        return sum(
            group
            for other, group in self._by_last_author().items()
            if mod.builds_on(other) or other.builds_on(mod)
        )

    def _report(self, key: str, member: int, rival: int) -> Finding:
        """Points at whichever of the two the last-loading author wrote."""
        weak, strong = self.items[member].entry, self.items[rival].entry
        last = self._last_author(self._authors(member) | self._authors(rival))
        mine, theirs = (weak, strong) if last.id in self._authors(member) else (strong, weak)
        place = mine.blame(*((name,) for name in _COMPARED)) if mine.patched else mine.place()
        if place.file.mod != last.id or (place.path or ("",))[0] != "patch":
            place = mine.place() if mine.mod is last else place
        clone = _no_worse(self.items[member], self.items[rival], self.content.vocabulary)
        note = Note(messages.text("compared_with", other=theirs.id), theirs.place())
        variant = ".clone" if clone else "" if mine is weak else ".stronger"
        return messages.finding(
            key + variant, place, notes=[note], weak=weak.id, strong=strong.id, tier=weak.value.tier
        )


def _no_worse(a: _Item, b: _Item, vocabulary: Vocabulary) -> bool:
    if any(a.numbers.get(name, 0) < b.numbers.get(name, 0) for name in a.numbers.keys() | b.numbers.keys()):
        return False
    return all(
        channel in a.channels and _pays_as_much(a.channels[channel], own, vocabulary)
        for channel, own in b.channels.items()
    )


def _pays_as_much(a: list[Payout], b: list[Payout], vocabulary: Vocabulary) -> bool:
    """At every moment, and for every pace of `every`, at least as much."""
    both = [*a, *b]
    total = sum if "amount" in both[0].kind.args else any
    found = cases([payout.region for payout in both], vocabulary)
    if found is None:
        return {_as_written(payout) for payout in b} <= {_as_written(payout) for payout in a} and len(
            a
        ) >= len(b)
    for case in found:
        firing = [(index < len(a), payout) for index, payout in enumerate(both) if case >> index & 1]
        for pace in {payout.every for ours, payout in firing if not ours}:
            paid = [
                total(p.amount for ours, p in firing if ours == side and p.every <= pace)
                for side in (True, False)
            ]
            if paid[0] < paid[1]:
                return False
    return True


def _as_written(payout: Payout) -> Hashable:
    return payout.amount, payout.every, frozenset(payout.region.items())
