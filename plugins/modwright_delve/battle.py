"""The rules of a battle."""

from __future__ import annotations

from abc import abstractmethod

from modwright import Command, Facts, Tile

from .actions import tile_name
from .board import deal
from .dice import FINDS, Dice
from .outfit import name_of
from .run import Run
from .wording import hundredths, messages


class Battles(Run):
    def dig(self, tile: Tile) -> None:
        """Open a tile within reach, for 1 AP. The hero steps onto it if it is safe."""
        board, cell = self.state.board, self._target(tile, self._diggable(), "dig")
        self._record("dig", tile)
        if not board.hazards >> cell & 1:
            board.hero = cell
            if self.log is not None:
                self._say("dug", tile=tile_name(tile), damage=self.state.attack)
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

    def use(self, item: str, *, target: Tile | None = None) -> None:
        """Use an active item, for no AP."""
        state = self.state
        if self.over:
            raise self._refusal("over")
        mark = len(self.log or ())
        self.kit.use(item, self.facts(), target=target)
        self._record("use", target, item)
        if self.log is not None:
            self.log.insert(
                mark, messages.text("log.used", name=name_of(self.content, state.projection, item))
            )
        self._count("uses")
        if state.tally.get("last_item_round") != (now := state.tally.get("rounds", 0)):
            state.tally["last_item_round"] = now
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
            key = command.resource if command.resource in ("ap", "damage_cut", "hazard_halved") else "other"
            self._say(
                f"gave_{key}",
                name=name_of(self.content, state.projection, command.source),
                amount=command.amount,
                resource=command.resource,
            )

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
        dice = Dice(state.streams["board"], *moment), Dice(state.streams["loot"], FINDS, *moment)
        state.board = deal(self.settings, state.level, *dice)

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
        # `enemy_strike` is what the player is shown, so the cut is off it already.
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

    def _target(self, tile: Tile, allowed: int, action: str) -> int:
        board = self._during("battle").board
        if not (0 <= tile[0] < board.width and 0 <= tile[1] < board.height):
            raise self._refusal("off_board")
        cell = board.cell(tile)
        if allowed >> cell & 1:
            return cell
        taken = board.flagged if action == "flag" else board.flagged & board.hazards
        why = "opened" if board.opened >> cell & 1 else "flagged" if taken >> cell & 1 else "reach"
        raise self._refusal("move" if action == "move" else why, tile=tile_name(tile))

    @abstractmethod
    def _win_battle(self) -> None:
        """Move on to whatever follows a battle."""
