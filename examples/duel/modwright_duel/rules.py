"""Each turn the hero strikes, drinks or guards; then the ogre hits, every third turn twice as hard."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from pydantic import NonNegativeInt, PositiveInt

from modwright import Definition

ACTIONS = ("strike", "drink", "guard")
LAST_TURN = 30
POTION = 12


class Fighter(Definition):
    health: PositiveInt
    attack: NonNegativeInt
    potions: NonNegativeInt = 0


class Charm(Definition):
    """The hero wears up to two. Charms of one `stance` exclude each other."""

    attack: NonNegativeInt = 0
    health: NonNegativeInt = 0
    luck: NonNegativeInt = 0
    """Finds more gold after the duel."""
    stance: str | None = None


@dataclass
class Duel:
    hero: Fighter
    ogre: Fighter
    hero_dice: Sequence[int]
    ogre_dice: Sequence[int]
    turn: int = 0
    wounds: int = 0
    dealt: int = 0
    taken: Counter[str] = field(default_factory=Counter)

    @property
    def won(self) -> bool | None:
        if self.dealt >= self.ogre.health:
            return True
        return False if self.wounds >= self.hero.health or self.turn == LAST_TURN else None

    @property
    def health_missing(self) -> int:
        return min(1000, 1000 * self.wounds // self.hero.health)

    @property
    def heavy_blow(self) -> bool:
        return self.turn % 3 == 2

    def legal(self) -> list[str]:
        can_drink = self.wounds > 0 and self.taken["drink"] < self.hero.potions
        return [action for action in ACTIONS if self.won is None and (action != "drink" or can_drink)]

    def act(self, action: str) -> None:
        self.taken[action] += 1
        if action == "strike":
            self.dealt += self.hero.attack + self.hero_dice[self.turn]
        elif action == "drink":
            self.wounds = max(0, self.wounds - POTION)
        if action != "guard" and not self.won:
            self.wounds += (self.ogre.attack + self.ogre_dice[self.turn]) * (2 if self.heavy_blow else 1)
        self.turn += 1

    def facts(self) -> dict[str, int]:
        return {"wounds": self.wounds, "heavy_blow": int(self.heavy_blow)}

    def fields(self) -> dict[str, int]:
        return {
            "turns": self.turn,
            "wounds": self.wounds,
            **{action: self.taken[action] for action in ACTIONS},
        }

    def copy(self) -> Duel:
        return replace(self, taken=self.taken.copy())

    def key(self) -> tuple[int, ...]:
        return self.turn, self.wounds, self.dealt, self.taken["drink"]
