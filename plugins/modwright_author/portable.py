"""Finding the content that only Python can play."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from modwright import Content, Entry, Finding

from .wording import messages

KeyPath = tuple[str | int, ...]
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "in")


def python_only(content: Content) -> list[Finding]:
    """A `needs-python` finding for each use of a plugin's operator, or of an effect that is Python code."""
    words = content.vocabulary
    portable = content.plugins.gather("register_portable_effects")
    operators = {name for name in words.operators if name not in _COMPARISONS}
    effects = {name for name, kind in words.effects.items() if kind.handler and name not in portable}
    for name, kind in words.effects.items():
        if kind.trigger and any(op in operators for _, op, _ in kind.trigger.when):
            effects.add(name)
    if not (effects or operators):
        return []
    findings = []
    for kind_name, entries in content.to_data().items():
        for entry_id, data in entries.items():
            entry: Entry[Any] = content.entries(kind_name)[entry_id]
            for path, term in _uses(data, (), effects, operators):
                findings.append(
                    messages.finding("needs-python", entry.place(*path), name=entry_id, term=term)
                )
    return findings


def _uses(data: Any, path: KeyPath, effects: set[str], operators: set[str]) -> Iterator[tuple[KeyPath, str]]:
    """An effect stands as the value of `effect`, or as a key; an operator as the value of `op`."""
    if isinstance(data, list):
        for index, item in enumerate(data):
            yield from _uses(item, (*path, index), effects, operators)
    elif isinstance(data, Mapping):
        for key, value in data.items():
            if key in effects:
                yield (*path, key), key
            elif isinstance(value, str) and value in {"effect": effects, "op": operators}.get(key, ()):
                yield (*path, key), value
            else:
                yield from _uses(value, (*path, key), effects, operators)
