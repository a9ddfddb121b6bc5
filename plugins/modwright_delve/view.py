"""What a player can see of the board, and nothing more."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from .settings import Reward


class View(NamedTuple):
    """A cell is `y * width + x`, and a set of cells is the bits of an integer."""

    width: int
    height: int
    hero: int
    opened: int
    flagged: int
    numbers: Mapping[int, int]
    known_hazards: int
    """Hit, flagged, or shown by vision."""
    known_safe: int
    """Unopened, but shown by vision or by a wrong flag."""
    hazard_count: int | None
    finds: Mapping[int, tuple[Reward, int | None]]
    """A glimmer gives a find's type; a preview its amount too."""
    can_dig: int
    can_flag: int
