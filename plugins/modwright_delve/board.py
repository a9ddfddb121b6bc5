"""The minesweeper board."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from modwright import Tile

from .dice import Dice
from .settings import Reward, Settings


def cells(mask: int) -> Iterator[int]:
    """The cells of a set, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


@cache
def within(width: int, height: int, steps: int) -> tuple[int, ...]:
    """For each cell, the others that are at most so many steps away, diagonals included."""

    def around(x: int, y: int) -> int:
        columns, rows = (
            range(max(x - steps, 0), min(x + steps + 1, width)),
            range(max(y - steps, 0), min(y + steps + 1, height)),
        )
        return sum(1 << b * width + a for b in rows for a in columns if (a, b) != (x, y))

    return tuple(around(x, y) for y in range(height) for x in range(width))


@cache
def nearest(width: int, height: int, count: int) -> tuple[int, ...]:
    """For each cell, those at the nearest offsets: 8 is the ring round it, 12 adds two steps straight."""
    span = range(-max(width, height), max(width, height) + 1)
    offsets = sorted((dx * dx + dy * dy, dy, dx) for dy in span for dx in span)[1 : count + 1]
    return tuple(
        sum(
            1 << (y + dy) * width + x + dx
            for _, dy, dx in offsets
            if 0 <= x + dx < width and 0 <= y + dy < height
        )
        for y in range(height)
        for x in range(width)
    )


@dataclass(slots=True)
class Minefield:
    """One board, with the hero on it. Its hazards and finds never change.

    A cell is `y * width + x`, and a set of cells is the bits of an integer.
    """

    width: int
    height: int
    hazards: int
    hero: int
    finds: dict[int, tuple[Reward, int]] = field(default_factory=dict)
    opened: int = 0
    flagged: int = 0
    """Right or wrong: a flag is judged at once."""
    numbers: dict[int, int] = field(default_factory=dict)
    """For each opened safe cell, the hazards round it."""

    @classmethod
    def drawn(
        cls, rows: Sequence[str], *, finds: Mapping[Tile, tuple[Reward, int]] | None = None
    ) -> Minefield:
        """From rows of `.` (safe), `*` (hazard), `o` (opened) and one `@` (the hero). Raises ValueError."""
        marks = "".join(rows)
        if marks.count("@") != 1 or set(marks) - set(".*o@") or len({len(row) for row in rows}) != 1:
            raise ValueError("a board is rows of one length, of . * o and exactly one @")
        hazards = sum(1 << cell for cell, mark in enumerate(marks) if mark == "*")
        board = cls(len(rows[0]), len(rows), hazards, marks.index("@"))
        board.finds = {board.cell(tile): find for tile, find in (finds or {}).items()}
        for cell, mark in enumerate(marks):
            if mark in "o@":
                board.open(cell)
        return board

    def copy(self) -> Minefield:
        """A board that can be played without changing this one."""
        return replace(self, numbers=dict(self.numbers))

    def cell(self, tile: Tile) -> int:
        """A tile's cell."""
        return tile[1] * self.width + tile[0]

    def tile(self, cell: int) -> Tile:
        """A cell's tile."""
        return cell % self.width, cell // self.width

    @property
    def everything(self) -> int:
        """The set of all cells."""
        return (1 << self.width * self.height) - 1

    @property
    def cleared(self) -> bool:
        """Whether every safe tile is open."""
        return self.opened | self.hazards == self.everything

    def open(self, cell: int) -> bool:
        """Open a cell; True if it was safe."""
        self.opened |= 1 << cell
        if self.hazards >> cell & 1:
            return False
        self.numbers[cell] = (within(self.width, self.height, 1)[cell] & self.hazards).bit_count()
        return True

    def is_open(self, tile: Tile) -> bool:
        """Whether a tile has been dug."""
        return bool(self.opened >> self.cell(tile) & 1)

    def is_hazard(self, tile: Tile) -> bool:
        """The truth about a tile."""
        return bool(self.hazards >> self.cell(tile) & 1)

    def reward(self, tile: Tile) -> str | None:
        """The type of the find under a tile, unless a right flag has collected it."""
        cell = self.cell(tile)
        collected = (self.flagged & self.hazards) >> cell & 1
        return self.finds[cell][0] if cell in self.finds and not collected else None


def deal(settings: Settings, level: int, dice: Dice, loot: Dice) -> Minefield:
    """A random board. The hero starts on a tile with no hazard next to it."""
    width, height = settings.width, settings.height
    hero = (1 + dice.below(height - 2)) * width + 1 + dice.below(width - 2)
    spots = [cell for cell in range(width * height) if cell != hero]
    ring = within(width, height, 1)[hero]
    free = [cell for cell in spots if not ring >> cell & 1]
    fewest, most = settings.hazard_range(level)
    count = fewest + dice.below(most - fewest + 1)
    hazards = sum(1 << free.pop(dice.below(len(free))) for _ in range(min(count, len(free))))
    board = Minefield(width, height, hazards, hero)
    board.open(hero)
    # Finds know nothing of the hazards, so a glimmer never tells hazard from safe.
    weights = [prize.weight for prize in settings.finds]
    for _ in range(len(spots) * settings.finds_percent // 100 if any(weights) else 0):
        prize = settings.finds[loot.by_weight(weights)]
        board.finds[spots.pop(loot.below(len(spots)))] = prize.type, prize.amount
    return board
