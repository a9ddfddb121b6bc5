"""Items that can be set off without end.

Spending, digging and flagging cost 1 AP, and using an item costs none. An item's rules that can fire on one
action are added up, with a computed amount at its highest. A condition or a counter is no limit, since it can
go on holding. Hazards and correct flags are as few as a board's hazards, so AP paid on those never loops.

`charges`, or a rule's `limit`, do not count as a limit when:

- actions refill them as fast as they are spent;
- they come back each round, or as fast over a long battle, and allow a firing for each of a round's own AP or
  pay all that a round may be granted;
- they are limits for a battle or longer that add up to more firings than an item could have charges.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from modwright import Content, Entry, Finding

from .behaviour import Payout, cases, merged
from .model import Treasure
from .wording import messages

_FEW_CHARGES = 20
_EACH_ROUND = ("round_start", "round_end")


def check_endless_refreshes(entry: Entry[Treasure], payouts: list[Payout]) -> Iterator[Finding]:
    by_use = [payout for payout in payouts if payout.event == "item_used" and not payout.limit]
    giving = next((payout for payout in by_use if "refresh" in payout.kind.writes), None)
    if giving is None:
        return
    refilled = sum(
        Fraction(payout.amount, payout.every) for payout in by_use if "charge" in payout.kind.writes
    )
    if entry.value.charges is None or refilled >= 1:
        rule = ("rules", giving.rule)
        place = entry.blame((*rule, "do", giving.position, "effect"), (*rule, "on"), ("charges",))
        yield messages.finding("endless-refreshes", place)


def check_ap_loop(
    entry: Entry[Treasure], payouts: list[Payout], content: Content, round_ap: int | None
) -> Iterator[Finding]:
    """`round_ap` is what a round starts with, if that is known."""
    events, charges = content.vocabulary.events, entry.value.charges
    if len(payouts) == 1 and (charges or _is_slow(payouts[0])):
        # Most items, and they need no arithmetic: one effect can refill no charges as well as pay.
        return
    repeatable = [payout for payout in payouts if _is_repeatable(payout, content)]
    if not any("ap" in payout.kind.writes for payout in repeatable):
        return
    refills = [p for p in payouts if "charge" in p.kind.writes and not _is_repeatable(p, content)]
    refills = [payout for payout in refills if _firings_in_a_round(payout, content)]
    lasting = _lasting([p for p in (*repeatable, *refills) if {"ap", "charge"} & {*p.kind.writes}], content)
    each_round = [payout for payout in lasting if not _is_repeatable(payout, content)]
    each_action = [payout for payout in lasting if _is_repeatable(payout, content)]
    refilled = sum((p.amount * _firings_in_a_round(p, content) for p in each_round), Fraction(0))
    refilled = min(refilled, Fraction(charges.count if charges else 0))
    too_much = _too_much_in_a_round(each_action, refilled, round_ap, content)
    spare = refilled / too_much if too_much else Fraction(0)
    if charges and not spare and not any("charge" in payout.kind.writes for payout in each_action):
        return
    # One action is `ap_spent` and one other event, and using an item costs nothing.
    for action in sorted({payout.event for payout in each_action}):
        involved = [payout for payout in each_action if payout.event in (action, "ap_spent", "item_used")]
        flow = _Flow(max(events[action].ap_cost, 1), bool(charges), spare, too_much)
        causes = _looping(involved, flow, content)
        if causes is not None:
            yield _finding(entry, causes + each_round, bool(charges))
            return


def _is_repeatable(payout: Payout, content: Content) -> bool:
    """Whether a player's own actions set it off. Correct flags are as few as a board's hazards."""
    is_action = bool(content.vocabulary.events[payout.event].ap_cost) or payout.event == "item_used"
    return is_action and payout.region.get("flag_correct") != ((1, 1),)


def _firings_in_a_round(payout: Payout, content: Content) -> Fraction:
    """The mean over a long battle, for an event that a player cannot repeat at will."""
    if payout.event in _EACH_ROUND:
        return Fraction(1, payout.every)
    rounds = content.limits.get("per_battle.round_start")
    events = content.limits.get(f"per_battle.{payout.event}", 0)
    firings = Fraction(events, rounds * payout.every) if rounds else Fraction(0)
    return min(firings, Fraction(payout.limit.count)) if payout.limit else firings


def _looping(payouts: list[Payout], flow: _Flow, content: Content) -> list[Payout] | None:
    """Those that can fire on one and the same action and pay for it; None if none do."""
    sums = merged(payouts)
    if not flow.pays_for_itself(sums):
        return None
    # A case has a bit for each condition that holds in it. -1 has them all.
    for case in cases([payout.region for payout in sums], content.vocabulary) or {-1}:
        together = [payout for index, payout in enumerate(sums) if case >> index & 1]
        if flow.pays_for_itself(together):
            firing = {payout.rule for payout in together}
            return [payout for payout in payouts if payout.rule in firing]
    return None


def _too_much_in_a_round(
    payouts: list[Payout], refilled: Fraction, round_ap: int | None, content: Content
) -> int | None:
    """A round's own AP, for an item that can fire on each of its actions. Else all that a round may be given.

    A few large payments are a gift, like one at the round's start, until only the game's cap stops them.
    """
    if round_ap:
        limits = {p.rule: p.limit.count for p in payouts if p.limit and p.limit.per == "round"}
        earned = sum(Fraction(p.amount, p.every) for p in payouts if "charge" in p.kind.writes)
        if refilled + sum(limits.values()) + earned * round_ap >= round_ap:
            return round_ap
    return content.limits.get("granted_ap_per_round")


def _is_slow(payout: Payout) -> bool:
    return payout.event != "item_used" and payout.amount < payout.every


def _lasting(payouts: list[Payout], content: Content) -> list[Payout]:
    """Without those that stop within a battle, if together they are worth no more than an item's charges."""
    lasting, worth = [], 0
    for payout in payouts:
        firings = []
        if payout.limit and payout.limit.per != "round":
            firings.append(payout.limit.count)
        if payout.event in _EACH_ROUND and "round" in payout.region:
            firings.append(sum(high - low + 1 for low, high in payout.region["round"]))
        if firings:
            worth += min(firings) * (payout.amount if "charge" in payout.kind.writes else 1)
        else:
            lasting.append(payout)
    return lasting if worth <= content.range("charges.count", (1, _FEW_CHARGES))[1] else payouts


