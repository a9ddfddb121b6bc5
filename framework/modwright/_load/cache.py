"""What one load keeps for the next, so that only what changed is done again.

A key holds all that its value was made from. Files, mods and entries compare by identity, and an unchanged
one is the same object as before. So a change misses the cache at each later stage that depends on it.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


class Cache:
    """It forgets whatever a whole load did not use."""

    def __init__(self) -> None:
        self._used: dict[Hashable, Any] = {}
        self._earlier: dict[Hashable, Any] = {}

    def start_load(self) -> None:
        self._earlier, self._used = self._used, {}

    def finish_load(self) -> None:
        self._earlier = {}

    def get(self, key: Hashable) -> Any:
        """The value that was last put, or None."""
        value = self._used.get(key)
        return self._earlier.get(key) if value is None else value

    def put(self, key: Hashable, value: object) -> None:
        self._used[key] = value

    def recall(self, key: Hashable, make: Callable[[], T]) -> T:
        """The value for a key, made now if there is none."""
        value: T = self.get(key)
        if value is None:
            value = make()
        self._used[key] = value
        return value
