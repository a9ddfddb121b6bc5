"""Passive parameters, stacked."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from ..._content.content import Content


class Params:
    """The totals of keyed effects. Bonuses add, multipliers multiply, and the game's range caps both.

    Ask by effect kind; a plugin's effect that writes the same resource counts towards it.
    """

    def __init__(self, content: Content, tables: Iterable[Mapping[str, Any]]) -> None:
        self._content = content
        self._values: dict[tuple[str, str], list[Any]] = {}
        self._totals: dict[tuple[str, str | None], Any] = {}
        for table in tables:
            for name, value in table.items():
                if (kind := content.vocabulary.effects.get(name)) and not kind.trigger:
                    # A save is not checked as a mod is.
                    if isinstance(value, Mapping) != (kind.value == "percent_table"):
                        raise ValueError(f"{name!r} takes a value that is {kind.value}, not {value!r}")
                    for resource in kind.writes:
                        self._values.setdefault((resource, kind.value), []).append(value)

    def bonus(self, name: str) -> int:
        """The sum of an amount, such as `dig_range_bonus`."""
        return int(self._total(name, "amount"))

    def enabled(self, name: str) -> bool:
        """Whether anything turns on a switch, such as `flag_range_free`."""
        return bool(self._total(name, "switch"))

    def scale(self, name: str, value: int) -> int:
        """A value times every percent of a multiplier, rounded down once."""
        factor: Fraction = self._total(name, "percent")
        return value * factor.numerator // factor.denominator

    def weight(self, name: str, key: str, weight: int) -> int:
        """A weight scaled by a table of percents. A positive one never falls below 1."""
        factor: Fraction = self._total(name, "percent_table", key)
        return max(weight * factor.numerator // factor.denominator, min(weight, 1))

    def _total(self, name: str, shape: str, key: str | None = None) -> Any:
        kind = self._content.vocabulary.effects.get(name)
        if kind is None or kind.value != shape:
            raise ValueError(f"{name!r} is not an effect kind whose value is {shape}")
        if (name, key) not in self._totals:
            values = self._values.get((kind.writes[0], shape), [])
            low, high = self._content.range(name, kind.range)
            total: int | Fraction
            if shape in ("amount", "switch"):
                total = min(sum(values), high)
            else:
                total = Fraction(1)
                for value in values:
                    total *= Fraction(value if key is None else value.get(key, 100), 100)
                total = min(max(total, Fraction(min(low, 100), 100)), Fraction(max(high, 100), 100))
            self._totals[name, key] = total
        return self._totals[name, key]
