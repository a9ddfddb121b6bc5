"""What a condition can ask about a drop."""

from typing import NamedTuple

from .columns import DIFFICULTY_SUFFIXES
from .formula import Value

_UNIT_TYPES = ("player", "monster", "object", "missile", "item", "roomtile")
# Each elite type, with the kinds that are of it.
_ELITES = {
    "unique": ("unique",),
    "champion": ("champion", "berserker"),
    "super": ("superunique",),
    "minion": ("minion",),
    "herald": ("herald",),
}
# The original game marks these as unique monsters too, and no source says whether this test sees that.
_PERHAPS_UNIQUE = ("champion", "berserker", "superunique", "herald")


class Scene(NamedTuple):
    difficulty: str
    kind: str
    monster: str | None
    """The MonStats `Id` in lower case; None for a chest."""
    is_boss: bool
    in_terror_zone: bool
    herald_tier: int
    """0 for anything but a Herald."""

    def ask(self, function: str, words: tuple[str, ...]) -> Value:
        match (function, *words):
            case ("cond", "difficulty", name) if name in DIFFICULTY_SUFFIXES:
                return int(name == self.difficulty)
            case ("cond", "desecrated"):
                # No source says whether a chest counts as desecrated.
                return None if self.in_terror_zone and self.monster is None else int(self.in_terror_zone)
            case ("cond", "monstertestelite", "unique") if self.kind != "unique" and (
                self.is_boss or self.kind in _PERHAPS_UNIQUE
            ):
                return None
            case ("cond", "monstertestelite", name) if name in _ELITES:
                return int(self.kind in _ELITES[name])
            case ("cond", "istype", name) if name in _UNIT_TYPES:
                return int(name == ("object" if self.monster is None else "monster"))
            case ("cond", "isclass", name):
                return int(name == self.monster)
            case ("stat", "heraldtier", "accr" | "base" | "mod"):
                return self.herald_tier
        return None
