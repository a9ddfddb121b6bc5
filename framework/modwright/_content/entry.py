"""One piece of merged content, and who wrote each part of it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from .._diagnostics.source import Place
from .._toml.spans import KeyPath
from .mod import Mod

if TYPE_CHECKING:
    from .._load.history import Write
    from .._load.merge import Merged

T_co = TypeVar("T_co", covariant=True)


class Entry(Generic[T_co]):
    """One piece of merged content, with the record of who wrote what."""

    __slots__ = ("_merged", "_unread", "faults", "id", "kind", "value")

    value: T_co
    """The validated model."""
    faults: frozenset[str]
    """The top-level keys that could not be read. Empty, except in `Content.damaged`."""
    _unread: Mapping[str, Any]
    """Of a damaged entry: what was written under the keys that `value` lacks."""

    def __init__(self, kind: str, entry_id: str, merged: Merged) -> None:
        self.kind, self.id, self._merged = kind, entry_id, merged

    def __repr__(self) -> str:
        return f"<Entry {self.kind} {self.id}>"

    @property
    def mod(self) -> Mod:
        """The mod that defines it."""
        return self._merged.declared.mod

    @property
    def parent(self) -> str | None:
        """The entry that it extends."""
        return self._merged.parent

    @property
    def imported(self) -> bool:
        """Whether a loader made it."""
        return self._merged.declared.imported

    @property
    def declared(self) -> Mapping[str, Any]:
        """The table that its own mod wrote, unmerged and unchecked."""
        return MappingProxyType(self._merged.declared.data)

    @property
    def disabled_at(self) -> Place | None:
        """Where it was taken out of the game, for an entry of `Content.disabled`."""
        return self._merged.disabled_at

    @property
    def patched(self) -> bool:
        """Whether `extends` or a patch had a part in it."""
        return self._merged.parent is not None or self._merged.history is not None

    def as_written(self) -> dict[str, Any]:
        """The merged entry, shaped like its TOML, without the defaults."""
        dumped: dict[str, Any] = self.value.model_dump(mode="json", by_alias=True, exclude_unset=True)  # type: ignore[attr-defined]
        return dumped

    def place(self, *path: str | int) -> Place:
        """Where the value at a path was last written. With no path, the entry's own header."""
        place = self._merged.declared.place.inside(*path)
        if not self.patched:
            return place._asked_of(self)
        history = self._merged.full_history()
        for depth, step in enumerate(path, 1):
            history = history.child(step)
            # A table that a patch created on the way to a deeper key has only its parts' writes.
            write = history.writes[-1] if history.writes else next(history.current(), None)
            if write is None:
                break
            holds_the_path = write.value is not None and history.writes
            place = write.place.inside(*path[depth:]) if holds_the_path else write.place
        return place._asked_of(self)

    def blame(self, *paths: KeyPath) -> Place:
        """For a fault that takes several values: the place of the one written last, else of the first."""
        history = self._merged.full_history()
        writes = [write for path in paths for write in history.at(path).current()]
        return max(writes, key=lambda write: write.order).place._asked_of(self) if writes else self.place()

    def authors(self, *keys: str) -> frozenset[str]:
        """The defining mod, and every mod whose writing still shapes these keys."""
        if not self.patched:
            return frozenset((self.mod.id,))
        history = self._merged.full_history()
        return frozenset(
            (self.mod.id, *(write.mod for key in keys for write in history.child(key).standing()))
        )

    def history(self) -> dict[str, tuple[Write, ...]]:
        """Every write to each field, by dotted path, oldest first. Removed fields are included."""
        return dict(_histories(self._merged.data, self._merged.full_history(), ""))


def _histories(data: Any, history: Any, prefix: str) -> Iterator[tuple[str, tuple[Write, ...]]]:
    steps = dict.fromkeys((*data, *history.parts)) if isinstance(data, dict) else range(len(data))
    for step in steps:
        part, value = history.child(step), data.get(step) if isinstance(data, dict) else data[step]
        is_list = isinstance(value, list) and bool(value) and (bool(part.parts) or isinstance(value[0], dict))
        is_table = isinstance(value, dict) and bool(value)
        resized = any(write.operation in ("append", "remove") for write in part.writes)
        if part.writes and (resized or not (is_list or is_table)):
            yield f"{prefix}{step}", tuple(map(_as_its_author_put_it, part.writes))
        if is_list or is_table:
            yield from _histories(value, part, f"{prefix}{step}.")


def _as_its_author_put_it(write: Write) -> Write:
    """The merge sets an appended element like any other."""
    appended = write.place._is_patch() and (write.place.path or ())[2:3] == ("append",)
    return replace(write, operation="append") if appended else write
