"""The types of arguments, facts and fields."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from .._diagnostics.text import Text

LARGEST_NUMBER = 1_000_000
"""The range of a number for which neither the game nor its term gives one."""


@dataclass(frozen=True, slots=True)
class ValueType:
    """What an argument, a fact or a field holds."""

    kind: Literal["number", "bool", "words", "ref", "string", "asset"]
    low: int = 0
    high: int = LARGEST_NUMBER
    words: tuple[str, ...] = ()
    ref: str = ""
    """The content kind that a `ref` names."""
    is_list: bool = False
    default: Any = None
    """With one, the value is optional."""
    labels: Mapping[str, Text] | None = None
    """What players call each word."""
    summary: Text | str = ""
    text: Text | None = None
    """What players call it."""
    media: Literal["picture", "sound", "font"] | None = None
    """What an `asset` must be; None for any of these."""

    def to_json(self) -> dict[str, Any]:
        """The type as a game's definition writes it, without its texts."""
        forms: dict[str, dict[str, Any]] = {
            "number": {"range": [self.low, self.high]},
            "words": {"words": list(self.words)},
            "ref": {"ref": self.ref},
            "asset": {"asset": self.media or True},
        }
        written = forms.get(self.kind, {self.kind: True})
        if self.is_list:
            written["list"] = True
        if self.default is not None:
            written["default"] = self.default
        return written
