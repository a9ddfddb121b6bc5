"""The game, as the balance lab sees it. An option is a relic or a card to set out with."""

from __future__ import annotations

from collections.abc import Sequence

from modwright import Content, Text
from modwright_balance import Axis, Game, Option, Run, Setup, Streams

from .bots import Bot
from .journey import MOST_RELICS, REWARD_WEIGHTS, Journey
from .wording import messages


class CaravanGame(Game):
    name = "caravan"
    bots = ("careful", "random")
    skills = ("care",)
    difficulty = Axis("enemy", "base:dune_wyrm", "hp", low=40, high=300)

    def __init__(self, content: Content) -> None:
        self.content = content
        self.options = []
        for kind in ("relic", "card"):
            for entry_id, entry in content.all(kind).items():
                if entry.rarity in REWARD_WEIGHTS:
                    self.options.append(_option(content, kind, entry_id))
        self.entries = {option.id: option.entry for option in self.options}

    def allows(self, options: Sequence[str]) -> bool:
        return len(self._of_kind("relic", options)) <= MOST_RELICS

    def play(self, setup: Setup, streams: Streams) -> Run:
        care = setup.skill[0] if setup.bot == "careful" else 0
        bot = Bot(self.content, streams.random("bot"), care)
        relics, cards = self._of_kind("relic", setup.options), self._of_kind("card", setup.options)
        journey = Journey(self.content, bot, streams.random, relics, cards)
        won = journey.travel()
        return Run(won, {**journey.tally, "hp": journey.party.hp})

    def label(self, word: str) -> Text | str:
        known = (*self.bots, *self.skills, "standard", "fights_won", "turns", "cards_played", "hp")
        return messages.text(f"lab.{word}") if word in known else super().label(word)

    def _of_kind(self, kind: str, options: Sequence[str]) -> list[str]:
        entries = [self.entries[option] for option in options]
        return [entry_id for entry_kind, entry_id in entries if entry_kind == kind]


def _option(content: Content, kind: str, entry_id: str) -> Option:
    entry = content.get(kind, entry_id)
    # A card may have a relic's id, and the lab needs one name for each.
    is_ambiguous = kind == "card" and entry_id in content.all("relic")
    return Option(
        f"{entry_id}.card" if is_ambiguous else entry_id,
        content.text(kind, entry_id),
        entry=(kind, entry_id),
        definition=entry.model_dump(exclude={"name", "desc"}),
        tier=entry.rarity if kind == "relic" else None,
    )
