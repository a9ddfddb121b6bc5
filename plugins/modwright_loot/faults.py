"""Faults of a class tree, wherever it was defined."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping

from modwright import Finding, Place

from .graph import ClassNode
from .shape import MAX_FRAMES, MAX_NESTED_PICKS, MAX_PICKS, MAX_WEIGHT, Shape, beyond_cap
from .wording import messages

Locate = Callable[[ClassNode, int | str], Place]
"""Finds a class's entry, given its position in `ClassNode.entries`, or its field, given the TOML name."""


def class_faults(
    shapes: Mapping[ClassNode, Shape],
    locate: Locate,
    authored: Callable[[ClassNode], bool] = lambda node: False,
) -> Iterator[Finding]:
    """Cycles, sizes past the limits, and entries that the picks never reach.

    A game's own table may do what that game tolerates: chain classes without end as long as the frames
    last, and have one pick land on its own class. An `authored` class may do neither.
    """
    order = {node: number for number, node in enumerate(shapes)}
    for node, shape in shapes.items():
        for number, (target, _) in enumerate(node.entries):
            if isinstance(target, ClassNode) and order[target] >= order[node]:
                if target is node and not authored(node) and shape.nested_picks < math.inf:
                    yield messages.finding("cycle.reroll", locate(node, number), name=node.name)
                else:
                    chain = " → ".join(each.name for each in [node, *_way_back(target, node)])
                    yield messages.finding("cycle.classes", locate(node, number), chain=chain)
        yield from _past_limits(node, shapes, locate, authored(node))
        if node.picks < 0 and 0 in (turns := node.turns()):
            for number in range(turns.index(0), len(turns)):
                place = locate(node, number)
                yield messages.finding("loot-unreachable-entry", place, id=node.name, picks=-node.picks)


def cap_faults(
    shapes: Mapping[ClassNode, Shape], roots: Iterable[ClassNode], cap: int, locate: Locate
) -> Iterator[Finding]:
    """Entries whose turn never comes in a game that stops at `cap` items, from any of the `roots`."""
    for node, number in beyond_cap(shapes, roots, cap):
        yield messages.finding("loot-unreachable-entry.cap", locate(node, number), owner=node.name, cap=cap)


def _past_limits(
    node: ClassNode, shapes: Mapping[ClassNode, Shape], locate: Locate, authored: bool
) -> Iterator[Finding]:
    """Only the class that first passes a limit is blamed, and not all that lead to it."""
    shape = shapes[node]

    def report(variant: str, field: str, limit: int, found: float) -> Finding:
        place = locate(node, field)
        return messages.finding(
            f"limit-exceeded.{variant}", place, id=node.name, limit=limit, found=int(found)
        )

    if (total := node.total + node.no_drop) > MAX_WEIGHT:
        yield report("weights", "entries", MAX_WEIGHT, total)
    if abs(node.picks) > MAX_PICKS:
        yield report("picks", "picks", MAX_PICKS, abs(node.picks))
    elif MAX_NESTED_PICKS < shape.nested_picks < math.inf and all(
        shapes[child].nested_picks <= MAX_NESTED_PICKS for child in node.children()
    ):
        yield report("nested_picks", "picks", MAX_NESTED_PICKS, shape.nested_picks)
    if authored and shape.depth == MAX_FRAMES + 1:
        yield report("depth", "entries", MAX_FRAMES, shape.depth)
    elif shape.frames > MAX_FRAMES and all(shapes[child].frames <= MAX_FRAMES for child in node.children()):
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
