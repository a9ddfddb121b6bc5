"""Who wrote each field, and where."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from .._diagnostics.source import Place
from .._toml.spans import KeyPath

# Each heir holds its own list of these, so a long chain would cost the square of its length.
MAX_OVERWRITTEN = 100
_REPLACING = ("define", "set", "unset")


@dataclass(frozen=True, slots=True)
class Write:
    """One step in a field's history."""

    operation: str
    """`define`, `extend`, or a patch operation."""
    place: Place
    value: Any
    """The field afterwards; None once it is gone."""
    order: tuple[int, int]
    """The writing mod's place in the load order, then the step's in the entry's merge."""
    _conditions: tuple[str, ...] = ()
    """The `if` and the `where` of its patch."""

    @property
    def mod(self) -> str:
        """The mod that wrote it."""
        return str(self.place.file.mod)

    def _inside(self, step: str | int) -> Write:
        value = child_value(self.value, step)
        if value is None:
            return Write("unset", self.place, None, self.order, self._conditions)
        return Write(self.operation, self.place.inside(step), value, self.order, self._conditions)

    @property
    def _replaces(self) -> bool:
        """Whether the value afterwards owes nothing to the one before."""
        return self.operation in _REPLACING


def child_value(data: Any, step: str | int) -> Any:
    if isinstance(data, dict):
        return data.get(step)
    return data[step] if isinstance(data, list) and isinstance(step, int) and step < len(data) else None


@dataclass(frozen=True, slots=True)
class History:
    """The writes to one value, oldest first.

    A part that was only ever written along with the whole has no node: `child` derives it when asked.
    Nodes never change, so an entry shares them with its parent.
    """

    writes: tuple[Write, ...] = ()
    parts: Mapping[str | int, History] = field(default_factory=dict)

    def child(self, step: str | int) -> History:
        if step in self.parts:
            return self.parts[step]
        history = History()
        for write in self.writes:
            if write.operation in _REPLACING:
                history = history.replaced(write._inside(step))
        return history

    def at(self, path: KeyPath) -> History:
        return self.child(path[0]).at(path[1:]) if path else self

    def replaced(self, write: Write) -> History:
        """After a write of the whole value."""
        if write.value is None and (not self.writes or self.writes[-1].value is None) and not self.parts:
            return self
        parts = {step: part.replaced(write._inside(step)) for step, part in self.parts.items()}
        return History((*self.writes[-MAX_OVERWRITTEN:], write), parts)

    def with_part(self, step: str | int, part: History) -> History:
        return History(self.writes, {**self.parts, step: part})

    def nodes(self) -> int:
        """How many it holds, with those of parts that are gone."""
        return 1 + sum(part.nodes() for part in self.parts.values())

    def current(self) -> Iterator[Write]:
        """The last write to this value and to each part of it."""
        yield from self.writes[-1:]
        for part in self.parts.values():
            yield from part.current()

    def standing(self) -> Iterator[Write]:
        """Every write that still shapes this value, without those that were overwritten."""
        for write in reversed(self.writes):
            yield write
            if write.operation in _REPLACING:
                break
        for part in self.parts.values():
            yield from part.standing()
