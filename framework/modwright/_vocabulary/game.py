"""What the kernel knows of a game that has a definition."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from .._diagnostics.source import SourceFile
from .._diagnostics.text import Text

EVERY_PLUGIN = "*"


@dataclass(frozen=True)
class Budget:
    """The most of one effect that all carried entries together may give in one period."""

    code: str
    """The red line that declares it."""
    effect: str
    per: str
    at_most: int
    kinds: tuple[str, ...] = ()
    """The content kinds that it counts; all, if empty."""


@dataclass(frozen=True, eq=False)
class Game:
    """A game's definition. Its terms are in the vocabulary, and its kinds beside the plugins'."""

    id: str
    name: Text | str
    plugins: tuple[str, ...]
    """Those whose words and kinds it uses; `*` stands for all that are installed."""
    budgets: tuple[Budget, ...]
    red_lines: Mapping[str, Text]
    """The reason for each that it declares, by code."""
    data: Mapping[str, Any] = field(repr=False)
    """The definition as written."""
    file: SourceFile = field(repr=False)
