"""Judging the tree as a whole."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import dropwhile, pairwise

from modwright import Content, Entry, Finding, Note, Place

from .model import Talent, gate
from .wording import messages

MAX_EASTER_EGGS = 3
MAX_SOCKETS = 3
Nodes = Mapping[str, Entry[Talent]]


def check_tree(content: Content) -> Iterator[Finding]:
    nodes: Nodes = content.entries("talent")
    yield from _check_groups(content, nodes)
    yield from _check_count(content, nodes, "easter", MAX_EASTER_EGGS, "too-many-easter-eggs")
    yield from _check_count(content, nodes, "socket", MAX_SOCKETS, "too-many-sockets")
    faults: list[Finding] = []
    order = _in_order(content, nodes, faults)
    faults += _check_levels(content, nodes)
    yield from faults
    whole = all(
        entry.value.cap and entry.value.prerequisites.keys() <= nodes.keys() for entry in nodes.values()
    )
    if whole and not faults and content.is_complete("talent"):
        yield from _check_gates(content, nodes, order)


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
    # Each level of a socket node is a slot, and a patch may have added the later ones.
    places = [
        _own(content, entry, "kind", "cost") if level else _own(content, entry, "kind")
        for entry in nodes.values()
        if entry.value.kind == kind
        for level in range(entry.value.cap)
    ]
    places.sort(key=content.rank)
    notes = [
        Note(messages.text("counted_here"), place) for place in places[:limit] if place.file.mod != "base"
    ]
    for place in places[limit:]:
        yield messages.finding(code, place, notes=notes, count=len(places), limit=limit)


def _edge(entry: Entry[Talent], target: str) -> Place:
    requires = entry.value.requires
    if target in entry.value.requires_level:
        return entry.place("requires_level", target)
    return entry.place("requires", requires.index(target))


def _in_order(content: Content, nodes: Nodes, faults: list[Finding]) -> list[str]:
    """Prerequisites first, reporting loops on the way. graphlib would start again for each loop."""
    done: dict[str, None] = {}
    reported: set[str] = set()
    for start in nodes:
        path = {} if start in done else {start: iter(nodes[start].value.prerequisites)}
        while path:
            name = next(reversed(path))
            then = next(path[name], None)
            if then is None:
                done[path.popitem()[0]] = None
            elif then in path:
                if reported.isdisjoint((name, then)):
                    loop = [*dropwhile(then.__ne__, path), then]
                    place = _latest(content, (_edge(nodes[a], b) for a, b in pairwise(loop)))
                    faults.append(messages.finding("cycle.prerequisites", place, loop=" → ".join(loop)))
                    reported.update(loop)
            elif then in nodes and then not in done:
                path[then] = iter(nodes[then].value.prerequisites)
    return list(done)


def _check_levels(content: Content, nodes: Nodes) -> Iterator[Finding]:
    for entry in nodes.values():
        for name, level in entry.value.requires_level.items():
            if name in nodes and level > (cap := nodes[name].value.cap) > 0:
                place = _latest(content, [_edge(entry, name), nodes[name].blame(("cost",), ("kind",))])
                yield messages.finding(
                    "unreachable.level", place, id=entry.id, name=name, level=level, cap=cap
                )


def _check_gates(content: Content, nodes: Nodes, order: list[str]) -> Iterator[Finding]:
    """Buying never shuts anything, so buying all that can be bought shows what never can."""
    levels = dict.fromkeys(order, 0)
    total, before, waiting = 0, -1, order

    def ready(node: Talent) -> bool:
        return all(levels[other] >= level for other, level in node.prerequisites.items())

    while total != before:
        before = total
        for name in waiting:
            node = nodes[name].value
            while levels[name] < node.cap and total >= gate(node, levels[name] + 1) and ready(node):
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
    for name in waiting:
        if ready(node := nodes[name].value):
            own = _own(content, nodes[name], "cost", "vein")
            place = own if own.file.mod != "base" else _latest(content, [own, *shrunk])
            level = levels[name] + 1
            yield messages.finding(
                "unreachable", place, id=name, level=level, gate=gate(node, level), total=total
            )
