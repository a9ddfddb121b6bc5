"""Judging every treasure: first each alone, then the set."""

from __future__ import annotations

from typing import NamedTuple

from modwright import Category, Content, Entry, Finding
from modwright.files import unknown_word
from modwright.rules import LARGEST_NUMBER, Region, TermChecker

from .behaviour import Payout, payouts_of, strengths
from .categories import red_line
from .coverage import check_coverage
from .dominance import check_dominance
from .estimates import Estimates, Estimator
from .loops import check_ap_loop, check_endless_refreshes
from .model import SLOT_TIERS, STAT_PARAMS, Treasure
from .real_ranges import RealRanges
from .terms import UNLOCK_COUNTERS
from .vision import check_vision, tiles_shown
from .vision_budget import check_vision_budget
from .wording import messages


class Verdict(NamedTuple):
    """On one item alone."""

    findings: tuple[Finding, ...]
    estimates: Estimates | None = None
    """None if it is refused."""
    tiles: int = 0
    """The most that it can show in a battle."""


def check_treasures(content: Content) -> list[Finding]:
    entries = [*content.entries("treasure").values(), *content.damaged("treasure").values()]
    judge = _ItemJudge(content)
    verdicts = content.check_each(("treasures", judge.ranges), entries, judge.judge)
    findings: list[Finding] = []
    legal: dict[Entry[Treasure], Estimates] = {}
    shown: dict[Entry[Treasure], int] = {}
    for entry, verdict in zip(entries, verdicts, strict=True):
        findings += verdict.findings
        if verdict.estimates:
            legal[entry] = verdict.estimates
        if verdict.tiles:
            shown[entry] = verdict.tiles
    # An item that is refused already takes no part in judging the set, or one fault would give two messages.
    findings += check_dominance(legal, content, judge.ranges)
    findings += check_vision_budget(shown, content)
    if content.is_complete("treasure") and len(legal) == len(entries):
        findings += check_coverage(legal, content)
    return findings


class _ItemJudge:
    def __init__(self, content: Content) -> None:
        self.content, self.vocabulary = content, content.vocabulary
        # Vision has lines of its own, which take the whole item to judge.
        self.checker = TermChecker(content, lambda word, written: red_line(word, written - {Category.VISION}))
        self.vision = {
            name for name, written in self.vocabulary.categories.items() if Category.VISION in written
        }
        real_ranges = RealRanges(content)
        self.ranges = real_ranges.as_key()
        self.estimator = Estimator(self.checker, real_ranges)
        at_start = real_ranges.on("round_start").get("ap")
        self.round_ap = at_start[1] if at_start else content.limits.get("granted_ap_per_round")

    def judge(self, entry: Entry[Treasure]) -> Verdict:
        item, checker = entry.value, self.checker
        findings: list[Finding] = []
        checker.findings = findings
        if "tier" not in entry.faults and item.tier not in SLOT_TIERS:
            findings.append(messages.finding("no-slot", entry.place("tier"), id=entry.id))
        if "unlock" not in entry.faults:
            _check_unlock(entry, checker)
        constants_known = self._check_constants(entry)
        known = len(findings)
        regions: dict[int, Region] = {}
        payouts: list[Payout] = []
        for index, rule in enumerate(item.rules):
            region = checker.rule(entry, ("rules", index), rule)
            if region is not None:
                regions[index] = region
                payouts += payouts_of(entry, index, region, checker)
        checker.unread_rules(entry)
        all_known = constants_known and len(findings) == known and not entry.faults
        seeing = any(effect.effect in self.vision for rule in item.rules for effect in rule.do)
        self._check_limits(entry, payouts, seeing)
        if all_known:
            if not (payouts or item.modifiers or strengths(item.params, self.vocabulary)):
                findings.append(
                    messages.finding("no-effect", entry.blame(("rules",), ("params",)), id=entry.id)
                )
            _check_unused(entry, payouts, findings, seeing)
        if entry.faults or (findings and any(finding.severity == "error" for finding in findings)):
            return Verdict(tuple(findings))
        estimates = self.estimator.estimate(entry, regions, payouts, findings)
        tiles = tiles_shown(item, payouts, self.content) if seeing else 0
        return Verdict(tuple(findings), estimates, tiles)

    def _check_constants(self, entry: Entry[Treasure]) -> bool:
        """Its parameters, counters and modifiers."""
        item, checker = entry.value, self.checker
        sound = not item.params or checker.keyed(entry, ("params",), item.params, "params")
        sound &= checker.counters(entry) & checker.modifiers(entry)
        for name in item.params:
            if name in self.vision and "params" in self.vocabulary.effects[name].used_in:
                place = entry.place("params", name).key()
                checker.findings.append(messages.finding("vision-unlimited.constant", place, name=name))
        for index, modifier in enumerate(item.modifiers):
            stat = self.vocabulary.stats.get(modifier.stat)
            if stat and stat.category == Category.VISION:
                place = entry.place("modifiers", index, "stat")
                checker.findings.append(messages.finding("vision-unlimited.constant", place, name=stat.name))
            # In play the parameter's range caps a modifier too, so the card would promise too much.
            if modifier.stat in STAT_PARAMS and isinstance(modifier.add, int) and modifier.add > 0:
                path = ("modifiers", index, "add")
                sound &= checker.number(entry, path, modifier.add, STAT_PARAMS[modifier.stat])
        return sound

    def _check_limits(self, entry: Entry[Treasure], payouts: list[Payout], seeing: bool) -> None:
        """Its charges and target, and the red lines that they must satisfy."""
        item, checker = entry.value, self.checker
        charges_known = "charges" not in entry.faults
        if item.charges:
            charges_known = checker.number(entry, ("charges", "count"), item.charges.count, "charges.count")
        if seeing:
            checker.findings += check_vision(entry, payouts, self.content, charges_known)
        for side, size in item.target or ():
            # Past the vision line, the range would be a second message about the same number.
            if not seeing or size < 1:
                checker.number(entry, ("target", side), size, f"target.{side}")
        if payouts and charges_known:
            checker.findings += check_ap_loop(entry, payouts, self.content, self.round_ap)
            checker.findings += check_endless_refreshes(entry, payouts)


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
    if item.charges and (item.params or item.modifiers) and not item.rules:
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
