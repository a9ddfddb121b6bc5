"""The keys that Delve adds to a scenario."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import Field

from modwright import Many, Model, Ref, Table, empty_table

Amount = Annotated[int, Field(ge=0, le=100_000)]
Positive = Annotated[int, Field(ge=1, le=100_000)]
Reward = Literal["gold", "heal", "keystone", "attack", "armor"]


class DelveExpected(Model):
    """What must be so. Tiles are named by column and row, as in `c4`, in any order."""

    phase: Literal["battle", "reward", "shop", "won", "lost"] | None = None
    level: int | None = None
    battle: int | None = None
    round: int | None = None
    ap: int | None = None
    """The AP left in this round."""
    granted_ap: int | None = None
    """All the AP that rules have given so far."""
    reserve_ap: float | None = None
    hp: int | None = None
    max_hp: int | None = None
    attack: int | None = None
    armor: int | None = None
    enemy_hp: int | None = None
    gp: int | None = None
    keystones: int | None = None
    hero: str | None = None
    """The tile that the hero stands on."""
    opened: Many[str] | None = None
    """Every open tile."""
    shown_hazards: Many[str] | None = None
    """The hazard tiles that vision has shown on this board."""
    shown_safe: Many[str] | None = None
    """The safe tiles that vision has shown on this board."""
    shown_rewards: Many[str] | None = None
    """The tiles whose reward was previewed on this board."""
    glimmers: Many[str] | None = None
    """The tiles whose type of reward the player sees."""
    hazard_count: int | None = None
    """The count that an item has told."""
    free_refreshes: int | None = None
    """At this reward pick or shop."""
    refresh_price: int | None = None
    offers: Many[Reward] | None = None
    """The types on offer at this reward pick or shop, in order."""
    prices: Many[int] | None = None
    """What this shop's goods cost, in order."""
    charges: Annotated[Table[int], Ref("treasure")] | None = None
    """The charges left, by item."""
    fired: Annotated[Table[int], Ref("treasure"), Ref("talent")] | None = None
    """How often the rules of an item or a talent have fired so far."""
    resources: Table[int] | None = None
    """The total written so far to each of a plugin's resources."""


class Start(Model):
    """Where an adventure starts. A level's last battle is its boss."""

    level: Positive | None = None
    battle: Positive | None = None
    reserve_ap: Amount | None = None
    hp: Positive | None = None
    gp: Amount | None = None

    def as_state(self) -> dict[str, int]:
        """Delve counts reserve in hundredths."""
        values = self.model_dump(exclude_none=True, exclude={"reserve_ap"})
        return values if self.reserve_ap is None else values | {"reserve": self.reserve_ap * 100}


class Situation(Start):
    """Values to jump to. Setting them causes no event."""

    round: Positive | None = None
    ap: Positive | None = None
    enemy_hp: Positive | None = None


class DelveStep(Model):
    """What a step does in an adventure."""

    set: Situation | None = None
    do: str | None = None
    """An action: dig b2, flag b2, move b2, use ITEM [b2], stop, fresh, pick 1, buy 1, refresh or leave."""
    refused: bool = False
    """The game must refuse the action."""


class DelveSetup(Model):
    """How an adventure starts."""

    talents: Annotated[Table[int | Literal["a", "b"]], Ref("talent")] = empty_table
    """Each talent's level, or a fork's side."""
    board: (
        Annotated[Many[Annotated[str, Field(max_length=80)]], Field(min_length=1, max_length=26)] | None
    ) = None
    """Rows of . (safe), * (hazard), o (open) and one @ (the hero). Every new board is this one again."""
    finds: Table[Reward] = empty_table
    """Rewards of amount 1 under the board's tiles."""
    start: Start | None = None
    seed: int = 0
    """For rewards and shops, and for boards if none is drawn."""
    game: Table[Any] = empty_table
    """Numbers of the game to pin, such as ap or enemy_hp: see `modwright show delve rules`."""
