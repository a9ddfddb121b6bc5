"""Judging the tree as a whole."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from modwright import Content, Entry, Finding, Note, Place
from modwright_treasures import SLOT_TIERS

from .model import Talent, gate
from .wording import messages

MAX_EASTER_EGGS = 3
MAX_SOCKETS = 3
_MOST_LOOPS = 20
Nodes = Mapping[str, Entry[Talent]]
Needs = Mapping[str, Mapping[str, int]]
"""Each node's prerequisites."""


def check_tree(content: Content) -> Iterator[Finding]:
    nodes: Nodes = content.entries("talent")
    yield from _check_groups(content, nodes)
    yield from _check_count(content, nodes, "easter", MAX_EASTER_EGGS, "too-many-easter-eggs")
    yield from _check_count(content, nodes, "socket", MAX_SOCKETS, "too-many-sockets")
    needs = {name: entry.value.prerequisites for name, entry in nodes.items()}
    faults = [*_check_loops(content, nodes, needs), *_check_levels(content, nodes)]
    yield from faults
    if content.is_complete("talent"):
        yield from _check_slots(content, nodes)
        if not faults and all(
            nodes[name].value.cap and own.keys() <= nodes.keys() for name, own in needs.items()
        ):
            yield from _check_gates(content, nodes, needs)


def _latest(content: Content, places: Iterable[Place]) -> Place:
    """The place in the mod that loads last, which is the one that broke a sound tree."""
    return max(places, key=content.rank)


def _check_groups(content: Content, nodes: Nodes) -> Iterator[Finding]:
    members: dict[str, list[Place]] = {name: [] for name in content.entries("fork_group")}
    for entry in nodes.values():
        if entry.value.fork_group in members and entry.value.kind == "fork":
            members[entry.value.fork_group].append(_own(content, entry, "fork_group"))
    # A fork whose own `fork_group` or `kind` is wrong has been reported, and explains an empty group.
    explained = any((e.value.kind == "fork") != (e.value.fork_group in members) for e in nodes.values())
    crowded = any(len(places) > 1 for places in members.values())
    founders = defaultdict(list)
    for entry in (*content.disabled("talent").values(), *nodes.values()):
        founders[str(entry.declared.get("fork_group"))].append(entry)
    for group, places in members.items():
        places.sort(key=content.rank)
        for place in places[1:]:
            yield messages.finding(
                "fork-shape.shared", place, notes=[Note(messages.text("taken_here"), places[0])], name=group
            )
        if not places and not explained and not crowded and content.is_complete("talent"):
            former = founders[group] + founders[group.partition(":")[2]]
            changes = [e.disabled_at or e.blame(("fork_group",), ("kind",)) for e in former]
            place = _latest(content, [content.entries("fork_group")[group].place(), *changes])
            yield messages.finding("fork-shape.empty", place, name=group)


def _own(content: Content, entry: Entry[Talent], *keys: str) -> Place:
    """Where these keys were last written, or the entry's header if it only inherited them."""
    return _latest(content, [entry.blame(*((key,) for key in keys)), entry.place()])


def _check_count(content: Content, nodes: Nodes, kind: str, limit: int, code: str) -> Iterator[Finding]:
    places: list[Place] = []
    for entry in nodes.values():
        if entry.value.kind == kind and entry.value.cap:
            # Each level of a socket node is a slot, and a patch may have added the later ones.
            places += [
                _own(content, entry, "kind"),
                *[_own(content, entry, "kind", "cost")] * (entry.value.cap - 1),
            ]
    places.sort(key=content.rank)
    notes = [
        Note(messages.text("counted_here"), place) for place in places[:limit] if place.file.mod != "base"
    ]
    for place in dict.fromkeys(places[limit:]):
        yield messages.finding(code, place, notes=notes, count=len(places), limit=limit)


def _check_slots(content: Content, nodes: Nodes) -> Iterator[Finding]:
    """Treasures of a tier above every socket's. A game whose tree never had sockets has slots of its own."""
    sockets = [entry for entry in nodes.values() if entry.value.kind == "socket"]
    if not all(entry.value.tier for entry in sockets):
        return
    best = max((SLOT_TIERS.index(entry.value.tier) for entry in sockets), default=-1)
    former = [e for e in (*nodes.values(), *content.disabled("talent").values()) if "tier" in e.declared]
    if best + 1 == len(SLOT_TIERS) or not (sockets or former):
        return
    for tier in SLOT_TIERS[best + 1 :]:
        lowered = (e for e in former if e.declared["tier"] in SLOT_TIERS[SLOT_TIERS.index(tier) :])
        changes = [entry.disabled_at or entry.blame(("tier",), ("kind",)) for entry in lowered]
        for item in content.entries("treasure").values():
            if item.value.tier == tier:
                place = _latest(content, changes) if changes else item.place("tier")
                yield messages.finding("no-slot.sockets", place, id=item.id, tier=tier)


def _edge(entry: Entry[Talent], target: str) -> Place:
    requires = entry.value.requires
    if target in entry.value.requires_level:
        return entry.place("requires_level", target)
    return entry.place("requires", requires.index(target))


def _check_loops(content: Content, nodes: Nodes, needs: Needs) -> Iterator[Finding]:
    left = dict(needs)
    # The search starts again after each loop, so a tree that is all loops is not told of every one.
    for _ in range(_MOST_LOOPS):
        try:
            TopologicalSorter(left).prepare()
            return
        except CycleError as error:
            loop = error.args[1][::-1]
        place = _latest(content, (_edge(nodes[a], b) for a, b in pairwise(loop)))
        yield messages.finding("cycle.prerequisites", place, loop=" → ".join(loop))
        left |= {name: {} for name in loop}


def _check_levels(content: Content, nodes: Nodes) -> Iterator[Finding]:
    for entry in nodes.values():
        for name, level in entry.value.requires_level.items():
            if name in nodes and level > (cap := nodes[name].value.cap) > 0:
                place = _latest(content, [_edge(entry, name), nodes[name].blame(("cost",), ("kind",))])
                yield messages.finding(
                    "unreachable.level", place, id=entry.id, name=name, level=level, cap=cap
                )


def _check_gates(content: Content, nodes: Nodes, needs: Needs) -> Iterator[Finding]:
    """Buying never shuts anything, so buying all that can be bought shows what never can."""
    waiting = list(TopologicalSorter(needs).static_order())
    levels = dict.fromkeys(waiting, 0)
    total, before = 0, -1

    def ready(name: str) -> bool:
        return all(levels[other] >= level for other, level in needs[name].items())

    while total != before:
        before = total
        for name in waiting:
            node, is_ready = nodes[name].value, ready(name)
            while is_ready and levels[name] < node.cap and total >= gate(node, levels[name] + 1):
                levels[name] += 1
                total += 1
        waiting = [name for name in waiting if levels[name] < nodes[name].value.cap]
    # A mod that shrinks the tree can put a level of another's node out of reach.
    shrunk = [entry.disabled_at for entry in content.disabled("talent").values() if entry.disabled_at]
    shrunk += [
        e.blame(("cost",), ("requires",), ("requires_level",))
        for e in nodes.values()
        if e.patched and waiting
    ]
    for name in filter(ready, waiting):
        own, level = _own(content, nodes[name], "cost", "vein"), levels[name] + 1
        place = own if own.file.mod != "base" else _latest(content, [own, *shrunk])
        needed = gate(nodes[name].value, level)
        yield messages.finding("unreachable", place, id=name, level=level, gate=needed, total=total)
