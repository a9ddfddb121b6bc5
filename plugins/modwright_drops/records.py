"""What a game's drop files hold, as plain data."""

from dataclasses import dataclass

SOURCE_TYPES = {0: "monster", 1: "apc"}
SOURCE_TYPE_NUMBERS = {name: number for number, name in SOURCE_TYPES.items()}
BALANCE_KEYS = ("item", "threshold", "slope")

Pair = tuple[int, int]
Balance = tuple[int, int, int]


@dataclass(frozen=True, slots=True)
class Record:
    """One record of the table."""

    index: int
    id: str
    """The name by which a mod patches it, such as `monster-17-3229`."""
    line: int
    source_type: int
    source_id: int
    item: int
    rates: tuple[int | float, ...]
    """As written; the game cuts a float toward zero."""
    attempts: tuple[int, ...]
    cap: int
    level_min: int
    level_max: int
    job: int
    mode: int
    entries: tuple[Pair, ...]
    """Its inline list, as items and weights."""
    lists: tuple[int, ...]
    """The shared lists that it names."""
    raw: str
    """The text of the sections after it that no handler reads."""
    editable: frozenset[str]
    """The parts that its mode lets an edit change; see `DropMode.editable`."""


@dataclass(frozen=True, slots=True)
class SharedList:
    """A list in a file of its own, which any record may name."""

    id: int
    path: str
    entries: tuple[Pair, ...] | None
    """Its items and weights; None if the file is missing."""
    used_by: tuple[int, ...]
    """The indexes of the records that a change to it affects."""


def source_kind(source_type: int) -> str:
    return SOURCE_TYPES.get(source_type) or f"type{source_type}"
