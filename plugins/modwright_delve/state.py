"""All that an adventure remembers, and its saved form."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from pydantic import NonNegativeInt, PositiveInt, TypeAdapter

from modwright import Refusal
from modwright_talents import Projection

from .board import Minefield
from .dice import PURPOSES
from .settings import Reward
from .wording import messages

FORMAT = 1
_LONGEST_SIDE = 64
Phase = Literal["battle", "reward", "shop", "won", "lost"]
Offer = tuple[Reward, NonNegativeInt, NonNegativeInt]
"""Type, amount, and list price."""


@dataclass(slots=True)
class State:
    """All that an adventure remembers. Read it freely; in play, change it only through `Adventure`."""

    streams: dict[str, int]
    projection: Projection
    hp: NonNegativeInt
    max_hp: PositiveInt
    attack: NonNegativeInt
    armor: int
    board: Minefield
    format: Literal[1] = 1
    phase: Phase = "battle"
    level: PositiveInt = 1
    battle: PositiveInt = 1
    round: PositiveInt = 1
    ap: NonNegativeInt = 0
    reserve: NonNegativeInt = 0
    """In hundredths of an AP, so that a transfer rate of 125% is not rounded away."""
    gp: NonNegativeInt = 0
    keystones: NonNegativeInt = 0
    enemy_hp: NonNegativeInt = 0
    enemy_max_hp: NonNegativeInt = 0
    damage_cut: int = 0
    boards: int = 0
    """Fresh ones in this battle."""
    offers: tuple[Offer, ...] = ()
    rerolls: int = 0
    tally: dict[str, NonNegativeInt] = field(default_factory=dict)
    """Counts of what happened: see `Adventure`."""
    kit: dict[str, Any] | None = None
    """Up to date only in a snapshot."""
    history: list[str] | None = None
    """Every action so far, if they are being recorded."""

    def copy(self) -> State:
        """A state that can be played on without changing this one."""
        history = None if self.history is None else list(self.history)
        return replace(self, board=self.board.copy(), tally=dict(self.tally), history=history)

    def to_json(self) -> dict[str, Any]:
        """As JSON data, to save. Take it from `Adventure.snapshot`."""
        data: dict[str, Any] = _SAVED.dump_python(self, mode="json")
        return data

    @staticmethod
    def from_json(data: Any) -> State:
        """What `to_json` gave. Raises Refusal if it is damaged or newer."""
        if isinstance(data, dict) and type(data.get("format")) is int and data["format"] > FORMAT:
            raise Refusal(messages.finding("bad-save.newer", None))
        with suppress(ValueError):
            if _is_playable(state := _SAVED.validate_python(data)):
                return state
        raise Refusal(messages.finding("bad-save", None))


_SAVED = TypeAdapter(State)


def _is_playable(state: State) -> bool:
    board, size = state.board, state.board.width * state.board.height
    return (
        state.kit is not None
        and state.streams.keys() >= set(PURPOSES)
        and (state.ap > 0 or state.phase != "battle")
        and 0 < board.width <= _LONGEST_SIDE
        and 0 < board.height <= _LONGEST_SIDE
        and all(0 <= cell < size for cell in (board.hero, *board.finds, *board.numbers))
        and all(0 <= mask < 1 << size for mask in (board.hazards, board.opened, board.flagged))
        and all(0 <= number <= 8 for number in board.numbers.values())
        and all(amount >= 0 for _, amount in board.finds.values())
    )
