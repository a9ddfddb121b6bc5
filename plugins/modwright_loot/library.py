"""Loaded content, turned into the engine's class tree."""

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from modwright import Content, Entry, Place

from .graph import ClassNode, Factors
from .model import TreasureClass


class Picked(NamedTuple):
    """An item, as an entry names it."""

    item: str
    mul: int | None = None


class Library:
    """Every treasure class of a load. What is faulty is left out, for the load reports it."""

    def __init__(self, content: Content) -> None:
        entries = content.entries("treasure_class")
        self.nodes = {name: _node(entry) for name, entry in entries.items()}
        self.entries: dict[ClassNode, Entry[TreasureClass]] = {
            node: entries[name] for name, node in self.nodes.items()
        }
        self._numbers: dict[ClassNode, list[int]] = defaultdict(list)
        for node, entry in self.entries.items():
            for number, part in enumerate(entry.value.entries):
                target = Picked(part.item, part.mul) if part.item else self.nodes.get(part.class_ or "")
                if target and part.weight:
                    node.entries.append((target, part.weight))
                    self._numbers[node].append(number)
        self._link_groups()

    def place(self, node: ClassNode, part: int | str) -> Place:
        entry = self.entries[node]
        if isinstance(part, str):
            return entry.place(part)
        return entry.place("entries", self._numbers[node][part])

    def _link_groups(self) -> None:
        """A table's group is a run of its rows. Authored classes have no order, so theirs goes by level."""
        authored: dict[tuple[str, int], list[ClassNode]] = defaultdict(list)
        for node, entry in self.entries.items():
            if entry.value.group and node.authored:
                authored[_group(entry)].append(node)
        runs = [sorted(group, key=lambda node: node.level) for group in authored.values()]
        runs.append([node for node in self.entries if not node.authored])
        for run in runs:
            for lower, higher in pairwise(run):
                group = _group(self.entries[lower])
                if group[1] and group == _group(self.entries[higher]):
                    lower.next_in_group = higher


def _group(entry: Entry[TreasureClass]) -> tuple[str, int]:
    return entry.mod.id, entry.value.group


def _node(entry: Entry[TreasureClass]) -> ClassNode:
    model = entry.value
    return ClassNode(
        entry.id,
        picks=model.picks or 1,
        no_drop=model.no_drop,
        factors=Factors(**dict(model.quality), **dict(model.upgrade)),
        level=model.level,
        authored=not entry.imported,
    )
