"""A bot that weighs each card by its fields, so that it can play any mod's cards."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from modwright import Content, RuntimeCommand

from .fight import Fight, Party
from .kinds import Card

# What each part of a card is taken to be worth, in points of damage.
NEEDED_BLOCK = 1.3
DRAW = 3
ENERGY = 6
STATUS = 7
POWER = 14
KILL = 1000


class Bot:
    """`care` is how often in 1000 it thinks; otherwise it chooses at random."""

    def __init__(self, content: Content, random: Random, care: int = 1000) -> None:
        self.content, self.random, self.care = content, random, care

    def choose_card(self, fight: Fight) -> int | None:
        playable = fight.playable()
        if not playable:
            return None
        if not self._thinks():
            return self.random.choice(playable)
        threat = max(0, fight.incoming() - fight.block)
        scores = {position: _score_now(fight, fight.card(position), threat) for position in playable}
        best = max(playable, key=scores.__getitem__)
        return best if scores[best] > 0 else None

    def choose_reward(self, party: Party, kind: str, offers: Sequence[str]) -> str | None:
        # It cannot read rules, so one relic is as good to it as another.
        if kind == "relic" or not self._thinks():
            return offers[0]
        return max(offers, key=lambda offer: _score_as_reward(self.content.get("card", offer)))

    def see_command(self, command: RuntimeCommand) -> None:
        pass

    def see_result(self, fight: Fight) -> None:
        pass

    def _thinks(self) -> bool:
        return self.random.randrange(1000) < self.care


def _score_now(fight: Fight, card: Card, threat: int) -> float:
    if card.hp_cost >= fight.party.hp:
        return 0
    damage = fight.damage_of(card) * card.hits
    if damage >= fight.enemy_hp + fight.enemy_block:
        return KILL
    new_statuses = sum(status not in fight.statuses for status in card.statuses)
    new_powers = sum(power not in fight.powers for power in card.powers)
    healed = min(card.heal, fight.party.max_hp - fight.party.hp)
    worth = damage + NEEDED_BLOCK * min(card.block, threat) + healed
    return _per_energy(card, worth + STATUS * new_statuses + POWER * new_powers)


def _score_as_reward(card: Card) -> float:
    worth = card.damage * card.hits + card.block + card.heal
    return _per_energy(card, worth + STATUS * len(card.statuses) + POWER * len(card.powers))


def _per_energy(card: Card, worth: float) -> float:
    worth += DRAW * card.draw + ENERGY * card.energy - card.hp_cost
    return worth / max(card.cost, 0.5)
