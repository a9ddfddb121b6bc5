"""The engine's trace, as pages show it."""

from __future__ import annotations

from collections.abc import Iterable

from modwright import TraceLine


def trace_rows(lines: Iterable[TraceLine]) -> list[dict[str, object]]:
    """Each line's `outcome` and `text`, with the rules counted from 1 as a reader counts them."""
    rows: list[dict[str, object]] = []
    for line in lines:
        rule = str(int(line.rule) + 1) if line.rule.isdecimal() else line.rule
        rows.append({"outcome": line.outcome, "text": line._replace(rule=rule).describe()})
    return rows
