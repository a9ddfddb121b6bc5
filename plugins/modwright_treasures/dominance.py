"""The red line on items that nobody would choose.

Comparing every pair would take minutes on a large set. So indexes first narrow each item's rivals to
those that are no worse in every single respect, and only those are compared in full.

An exact copy counts as dominated: the dearer of the two is reported, else the later. Each tier has two
limits: its items times the ranges of values in all their conditions (MAX_INDEX_BITS), and the steps of work
(MAX_STEPS, and more for each item), which only many items of many rules that nearly cover each other reach.
Tiers are compared with each other only while all of them together are within both.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

from modwright import Content, Entry, Finding, Mod, Note

from .behaviour import Payout
from .comparing import Budget, Channel, Item, TooMuch, descriptions, no_worse, ranges
from .contenders import Contenders
from .estimates import Estimates
from .indexes import Ladder, grouped, members
from .model import SLOT_TIERS, Treasure
from .rivals import ChannelIndex
from .wording import messages

MAX_INDEX_BITS = 2_500_000_000
MAX_STEPS = 5_000_000
MAX_STEPS_AN_ITEM = 2000
_COMPARED = ("tier", "rules", "params", "charges", "target", "unlock", "counters", "modifiers", "tags")


def check_dominance(
    legal: Mapping[Entry[Treasure], Estimates], content: Content, ranges: Hashable
) -> list[Finding]:
    described = descriptions(legal, content, ranges)
    families = Counter(item.family for item in described)
    items = [item for item in described if (item.channels or item.numbers) and families[item.family] > 1]
    memory = content.check_memory("treasures.dominance")
    contenders = memory["contenders"].among(items) if memory else None
    contending: list[Item] = []
    findings = list(_judge_tiers(items if contenders is None else contenders, content, contending))
    if any(finding.code == "limit-exceeded" for finding in findings):
        memory.clear()
    elif contenders is None:
        memory["contenders"] = Contenders(items, contending, content.vocabulary)
    return findings


def _judge_tiers(items: list[Item], content: Content, contending: list[Item]) -> Iterator[Finding]:
    """The items that may be no worse, or no better, than another are added to `contending`."""
    tiers: dict[str, list[Item]] = defaultdict(list)
    for item in items:
        tiers[item.entry.value.tier].append(item)
    # One index of every tier also compares across tiers. Past its limits, each tier is judged alone.
    if len(tiers) > 1:
        with suppress(TooMuch):
            yield from _judge([item for own in tiers.values() for item in own], content, contending)
            return
    for tier, own in tiers.items():
        try:
            yield from _judge(own, content, contending)
        except TooMuch as excess:
            for mod in excess.mods:
                yield messages.finding("limit-exceeded.comparing", content.mods[mod].place, tier=tier)


def _judge(items: list[Item], content: Content, contending: list[Item]) -> list[Finding]:
    _check_size(items)
    field = _Field(items, content)
    gravest: dict[object, Finding] = {}
    for finding in field.findings():
        weak = _pair(finding)[0]
        if weak not in gravest or (finding.severity, gravest[weak].severity) == ("error", "warning"):
            gravest[weak] = finding
    contending += [items[member] for member in members(field.contending)]
    found = list(gravest.values())
    # An item that an error names must change anyway, so what else it beats would be a second message.
    named: set[object] = set()
    for finding in found:
        if finding.severity == "error":
            named.update(_pair(finding))
    return [f for f in found if f.code != "dominated-by-lower-tier" or named.isdisjoint(_pair(f))]


def _pair(finding: Finding) -> tuple[object, object]:
    values = finding.message.values or {}
    return values["weak"], values["strong"]


def _check_size(items: list[Item]) -> None:
    """The indexes hold a bit for each item and each range of values in any item's conditions."""
    counts = Counter(item.entry.mod.id for item in items)
    shares: Counter[str] = Counter()
    # Of mods with equal shares, the later is named first.
    for item in reversed(items):
        shares[item.entry.mod.id] += sum(map(ranges, item.channels.values())) or 1
    # All that must go are named at once, or skipping them would take a whole load for each.
    heaviest = []
    items_left, ranges_left = len(items), shares.total()
    for mod, share in shares.most_common():
        if items_left * ranges_left <= MAX_INDEX_BITS:
            break
        heaviest.append(mod)
        items_left -= counts[mod]
        ranges_left -= share
    if heaviest:
        raise TooMuch(heaviest)


