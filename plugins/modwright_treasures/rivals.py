"""Narrowing down which items could pay at least as much as another on one event and effect.

Every test here is one that a better item must pass, so none is lost; `dominance` compares the rest in full.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import chain
from operator import attrgetter

from modwright import Vocabulary
from modwright.rules import Region, Spans, domain, union

from .behaviour import Payout
from .comparing import Budget
from .indexes import Coverage, Ladder, grouped

_FEW_RIVALS = 4
_MOST_ANSWERS = 256
_PRIME = 2**61 - 1
_AMOUNT, _EVERY = attrgetter("amount"), attrgetter("every")
_Position = tuple[dict[str, Coverage], Ladder, dict[int, int]]


class ChannelIndex:
    """The items that pay on one channel, by their numbers within the tier."""

    def __init__(self, payouts: Mapping[int, list[Payout]], vocabulary: Vocabulary) -> None:
        self.payouts, self.vocabulary = payouts, vocabulary
        self.hulls = {m: own[0].region if len(own) == 1 else self._hull(own) for m, own in payouts.items()}
        self.amounts = Ladder((m, sum(map(_AMOUNT, own))) for m, own in payouts.items())
        self.paces = Ladder((m, min(map(_EVERY, own))) for m, own in payouts.items())
        self.facts = self._coverage(self.hulls)
        self._simple = all(len(own) == 1 for own in payouts.values())
        # Most items' first and last moments are the same few.
        self._answers: dict[tuple[int, ...], int] = {}

    def narrow(self, member: int, rivals: int) -> int:
        """The rivals that fire as widely, as often and for as much, taking each respect alone."""
        own, hull = self.payouts[member], self.hulls[member]
        rivals &= self.amounts.at_least(max(map(_AMOUNT, own)))
        rivals &= self.paces.below(min(map(_EVERY, own)) + 1)
        for fact, coverage in self.facts.items():
            rivals &= coverage.covering(hull[fact]) if fact in hull else coverage.unconstrained
        return rivals

    def narrow_further(self, member: int, rivals: int, budget: Budget) -> int:
        """Where items have several rules, the respects interact and `narrow` lets too many through."""
        if self._simple or rivals.bit_count() <= _FEW_RIVALS:
            return rivals
        own = self.payouts[member]
        additive = "amount" in own[0].kind.args
        if additive:
            totals, by_total, by_signature = self._totals
            total, signature = totals[member]
            # To be no worse anywhere, a rival pays more over all moments together, or pays exactly alike.
            rivals &= by_total.at_least(total + 1) | by_signature[signature]
        for moment, pace in self._corners(own):
            needed = _due(own, moment, pace) if additive else 1
            question = (*moment.values(), pace, needed)
            if question not in self._answers:
                if len(self._answers) == _MOST_ANSWERS:
                    self._answers.clear()
                self._answers[question] = self._paying(moment, pace, needed, budget)
            rivals &= self._answers[question]
        return rivals

    def _hull(self, own: list[Payout]) -> Region:
        """For each fact, the values at which any of the rules fires."""
        facts = self.vocabulary.facts
        hull = {}
        for fact in own[0].region:
            each = [payout.region.get(fact) for payout in own]
            if fact in facts and None not in each:
                spans = union(chain.from_iterable(filter(None, each)))
                if spans != (domain(facts[fact]),):
                    hull[fact] = spans
        return hull

    def _coverage(self, regions: Mapping[int, Region]) -> dict[str, Coverage]:
        tested = {fact for region in regions.values() for fact in region} & self.vocabulary.facts.keys()
        return {fact: Coverage((m, region.get(fact)) for m, region in regions.items()) for fact in tested}

    @cached_property
    def _domains(self) -> dict[str, Spans]:
        tested = {fact for own in self.payouts.values() for payout in own for fact in payout.region}
        return {name: (domain(fact),) for name, fact in self.vocabulary.facts.items() if name in tested}

    @cached_property
    def _totals(self) -> tuple[dict[int, tuple[int, int]], Ladder, dict[int, int]]:
        """Each item's pay summed over every moment, plain and with a pseudo-random weight for each moment."""
        totals = {}
        for member, own in self.payouts.items():
            total = signature = 0
            for payout in own:
                moments = weight = payout.amount
                for axis, (fact, whole) in enumerate(self._domains.items()):
                    values, weighted = _measure(3 + 2 * axis, payout.region.get(fact, whole))
                    moments *= values
                    weight *= weighted
                total += moments
                signature += weight
            totals[member] = total, signature % _PRIME
        by_total = Ladder((member, total) for member, (total, _) in totals.items())
        return totals, by_total, grouped((member, signature) for member, (_, signature) in totals.items())

    @cached_property
    def _positions(self) -> list[_Position]:
        """The regions, paces and amounts of the items' first payouts; then of their second, and so on."""
        positions: list[_Position] = []
        while nth := {m: own[len(positions)] for m, own in self.payouts.items() if len(own) > len(positions)}:
            where = self._coverage({member: payout.region for member, payout in nth.items()})
            paces = Ladder((member, payout.every) for member, payout in nth.items())
            positions.append(
                (where, paces, grouped((member, payout.amount) for member, payout in nth.items()))
            )
        return positions

    def _corners(self, own: list[Payout]) -> Iterator[tuple[dict[str, int], int]]:
        """For each payout the first and the last moment at which it fires, with its pace."""
        for payout in own:
            first, last = {}, {}
            for fact, whole in self._domains.items():
                spans = payout.region.get(fact, whole)
                first[fact], last[fact] = spans[0][0], spans[-1][1]
            yield first, payout.every
            yield last, payout.every

    def _paying(self, moment: dict[str, int], pace: int, needed: int, budget: Budget) -> int:
        """The items that pay at least so much at one moment, at this pace or a faster one."""
        by_sum = {0: -1}
        for where, paces, by_amount in self._positions:
            budget.spend(len(where) + len(by_sum) * len(by_amount))
            firing = paces.below(pace + 1)
            for fact, coverage in where.items():
                firing &= coverage.at(moment[fact])
            for reached, members in list(by_sum.items()):
                for amount, payers in by_amount.items():
                    if more := members & firing & payers:
                        total = min(reached + amount, needed)
                        by_sum[total] = by_sum.get(total, 0) | more
        return by_sum.get(needed, 0)


def _due(payouts: list[Payout], moment: dict[str, int], pace: int) -> int:
    due = 0
    for payout in payouts:
        if payout.every <= pace and fires(payout.region, moment):
            due += payout.amount
    return due


def fires(region: Region, moment: dict[str, int]) -> bool:
    for fact, spans in region.items():
        if fact not in moment:
            continue
        for low, high in spans:
            if low <= moment[fact] <= high:
                break
        else:
            return False
    return True


@lru_cache(_MOST_ANSWERS)
def _measure(base: int, spans: Spans) -> tuple[int, int]:
    """How many values there are, and a multiple of the sum of `base ** value`, however they are cut up."""
    values = weight = 0
    for low, high in spans:
        values += high + 1 - low
        weight += _power(base, high + 1) - _power(base, low)
    return values, weight


@lru_cache(_MOST_ANSWERS)
def _power(base: int, exponent: int) -> int:
    return pow(base, exponent, _PRIME)
