"""What one load keeps for the next, so that only what changed is done again.

A key holds all that its value was made from. Files, mods and entries compare by identity, and an unchanged
one is the same object as before. So a change misses the cache at each later stage that depends on it.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

T = TypeVar("T")


class Cache:
    """It forgets whatever a whole load did not use."""

    def __init__(self) -> None:
        self._used: dict[Hashable, Any] = {}
        self._earlier: dict[Hashable, Any] = {}
        self._parts: list[Cache] = []

    @contextmanager
    def reloading(self) -> Iterator[None]:
        """Around each load but a single one."""
        self._start()
        try:
            yield
        finally:
            self._finish()

    def _start(self) -> None:
        self._earlier, self._used = self._used, {}

    def _finish(self) -> None:
        for part in self._parts:
            part._finish()
        self._earlier, self._parts = {}, []

    def clear(self) -> None:
        self._used, self._earlier, self._parts = {}, {}, []

    def part(self, key: Hashable) -> Cache:
        """A cache within this one, for many values whose keys would all start with `key`."""
        is_first_use = key not in self._used
        part = self.recall(key, Cache)
        if is_first_use:
            part._start()
            self._parts.append(part)
        return part

    def get(self, key: Hashable, default: object = None) -> Any:
        """The value that was last put."""
        return self._used[key] if key in self._used else self._earlier.get(key, default)

    def put(self, key: Hashable, value: object) -> None:
        self._used[key] = value

    def recall(self, key: Hashable, make: Callable[[], T]) -> T:
        """The value for a key, made now if there is none."""
        value: T = self.get(key)
        if value is None:
            value = make()
        self._used[key] = value
        return value
