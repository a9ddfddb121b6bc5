"""The duel, as the balance lab sees it."""

from __future__ import annotations

from collections.abc import Sequence

from modwright import Content
from modwright_balance import Axis, Game, Option, Run, Scenario, Setup, Streams, Watch

from .rules import ACTIONS, LAST_TURN, POTION, Charm, Duel

_GUARD = {"when": [{"fact": "heavy_blow", "op": "==", "value": 1}], "do": "guard"}
_DRINK = {"when": [{"fact": "wounds", "op": ">=", "value": POTION}], "do": "drink"}


class DuelGame(Game):
    name = "duel"
    bots = ("careful", "reckless")
    skills = ("guarding", "drinking")
    actions = ACTIONS
    isolated = True
    difficulty = Axis("fighter", "base:ogre", "health", low=10, high=130)
    scenarios = (Scenario("standard"), Scenario("clumsy", setup=Setup(skill=(700, 700))))
    watches = (Watch("guarding", tag="charm", count="guard", per="turns", at_most=500),)

    def __init__(self, content: Content) -> None:
        self.hero, self.ogre = content.get("fighter", "hero"), content.get("fighter", "ogre")
        self.charms: dict[str, Charm] = dict(content.all("charm"))
        self.options = [
            _option(name, content.text("charm", name), charm) for name, charm in self.charms.items()
        ]
        self.spectra = {"actions": ACTIONS}
        self.player_types = {"winner": {"won": 1}, "brawler": {"turns": -1, "strike": 1}}
        self.policies = {
            "watchful": {"rules": [_GUARD, _DRINK], "default": "strike"},
            "drill": {"sequence": ["strike", "strike", "guard"]},
        }

    def allows(self, options: Sequence[str]) -> bool:
        stances = [stance for name in options if (stance := self.charms[name].stance)]
        return len(options) <= 2 and len(set(stances)) == len(stances)

    def start(self, setup: Setup, streams: Streams) -> Duel:
        worn = [self.charms[name] for name in setup.options]
        attack = self.hero.attack + sum(charm.attack for charm in worn)
        health = self.hero.health + sum(charm.health for charm in worn)
        hero_dice, ogre_dice = (
            streams.random(who).choices(range(1, 7), k=LAST_TURN) for who in ("hero", "ogre")
        )
        return Duel(
            self.hero.model_copy(update={"attack": attack, "health": health}), self.ogre, hero_dice, ogre_dice
        )

    def play(self, setup: Setup, streams: Streams) -> Run:
        duel, draw = self.start(setup, streams), streams.random("bot").randrange
        guarding, drinking = setup.skill
        while duel.won is None:
            if duel.heavy_blow and setup.bot == "careful" and draw(1000) < guarding:
                duel.act("guard")
            elif duel.wounds >= POTION and "drink" in duel.legal() and draw(1000) < drinking:
                duel.act("drink")
            else:
                duel.act("strike")
        return Run(duel.won, duel.fields())


def _option(charm_id: str, name: str, charm: Charm) -> Option:
    stats = {"attack": charm.attack, "health": charm.health, "luck": charm.luck}
    return Option(
        charm_id,
        name,
        entry=("charm", charm_id),
        definition=stats,
        tier=None if charm.stance else "charm",
        fork=charm.stance,
        unused=("luck",) if charm.luck else (),
        measurable=bool(charm.attack or charm.health or not charm.luck),
        tags=frozenset({"charm"}),
        stats=stats,
    )
