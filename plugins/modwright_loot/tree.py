"""A class tree as data to show."""

from collections.abc import Callable
from typing import Any

from .graph import ClassNode
from .shape import MAX_FRAMES


def outline(
    root: ClassNode,
    describe: Callable[[Any], dict[str, Any]],
    players: int = 1,
    party: int = 1,
    depth: int | None = None,
) -> dict[str, Any]:
    """Nested plain data. `describe(item)` gives an item's `item`, `name` and whatever else it has.

    An entry has a `weight`, and either its `share` of a pick or, under negative picks, its `turns`.
    A class lists its `entries` only where it first appears, and only down to `depth`.
    """
    opened: set[ClassNode] = set()

    def of_class(node: ClassNode, levels: int) -> dict[str, Any]:
        no_drop = node.no_drop_for(players, party)
        whole = node.total + no_drop
        data: dict[str, Any] = {"class": node.name, "picks": node.picks, "no_drop": no_drop}
        data["no_drop_share"] = no_drop / whole if whole else 0.0
        data["factors"] = {name: value for name, value in node.factors._asdict().items() if value}
        data["repeated"] = node in opened and bool(node.entries)
        if data["repeated"] or (node.entries and not levels):
            return data
        opened.add(node)
        turns = node.turns()
        data["entries"] = [
            {
                "weight": weight,
                **({"turns": turns[number]} if node.picks < 0 else {"share": weight / whole}),
                **(of_class(target, levels - 1) if isinstance(target, ClassNode) else describe(target)),
            }
            for number, (target, weight) in enumerate(node.entries)
        ]
        return data

    return of_class(root, min(depth or MAX_FRAMES, MAX_FRAMES))
