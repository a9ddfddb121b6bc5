"""From "loads after" to one order, breaking each cycle."""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from graphlib import TopologicalSorter
from itertools import pairwise

from .._diagnostics.findings import Finding
from .._diagnostics.messages import messages
from .._diagnostics.source import Place

Graph = dict[str, dict[str, Place | None]]
"""For each mod, those that it loads after, and where it says so."""


def in_load_order(graph: Graph, findings: list[Finding]) -> Iterator[str]:
    """Dependencies first, ties by id. Steps that close a cycle are taken out of `graph`."""
    _break_cycles(graph, findings)
    sorter = TopologicalSorter(graph)
    sorter.prepare()
    ready: list[str] = []
    while sorter.is_active():
        for name in sorter.get_ready():
            heapq.heappush(ready, name)
        name = heapq.heappop(ready)
        sorter.done(name)
        yield name


def _break_cycles(graph: Graph, findings: list[Finding]) -> None:
    # One walk for all of them: graphlib would start again after each.
    unexplored = {name: sorted(steps, reverse=True) for name, steps in graph.items()}
    for start in graph:
        path = {start: 0}
        while path:
            name = next(reversed(path))
            if not unexplored.get(name):
                unexplored.pop(name, None)
                path.popitem()
                continue
            then = unexplored[name][-1]
            if then not in unexplored or then not in graph[name]:
                unexplored[name].pop()
            elif then not in path:
                path[then] = len(path)
            else:
                broken = _break(list(path), path[then], graph, findings)
                while len(path) > path[broken] + 1:
                    path.popitem()


def _break(path: list[str], start: int, graph: Graph, findings: list[Finding]) -> str:
    """Cut the cycle that runs from `path[start]` to the end. Returns the mod that lost a step."""
    loop = path[start:]
    steps: dict[tuple[str, str], Place] = {}
    for name, then in pairwise([*loop, loop[0]]):
        place = graph[name][then]
        if place:
            steps[name, then] = place
    # A patch needs no particular order, so two mods may patch each other under `if_mod`.
    soft = [step for step, at in steps.items() if at._is_patch()]
    if soft:
        name, then = min(soft)
        del graph[name][then]
        return name
    name, then = max(steps)
    shown = [*loop[loop.index(name) :], *loop[: loop.index(name) + 1]]
    findings.append(messages.finding("cycle.mods", graph[name].pop(then), loop=" → ".join(shown)))
    # Its steps back up the path are the same tangle, and one message is enough.
    for earlier in path[: path.index(name)]:
        if graph[name].get(earlier):
            del graph[name][earlier]
    return name
