"""A person's side of the game: what is printed, and what is typed."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from typing import Any

from modwright import Content, RuntimeCommand

from .fight import LAST_TURN, Fight, Party
from .wording import Wording


class Terminal:
    """Raises EOFError when the player quits."""

    def __init__(self, content: Content) -> None:
        self.content, self.wording = content, Wording(content)

    def say(self, key: str, **values: object) -> None:
        show(self.wording.text(key, **values))

    def choose_card(self, fight: Fight) -> int | None:
        self._show_fight(fight)
        while True:
            position = self._ask("ask.card", len(fight.hand), fight.party)
            if position is None or position in fight.playable():
                return position
            self.say("too_dear" if fight.card(position).cost > fight.energy else "too_many_plays")

    def choose_reward(self, party: Party, kind: str, offers: Sequence[str]) -> str | None:
        print()
        self.say(f"reward.{kind}", hp=party.hp, max_hp=party.max_hp)
        for number, offer in enumerate(offers, 1):
            text = self.wording.card(offer) if kind == "card" else self.wording.entry(kind, offer)
            show(f"  {number}. {text}")
        position = self._ask("ask.reward", len(offers), party)
        return None if position is None else offers[position]

    def see_command(self, command: RuntimeCommand) -> None:
        args: dict[str, Any] = dict(command.args)
        for kind in ("card", "status"):
            if kind in args:
                args[kind] = self.wording.name(kind, args[kind])
        kind = next(kind for kind in ("relic", "power", "status") if self.content.get(kind, command.source))
        did = self.wording.text(f"did.{command.effect}", **args)
        self.say("command", source=self.wording.name(kind, command.source), did=did)

    def see_result(self, fight: Fight) -> None:
        outcome = "won" if fight.won else "too_slow" if fight.party.hp else "lost"
        print()
        self.say(f"fight.{outcome}", enemy=self.wording.name("enemy", fight.enemy_id))

    def _show_fight(self, fight: Fight) -> None:
        party, wording = fight.party, self.wording
        print()
        self.say("heading", stop=fight.enemy.stop, turn=fight.turn, last=LAST_TURN)
        enemy = wording.name("enemy", fight.enemy_id)
        self.say("enemy", name=enemy, hp=fight.enemy_hp, max_hp=fight.enemy.hp, block=fight.enemy_block)
        self._show_intent(fight)
        self.say("you", hp=party.hp, max_hp=party.max_hp, block=fight.block, energy=fight.energy)
        for status, turns in fight.statuses.items():
            self.say("status", status=wording.entry("status", status), turns=turns)
        for power in fight.powers:
            show(f"  + {wording.entry('power', power)}")
        for position, card_id in enumerate(fight.hand):
            show(f"  {position + 1}. {wording.card(card_id, fight.damage_of(fight.card(position)))}")

    def _show_intent(self, fight: Fight) -> None:
        move, wording = fight.move, self.wording
        if move is None or fight.move_id is None:
            return
        parts = [wording.name("status", status) for status in move.statuses]
        if move.block:
            parts.insert(0, wording.text("intent.block", amount=move.block))
        if move.damage:
            parts.insert(0, wording.text("intent.damage", amount=fight.incoming()))
        does = wording.text("intent.between").join(parts)
        self.say("intent.whole", move=wording.name("move", fight.move_id), does=does)

    def _show_party(self, party: Party) -> None:
        for relic in party.relics:
            show(f"  * {self.wording.entry('relic', relic)}")
        for card_id in sorted(set(party.deck)):
            show(f"  {party.deck.count(card_id)} x {self.wording.card(card_id)}")

    def _ask(self, prompt: str, count: int, party: Party) -> int | None:
        """A position among `count` choices, or None for none of them."""
        numbers = [str(number) for number in range(1, count + 1)]
        while True:
            # A Chinese input method types full-width digits and letters.
            answer = unicodedata.normalize("NFKC", input(self.wording.text(prompt))).strip().lower()
            if answer in numbers:
                return numbers.index(answer)
            if answer == "e":
                return None
            if answer == "q":
                raise EOFError
            if answer == "i":
                self._show_party(party)
            else:
                self.say("not_understood")


def show(line: str) -> None:
    """Print a line that holds mods' names, which must not steer the terminal."""
    print("".join(" " if unicodedata.category(letter) == "Cc" else letter for letter in line))
