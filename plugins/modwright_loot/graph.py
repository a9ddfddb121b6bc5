"""Treasure classes as the engine sees them, whether TOML or a game's table defined them."""

from collections.abc import Callable, Container, Hashable, Iterable, Iterator
from dataclasses import KW_ONLY, dataclass, field
from typing import NamedTuple, TypeVar

FACTOR_SCALE = 1024

T = TypeVar("T")


class Factors(NamedTuple):
    """Quality factors and upgrade chances, each out of 1024."""

    unique: int = 0
    set: int = 0
    rare: int = 0
    magic: int = 0
    exceptional: int = 0
    elite: int = 0


@dataclass(eq=False, repr=False)
class ClassNode:
    """A treasure class with its references followed."""

    name: str
    _: KW_ONLY
    picks: int = 1
    no_drop: int = 0
    entries: list[tuple[Hashable, int]] = field(default_factory=list)
    """Each target, a `ClassNode` or any value that stands for an item, with its weight above 0."""
    factors: Factors = field(default_factory=Factors)
    level: int = 0
    next_in_group: "ClassNode | None" = None
    authored: bool = False
    """Whether TOML defined it. A game's own table may chain classes without end, and let one pick itself."""
    rounds: int = 1
    """How many times a kill that starts here rolls it. Each round has the whole cap to itself."""

    def __repr__(self) -> str:
        return f"<ClassNode {self.name!r}>"

    def children(self) -> list["ClassNode"]:
        """The classes among its entries."""
        return [target for target, _ in self.entries if isinstance(target, ClassNode)]

    def weights(self) -> list[int]:
        """Each entry's weight; with negative picks, how many times it is taken before the picks run out."""
        if self.picks > 0:
            return [weight for _, weight in self.entries]
        left = -self.picks
        turns = []
        for _, count in self.entries:
            turns.append(min(count, left))
            left -= turns[-1]
        return turns

    def at_level(self, level: int) -> "ClassNode":
        """The group upgrade: the last of the group's later classes that a monster of this level reaches."""
        node = self
        while node.next_in_group and node.next_in_group.level <= level:
            node = node.next_in_group
        return node


def no_drop_for(node: ClassNode, players: int, party: int) -> int:
    """The NoDrop weight once more players have shrunk it. Those outside the party count half."""
    count = party + (players - party) // 2
    if node.picks < 0:
        return 0
    if count <= 1 or not node.no_drop or not (total := sum(node.weights())):
        return node.no_drop
    # In doubles and in this order, since the result is truncated.
    share = node.no_drop / (node.no_drop + total)
    all_miss = 1.0
    for _ in range(count):
        all_miss *= share
    some_drop = 1 - all_miss
    return int(total * (1 - some_drop) / some_drop)


def children_first(
    roots: Iterable[T], children: Callable[[T], Iterable[T]], done: Container[T] = ()
) -> Iterator[T]:
    """Each node below the roots once, after its children, leaving out those that are `done`.

    It keeps its own stack, because imported classes can chain deeper than Python recurses. graphlib
    would stop at a cycle, and a class may pick itself.
    """
    seen: set[T] = set()
    path: list[T] = []
    waiting = [iter(roots)]
    while waiting:
        for node in waiting[-1]:
            if node not in seen and node not in done:
                seen.add(node)
                path.append(node)
                waiting.append(iter(children(node)))
                break
        else:
            waiting.pop()
            if path:
                yield path.pop()
