"""Faults of a class tree, wherever it was defined."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping

from modwright import Finding, Place

from .graph import ClassNode
from .shape import MAX_FRAMES, MAX_NESTED_PICKS, MAX_PICKS, MAX_WEIGHT, Shape, beyond_cap, measure
from .wording import messages

Locate = Callable[[ClassNode, int | str], Place]


def class_faults(
    classes: Iterable[ClassNode], locate: Locate, *, cap: int | None = None, roots: Iterable[ClassNode] = ()
) -> Iterator[Finding]:
    """Cycles, sizes past the limits, and entries that the picks never reach, in these classes and below.

    `locate(node, part)` finds an entry, given its position in `entries`, or a field, given its TOML name.
    With a `cap`, it also finds entries whose turn never comes in a kill that starts at any of the `roots`.
    """
    shapes = measure(classes)
    yield from _cycles(shapes, locate)
    for node in shapes:
        yield from _past_limits(node, shapes, locate)
        for number, turns in enumerate(node.weights()):
            if not turns:
                place = locate(node, number)
                yield messages.finding("loot-unreachable-entry", place, id=node.name, picks=-node.picks)
    for node, number in beyond_cap(shapes, roots, cap) if cap else ():
        yield messages.finding("loot-unreachable-entry.cap", locate(node, number), owner=node.name, cap=cap)


def _cycles(shapes: Mapping[ClassNode, Shape], locate: Locate) -> Iterator[Finding]:
    """Children come first in `shapes`, so an entry that names a later class closes a cycle."""
    order = {node: number for number, node in enumerate(shapes)}
    told: set[ClassNode] = set()
    for node, shape in shapes.items():
        for number, (target, _) in enumerate(node.entries):
            if not isinstance(target, ClassNode) or order[target] < order[node] or target in told:
                continue
            if target is node and not node.authored and shape.nested_picks < math.inf:
                yield messages.finding("cycle.reroll", locate(node, number), name=node.name)
            else:
                told.update(chain := _way_back(target, node))
                names = " → ".join(each.name for each in [node, *chain])
                yield messages.finding("cycle.classes", locate(node, number), chain=names)


def _past_limits(node: ClassNode, shapes: Mapping[ClassNode, Shape], locate: Locate) -> Iterator[Finding]:
    """Only the class that first passes a limit is blamed, and not all that lead to it."""
    shape, below = shapes[node], [shapes[child] for child in node.children() if child is not node]

    def report(variant: str, field: str, limit: int, found: float) -> Finding:
        place = locate(node, field)
        return messages.finding(
            f"limit-exceeded.{variant}", place, id=node.name, limit=limit, found=int(found)
        )

    if (total := sum(node.weights()) + node.no_drop) > MAX_WEIGHT:
        yield report("weights", "entries", MAX_WEIGHT, total)
    if abs(node.picks) > MAX_PICKS:
        yield report("picks", "picks", MAX_PICKS, abs(node.picks))
    elif MAX_NESTED_PICKS < shape.nested_picks < math.inf and all(
        each.nested_picks <= MAX_NESTED_PICKS for each in below
    ):
        yield report("nested_picks", "picks", MAX_NESTED_PICKS, shape.nested_picks)
    if node.authored and shape.depth == MAX_FRAMES + 1:
        yield report("depth", "entries", MAX_FRAMES, shape.depth)
    elif shape.frames > MAX_FRAMES and all(each.frames <= MAX_FRAMES for each in below):
        yield report("frames", "entries", MAX_FRAMES, shape.frames)


def _way_back(start: ClassNode, goal: ClassNode) -> list[ClassNode]:
    """The shortest chain from `start` to `goal`, both included."""
    came_from: dict[ClassNode, ClassNode | None] = {start: None}
    waiting = [start]
    for node in waiting:
        if node is goal:
            break
        fresh = [child for child in node.children() if child not in came_from]
        came_from.update(dict.fromkeys(fresh, node))
        waiting += fresh
    chain = [goal]
    while previous := came_from[chain[-1]]:
        chain.append(previous)
    return chain[::-1]
