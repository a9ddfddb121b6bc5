"""One kill at a time."""

from bisect import bisect_right
from typing import Any

from .plan import Choice
from .stream import Stream


def roll(plan: Choice, stream: Stream, cap: int | None = None) -> list[Any]:
    """The items of one kill, in the order that they drop. A picked class finishes before the next pick."""
    items: list[Any] = []
    frames = [(plan, 0)] if plan.picks else []
    while frames and len(items) != cap:
        choice, pick = frames.pop()
        # On its last pick a class leaves its frame to the child.
        if pick + 1 < choice.picks:
            frames.append((choice, pick + 1))
        position = pick if choice.in_order else stream.roll(choice.bounds[-1])
        target = choice.targets[bisect_right(choice.bounds, position)]
        if isinstance(target, Choice):
            frames.append((target, 0))
        elif target is not None:
            items.append(target)
    return items
