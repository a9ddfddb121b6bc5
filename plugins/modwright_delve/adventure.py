"""A whole adventure: battles, and the rewards and shops between them.

It prints nothing and reads no keys, so people and bots play the same game.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from modwright import Content
from modwright_talents import Projection

from .actions import Action
from .battle import Battles
from .board import Minefield
from .dice import GOODS, PICKS, Dice, streams
from .offers import OFFERS, pick_weights
from .settings import Prize, Reward
from .state import State


class Adventure(Battles):
    """One adventure. An action that is refused raises Refusal, and changes nothing.

    `state.tally` counts `rounds`, `item_rounds` (rounds with a use), `uses`, `granted_ap`, `banked_ap`,
    `safe_digs`, `hazards`, `right_flags`, `wrong_flags`, `moves`, `fresh_boards`, `refreshes`, `battles_won`,
    `boss_kills`, `damage_from_hazard`, `damage_from_flag` and `damage_from_enemy`.
    """

    @classmethod
    def start(
        cls,
        content: Content,
        projection: Projection,
        *,
        seed: int | Mapping[str, int] = 0,
        boards: Iterable[Minefield] = (),
        at: Mapping[str, int] | None = None,
        trace: bool = False,
        log: bool = False,
        record: bool = False,
    ) -> Adventure:
        """A new adventure. `seed` may name the `board` and `loot` streams.

        `trace` fills `kit.trace`, `log` fills `log`, and `record` fills `state.history`.
        For tests: `boards` come before random ones, and `at` sets fields of the state, such as `level`,
        `battle` or `hp`, before the first event.
        """
        stats = projection.stats
        seeds = streams(seed) if isinstance(seed, int) else dict(seed)
        hero = (stats["max_hp"], stats["max_hp"], stats["atk"], stats["armor_class"])
        state = State(seeds, projection, *hero, Minefield(1, 1, 0, 0), history=[] if record else None)
        game = cls(content, replace(state, **dict[str, Any](at or {})), trace=trace, log=log)
        game._next_boards = [board.copy() for board in boards]
        game._emit("adventure_start")
        game._emit("level_start")
        game._start_battle()
        return game

    def act(self, action: Action | str) -> None:
        """Do an action, given as an `Action` or as text such as `dig c4`."""
        match Action.parse(action) if isinstance(action, str) else action:
            case ("dig" | "flag" | "move" as name, tuple(tile), None, None):
                getattr(self, name)(tile)
            case ("use", tile, str(item), None):
                self.use(item, target=tile)
            case ("pick" | "buy" as name, None, None, int(index)):
                getattr(self, name)(index)
            case ("stop" | "fresh" | "refresh" | "leave" as name, None, None, None):
                getattr(self, name)()
            case _:
                raise self._refusal("unknown", action=str(action))

    def price(self, index: int) -> int:
        """What one of a shop's goods costs."""
        return self.kit.params.scale("gp_cost_mult", self.state.offers[index][2])

    def pick(self, index: int) -> None:
        """Take one of the rewards on offer."""
        state = self._during("reward")
        kind, amount, _ = self._offer(index)
        self._record("pick", offer=index)
        self._gain(kind, amount)
        state.offers = ()
        self._go_on()

    def buy(self, index: int) -> None:
        """Buy one of a shop's goods."""
        state = self._during("shop")
        kind, amount, _ = self._offer(index)
        if kind == "heal" and state.hp >= state.max_hp:
            raise self._refusal("healthy")
        self._pay(self.price(index))
        self._record("buy", offer=index)
        self._gain(kind, amount)
        state.offers = state.offers[:index] + state.offers[index + 1 :]

    def refresh(self) -> None:
        """Draw the rewards, or the shop's goods, again."""
        state = self._during("reward", "shop")
        self._pay(self.kit.refresh_price)
        self._record("refresh")
        self.kit.take_refresh()
        self._count("refreshes")
        state.rerolls += 1
        self._draw_offers()

    def leave(self) -> None:
        """Leave the shop."""
        self._during("shop").offers = ()
        self._record("leave")
        self._start_battle()

    def _win_battle(self) -> None:
        state, settings = self.state, self.settings
        self._emit("battle_end")
        gp = self.kit.params.scale("gp_drop_mult", settings.battle_gp)
        keystones = settings.boss_keystones if self.is_boss else settings.battle_keystones
        self._count("battles_won")
        self._count("boss_kills", int(self.is_boss))
        final = self.is_boss and state.level >= settings.levels
        keystones += settings.clear_keystones if final else 0
        state.gp, state.keystones, state.ap = state.gp + gp, state.keystones + keystones, 0
        self._say("victory", gp=gp, keystones=keystones)
        if final:
            state.phase = "won"
            return
        state.phase, state.rerolls = "reward", 0
        self._draw_offers()
        if state.offers:
            self._emit("reward_offered")
        else:
            self._go_on()

    def _go_on(self) -> None:
        state = self.state
        if self.is_boss:
            state.level, state.battle = state.level + 1, 1
            self._emit("level_start")
        else:
            state.battle += 1
        # A shop stands before each boss.
        if self.is_boss:
            state.phase, state.rerolls = "shop", 0
            self._draw_offers()
            self._emit("shop_entered")
        else:
            self._start_battle()

    def _draw_offers(self) -> None:
        state, shop = self.state, self.state.phase == "shop"
        prizes: Sequence[Prize] = self.settings.goods if shop else self.settings.picks
        weights = [p.weight for p in prizes] if shop else pick_weights(self.content, prizes, self.kit.params)
        dice = Dice(state.streams["loot"], GOODS if shop else PICKS, state.level, state.battle, state.rerolls)
        drawn = (prizes[index] for index in dice.weighted(weights, OFFERS))
        state.offers = tuple((prize.type, prize.amount, prize.price if shop else 0) for prize in drawn)

    def _offer(self, index: int) -> tuple[Reward, int, int]:
        if not 0 <= index < len(self.state.offers):
            raise self._refusal("offer", number=index + 1)
        return self.state.offers[index]

    def _pay(self, price: int) -> None:
        if price > self.state.gp:
            raise self._refusal("gp", price=price, have=self.state.gp)
        self.state.gp -= price
