"""What an item does, in a form that can be compared whatever its wording."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from modwright import EffectKind, Entry, Vocabulary
from modwright.rules import COUNTER_EFFECTS, Effect, Limit, Region, Rule, TermChecker, domain, parse

from .model import Treasure

MOST_CASES = 4096
_ONLY_AMOUNT = {"amount"}


class Payout(NamedTuple):
    """One effect of one rule that can fire."""

    event: str
    kind: EffectKind
    other_args: tuple[tuple[str, Any], ...]
    amount: int
    """For an expression, the most that it can be."""
    every: int
    region: Region
    rule: int
    position: int
    """In the rule's `do`."""
    limit: Limit | None


def payouts_of(entry: Entry[Treasure], index: int, region: Region, checker: TermChecker) -> list[Payout]:
    """All that a sound rule might pay, whatever its counters hold."""
    rule, found = entry.value.rules[index], []
    shared = about_facts(rule, region, checker.vocabulary)
    for position, effect in enumerate(rule.do):
        if effect.effect in COUNTER_EFFECTS:
            continue
        kind = checker.vocabulary.effects[effect.effect]
        others = _other_arguments(effect, kind)
        amount = effect.amount
        if isinstance(amount, str) or others:
            amount = checker.amounts(entry, rule, position, region)[1]
        found.append(Payout(rule.on, kind, others, amount, rule.every, shared, index, position, rule.limit))
    return found


def _other_arguments(effect: Effect, kind: EffectKind) -> tuple[tuple[str, Any], ...]:
    if kind.args.keys() <= _ONLY_AMOUNT:
        return ()
    return tuple((name, _hashable(effect.args.get(name))) for name in kind.args if name != "amount")


def _hashable(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value


def about_facts(rule: Rule, region: Region, vocabulary: Vocabulary) -> Region:
    """The part of a rule's region that means the same to every rule: not what reads a counter or a tag."""
    if not isinstance(rule.when, str) or region.keys() <= vocabulary.facts.keys():
        return region
    if not any(node.op in ("counter", "count", "setting") for node in parse(rule.when).walk()):
        return region
    return {name: spans for name, spans in region.items() if name in vocabulary.facts}


def merged(payouts: list[Payout]) -> list[Payout]:
    """With the effects that one rule repeats as one."""
    if len(payouts) < 2:
        return payouts
    found: dict[object, Payout] = {}
    for payout in payouts:
        key = payout.rule, payout.kind.name, payout.other_args
        if key not in found:
            found[key] = payout
        elif "amount" in payout.kind.args:
            found[key] = payout._replace(amount=found[key].amount + payout.amount)
    return list(found.values())


def strengths(params: Mapping[str, Any], vocabulary: Vocabulary) -> dict[tuple[Any, ...], int]:
    """Each parameter that changes anything, scaled so that more is better and a drawback is negative."""
    found: dict[tuple[Any, ...], int] = {}
    for name, value in params.items():
        shape = vocabulary.effects[name].value
        if shape == "percent_table":
            # Making a reward rarer is another effect than making it commoner, not a worse one.
            found |= {(name, key, percent > 100): abs(percent - 100) for key, percent in value.items()}
        else:
            found[name,] = value - (100 if shape == "percent" else 0)
    return {key: strength for key, strength in found.items() if strength}


def cases(regions: Sequence[Region], vocabulary: Vocabulary) -> set[int] | None:
    """Each combination of the regions that some moment of play lies in, as a bit for each region.

    None if there are too many to tell.
    """
    found = {(1 << len(regions)) - 1}
    for name in {name for region in regions for name in region}:
        low, high = domain(vocabulary.facts[name]) if name in vocabulary.facts else (0, 1)
        free = sum(1 << index for index, region in enumerate(regions) if name not in region)
        toggles = {low: free}
        for index, region in enumerate(regions):
            for start, end in region.get(name, ()):
                for edge in (start, end + 1):
                    toggles[edge] = toggles.get(edge, 0) ^ 1 << index
        inside, segments = 0, set()
        for edge in sorted(toggles):
            inside ^= toggles[edge]
            if edge <= high:
                segments.add(inside)
        if len(found) * len(segments) > MOST_CASES:
            return None
        found = {case & segment for case in found for segment in segments}
    return found