class _Flow(NamedTuple):
    """What comes back for each action of one kind, round after round."""

    cost: int
    has_charges: bool
    spare_charges: Fraction
    """What the rounds refill, for each AP of `too_much`."""
    too_much: int | None
    """The AP in a round from which a limit for each round counts as none."""

    def pays_for_itself(self, payouts: list[Payout]) -> bool:
        each_use, each_action = (
            self._rate(payouts, "ap", by_use=True),
            self._rate(payouts, "ap", by_use=False),
        )
        if not self.has_charges:
            return each_use > 0 or each_action >= self.cost
        refilled_by_use = self._rate(payouts, "charge", by_use=True)
        if each_use and refilled_by_use >= 1:
            return True
        # Charges are the only limit, so spend each on the rule that pays most for it.
        charges = self._rate(payouts, "charge", by_use=False) + self.spare_charges * self.cost
        by_rule: Counter[int] = Counter()
        for payout in payouts:
            if "ap" in payout.kind.writes and not _is_free_use(payout):
                by_rule[payout.rule] += payout.amount
        passive = min(each_action, charges * max(by_rule.values(), default=0))
        used = charges * each_use / (1 - refilled_by_use) if each_use else 0
        return max(passive, used) >= self.cost

    def _rate(self, payouts: list[Payout], resource: str, *, by_use: bool) -> Fraction:
        total = Fraction(0)
        for payout in payouts:
            if resource not in payout.kind.writes or _is_free_use(payout) != by_use:
                continue
            firings = Fraction(self.cost if payout.event == "ap_spent" else 1, payout.every)
            if payout.limit and payout.limit.per == "round":
                allowed = (
                    Fraction(payout.limit.count * self.cost, self.too_much) if self.too_much else Fraction(0)
                )
                firings = allowed if payout.event == "item_used" else min(firings, allowed)
            total += firings * payout.amount
        return total


def _is_free_use(payout: Payout) -> bool:
    """Whether a player can set it off at will. With a limit for each round, it keeps pace with actions."""
    return payout.event == "item_used" and not (payout.limit and payout.limit.per == "round")


def _finding(entry: Entry[Treasure], payouts: list[Payout], limited: bool) -> Finding:
    paths: list[tuple[Any, ...]] = [
        ("rules", payout.rule, *part)
        for payout in payouts
        for part in (("do", payout.position, "amount"), ("every",), ("on",), ("when",), ("limit",))
    ]
    by_use = any(payout.event == "item_used" for payout in payouts)
    key = "ap-loop.refilled" if limited else "ap-loop.use" if by_use else "ap-loop"
    if not limited and any(payout.limit for payout in payouts):
        key = "ap-loop.limit"
    events = list(dict.fromkeys(payout.event for payout in payouts))
    return messages.finding(key, entry.blame(*paths, ("charges",)), events=events)
