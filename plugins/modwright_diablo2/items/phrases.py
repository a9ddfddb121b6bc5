"""Filling in the game's format strings, with our own words where its strings are missing."""

import re

from ..strings import Strings
from ..wording import messages

# C's %d and %s, which come in order, and the game's own %0, %1, which name their value.
_BLANK = re.compile(r"%(?:%|(\+?)(?:[dius]|([0-9])))")


def count_blanks(template: str) -> int:
    return sum(blank[0] != "%%" for blank in _BLANK.finditer(template))


def fill(template: str, *values: object) -> str:
    in_order = iter(values)

    def replace(blank: re.Match[str]) -> str:
        if blank[0] == "%%":
            return "%"
        value = next(in_order if blank[2] is None else iter(values[int(blank[2]) :]), "")
        return signed(value) if blank[1] else str(value)

    return words(_BLANK.sub(replace, template))


def signed(value: object) -> str:
    return str(value) if str(value).startswith("-") else f"+{value}"


def words(*parts: object) -> str:
    """The parts that are not empty, on one line."""
    return " ".join(" ".join(map(str, parts)).split())


class Phrases:
    def __init__(self, strings: Strings) -> None:
        self._strings = strings

    def game(self, key: str) -> str:
        """One of the texts that the game itself asks for by key."""
        text = self._strings.get(key)
        return self.own(f"game.{key}") if text is None else text

    def own(self, key: str, **values: object) -> str:
        return messages.text(key, **values).render(self._strings.lang)