class _Field:
    """Items that compete for slots."""

    def __init__(self, items: list[Item], content: Content) -> None:
        self.items, self.content = items, content
        self.contending = 0
        """The items that `findings` compared in full."""
        self._budget = Budget(MAX_STEPS + MAX_STEPS_AN_ITEM * len(items))
        self._no_worse = partial(no_worse, vocabulary=content.vocabulary, budget=self._budget)
        payouts: dict[Channel, dict[int, list[Payout]]] = defaultdict(dict)
        numbers: dict[Hashable, list[tuple[int, int]]] = defaultdict(list)
        for member, item in enumerate(items):
            for channel, own in item.channels.items():
                payouts[channel][member] = own
            for name, value in item.numbers.items():
                numbers[name].append((member, value))
        self.channels = {channel: ChannelIndex(own, content.vocabulary) for channel, own in payouts.items()}
        self.numbers = {name: Ladder(values) for name, values in numbers.items()}
        self.drawbacks = {name: ladder for name, ladder in self.numbers.items() if ladder.values[0] < 0}
        self.tiers = grouped((member, item.entry.value.tier) for member, item in enumerate(items))
        self.up_to = dict(self.tiers)
        """For each tier, its items and those of lower ones. A legendary has no slot to compete for."""
        for index, tier in enumerate(SLOT_TIERS):
            self.up_to[tier] = sum(self.tiers.get(each, 0) for each in SLOT_TIERS[: index + 1])
        self.families = grouped((member, item.family) for member, item in enumerate(items) if item.can_win)
        self._authors_of: dict[int, frozenset[str]] = {}
        self._errors_of: dict[str, dict[object, Finding]] = {}
        self._relatives_of: dict[Mod, int] = {}

    def findings(self) -> Iterator[Finding]:
        for member, item in enumerate(self.items):
            if not item.can_lose:
                continue
            tier = item.entry.value.tier
            rivals, self._budget.payer = (
                self.up_to[tier] & self.families.get(item.family, 0),
                item.entry.mod.id,
            )
            for channel in item.channels:
                rivals = self.channels[channel].narrow(member, rivals)
            for name, value in item.numbers.items():
                if value > 0:
                    rivals &= self.numbers[name].at_least(value)
            for name, ladder in self.drawbacks.items():
                rivals &= ~ladder.below(min(item.numbers.get(name, 0), 0))
            for channel in item.channels:
                rivals = self.channels[channel].narrow_further(member, rivals, self._budget)
            rivals &= ~(1 << member)
            if not rivals:
                continue
            self.contending |= rivals | 1 << member
            peers = rivals & self.tiers[tier]
            finding = self._judge(member, peers) or self._judge_by_lower_tiers(member, rivals ^ peers)
            if finding:
                yield finding

    def _judge_by_lower_tiers(self, member: int, rivals: int) -> Finding | None:
        for rival in members(rivals):
            if self._no_worse(self.items[rival], self.items[member]):
                return self._report("dominated-by-lower-tier", member, rival)
        return None

    def _judge(self, member: int, rivals: int) -> Finding | None:
        """The gravest verdict on one item."""
        no_dearer = rivals
        for ladder, price in zip(self._prices, self.items[member].price, strict=True):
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

    def _dominated_alone(self, mod: str) -> dict[object, Finding]:
        if mod not in self._errors_of:
            errors = [error for error in self.content.errors_alone(mod) if error.code == "dominated"]
            self._errors_of[mod] = {_pair(error)[0]: error for error in errors}
        return self._errors_of[mod]

    def _beats(self, rival: int, member: int) -> bool:
        a, b = self.items[rival], self.items[member]
        if a.entry is b.entry or not self._no_worse(a, b):
            return False
        if not self._are_clones(a, b):
            return True
        # Of two clones the dearer loses, else the later.
        cheaper, dearer = (
            any(x < y for x, y in zip(p.price, q.price, strict=True)) for p, q in ((a, b), (b, a))
        )
        return cheaper if cheaper != dearer else rival < member

    def _are_clones(self, strong: Item, weak: Item) -> bool:
        return strong.can_lose and weak.can_win and self._no_worse(weak, strong)

    def _authors(self, member: int) -> frozenset[str]:
        if member not in self._authors_of:
            self._authors_of[member] = self.items[member].entry.authors(*_COMPARED)
        return self._authors_of[member]

    def _last_author(self, authors: frozenset[str]) -> Mod:
        return max((self.content.mods[name] for name in authors), key=lambda mod: mod.rank)

    def _related(self, first: int, second: int) -> bool:
        """Whether one mod, with its dependencies, wrote all that was compared."""
        authors = self._authors(first) | self._authors(second)
        last = self._last_author(authors)
        return all(last.builds_on(self.content.mods[name]) for name in authors)

    @cached_property
    def _prices(self) -> list[Ladder]:
        return [
            Ladder(enumerate(column)) for column in zip(*(item.price for item in self.items), strict=True)
        ]

    @cached_property
    def _by_last_author(self) -> dict[Mod, int]:
        return grouped(
            (member, self._last_author(self._authors(member))) for member in range(len(self.items))
        )

    def _related_to(self, mod: Mod) -> int:
        if mod not in self._relatives_of:
            groups = self._by_last_author.items()
            related = [group for other, group in groups if mod.builds_on(other) or other.builds_on(mod)]
            self._relatives_of[mod] = sum(related)
        return self._relatives_of[mod]

    def _report(self, key: str, member: int, rival: int) -> Finding:
        """Points at whichever of the two the last-loading author wrote."""
        weak, strong = self.items[member].entry, self.items[rival].entry
        last = self._last_author(self._authors(member) | self._authors(rival))
        mine, theirs = (weak, strong) if last.id in self._authors(member) else (strong, weak)
        place = mine.blame(*((name,) for name in _COMPARED)) if mine.patched else mine.place()
        if place.file.mod != last.id or (place.path or ("",))[0] != "patch":
            place = mine.place() if mine.mod is last else place
        clone = self._are_clones(self.items[rival], self.items[member])
        note = Note(messages.text("compared_with", other=theirs.id), theirs.place())
        variant = ".clone" if clone else "" if mine is weak else ".stronger"
        tiers: dict[str, Any] = {"tier": weak.value.tier, "lower": strong.value.tier}
        return messages.finding(key + variant, place, notes=[note], weak=weak.id, strong=strong.id, **tiers)
