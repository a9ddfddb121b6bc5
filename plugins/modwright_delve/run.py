"""An adventure's state, what a player sees of it, and the bookkeeping that its rules share."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from types import MappingProxyType
from typing import Any

from modwright import Command, Content, Facts, Refusal, Text, Tile
from modwright_treasures import Kit

from .actions import Action
from .board import Minefield, nearest, within
from .settings import Reward, Settings, settings_of
from .state import State
from .view import View
from .wording import messages


class Run(ABC):
    content: Content
    settings: Settings
    state: State
    kit: Kit
    """The loadout at work."""
    log: list[Text] | None
    """What has happened, in words, if logging is on. Clear or replace it when you like."""
    other_commands: list[Command]
    """Commands for resources that Delve does not have, such as a plugin's."""

    _make_kit: Callable[..., Kit] = Kit

    def __init__(self, content: Content, state: State, *, trace: bool = False, log: bool = False) -> None:
        """Take up a state, such as a `snapshot`. For a new adventure, use `start`."""
        self.content, self.settings, self.state = content, settings_of(content), state.copy()
        self.log, self.other_commands = [] if log else None, []
        self._next_boards: list[Minefield] = []
        self._halved = False
        projection = state.projection
        self.kit = self._make_kit(
            content, projection.loadout, self, others=projection.rule_sets(), state=state.kit, trace=trace
        )
        self._flags_anywhere = self.kit.params.enabled("flag_range_free")
        self._stats: dict[str, int] = {}

    def snapshot(self) -> State:
        """A state that an `Adventure` can take up again."""
        state = self.state.copy()
        state.kit = self.kit.state()
        return state

    @property
    def over(self) -> bool:
        """Whether the adventure is won or lost."""
        return self.state.phase in ("won", "lost")

    @property
    def is_boss(self) -> bool:
        """Whether this battle is its level's last."""
        return self.state.battle >= self.settings.battles

    @property
    def dig_range(self) -> int:
        """How many steps away the hero can dig now."""
        return self._stat("dig_range", 1)

    @property
    def enemy_strike(self) -> int:
        """What the enemy will do when this round ends."""
        state, settings = self.state, self.settings
        strike = settings.enemy_strike + settings.enemy_strike_per_level * (state.level - 1)
        strike = strike * settings.boss_strike_percent // 100 if self.is_boss else strike
        strike += (state.round - 1) // settings.rage_rounds
        return max(max(strike - state.armor, 1) - state.damage_cut, 0)

    @property
    def counters(self) -> dict[str, int]:
        """What this adventure adds to a career."""
        won, bosses = int(self.state.phase == "won"), self.state.tally.get("boss_kills", 0)
        return {"adventure_cleared": won, "boss_kill_count": bosses, "vision_used": self.kit.vision_used}

    def facts(self) -> Facts:
        """The facts of this moment, as rules see them."""
        state = self.state
        return {
            "level": state.level,
            "hp_percent": state.hp * 100 // state.max_hp,
            "battle": state.battle,
            "round": state.round,
            "ap": state.ap,
            "reserve_ap": state.reserve // 100,
            "is_boss": self.is_boss,
        }

    def view(self) -> View:
        """The board as a player sees it."""
        board, overlay = self.state.board, self.kit.overlay
        shown = board.opened | board.flagged
        for tile in overlay.vision:
            shown |= 1 << board.cell(tile)
        shut = board.everything & ~board.opened & ~(board.flagged & board.hazards)
        glimmering = (
            nearest(board.width, board.height, self._stat("glimmer_tiles", self.settings.glimmer_tiles))[
                board.hero
            ]
            & shut
        )
        finds: dict[int, tuple[Reward, int | None]] = {
            c: (find[0], None) for c, find in board.finds.items() if glimmering >> c & 1
        }
        for cell in sorted(map(board.cell, overlay.previews)):
            if shut >> cell & 1 and cell in board.finds:
                finds[cell] = board.finds[cell]
        return View(
            width=board.width,
            height=board.height,
            hero=board.hero,
            opened=board.opened,
            flagged=board.flagged,
            numbers=MappingProxyType(board.numbers),
            known_hazards=shown & board.hazards,
            known_safe=shown & ~board.hazards & ~board.opened,
            hazard_count=overlay.hazard_count,
            finds=finds,
            can_dig=self._diggable(),
            can_flag=self._flaggable(),
        )

    @property
    def board(self) -> Minefield | None:
        """The truth, for the engine. Players and bots get `view`."""
        return self.state.board if self.state.phase == "battle" else None

    @abstractmethod
    def apply(self, command: Command) -> None:
        """Carry out a command of the engine."""

    def _gain(self, kind: Reward, amount: int) -> None:
        state = self.state
        match kind:
            case "gold":
                state.gp += amount
            case "heal":
                amount = min(amount, state.max_hp - state.hp)
                state.hp += amount
            case "keystone":
                state.keystones += amount
            case "attack":
                state.attack += amount
            case "armor":
                state.armor += amount
        if self.log is not None and amount:
            self._say("gained", prize=messages.text(f"prizes.{kind}", amount=amount))

    def _stat(self, name: str, start: int) -> int:
        if name in self.kit.modified or name not in self._stats:
            self._stats[name] = self.kit.stat(name, self.facts(), start=start)
        return self._stats[name]

    def _diggable(self) -> int:
        board = self.state.board
        reach = within(board.width, board.height, self.dig_range)[board.hero]
        return reach & ~board.opened & ~(board.flagged & board.hazards)

    def _flaggable(self) -> int:
        board = self.state.board
        reach = board.everything if self._flags_anywhere else within(board.width, board.height, 1)[board.hero]
        return reach & ~board.opened & ~board.flagged

    def _during(self, *phases: str) -> State:
        if self.state.phase not in phases:
            raise self._refusal("over" if self.over else f"in_{self.state.phase}")
        return self.state

    def _emit(self, event: str) -> None:
        if event in self.kit.heard:
            self.kit.emit(event, self.facts())

    def _count(self, name: str, amount: int = 1) -> None:
        tally = self.state.tally
        tally[name] = tally.get(name, 0) + amount

    def _record(
        self, name: str, tile: Tile | None = None, item: str | None = None, offer: int | None = None
    ) -> None:
        if self.state.history is not None:
            self.state.history.append(str(Action(name, tile, item, offer)))

    def _say(self, key: str, **values: object) -> None:
        if self.log is not None:
            self.log.append(messages.text(f"log.{key}", **values))

    def _refusal(self, why: str, **values: Any) -> Refusal:
        return Refusal(messages.finding(f"cannot-act.{why}", None, **values))
