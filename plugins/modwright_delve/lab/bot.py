"""A bot for Delve. Of the board it reads only `view()`; the rest of what it reads is on a player's screen.

Each proficiency chooses between a good rule and a naive one:

- deduction: the bot's own method, or single numbers.
- guessing: the dig or flag that costs least, walking to it if that pays; or any unknown tile in reach.
- ap_use: keeps work in reach, and banks reserve for a fresh board when that beats a guess; or digs any safe
  tile and never banks.
- item_use: keeps vision for a guess, follows glimmers, weighs rewards, refreshes and shops; or ignores items
  and glimmers, picks at random and buys nothing.
"""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from modwright import Messages, Refusal

from ..adventure import Adventure
from ..board import cells, within
from ..dice import Dice
from .items import Tool
from .sight import Sight
from .worth import pick_reward, prize_worth, shop

messages = Messages(__package__)
SKILLS = ("deduction", "guessing", "ap_use", "item_use")
DEDUCTION, GUESSING, AP_USE, ITEM_USE = range(4)
_USES_IN_A_ROUND = 24
MOST_ROUNDS = 10_000
"""Numbers that load can still make one adventure last for hours."""


class Guess(NamedTuple):
    cost: float
    """The health that it is expected to lose, wasted AP included."""
    tiles: int
    by_flag: bool


