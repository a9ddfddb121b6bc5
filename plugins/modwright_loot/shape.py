"""What can be known of a class tree without rolling it: its depth, its size, what it never reaches."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from .graph import ClassNode, children_first

MAX_FRAMES = 64
MAX_PICKS = 10_000
MAX_NESTED_PICKS = 1_000_000
MAX_WEIGHT = 2**31 - 1


@dataclass(frozen=True)
class Shape:
    """A class and everything below it, measured."""

    depth: int
    """The longest chain of classes."""
    frames: int
    """The most classes under way at once. One that is on its last pick has given up its frame."""
    nested_picks: float
    """The product of the picks along a chain, at its largest; infinite if the class is in a cycle."""
    fewest: int
    """The fewest items that it can make, with one player and no cap."""


_ITEM = Shape(depth=0, frames=0, nested_picks=1, fewest=1)
_ENDLESS = Shape(depth=0, frames=0, nested_picks=math.inf, fewest=0)


def measure(classes: Iterable[ClassNode]) -> dict[ClassNode, Shape]:
    """The shape of each class and of all below them, children first."""
    shapes: dict[ClassNode, Shape] = {}
    for node in children_first(classes, ClassNode.children):
        shapes[node] = _measure(node, shapes)
    return shapes


def _measure(node: ClassNode, shapes: Mapping[ClassNode, Shape]) -> Shape:
    weights = node.weights()
    below = [
        (shapes.get(target, _ENDLESS) if isinstance(target, ClassNode) else _ITEM, count)
        for (target, _), count in zip(node.entries, weights, strict=True)
        if count and (target is not node or node.picks != 1)
    ]
    if not node.entries:
        return Shape(depth=1, frames=1, nested_picks=1, fewest=0)
    depth = 1 + max((shape.depth for shape, _ in below), default=0)
    if node.picks < 0:
        *earlier, (last, last_count) = below
        return Shape(
            depth,
            max(1, last.frames + (last_count > 1), *(shape.frames + 1 for shape, _ in earlier)),
            sum(shape.nested_picks * count for shape, count in below),
            sum(shape.fewest * count for shape, count in below),
        )
    # One pick that may land on its own class is a roll made again, this many times on average.
    ways_out = sum(count for _, count in below) + node.no_drop
    rolls = (sum(weights) + node.no_drop) / ways_out if ways_out else math.inf
    return Shape(
        depth,
        max(1, max((shape.frames for shape, _ in below), default=0) + (node.picks > 1)),
        # Held below infinity, which marks a cycle, however long the chain.
        _product(node.picks * rolls, max((shape.nested_picks for shape, _ in below), default=1)),
        0 if node.no_drop else node.picks * min((shape.fewest for shape, _ in below), default=0),
    )


def _product(first: float, second: float) -> float:
    return math.inf if math.inf in (first, second) else min(first * second, 1e18)


def beyond_cap(
    shapes: Mapping[ClassNode, Shape], roots: Iterable[ClassNode], cap: int
) -> Iterator[tuple[ClassNode, int]]:
    """Each class and entry number whose turn comes only when `cap` items have surely dropped."""
    made_before = dict.fromkeys(roots, 0)
    for node in reversed(list(shapes)):
        if node not in made_before:
            continue
        made = made_before[node]
        turns = node.weights() if node.picks < 0 else None
        for number, (target, _) in enumerate(node.entries):
            if turns and not turns[number]:
                break
            if made >= cap:
                yield node, number
                continue
            if isinstance(target, ClassNode):
                made_before[target] = min(made, made_before.get(target, cap))
            if turns:
                made += turns[number] * (shapes[target].fewest if isinstance(target, ClassNode) else 1)
