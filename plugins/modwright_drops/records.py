"""What a game's drop files hold, as plain data."""

from dataclasses import dataclass
from typing import NamedTuple

SOURCE_TYPES = {0: "monster", 1: "apc"}


class Pair(NamedTuple):
    """An entry of a list."""

    item: int
    weight: int


class Balance(NamedTuple):
    """Once the party is `threshold` levels above a monster, `item`'s rate loses `slope` in 10,000 a level."""

    item: int
    threshold: int
    slope: int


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
    """Its inline list."""
    lists: tuple[int, ...]
    """The shared lists that it names."""
    raw: str
    """The text of the sections after it that no handler reads."""
    editable: frozenset[str]
    """The parts that its mode lets an edit change; see `DropMode.editable`."""

    def as_dict(self) -> dict[str, object]:
        """The record as `drops list` prints it in JSON."""
        return {
            "index": self.index,
            "id": self.id,
            "line": self.line,
            "source_type": self.source_type,
            "source_id": self.source_id,
            "item": self.item,
            "rates": list(self.rates),
            "attempts": list(self.attempts),
            "cap": self.cap,
            "level_min": self.level_min,
            "level_max": self.level_max,
            "job": self.job,
            "mode": self.mode,
            "list": list(self.lists) or [pair._asdict() for pair in self.entries],
            "raw": self.raw,
            "editable": sorted(self.editable),
        }


@dataclass(frozen=True, slots=True)
class SharedList:
    """A list in a file of its own, which any record may name."""

    id: int
    path: str
    entries: tuple[Pair, ...] | None
    """None if the file is missing."""
    used_by: tuple[int, ...]
    """The indexes of the records that a change to it affects."""

    def as_dict(self) -> dict[str, object]:
        """The list as `drops lists` prints it in JSON."""
        entries = None if self.entries is None else [pair._asdict() for pair in self.entries]
        return {"id": self.id, "path": self.path, "list": entries, "used_by": list(self.used_by)}
