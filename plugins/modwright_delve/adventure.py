"""The rules of Delve. It prints nothing and reads no keys, so people and bots play the same game."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType
from typing import Any

from modwright import Command, Content, Facts, Refusal, Text, Tile
from modwright_talents import Projection
from modwright_treasures import Kit

from .actions import Action, tile_name
from .board import Minefield, nearest, within
from .dice import Dice, streams
from .settings import Prize, Reward, settings_of
from .state import State
from .view import View
from .wording import messages

OFFERS = 3
_FINDS, _PICKS, _GOODS = range(3)


class Adventure:
    """One adventure. An action that is refused raises Refusal, and changes nothing.

    `state.tally` counts `rounds`, `item_rounds` (rounds with a use), `uses`, `granted_ap`, `banked_ap`,
    `safe_digs`, `hazards`, `right_flags`, `wrong_flags`, `moves`, `fresh_boards`, `refreshes`, `battles_won`,
    `boss_kills`, `damage_from_hazard`, `damage_from_flag` and `damage_from_enemy`.
    """

    def __init__(self, content: Content, state: State, *, trace: bool = False, log: bool = False) -> None:
        """Take up a state, such as a `snapshot`. For a new adventure, use `start`."""
        self.content, self.settings, self.state = content, settings_of(content), state.copy()
        self.log: list[Text] | None = [] if log else None
        """What has happened, in words, if logging is on. Clear it when you like."""
        self.other_commands: list[Command] = []
        """Commands for resources that Delve does not have, such as a plugin's."""
        self._next_boards: list[Minefield] = []
        self._halved = False
        projection = state.projection
        self.kit = Kit(
            content, projection.loadout, self, others=projection.rule_sets(), state=state.kit, trace=trace
        )
        params = self.kit.params
        self.dig_range = 1 + params.bonus("dig_range_bonus")
        self.flags_anywhere = params.enabled("flag_range_free")
        self._glimmers = self.settings.glimmer_tiles + params.bonus("light_radius_bonus")

    @classmethod
    def start(
        cls,
        content: Content,
        projection: Projection,
        seed: int | Mapping[str, int] = 0,
        *,
        boards: Iterable[Minefield] = (),
        at: Mapping[str, int] | None = None,
        trace: bool = False,
        log: bool = False,
        record: bool = False,
    ) -> Adventure:
        """A new adventure. `seed` may name the `board` and `loot` streams.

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

    def snapshot(self) -> State:
        """A state that an `Adventure` can take up again."""
        state = self.state.copy()
        state.kit = self.kit.state()
        return state

    # What a player sees

    @property
    def over(self) -> bool:
        return self.state.phase in ("won", "lost")

    @property
    def is_boss(self) -> bool:
        return self.state.battle >= self.settings.battles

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

    def price(self, index: int) -> int:
        """What one of a shop's goods costs."""
        return self.kit.params.scale("gp_cost_mult", self.state.offers[index][2])

    @property
    def refresh_price(self) -> int:
        """What the next refresh costs here; 0 while there are free ones."""
        return self.kit.refreshes.price(self.content)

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
        glimmering = nearest(board.width, board.height, self._glimmers)[board.hero] & shut
        finds: dict[int, tuple[Reward, int | None]] = {
            c: (find[0], None) for c, find in board.finds.items() if glimmering >> c & 1
        }
        for cell in sorted(map(board.cell, overlay.previews)):
            if shut >> cell & 1 and cell in board.finds:
                finds[cell] = board.finds[cell]
        known = (shown & board.hazards, shown & ~board.hazards & ~board.opened)
        seen = (
            board.opened,
            board.flagged,
            MappingProxyType(board.numbers),
            *known,
            overlay.hazard_count,
            finds,
        )
        return View(board.width, board.height, board.hero, *seen, self._diggable(), self._flaggable())

    # What a player does

    def act(self, action: Action | str) -> None:
        """Do an action, given as an `Action` or as text such as `dig c4`."""
        name, tile, item, index = Action.parse(action) if isinstance(action, str) else action
        arguments: list[Any] = (
            [item, tile] if name == "use" else [part for part in (tile, index) if part is not None]
        )
        if name not in ("dig", "flag", "move", "use", "stop", "fresh", "pick", "buy", "refresh", "leave"):
            raise self._refusal("unknown", action=name)
        getattr(self, name)(*arguments)

    def dig(self, tile: Tile) -> None:
        """Open a tile within reach, for 1 AP. The hero steps onto it if it is safe."""
        board, cell = self.state.board, self._target(tile, self._diggable(), "dig")
        self._record("dig", tile)
        if not board.hazards >> cell & 1:
            board.hero = cell
        self._open(cell)
        self._spend()

    def flag(self, tile: Tile) -> None:
        """Flag a tile within reach, for 1 AP. A right flag hurts the enemy, a wrong one the hero."""
        state, cell = self.state, self._target(tile, self._flaggable(), "flag")
        self._record("flag", tile)
        state.board.flagged |= 1 << cell
        right = bool(state.board.hazards >> cell & 1)
        self._count("right_flags" if right else "wrong_flags")
        if right:
            damage = state.attack * self.settings.flag_percent // 100
            self._say("flag_right", tile=tile_name(tile), damage=damage)
            self._hit_enemy(damage, cell)
        else:
            self._say(
                "flag_wrong", tile=tile_name(tile), damage=self._hurt(self.settings.wrong_flag_damage, "flag")
            )
        if "flag_placed" in self.kit.heard:
            self.kit.emit("flag_placed", {**self.facts(), "flag_correct": right})
        self._spend()

    def move(self, tile: Tile) -> None:
        """Walk to any opened safe tile, for 1 AP."""
        board = self.state.board
        board.hero = self._target(tile, board.opened & ~board.hazards & ~(1 << board.hero), "move")
        self._record("move", tile)
        self._count("moves")
        self._spend()

    def use(self, item: str, tile: Tile | None = None) -> None:
        """Use an active item, for no AP."""
        state = self.state
        if self.over:
            raise self._refusal("over")
        mark = len(self.log or ())
        self.kit.use(item, tile, self.facts())
        self._record("use", tile, item)
        if self.log is not None:
            self.log.insert(mark, messages.text("log.used", name=self.content.text("treasure", item)))
        self._count("uses")
        if state.tally.get("last_item_round") != state.tally["rounds"]:
            state.tally["last_item_round"] = state.tally["rounds"]
            self._count("item_rounds")
        self._settle()

    def stop(self) -> None:
        """End the round early, banking what AP is left as reserve."""
        state = self._during("battle")
        self._record("stop")
        before = state.reserve
        banked = self.kit.params.scale("rap_transfer_mult", state.ap * 100)
        state.reserve = max(min(before + banked, self.settings.reserve_cap * 100), before)
        self._count("banked_ap", state.ap)
        self._say("stopped", reserve=hundredths(state.reserve - before))
        self._end_round()

    def fresh(self) -> None:
        """Spend reserve on a fresh board."""
        state, cost = self._during("battle"), self.settings.fresh_board_cost
        if state.reserve < cost * 100:
            raise self._refusal("reserve", cost=cost, have=hundredths(state.reserve))
        self._record("fresh")
        state.reserve -= cost * 100
        self._count("fresh_boards")
        self._replace_board("fresh_board")

    def pick(self, index: int) -> None:
        """Take one of the rewards on offer."""
        state = self._during("reward")
        kind, amount, _ = self._offer(index)
        self._record("pick", index=index)
        self._gain(kind, amount)
        state.offers = ()
        self._go_on()

    def buy(self, index: int) -> None:
        """Buy one of a shop's goods."""
        state = self._during("shop")
        kind, amount, _ = self._offer(index)
        self._pay(self.price(index))
        self._record("buy", index=index)
        self._gain(kind, amount)
        state.offers = state.offers[:index] + state.offers[index + 1 :]

    def refresh(self) -> None:
        """Draw the rewards, or the shop's goods, again."""
        state = self._during("reward", "shop")
        self._pay(self.refresh_price)
        self._record("refresh")
        self.kit.refreshes.take()
        self._count("refreshes")
        state.rerolls += 1
        self._draw_offers()

    def leave(self) -> None:
        """Leave the shop."""
        self._during("shop").offers = ()
        self._record("leave")
        self._start_battle()

    # The host protocol

    @property
    def board(self) -> Minefield | None:
        """The truth, for the engine. Players and bots get `view`."""
        return self.state.board if self.state.phase == "battle" else None

    def emit(self, event: str, facts: Facts) -> None:
        """Announce an event that Delve does not have, such as a plugin's, with its own facts."""
        self.kit.emit(event, {**self.facts(), **facts})
        if self.state.phase == "battle":
            self._settle()

    def apply(self, command: Command) -> None:
        """Carry out a command of the engine."""
        state = self.state
        match command.resource:
            case "ap":
                state.ap += command.amount
                self._count("granted_ap", command.amount)
            case "damage_cut":
                state.damage_cut += command.amount
            case "hazard_halved":
                self._halved = True
            case "dig":
                for tile in command.tiles:
                    if not state.board.is_open(tile) and not state.board.is_hazard(tile):
                        self._open(state.board.cell(tile))
                return
            case _:
                self.other_commands.append(command)
        if self.log is not None:
            kind = "treasure" if self.content.get("treasure", command.source) else "talent"
            name = (
                self.content.text(kind, command.source)
                if self.content.get(kind, command.source)
                else command.source
            )
            key = command.resource if command.resource in ("ap", "damage_cut", "hazard_halved") else "other"
            self._say(f"gave_{key}", name=name, amount=command.amount, resource=command.resource)

    # The battle

    def _start_battle(self) -> None:
        state, settings = self.state, self.settings
        hp = settings.enemy_hp + settings.enemy_hp_per_level * (state.level - 1)
        hp *= settings.enemy_hp_percent * (settings.boss_hp_percent if self.is_boss else 100)
        state.enemy_hp = state.enemy_max_hp = max(hp // 100**2, 1)
        state.phase, state.round, state.ap, state.boards, state.damage_cut = "battle", 1, 0, 0, 0
        self._deal()
        self._say("boss" if self.is_boss else "battle", level=state.level, battle=state.battle)
        self._emit("battle_start")
        self._emit("board_installed")
        self._start_round()

    def _deal(self) -> None:
        state = self.state
        if self._next_boards:
            state.board = self._next_boards.pop(0)
            return
        moment = (state.level, state.battle, state.boards)
        dice = Dice(state.streams["board"], *moment), Dice(state.streams["loot"], _FINDS, *moment)
        state.board = Minefield.deal(self.settings, state.level, *dice)

    def _replace_board(self, why: str) -> None:
        self.state.boards += 1
        self._deal()
        self._say(why)
        self._emit("board_installed")

    def _start_round(self) -> None:
        self.state.ap = self.settings.ap
        self._count("rounds")
        self._emit("round_start")

    def _end_round(self) -> None:
        state = self.state
        self._emit("round_end")
        self._say("struck", damage=self._hurt(self.enemy_strike + state.damage_cut, "enemy"))
        state.ap = state.damage_cut = 0
        if state.hp:
            state.round += 1
            self._start_round()
        else:
            state.phase = "lost"

    def _open(self, cell: int) -> None:
        """The ordinary dig, without its cost."""
        state = self.state
        if state.board.open(cell):
            self._count("safe_digs")
            self._hit_enemy(state.attack, cell)
            self._emit("safe_opened")
            return
        self._count("hazards")
        self._halved = False
        self._emit("hazard_hit")
        damage = self._hurt(self.settings.hazard_damage // (2 if self._halved else 1), "hazard")
        self._say("hazard", tile=tile_name(state.board.tile(cell)), damage=damage)

    def _hit_enemy(self, damage: int, cell: int) -> None:
        state = self.state
        state.enemy_hp = max(state.enemy_hp - damage, 0)
        if cell in state.board.finds and state.hp:
            self._gain(*state.board.finds[cell])

    def _hurt(self, damage: int, cause: str) -> int:
        damage = min(max(damage - self.state.damage_cut, 0), self.state.hp)
        self.state.hp -= damage
        self._count(f"damage_from_{cause}", damage)
        return damage

    def _spend(self) -> None:
        # After the action's own event, so that a payout on the last AP keeps the round going.
        self.state.ap -= 1
        self._emit("ap_spent")
        self._settle()

    def _settle(self) -> None:
        state = self.state
        if not state.hp:
            state.phase = "lost"
        elif not state.enemy_hp:
            self._win_battle()
        else:
            if state.board.cleared:
                self._replace_board("cleared")
            if not state.ap:
                self._end_round()

    # Between battles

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
        if self.is_boss:
            state.phase, state.rerolls = "shop", 0
            self._draw_offers()
            self._emit("shop_entered")
        else:
            self._start_battle()

    def _draw_offers(self) -> None:
        state, shop = self.state, self.state.phase == "shop"
        prizes: Sequence[Prize] = self.settings.goods if shop else self.settings.picks
        scaled = self.kit.params.weight
        weights = [p.weight if shop else scaled("reward_weight_mult", p.type, p.weight) for p in prizes]
        dice = Dice(
            state.streams["loot"], _GOODS if shop else _PICKS, state.level, state.battle, state.rerolls
        )
        drawn = (prizes[index] for index in dice.weighted(weights, OFFERS))
        state.offers = tuple((prize.type, prize.amount, prize.price if shop else 0) for prize in drawn)

    def _gain(self, kind: Reward, amount: int) -> None:
        state = self.state
        match kind:
            case "gold":
                state.gp += amount
            case "heal":
                state.hp = min(state.hp + amount, state.max_hp)
            case "keystone":
                state.keystones += amount
            case "attack":
                state.attack += amount
            case "armor":
                state.armor += amount
        if self.log is not None:
            self._say("gained", prize=messages.text(f"prizes.{kind}", amount=amount))

    # Checks and bookkeeping

    def _diggable(self) -> int:
        board = self.state.board
        reach = within(board.width, board.height, self.dig_range)[board.hero]
        return reach & ~board.opened & ~(board.flagged & board.hazards)

    def _flaggable(self) -> int:
        board = self.state.board
        reach = board.everything if self.flags_anywhere else within(board.width, board.height, 1)[board.hero]
        return reach & ~board.opened & ~board.flagged

    def _during(self, *phases: str) -> State:
        if self.state.phase not in phases:
            raise self._refusal("over" if self.over else f"in_{self.state.phase}")
        return self.state

    def _target(self, tile: Tile, allowed: int, action: str) -> int:
        board = self._during("battle").board
        if not (0 <= tile[0] < board.width and 0 <= tile[1] < board.height):
            raise self._refusal("off_board")
        cell = board.cell(tile)
        if allowed >> cell & 1:
            return cell
        taken = board.flagged if action == "flag" else board.flagged & board.hazards
        why = (
            "move"
            if action == "move"
            else "opened"
            if board.opened >> cell & 1
            else "flagged"
            if taken >> cell & 1
            else "reach"
        )
        raise self._refusal(why, tile=tile_name(tile))

    def _offer(self, index: int) -> tuple[Reward, int, int]:
        if not 0 <= index < len(self.state.offers):
            raise self._refusal("offer", number=index + 1)
        return self.state.offers[index]

    def _pay(self, price: int) -> None:
        if price > self.state.gp:
            raise self._refusal("gp", price=price, have=self.state.gp)
        self.state.gp -= price

    def _emit(self, event: str) -> None:
        if event in self.kit.heard:
            self.kit.emit(event, self.facts())

    def _count(self, name: str, amount: int = 1) -> None:
        tally = self.state.tally
        tally[name] = tally.get(name, 0) + amount

    def _record(
        self, name: str, tile: Tile | None = None, item: str | None = None, index: int | None = None
    ) -> None:
        if self.state.history is not None:
            self.state.history.append(str(Action(name, tile, item, index)))

    def _say(self, key: str, **values: object) -> None:
        if self.log is not None:
            self.log.append(messages.text(f"log.{key}", **values))

    def _refusal(self, why: str, **values: Any) -> Refusal:
        return Refusal(messages.finding(f"cannot-act.{why}", None, **values))


def hundredths(amount: int) -> str:
    """Reserve as a player reads it: 375 is `3.75`."""
    return f"{amount // 100}.{amount % 100:02}".rstrip("0").rstrip(".")
