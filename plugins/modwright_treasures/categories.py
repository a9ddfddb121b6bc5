"""The red lines that follow from what an effect writes."""

from __future__ import annotations

from collections.abc import Callable

from modwright import Category, Finding, Place

from .wording import messages

_CODES = {
    Category.VISION: "vision-unlimited.constant",
    Category.COMBAT_STAT: "raw-stat",
    Category.COMBAT_RESOLUTION: "raw-stat.resolution",
    Category.BOARD_FACT: "board-mutation",
    Category.RANDOMNESS: "randomness",
    Category.DELAY: "async-effect",
    Category.POOL_STRUCTURE: "pool-structure",
    Category.LOADOUT: "loadout-change",
}


def red_line(word: str, categories: frozenset[Category]) -> Callable[[Place], Finding] | None:
    """The line that a constant effect of these categories crosses, as a function that reports it at a place.

    It is a `Judge`, for content kinds whose effects must keep the treasures' red lines.
    """
    for category, key in _CODES.items():
        if category in categories:
            return lambda place: messages.finding(key, place, name=word)
    return None
