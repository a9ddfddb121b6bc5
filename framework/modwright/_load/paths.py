"""Patch paths: `rules.0.do.0.amount`, `entries[item=ruby].weight`."""

from __future__ import annotations

import re
from typing import NamedTuple

from .._toml.reading import MAX_NESTING

_STEP = r"""(?:^|(?<=.)\.)([^.\[\]]+)|(?<=.)\[\s*(\d+)\s*\]|(?<=.)\[([^=\]]+)=([^\]]*)\]"""


class Selector(NamedTuple):
    """Chooses the list element whose `key` has `value`."""

    key: str
    value: str


Steps = tuple[str | Selector, ...]


def parse_path(text: str) -> Steps | None:
    """The steps of a patch's path: keys, indexes as text, and `(key, value)` selectors. None if faulty."""
    steps: list[str | Selector] = []
    end = 0
    for match in re.finditer(_STEP, text):
        if match.start() != end or len(steps) == MAX_NESTING:
            return None
        end = match.end()
        name, index, key, value = match.groups()
        steps.append(Selector(key.strip(), value.strip().strip("\"'")) if key else (name or index).strip())
    return tuple(steps) if steps and end == len(text) else None


def as_index(step: str | Selector) -> int | None:
    is_index = isinstance(step, str) and step.isascii() and step.isdecimal() and len(step) < 10
    return int(str(step)) if is_index else None


def show_path(steps: tuple[str | int | Selector, ...]) -> str:
    shown = (f"[{s.key}={s.value}]" if isinstance(s, Selector) else f".{s}" for s in steps)
    return "".join(shown).removeprefix(".")
