"""Files, and places in them."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

from .._toml.spans import KeyPath, Span, scan


class Position(NamedTuple):
    """A stretch of one line, counted in characters from 1."""

    line: int
    column: int
    length: int


@dataclass(eq=False)
class SourceFile:
    """A file that findings can point into."""

    path: str
    """The path as its reader knows it; a file in a zip is `pack.zip/items.toml`."""
    text: str = field(default="", repr=False)
    mod: str | None = None
    disk: Path | None = None
    """Where the file can be rewritten; None inside a zip."""

    def whole(self) -> Place:
        """The file itself, with no line."""
        return Place(self)

    def at(self, line: int, column: int = 1, length: int = 1) -> Place:
        """A place in any text file."""
        return Place(self, _position=Position(line, column, length))

    def toml(self, *path: str | int) -> Place:
        """The value at a key path in a TOML file."""
        return Place(self, path)

    def line(self, number: int) -> str:
        """One line of the text, without its ending."""
        return self._lines[number - 1].rstrip("\r") if 0 < number <= len(self._lines) else ""

    @cached_property
    def _lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self._lines)]

    @cached_property
    def _spans(self) -> dict[KeyPath, Span]:
        return scan(self.text)

    def _position(self, start: int, end: int) -> Position:
        line = bisect_right(self._line_starts, start)
        end = min(end, self._line_starts[line] - 1)
        return Position(line, start - self._line_starts[line - 1] + 1, max(end - start, 1))

    def _written_path(self, path: KeyPath) -> KeyPath:
        """The longest part of `path` that the file holds."""
        found: KeyPath = ()
        for step in path:
            # A key that is a reference gains its mod's name on loading.
            spellings = (step, step.partition(":")[2]) if isinstance(step, str) else (step,)
            written = [spelling for spelling in spellings if (*found, spelling) in self._spans]
            if not written:
                break
            found = (*found, written[0])
        return found


# Not `frozen`, which would make it four times as slow to build, and a load builds many.
@dataclass(slots=True, unsafe_hash=True)
class Place:
    """Where something was written. Its line is looked up only if it is reported."""

    file: SourceFile
    path: KeyPath | None = None
    _on_key: bool = False
    _position: Position | None = None
    _finder: Callable[[KeyPath], Place | None] | None = field(default=None, compare=False, repr=False)
    _entry: Any = field(default=None, compare=False, repr=False)
    """The merged entry that it was asked of, which may be another than the one written here."""

    def inside(self, *steps: str | int) -> Place:
        """The place of a value within this one."""
        if self.path is None or not steps:
            return self
        return Place(self.file, (*self.path, *steps), False, self._position, self._finder, self._entry)

    def key(self) -> Place:
        """The key that this value was written under."""
        return Place(self.file, self.path, True, self._position, self._finder, self._entry)

    def _asked_of(self, entry: object) -> Place:
        return Place(self.file, self.path, self._on_key, self._position, self._finder, entry)

    def locate(self) -> Position | None:
        """The line and column, or None for a whole file."""
        found = self._finder(self.path) if self._finder and self.path else None
        if found:
            return found.locate()
        if self._position or self.path is None:
            return self._position
        written = self.file._written_path(self.path)
        if not written:
            return Position(1, 1, 1)
        span = self.file._spans[written]
        exact = len(written) == len(self.path)
        return self.file._position(*(span.value if span.value and exact and not self._on_key else span.key))

    def _is_patch(self) -> bool:
        return (self.path or ("",))[0] == "patch"

    def _is_inline(self) -> bool:
        """Whether the value stands after an `=`, rather than under a header or dotted keys."""
        span = self.file._spans.get(self.path or ())
        return span is not None and span.value is not None