class Bot:
    """At each decision it follows its good rule as often as its proficiency says, and else its naive one."""

    def __init__(
        self, game: Adventure, method: str, skill: Sequence[int], tools: Sequence[Tool], seed: int
    ) -> None:
        self.game, self.method, self.skill, self.tools = game, method, skill, tools
        self.dice = Dice(seed)
        self.guesses = self.stops = 0
        self._board = (0, 0, 0)
        self._uses: tuple[int, dict[str, int]] = (0, {})
        talents = game.state.projection.talents
        self._mercies = [(key, source) for source, effects in talents.items() for key in effects]
        self.sight: Sight
        self.look()

    def _dig_reach(self) -> tuple[int, ...]:
        return within(self.game.settings.width, self.game.settings.height, self.game.dig_range)

    def copy(self) -> Bot:
        twin = copy(self)
        twin.game = Adventure(self.game.content, self.game.snapshot())
        twin.dice, twin.sight = copy(self.dice), self.sight.copy()
        twin._uses = (self._uses[0], dict(self._uses[1]))
        return twin

    def play(self) -> None:
        state = self.game.state
        while True:
            if state.phase == "battle":
                if state.tally["rounds"] > MOST_ROUNDS:
                    raise Refusal(messages.text("endless", rounds=MOST_ROUNDS))
                self.look()
                self.fight()
            elif self.game.over:
                return
            else:
                self.between_battles()

    @property
    def luck(self) -> int:
        """Its next draw, which stands for the state of its dice."""
        return copy(self.dice).next()

    def good(self, dimension: int) -> bool:
        proficiency = self.skill[dimension]
        return proficiency == 1000 or self.dice.below(1000) < proficiency

    def look(self) -> None:
        game, state = self.game, self.game.state
        if self._board == (board := (state.level, state.battle, state.boards)):
            self.sight.update(game.view())
        else:
            self._board, self.sight = board, Sight(game.view(), game.settings.hazard_range(state.level))

    def between_battles(self) -> None:
        game, in_shop = self.game, self.game.state.phase == "shop"
        if self.good(ITEM_USE):
            (shop if in_shop else pick_reward)(game)
        elif in_shop:
            game.leave()
        else:
            game.pick(self.dice.below(len(game.state.offers)))

    def fight(self) -> None:
        sight, view = self.sight, self.sight.view
        stuck = not sight.has_work
        if stuck and self.good(DEDUCTION):
            sight.think(self.method)
            stuck = not sight.has_work
        if self.tools and self.good(ITEM_USE):
            must_guess = not (sight.to_dig or sight.to_flag)
            if any(
                tool.wanted(self.game, stuck, must_guess) and self.use(tool) for tool in self.ready_tools()
            ):
                return
        if stuck:
            self._get_unstuck()
        elif sight.to_flag & view.can_flag and (not sight.to_dig & view.can_dig or self.good(AP_USE)):
            self.flag()  # First, because a dig walks away from it.
        else:
            self.dig()

    def _get_unstuck(self) -> None:
        game, sight = self.game, self.sight
        sure = sight.to_dig | sight.to_flag
        if not self.good(AP_USE):
            if not self._walk(sight.to_dig, sight.to_flag, wisely=False):
                self.guess()
            return
        # With sure work a walk away, only reserve that nothing else needs is spent.
        if game.state.reserve >= game.settings.fresh_board_cost * (200 if sure else 100):
            game.fresh()
        elif sure and self._walk(sight.to_dig, sight.to_flag):
            return
        elif self._banking_pays():
            self.stop()
        else:
            self.guess()

    def _banking_pays(self) -> bool:
        """Whether to give up this round's AP towards a fresh board, which saves about one guess."""
        game, view = self.game, self.sight.view
        state, settings = game.state, game.settings
        near = self._best_guess(view.can_dig, view.can_flag)
        banked = game.kit.params.scale("rap_transfer_mult", state.ap * 100)
        banked = min(banked, settings.reserve_cap * 100 - state.reserve)
        if near is None or settings.reserve_cap < settings.fresh_board_cost:
            return False
        return near.cost * banked / (settings.fresh_board_cost * 100) > self._ap_worth() * state.ap

    def ready_tools(self) -> list[Tool]:
        now = self.game.state.tally["rounds"]
        if self._uses[0] != now:
            self._uses = (now, {})
        uses = self._uses[1]
        return [t for t in self.tools if uses.get(t.id, 0) < _USES_IN_A_ROUND and t.ready(self.game)]

    def use(self, tool: Tool) -> bool:
        """An item that is refused, or has no charges to run out of, is left alone until the next round."""
        uses, used = self._uses[1], tool.use(self.game, self.sight)
        uses[tool.id] = uses.get(tool.id, 0) + 1 if used and tool.period else _USES_IN_A_ROUND
        return used

    def stop(self) -> None:
        self.stops += 1
        self.game.stop()

    def flag(self) -> None:
        """Flag a known hazard, or walk to one."""
        sight = self.sight
        if choices := sight.to_flag & sight.view.can_flag:
            self.game.flag(self._tile(self._richest(choices)))
        elif not self._walk(0, sight.to_flag):
            self.guess()

    def dig(self) -> None:
        """Dig a tile known to be safe, or walk to one."""
        sight = self.sight
        if not (choices := sight.to_dig & sight.view.can_dig):
            if not self._walk(sight.to_dig, 0):
                self.guess()
        elif choices & (choices - 1) and self.good(AP_USE):
            self.game.dig(self._tile(self._best_step(choices)))
        else:
            self.game.dig(self._tile(self._any(choices)))

    def guess(self) -> None:
        """Dig or flag an unknown tile, or walk to a much better guess."""
        view, unknown = self.sight.view, self.sight.deducer.unknown
        near, far = self._best_guess(view.can_dig, view.can_flag), self._best_guess(unknown, unknown)
        if far and (near is None or (far.cost + self._ap_worth() < near.cost and self.good(GUESSING))):
            walked = self._walk(0, far.tiles) if far.by_flag else self._walk(far.tiles, 0)
            if walked or (near is None and self._walk(unknown, 0)):
                return
        if near is None:
            self.stop()
            return
        self.guesses += 1
        if not self.good(GUESSING) and view.can_dig & unknown:
            self.game.dig(self._tile(self._any(view.can_dig & unknown)))
        elif near.by_flag:
            self.game.flag(self._tile(self._richest(near.tiles)))
        else:
            self.game.dig(self._tile(self._best_step(near.tiles)))

    def _best_guess(self, diggable: int, flaggable: int) -> Guess | None:
        settings, point = self.game.settings, self._ap_worth()
        hazard = settings.hazard_damage // (2 if self._has("hazard_damage_halved") else 1) + point
        wrong = settings.wrong_flag_damage + (0 if self._has("wrong_flag_refund") else point)
        # A guess away from the numbers settles nothing, and the hero could not follow it up.
        useful = self.sight.frontier & self.sight.deducer.unknown or -1
        diggable, flaggable, guesses = diggable & useful, flaggable & useful, []
        for risk, tiles in self.sight.risks():
            if tiles & diggable:
                guesses.append(Guess(risk * hazard, tiles & diggable, False))
            if tiles & flaggable:
                guesses.append(Guess((1 - risk) * wrong, tiles & flaggable, True))
        return min(guesses, default=None)

    def _has(self, mercy: str) -> bool:
        return any(
            key == mercy and self.game.kit.charges(source, rule_key=key) for key, source in self._mercies
        )

    def _ap_worth(self) -> float:
        """A round costs a strike, so the more AP a round usually has, the less each is worth."""
        game, tally = self.game, self.game.state.tally
        usual = game.settings.ap + tally.get("granted_ap", 0) // (tally["rounds"] + 1)
        return (game.enemy_strike + game.state.damage_cut) / usual

    def _walk(self, to_dig: int, to_flag: int, wisely: bool = True) -> bool:
        """Go where most of these tiles are in reach. Returns False if there is no such place."""
        view, touching = self.sight.view, self.sight.deducer.neighbours
        places = view.opened & ~view.known_hazards & ~(1 << view.hero)
        best, most, flag_percent = -1, 0, max(self.game.settings.flag_percent, 1)
        reach = self._dig_reach()
        for cell in cells(places):
            flags = (touching[cell] & to_flag).bit_count()
            work = 100 * (reach[cell] & to_dig).bit_count() + flag_percent * flags
            if work > most and (wisely or not most):
                best, most = cell, work
        if most:
            self.game.move(self._tile(best))
        return bool(most)

    def _best_step(self, choices: int) -> int:
        """The dig that leaves work in reach, tells most, and heads for what glimmers."""
        sight, touching = self.sight, self.sight.deducer.neighbours
        unknown, finds = sight.deducer.unknown, self._finds()
        best, most, reach = -1, -1.0, self._dig_reach()
        for cell in cells(choices):
            others = (reach[cell] & sight.to_dig & ~(1 << cell) | touching[cell] & sight.to_flag).bit_count()
            merit = (4.0 + others / 4 if others else 0.0) + (touching[cell] & unknown).bit_count() / 4
            for place, worth in finds:
                merit += worth if place == cell else worth / 4 if touching[cell] >> place & 1 else 0
            if merit > most:
                best, most = cell, merit
        return best

    def _richest(self, choices: int) -> int:
        if choices & (choices - 1):
            for place, _ in sorted(self._finds(), key=lambda find: -find[1]):
                if choices >> place & 1:
                    return place
        return (choices & -choices).bit_length() - 1

    def _finds(self) -> list[tuple[int, float]]:
        game, finds = self.game, self.sight.view.finds
        if not finds or not self.good(ITEM_USE):
            return []
        return [
            (cell, prize_worth(game, kind, amount or self._usual_amount(kind)))
            for cell, (kind, amount) in finds.items()
        ]

    def _usual_amount(self, kind: str) -> int:
        return next((prize.amount for prize in self.game.settings.finds if prize.type == kind), 1)

    def _any(self, choices: int) -> int:
        found = list(cells(choices))
        return found[self.dice.below(len(found))] if len(found) > 1 else found[0]

    def _tile(self, cell: int) -> tuple[int, int]:
        width = self.sight.view.width
        return cell % width, cell // width
