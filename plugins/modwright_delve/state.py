"""All that an adventure remembers, and its saved form."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Literal

from pydantic import TypeAdapter

from modwright import Refusal
from modwright_talents import Projection

from .board import Minefield
from .settings import Reward
from .wording import messages

FORMAT = 1
Phase = Literal["battle", "reward", "shop", "won", "lost"]
Offer = tuple[Reward, int, int]
"""Type, amount, and list price."""


@dataclass(slots=True)
class State:
    """Read it freely; change it only through `Adventure`."""

    streams: dict[str, int]
    projection: Projection
    hp: int
    max_hp: int
    attack: int
    armor: int
    board: Minefield
    format: Literal[1] = 1
    phase: Phase = "battle"
    level: int = 1
    battle: int = 1
    round: int = 1
    ap: int = 0
    reserve: int = 0
    """In hundredths of an AP, so that a transfer rate of 125% is not rounded away."""
    gp: int = 0
    keystones: int = 0
    enemy_hp: int = 0
    enemy_max_hp: int = 0
    damage_cut: int = 0
    boards: int = 0
    """Fresh ones in this battle."""
    offers: tuple[Offer, ...] = ()
    rerolls: int = 0
    tally: dict[str, int] = field(default_factory=dict)
    """Counts of what happened: see `Adventure`."""
    kit: dict[str, Any] | None = None
    """Up to date only in a snapshot."""
    history: list[str] | None = None
    """Every action so far, if they are being recorded."""

    def copy(self) -> State:
        history = None if self.history is None else list(self.history)
        return replace(self, board=self.board.copy(), tally=dict(self.tally), history=history)

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = _adapter().dump_python(self, mode="json")
        return data

    @staticmethod
    def from_json(data: Any) -> State:
        """Raises Refusal if it is damaged or newer."""
        if isinstance(data, dict) and type(data.get("format")) is int and data["format"] > FORMAT:
            raise Refusal(messages.finding("bad-save.newer", None))
        try:
            state = _adapter().validate_python(data)
        except ValueError:
            raise Refusal(messages.finding("bad-save", None)) from None
        board = state.board
        sized = (
            0 < board.width <= 64 and 0 < board.height <= 64 and 0 <= board.hero < board.width * board.height
        )
        marked = sized and all(
            0 <= mask <= board.everything for mask in (board.hazards, board.opened, board.flagged)
        )
        balances = (state.hp, state.ap, state.reserve, state.gp, state.keystones, *state.tally.values())
        if not (
            marked
            and state.kit
            and state.max_hp > 0
            and min(balances) >= 0
            and {"board", "loot"} <= state.streams.keys()
        ):
            raise Refusal(messages.finding("bad-save", None))
        return state


@cache
def _adapter() -> TypeAdapter[State]:
    return TypeAdapter(State)
