"""One fight: the hero plays cards, the enemy makes its move, until one of them falls."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any

from modwright import Content, Runtime, RuntimeCommand

from .kinds import Card, Enemy, Move

# `base/game.toml` promises these limits, and every bound rests on them.
LAST_TURN = 20
PLAYS_PER_TURN = 10
MOST_BLOCK = 99
MOST_ENERGY = 9

MOST_IN_HAND = 10


@dataclass
class Party:
    """What lasts from fight to fight."""

    hp: int
    max_hp: int
    deck: list[str]
    relics: list[str]
    runtime: Runtime

    def heal(self, amount: int) -> None:
        self.hp = min(self.max_hp, self.hp + amount)


class Fight:
    def __init__(
        self,
        content: Content,
        party: Party,
        enemy_id: str,
        shuffler: Random,
        dice: Random,
        on_command: Callable[[RuntimeCommand], None],
    ) -> None:
        self.content, self.party, self.runtime = content, party, party.runtime
        self.shuffler, self.dice, self.on_command = shuffler, dice, on_command
        self.cards: Mapping[str, Card] = content.all("card")
        self.moves: Mapping[str, Move] = content.all("move")
        self.enemy_id = enemy_id
        self.enemy: Enemy = content.get("enemy", enemy_id)
        self.enemy_hp, self.enemy_block = self.enemy.hp, 0
        self.turn = self.plays = self.block = self.energy = 0
        self.hand: list[str] = []
        self.draw_pile: list[str] = []
        self.discards = list(party.deck)
        self.powers: list[str] = []
        self.statuses: dict[str, int] = {}
        """The turns that each has left."""
        self.won: bool | None = None
        """None while the fight goes on."""

    # What a player sees

    @property
    def move_id(self) -> str | None:
        """What the enemy will do after this turn."""
        moves = self.enemy.moves
        return moves[max(0, self.turn - 1) % len(moves)] if moves else None

    @property
    def move(self) -> Move | None:
        return self.moves.get(self.move_id or "")

    def card(self, position: int) -> Card:
        return self.cards[self.hand[position]]

    def playable(self) -> list[int]:
        """The positions in the hand that can be paid for."""
        if self.plays == PLAYS_PER_TURN:
            return []
        return [position for position in range(len(self.hand)) if self.card(position).cost <= self.energy]

    def facts(self) -> dict[str, Any]:
        move = self.move
        return {
            "hp": self.party.hp,
            "hp_missing": self.party.max_hp - self.party.hp,
            "block": self.block,
            "energy": self.energy,
            "turn": self.turn,
            "enemy_hp": self.enemy_hp,
            "is_boss": self.enemy.is_boss,
            "enemy_attacks": move is not None and move.damage > 0,
        }

    def stat(self, name: str) -> int:
        return self.runtime.stat(name, self.facts())

    def damage_of(self, card: Card) -> int:
        """Of one hit, after Strength and the like."""
        if not card.damage:
            return 0
        return max(0, card.damage + self.stat("strength")) * self.stat("card_damage") // 100

    def incoming(self) -> int:
        """The damage of the enemy's next move, before Block."""
        move = self.move
        return move.damage * self.stat("enemy_damage") // 100 if move else 0

    # The loop

    def start(self) -> None:
        self._send("fight_start")
        self._start_turn()

    def play(self, position: int) -> None:
        card = self.card(position)
        card_id = self.hand.pop(position)
        self.plays += 1
        self.energy -= card.cost
        self._lose_hp(card.hp_cost)
        self._deal_damage(self.damage_of(card) * card.hits)
        self._gain_block(card.block)
        self._gain_energy(card.energy)
        self._heal(card.heal)
        self._draw(card.draw)
        for status in card.statuses:
            self._gain_status(status)
        for power in card.powers:
            self._gain_power(power)
        if not card.exhaust and card.type != "power":
            self.discards.append(card_id)
        self._send("card_played", card_type=card.type, card_cost=card.cost, roll=self._roll())

    def end_turn(self) -> None:
        self._send("turn_end")
        self.discards += self.hand
        self.hand.clear()
        self.energy = 0
        self._enemy_moves()
        if self.won is None and self.turn == LAST_TURN:
            self.won = False
        self._start_turn()

    def finish(self) -> None:
        """Once `won` is settled: pay out, and leave only the relics in the loadout."""
        if self.won:
            self.runtime.dispatch("fight_won", self.facts(), self._apply)
        for status in self.statuses:
            self.runtime.remove(("status", status))
        for power in self.powers:
            self.runtime.remove(("power", power))

    def _start_turn(self) -> None:
        if self.won is not None:
            return
        self.turn += 1
        self.plays = 0
        self._gain_energy(self.stat("turn_energy"))
        self._draw(self.stat("hand_size"))
        self._send("turn_start", roll=self._roll())

    def _enemy_moves(self) -> None:
        if self.won is not None:
            return
        move = self.move
        unblocked = max(0, self.incoming() - self.block)
        self.block = self.enemy_block = 0
        self._age_statuses()
        self._lose_hp(unblocked)
        if move:
            self.enemy_block = move.block
            for status in move.statuses:
                self._gain_status(status)

    def _age_statuses(self) -> None:
        for status in list(self.statuses):
            self.statuses[status] -= 1
            if not self.statuses[status]:
                del self.statuses[status]
                self.runtime.remove(("status", status))

    # Events go to the rules, and commands come back

    def _send(self, event: str, **facts: object) -> None:
        if self.won is None:
            self.runtime.dispatch(event, self.facts() | facts, self._apply)

    def _apply(self, command: RuntimeCommand) -> None:
        self.on_command(command)
        args: Any = command.args
        match command.effect:
            case "deal_damage":
                self._deal_damage(args["amount"])
            case "gain_block":
                self._gain_block(args["amount"])
            case "gain_energy":
                self._gain_energy(args["amount"])
            case "draw_cards":
                self._draw(args["amount"])
            case "heal":
                self._heal(args["amount"])
            case "lose_hp":
                self._lose_hp(args["amount"])
            case "add_card":
                self._take(args["card"])
            case "gain_status":
                self._gain_status(args["status"])

    # What cards, moves and commands do

    def _deal_damage(self, amount: int) -> None:
        if not amount or self.won is not None:
            return
        blocked = min(amount, self.enemy_block)
        self.enemy_block -= blocked
        self.enemy_hp = max(0, self.enemy_hp - (amount - blocked))
        if not self.enemy_hp:
            self.won = True
        self._send("damage_dealt")

    def _lose_hp(self, amount: int) -> None:
        if not amount:
            return
        self.party.hp = max(0, self.party.hp - amount)
        if not self.party.hp:
            self.won = False
        self._send("hp_lost")

    def _heal(self, amount: int) -> None:
        if self.party.hp:
            self.party.heal(amount)

    def _gain_block(self, amount: int) -> None:
        if amount:
            self.block = min(MOST_BLOCK, self.block + amount)
            self._send("block_gained")

    def _gain_energy(self, amount: int) -> None:
        self.energy = min(MOST_ENERGY, self.energy + amount)

    def _draw(self, count: int) -> None:
        for _ in range(count):
            if not self.draw_pile:
                self.draw_pile, self.discards = self.discards, []
                self.shuffler.shuffle(self.draw_pile)
            if self.draw_pile:
                self._take(self.draw_pile.pop())

    def _take(self, card_id: str) -> None:
        pile = self.hand if len(self.hand) < MOST_IN_HAND else self.discards
        pile.append(card_id)

    def _gain_status(self, status: str) -> None:
        if status not in self.statuses:
            self.runtime.add(("status", status))
        self.statuses[status] = self.content.get("status", status).turns

    def _gain_power(self, power: str) -> None:
        if power not in self.powers:
            self.powers.append(power)
            self.runtime.add(("power", power))

    def _roll(self) -> int:
        return self.dice.randint(1, 100)
