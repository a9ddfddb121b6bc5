"""A source of drops, and who takes them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from modwright import Refusal
from modwright_loot import ClassNode

from .columns import DIFFICULTY_SUFFIXES
from .gates import View
from .wording import messages

DIFFICULTIES = tuple(DIFFICULTY_SUFFIXES)
"""The difficulties, easiest first."""

CHEST_KINDS = ("chest", "locked-chest")
KINDS = (
    "regular",
    "minion",
    "champion",
    "berserker",
    "unique",
    "superunique",
    "quest",
    "herald",
    *CHEST_KINDS,
)
"""What a monster can be killed as, and the kinds of chest. `boss` is taken for `regular`."""

SOURCE_KEYS = (
    "monster",
    "monster_name",
    "kind",
    "difficulty",
    "area",
    "area_name",
    "monster_level",
    "treasure_class",
    "terrorized",
)
MAX_PLAYERS = 8
MAX_LEVEL = 127


@dataclass(frozen=True, kw_only=True)
class Killer:
    """Who makes the kill."""

    players: int = 1
    """The players in the game, or its `/players` setting."""
    party: int = 1
    """The living party members in the same area, the killer included."""
    magic_find: int = 0
    """In percent."""
    terror_level: int | None = None
    """For a kill in a terror zone, the level of the character that the zone goes by."""
    herald_tier: int = 1
    """The tier of a Herald that is killed."""

    def __post_init__(self) -> None:
        if not 1 <= self.party <= self.players <= MAX_PLAYERS:
            raise Refusal(messages.text("bad_party", players=self.players, party=self.party))
        if self.terror_level is not None and not 1 <= self.terror_level <= MAX_LEVEL:
            raise Refusal(messages.text("bad_terror_level", level=self.terror_level, limit=MAX_LEVEL))
        if self.herald_tier < 1:
            raise Refusal(messages.text("bad_herald_tier"))


class Source(NamedTuple):
    """One kind of kill, or of chest."""

    monster: str
    """The MonStats `Id`, the SuperUniques key, or `chest`."""
    name: str
    kind: str
    difficulty: str
    area: str | None
    """The Levels `Name`, if it is known."""
    area_name: str | None
    level: int
    treasure_class: ClassNode
    """After the group upgrade, and without what conditions and seasons close."""
    stats_row: int | None
    view: View
    terrorized: bool = False
    chest_tier: int | None = None
    uncertain: bool = False
    """Whether no table says that it appears like this. Its level is then that of its own row."""

    @property
    def ladder_level(self) -> int:
        """The level that quality is rolled at. For a chest the game passes the tier, 0 to 2, in its place."""
        return self.level if self.chest_tier is None else self.chest_tier

    def as_dict(self) -> dict[str, Any]:
        who = (self.monster, self.name, self.kind, self.difficulty, self.area, self.area_name, self.level)
        return dict(zip(SOURCE_KEYS, (*who, self.treasure_class.name, self.terrorized), strict=True))


def require_among(name: str, names: Sequence[str]) -> None:
    if name not in names:
        raise Refusal(messages.text("not_one_of", name=name, names=list(names)))


def as_kind(word: str) -> str:
    require_among(word, (*KINDS, "boss"))
    return "regular" if word == "boss" else word
