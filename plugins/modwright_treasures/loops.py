"""Items that can be set off without end."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from modwright import Content, Entry, Finding

from .behaviour import Payout, cases, merged
from .model import Treasure
from .wording import messages

_FEW_CHARGES = 20


def check_endless_refreshes(entry: Entry[Treasure], payouts: list[Payout]) -> Iterator[Finding]:
    by_use = [payout for payout in payouts if payout.event == "item_used"]
    refilled = sum(
        Fraction(payout.amount, payout.every) for payout in by_use if "charge" in payout.kind.writes
    )
    giving = next((payout for payout in by_use if "refresh" in payout.kind.writes), None)
    if giving and (entry.value.charges is None or refilled >= 1):
        rule = ("rules", giving.rule)
        place = entry.blame((*rule, "do", giving.position, "effect"), (*rule, "on"), ("charges",))
        yield messages.finding("endless-refreshes", place)


def check_ap_loop(
    entry: Entry[Treasure], payouts: list[Payout], content: Content, round_ap: int | None
) -> Iterator[Finding]:
    """`round_ap` is what a round starts with, if that is known."""
    vocabulary = content.vocabulary
    events = vocabulary.events
    # Correct flags are as few as a board's hazards, which is a limit.
    repeatable = [
        payout
        for payout in payouts
        if (events[payout.event].ap_cost or payout.event == "item_used")
        and payout.region.get("flag_correct") != ((1, 1),)
    ]
    paying = [payout for payout in repeatable if "ap" in payout.kind.writes]
    if not paying:
        return
    limited = entry.value.charges is not None
    refills = [payout for payout in repeatable if "charge" in payout.kind.writes]
    each_round = [payout for payout in payouts if _refills_each_round(payout, content)]
    # What the rounds refill, shared among a round's own AP.
    spare = Fraction(0)
    round_ap = round_ap or content.limits.get("granted_ap_per_round")
    if entry.value.charges and round_ap:
        refilled = sum(Fraction(payout.amount, payout.every) for payout in each_round)
        spare = Fraction(min(refilled, entry.value.charges.count), round_ap)
    if limited and not refills and not spare:
        return
    # One action is `ap_spent` and one other event, and using an item costs nothing.
    for action in sorted({payout.event for payout in repeatable}):
        involved = [p for p in (*paying, *refills) if p.event in (action, "ap_spent", "item_used")]
        cost, sums = max(events[action].ap_cost, 1), merged(involved)
        if not _pays_for_itself(sums, cost, limited, spare):
            continue
        for case in cases([payout.region for payout in sums], vocabulary) or {-1}:
            together = [payout for index, payout in enumerate(sums) if case >> index & 1]
            if _pays_for_itself(together, cost, limited, spare):
                firing = {payout.rule for payout in together}
                causes = [payout for payout in involved if payout.rule in firing]
                yield _finding(entry, causes + each_round, limited)
                return


def _refills_each_round(payout: Payout, content: Content) -> bool:
    """Not if it comes in so few rounds that an item might as well have started with those charges."""
    if payout.event not in ("round_start", "round_end") or "charge" not in payout.kind.writes:
        return False
    if "round" not in payout.region:
        return True
    rounds = sum(high - low + 1 for low, high in payout.region["round"])
    return rounds * payout.amount > content.range("charges.count", (1, _FEW_CHARGES))[1]


def _pays_for_itself(payouts: list[Payout], cost: int, limited: bool, spare: Fraction) -> bool:
    def rate(resource: str, by_use: bool) -> Fraction:
        chosen = (p for p in payouts if resource in p.kind.writes and (p.event == "item_used") == by_use)
        return sum(
            (Fraction(p.amount * (cost if p.event == "ap_spent" else 1), p.every) for p in chosen), Fraction()
        )

    each_use, each_action = rate("ap", True), rate("ap", False)
    if not limited:
        return each_use > 0 or each_action >= cost
    if each_use and rate("charge", True) >= 1:
        return True
    # Charges are the only limit, so spend each on the rule that pays most for it.
    charges = rate("charge", False) + spare * cost
    by_rule: dict[int, int] = {}
    for payout in payouts:
        if "ap" in payout.kind.writes and payout.event != "item_used":
            by_rule[payout.rule] = by_rule.get(payout.rule, 0) + payout.amount
    passive = min(each_action, charges * max(by_rule.values(), default=0))
    used = charges * each_use / (1 - rate("charge", True)) if each_use else 0
    return max(passive, used) >= cost


def _finding(entry: Entry[Treasure], payouts: list[Payout], limited: bool) -> Finding:
    paths: list[tuple[Any, ...]] = [
        ("rules", payout.rule, *part)
        for payout in payouts
        for part in (("do", payout.position, "amount"), ("every",), ("on",), ("when",))
    ]
    by_use = any(payout.event == "item_used" for payout in payouts)
    key = "ap-loop.refilled" if limited else "ap-loop.use" if by_use else "ap-loop"
    events = list(dict.fromkeys(payout.event for payout in payouts))
    return messages.finding(key, entry.blame(*paths, ("charges",)), events=events)
