"""An adventure played by abstract actions. The bot picks the tile, and sees to rewards and shops."""

from __future__ import annotations

from collections.abc import Hashable

from .bot import DEDUCTION, Bot

ACTIONS = ("deduce", "flag", "guess", "item", "fresh", "stop")
_TALLIES = (
    *("rounds", "item_rounds", "uses", "granted_ap", "banked_ap", "safe_digs", "hazards", "right_flags"),
    *("wrong_flags", "moves", "fresh_boards", "refreshes", "battles_won"),
    *("damage_from_enemy", "damage_from_hazard", "damage_from_flag"),
)


def fields(bot: Bot) -> dict[str, int]:
    state = bot.game.state
    found = {name: state.tally.get(name, 0) for name in _TALLIES}
    tiles = found["safe_digs"] + found["hazards"] + found["right_flags"] + found["wrong_flags"]
    ap = found["rounds"] * bot.game.settings.ap + found["granted_ap"]
    own = {"guesses": bot.guesses, "stops": bot.stops, "tiles": tiles, "ap": ap}
    return {**found, **own, "hp": state.hp, "gp": state.gp, "keystones": state.keystones}


class DelveMatch:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot

    @classmethod
    def start(cls, bot: Bot) -> DelveMatch:
        match = cls(bot)
        match._settle()
        return match

    @property
    def won(self) -> bool | None:
        return self._bot.game.state.phase == "won" if self._bot.game.over else None

    @property
    def turn(self) -> int:
        return self._bot.game.state.tally["rounds"]

    @property
    def health_missing(self) -> int:
        state = self._bot.game.state
        return 1000 - 1000 * state.hp // state.max_hp

    def legal(self) -> list[str]:
        game, sight = self._bot.game, self._bot.sight
        if game.over:
            return []
        doubtful = sight.deducer.unknown & (sight.frontier | sight.view.can_dig)
        can_pay = game.state.reserve >= game.settings.fresh_board_cost * 100
        possible = (sight.to_dig, sight.to_flag, doubtful, self._bot.ready_tools(), can_pay, True)
        return [action for action, can in zip(ACTIONS, possible, strict=True) if can]

    def act(self, action: str) -> None:
        bot = self._bot
        if action == "item":
            any(map(bot.use, bot.ready_tools()))
        else:
            steps = {"deduce": bot.dig, "flag": bot.flag, "guess": bot.guess, "fresh": bot.game.fresh}
            steps.get(action, bot.stop)()
        self._settle()

    def facts(self) -> dict[str, int]:
        game, sight = self._bot.game, self._bot.sight
        in_reach = sight.to_dig & sight.view.can_dig, sight.to_flag & sight.view.can_flag
        risk = min((risk for risk, tiles in sight.risks() if tiles & sight.view.can_dig), default=1)
        return {
            **{name: int(value) for name, value in game.facts().items()},
            "safe_in_reach": in_reach[0].bit_count(),
            "hazards_in_reach": in_reach[1].bit_count(),
            "risk_percent": int(100 * risk),
        }

    def fields(self) -> dict[str, int]:
        return fields(self._bot)

    def copy(self) -> DelveMatch:
        return DelveMatch(self._bot.copy())

    def key(self) -> Hashable:
        bot = self._bot
        state, known = bot.game.state, bot.sight.deducer
        moment = (state.phase, state.level, state.battle, state.boards, state.round)
        hero = (state.hp, state.attack, state.armor, state.ap, state.reserve, state.gp, state.damage_cut)
        board = (bot.sight.view[2:5], known.safe, known.hazards)
        return (
            moment,
            hero,
            state.enemy_hp,
            board,
            repr(bot.game.kit.state()),
            tuple(bot.ready_tools()),
            bot.luck,
        )

    def _settle(self) -> None:
        bot = self._bot
        while bot.game.state.phase in ("reward", "shop"):
            bot.between_battles()
        bot.look()
        if not bot.game.over and bot.good(DEDUCTION):
            bot.sight.think(bot.method, thorough=True)
