"""The journey: a fight at each stop, and rewards in between."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from typing import Protocol

from modwright import Content, Runtime, RuntimeCommand

from .fight import Fight, Party
from .kinds import Hero

MOST_RELICS = 4
"""`carried`, in `base/game.toml`."""
OFFERED = {"card": 3, "relic": 2}
REWARD_WEIGHTS = {"common": 3, "rare": 1}


class Player(Protocol):
    """A person at the terminal, or a bot."""

    def choose_card(self, fight: Fight) -> int | None:
        """One of `fight.playable()`, or None to end the turn."""

    def choose_reward(self, party: Party, kind: str, offers: Sequence[str]) -> str | None:
        """One of the cards or relics on offer, or None."""

    def see_command(self, command: RuntimeCommand) -> None:
        """A relic, power or status has acted."""

    def see_result(self, fight: Fight) -> None:
        """A fight is over."""


class Journey:
    """`random` gives a generator for each purpose, so that one more shuffle changes no reward."""

    def __init__(
        self,
        content: Content,
        player: Player,
        random: Callable[[str], Random],
        relics: Sequence[str] = (),
        cards: Sequence[str] = (),
    ) -> None:
        self.content, self.player, self.random = content, player, random
        self.hero: Hero = next(iter(content.all("hero").values()))
        runtime = Runtime(content, [("relic", relic) for relic in relics])
        self.party = Party(self.hero.hp, self.hero.hp, [*self.hero.deck, *cards], list(relics), runtime)
        self.tally = Counter({"fights_won": 0, "turns": 0, "cards_played": 0})

    def travel(self) -> bool:
        """Play to the end. True if the caravan arrives."""
        stops = sorted({enemy.stop for enemy in self.content.all("enemy").values()})
        for stop in stops:
            if not self._fight(stop):
                return False
            self.tally["fights_won"] += 1
            if stop != stops[-1]:
                self._camp(stop)
        return True

    def _fight(self, stop: int) -> bool:
        enemies = [name for name, enemy in self.content.all("enemy").items() if enemy.stop == stop]
        enemy = self.random(f"enemy {stop}").choice(enemies)
        shuffler, dice = self.random(f"shuffle {stop}"), self.random(f"dice {stop}")
        fight = Fight(self.content, self.party, enemy, shuffler, dice, self.player.see_command)
        fight.start()
        while fight.won is None:
            position = self.player.choose_card(fight)
            if position is None:
                fight.end_turn()
            else:
                fight.play(position)
                self.tally["cards_played"] += 1
        fight.finish()
        self.tally["turns"] += fight.turn
        self.player.see_result(fight)
        return fight.won

    def _camp(self, stop: int) -> None:
        party = self.party
        party.heal(self.hero.rest)
        card = self._reward("card", stop, held=())
        if card:
            party.deck.append(card)
        if len(party.relics) < MOST_RELICS:
            relic = self._reward("relic", stop, held=party.relics)
            if relic:
                party.relics.append(relic)
                party.runtime.add(("relic", relic))

    def _reward(self, kind: str, stop: int, held: Sequence[str]) -> str | None:
        random = self.random(f"{kind} {stop}")
        # Each entry draws a waiting time, held or not, so that holding one shifts no other's draw.
        waits = {}
        for name, entry in self.content.all(kind).items():
            if entry.rarity in REWARD_WEIGHTS:
                waits[name] = random.expovariate(REWARD_WEIGHTS[entry.rarity])
        soonest = sorted(waits, key=waits.__getitem__)
        offers = [name for name in soonest if name not in held][: OFFERED[kind]]
        return self.player.choose_reward(self.party, kind, offers) if offers else None
