"""Judging each talent by itself."""

from __future__ import annotations

from collections.abc import Iterator

from modwright import Content, Entry, Finding
from modwright.rules import LARGEST_NUMBER, TermChecker

from .lines import judge
from .model import Talent
from .wording import messages

_OWN_KEYS = {"socket": ("tier",), "unlock": ("opens",), "fork": ("fork_group", "a", "b")}


def check_nodes(content: Content) -> Iterator[Finding]:
    on_spine, off_spine, on_fork = (
        TermChecker(content, judge(content.vocabulary, refusal))
        for refusal in (None, "stat-off-spine", "fork-shape.stat")
    )
    for entry in (*content.entries("talent").values(), *content.damaged("talent").values()):
        node = entry.value
        for index, cost in enumerate(node.cost):
            on_spine.number(entry, ("cost", index), cost, "cost", (0, LARGEST_NUMBER))
        for name in ("a", "b"):
            if side := getattr(node, name):
                on_fork.keyed(entry, (name, "effects"), side.effects, "fork")
        if entry.faults & {"kind", "vein"}:
            continue
        yield from _check_shape(entry)
        if node.kind == "fork":
            yield from _refuse_effects(on_fork, entry, "fork-shape.effects")
        elif node.kind == "easter" or (node.kind, node.vein) == ("stat", "spine"):
            on_spine.keyed(entry, ("effects",), node.effects, "stat")
        elif node.kind in ("stat", "rule"):
            known = len(off_spine.findings)
            off_spine.keyed(entry, ("effects",), node.effects, node.kind)
            off_spine.findings[known:] = [
                _at_the_change(entry, found) for found in off_spine.findings[known:]
            ]
        else:
            yield from _refuse_effects(off_spine, entry, "talent-shape.effects")
    for checker in (on_spine, off_spine, on_fork):
        yield from checker.findings


def _at_the_change(entry: Entry[Talent], finding: Finding) -> Finding:
    """A stat can be left off the spine by a patch to `vein` or `kind` too."""
    if finding.code != "stat-off-spine" or not entry.patched:
        return finding
    name = str((finding.message.values or {})["name"])
    return messages.finding("stat-off-spine", entry.blame(("effects", name), ("vein",), ("kind",)), name=name)


def _refuse_effects(checker: TermChecker, entry: Entry[Talent], key: str) -> Iterator[Finding]:
    """This kind of node takes no effects. A red line says more than that, so it comes first."""
    node = entry.value
    for name in node.effects:
        place = entry.blame(("effects", name), ("kind",)).key()
        refuse = checker.refusal(name)
        yield refuse(place) if refuse else messages.finding(key, place, name=name, kind=node.kind)


def _check_shape(entry: Entry[Talent]) -> Iterator[Finding]:
    node = entry.value
    code = "fork-shape" if node.kind == "fork" else "talent-shape"
    for kind, keys in _OWN_KEYS.items():
        for key in keys:
            given = getattr(node, key) is not None
            if key not in entry.faults and given != (kind == node.kind):
                variant = "talent-shape.foreign" if given else f"{code}.missing"
                yield messages.finding(variant, entry.blame((key,), ("kind",)), name=key, kind=kind)
    if "cost" in entry.faults:
        return
    place = entry.blame(("cost",), ("kind",))
    if node.kind == "easter" and any(node.cost):
        yield messages.finding("talent-shape.easter_cost", place)
    elif node.kind != "easter" and not node.cost:
        yield messages.finding("talent-shape.no_cost", place)
    elif node.kind == "fork" and len(node.cost) > 1:
        yield messages.finding("fork-shape.levels", place)
