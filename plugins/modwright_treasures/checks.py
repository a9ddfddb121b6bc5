"""Judging every treasure: first each alone, then the set."""

from __future__ import annotations

from collections.abc import Iterator

from modwright import Category, Content, Entry, Finding
from modwright.files import unknown_word
from modwright.rules import LARGEST_NUMBER, TermChecker

from .behaviour import Payout, strengths
from .categories import red_line
from .coverage import check_coverage
from .dominance import check_dominance
from .loops import check_ap_loop, check_endless_refreshes
from .model import SLOT_TIERS, Treasure
from .real_ranges import RealRanges
from .terms import UNLOCK_COUNTERS
from .vision import check_vision, tiles_shown
from .vision_budget import check_vision_budget
from .wording import messages


def check_treasures(content: Content) -> list[Finding]:
    # Vision has lines of its own, which take the whole item to judge.
    checker = TermChecker(content, lambda word, written: red_line(word, written - {Category.VISION}))
    findings = checker.findings
    vision = {name for name, written in content.vocabulary.categories.items() if Category.VISION in written}
    legal: list[tuple[Entry[Treasure], list[Payout]]] = []
    complete = content.is_complete("treasure")
    real_ranges = RealRanges(content)
    shown: dict[Entry[Treasure], int] = {}
    for entry in (*content.entries("treasure").values(), *content.damaged("treasure").values()):
        known = len(findings)
        payouts = _check_item(entry, checker, vision, real_ranges)
        if not entry.faults and all(finding.severity != "error" for finding in findings[known:]):
            legal.append((entry, real_ranges.narrow(entry, payouts, findings)))
            tiles = tiles_shown(entry.value, payouts, content)
            if tiles:
                shown[entry] = tiles
        else:
            complete = False
    # An item that is refused already takes no part in judging the set, or one fault would give two messages.
    findings += check_dominance(legal, content)
    findings += check_vision_budget(shown, content)
    if complete:
        findings += check_coverage(legal, content)
    return findings


def _check_item(
    entry: Entry[Treasure], checker: TermChecker, vision: set[str], real_ranges: RealRanges
) -> list[Payout]:
    item, findings, effects = entry.value, checker.findings, checker.vocabulary.effects
    if "tier" not in entry.faults and item.tier not in SLOT_TIERS:
        findings.append(messages.finding("no-slot", entry.place("tier"), id=entry.id))
    if "unlock" not in entry.faults:
        _check_unlock(entry, checker)
    params_known = not item.params or checker.keyed(entry, ("params",), item.params, "params")
    for name in item.params:
        if name in vision and "params" in effects[name].used_in:
            place = entry.place("params", name).key()
            findings.append(messages.finding("vision-unlimited.constant", place, name=name))
    known = len(findings)
    payouts = list(_check_rules(entry, checker))
    all_rules_known = len(findings) == known and "rules" not in entry.faults
    charges_known = "charges" not in entry.faults
    if item.charges:
        charges_known = checker.number(entry, ("charges", "count"), item.charges.count, "charges.count")
    seeing = any(effect.effect in vision for rule in item.rules for effect in rule.do)
    if seeing:
        findings += check_vision(entry, payouts, checker.content, charges_known)
    for side, size in item.target or ():
        # Past the vision line, the range would be a second message about the same number.
        if not seeing or size < 1:
            checker.number(entry, ("target", side), size, f"target.{side}")
    if payouts and charges_known:
        findings += check_ap_loop(entry, payouts, checker.content, real_ranges.highest("round_start", "ap"))
        findings += check_endless_refreshes(entry, payouts)
    if all_rules_known and params_known and not entry.faults:
        if not item.rules and not strengths(item.params, checker.vocabulary):
            findings.append(messages.finding("no-effect", entry.blame(("rules",), ("params",)), id=entry.id))
        _check_unused(entry, payouts, findings, seeing)
    return payouts


def _check_rules(entry: Entry[Treasure], checker: TermChecker) -> Iterator[Payout]:
    """Yields the effects of the rules that are sound and can fire."""
    for index, rule in enumerate(entry.value.rules):
        if (region := checker.rule(entry, ("rules", index), rule)) is None:
            continue
        for position, effect in enumerate(rule.do):
            kind = checker.vocabulary.effects[effect.effect]
            others = tuple((name, effect.args[name]) for name in kind.args if name != "amount")
            yield Payout(rule.on, kind, others, effect.amount, rule.every, region, index, position)


def _check_unlock(entry: Entry[Treasure], checker: TermChecker) -> None:
    unlock = entry.value.unlock
    if (unlock.keystones is None) == (not unlock.requires):
        place = entry.blame(("unlock",), ("unlock", "keystones"), ("unlock", "requires"))
        checker.findings.append(
            messages.finding("invalid-unlock.both" if unlock.requires else "invalid-unlock", place)
        )
    elif unlock.keystones is not None:
        checker.number(
            entry, ("unlock", "keystones"), unlock.keystones, "unlock.keystones", (0, LARGEST_NUMBER)
        )
    for counter, needed in (unlock.requires or {}).items():
        path = ("unlock", "requires", counter)
        if counter not in UNLOCK_COUNTERS:
            checker.findings.append(unknown_word(entry.place(*path).key(), counter, UNLOCK_COUNTERS))
        checker.number(entry, path, needed, "unlock.requires")


def _check_unused(
    entry: Entry[Treasure], payouts: list[Payout], findings: list[Finding], seeing: bool
) -> None:
    item = entry.value
    if item.charges and item.params and not item.rules:
        findings.append(messages.finding("no-effect.charges", entry.blame(("charges",), ("rules",))))
    if item.target and not seeing and not any(p.kind.spatial and p.event == "item_used" for p in payouts):
        counts = any("hazard_count" in payout.kind.writes for payout in payouts)
        key = "invalid-value.count_target" if counts else "no-effect.target"
        findings.append(messages.finding(key, entry.blame(("target",), ("rules",))))
    if not item.charges:
        for payout in payouts:
            if "charge" in payout.kind.writes and not seeing:
                place = entry.blame(("rules", payout.rule, "do", payout.position, "effect"), ("charges",))
                findings.append(messages.finding("missing-key.charges", place, name=payout.kind.name))
