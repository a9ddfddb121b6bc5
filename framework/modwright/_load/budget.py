"""Bounds on what a mod may make a load do, since a short file could otherwise fill the memory."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from .._content.mod import Mod
from .._diagnostics.findings import Finding
from .._diagnostics.messages import messages
from .._diagnostics.source import Place

MAX_ENTRIES = 200_000
MAX_COPIED_VALUES = 500_000
MAX_WHERE_TESTS = 500_000
_CHARACTERS_PER_VALUE = 100
Charge = tuple[object, int]


class Budget:
    """Each mod folder has one, and each zip, however many mods it holds."""

    def __init__(self, findings: list[Finding], limit: int, key: str) -> None:
        self._findings, self._limit, self._key = findings, limit, key
        self._spent: Counter[object] = Counter()
        self._told: set[str] = set()
        self.charges: list[Charge] = []
        """What was spent since the merge last cleared this."""

    def spend(self, mod: Mod, values: int, place: Place) -> bool:
        """Whether the mod may have this much more. Its first refusal is reported."""
        account = mod.root.archive or mod.id
        self._spent[account] += values
        self.charges.append((account, values))
        if self._spent[account] <= self._limit:
            return True
        if mod.id not in self._told:
            self._told.add(mod.id)
            self._findings.append(messages.finding(self._key, place, limit=self._limit))
        return False

    def spend_again(self, charges: Sequence[Charge]) -> bool:
        """Charge for a cached result, if it still fits."""
        totals: dict[object, int] = {}
        for account, values in charges:
            totals[account] = totals.get(account, self._spent[account]) + values
        if any(total > self._limit for total in totals.values()):
            return False
        for account, total in totals.items():
            self._spent[account] = total
        return True


def for_entries(findings: list[Finding]) -> Budget:
    return Budget(findings, MAX_ENTRIES, "limit-exceeded.entries")


def for_copies(findings: list[Finding]) -> Budget:
    """The values that `extends` and patches copy."""
    return Budget(findings, MAX_COPIED_VALUES, "limit-exceeded.copies")


def for_where_tests(findings: list[Finding]) -> Budget:
    return Budget(findings, MAX_WHERE_TESTS, "limit-exceeded.where")


def size(data: Any) -> int:
    """The values in parsed TOML. A long text counts as several."""
    if isinstance(data, dict | list):
        return 1 + sum(map(size, data.values() if isinstance(data, dict) else data))
    return 1 + len(data) // _CHARACTERS_PER_VALUE if isinstance(data, str) else 1
