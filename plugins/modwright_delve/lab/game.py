"""Delve's offer to the balance lab."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from modwright import Content, Text
from modwright_balance import Axis, Game, Run, Scenario, Setup, Streams, Watch
from modwright_talents import Projection
from modwright_treasures import SLOT_TIERS

from ..adventure import Adventure
from ..dice import PURPOSES
from ..outfit import MAX_EQUIPPED, on_trial
from ..settings import RULES_ID, settings_of
from .bot import SKILLS, Bot, messages
from .items import Tool
from .match import ACTIONS, DelveMatch, fields
from .options import ACTIVE, GRANTS_AP, INFORMS, options
from .sight import EXACT, SINGLE, SUBSET

_LOW_RISK = {"fact": "risk_percent", "op": "<=", "value": 20}


def _number(path: str) -> Axis:
    return Axis("delve", RULES_ID, path)


def _tree(*steps: str | dict[str, object]) -> dict[str, object]:
    return {"rules": [{"do": step} if isinstance(step, str) else step for step in steps], "default": "stop"}


class Delve(Game):
    name = "delve"
    bots = (EXACT, SUBSET, SINGLE)
    skills = SKILLS
    actions = ACTIONS
    kinds = ("delve", "fork_group", "talent", "treasure")
    reads_settings = False
    isolated = True
    difficulty = replace(_number("enemy_hp_percent"), low=20, high=180)
    watches = (
        Watch("item-reliance", tag=ACTIVE, count="item_rounds", per="rounds", at_most=330),
        Watch("reserve-farming", tag=GRANTS_AP, count="banked_ap", per="ap", rise_at_most=30),
        Watch("blind-guesses", tag=INFORMS, count="guesses", per="tiles", rise_at_most=0),
    )

    def __init__(self, content: Content) -> None:
        self._content = content
        self._outfits: dict[tuple[str, ...], tuple[Projection, list[Tool]]] = {}
        self.options = list(options(content))
        self._by_id = {option.id: option for option in self.options}
        self.scenarios = _scenarios(content)
        self.spectra = {
            "damage": ("damage_from_enemy", "damage_from_hazard", "damage_from_flag"),
            "effort": ("safe_digs", "right_flags", "moves", "hazards", "wrong_flags", "banked_ap"),
        }
        self.policies = {
            "methodical": _tree("item", "flag", "deduce", "fresh", "guess"),
            "cautious": _tree("item", "flag", "deduce", "fresh", {"when": [_LOW_RISK], "do": "guess"}),
            "digger": _tree("item", "deduce", "guess"),
            "drill": {"sequence": ["deduce", "deduce", "flag", "guess"]},
        }
        self.player_types = {
            "achiever": {"won": 2, "battles_won": 1},
            "collector": {"keystones": 1},
            "thrill_seeker": {"guesses": 1, "battles_won": 1},
        }

    def allows(self, options: Sequence[str]) -> bool:
        """The loadout fits one socket of each tier, and no fork is on both sides."""
        chosen = [self._by_id[name] for name in options]
        tiers = [option.tier for option in chosen if option.entry[0] == "treasure"]
        forks = [option.fork for option in chosen if option.fork]
        if None in tiers or len(tiers) > MAX_EQUIPPED or len(set(forks)) < len(forks):
            return False
        ranks = sorted((SLOT_TIERS.index(tier) for tier in tiers), reverse=True)
        return all(rank < len(SLOT_TIERS) - place for place, rank in enumerate(ranks))

    def play(self, setup: Setup, streams: Streams) -> Run:
        bot = self.bot(setup, streams)
        bot.play()
        return Run(bot.game.state.phase == "won", fields(bot))

    def start(self, setup: Setup, streams: Streams) -> DelveMatch:
        return DelveMatch.start(self.bot(setup, streams))

    def label(self, word: str) -> Text | str:
        try:
            text = messages.text(word)
            text.render()
        except LookupError:
            return word  # The name of a user's policy.
        return text

    def bot(self, setup: Setup, streams: Streams) -> Bot:
        if setup.options not in self._outfits:
            self._outfits[setup.options] = self._outfit(setup.options)
        projection, tools = self._outfits[setup.options]
        game = Adventure.start(
            self._content, projection, seed={name: streams.seed(name) for name in PURPOSES}
        )
        return Bot(game, setup.bot, setup.skill, tools, streams.seed("bot"))

    def _outfit(self, names: Sequence[str]) -> tuple[Projection, list[Tool]]:
        items = [name for name in names if self._by_id[name].entry[0] == "treasure"]
        talents: dict[str, int | str] = {}
        for option in (self._by_id[name] for name in names if name not in items):
            node_id = option.entry[1]
            talents[node_id] = option.id[-1] if option.fork else self._content.get("talent", node_id).cap
        tools = [tool for item in items if (tool := Tool.of(self._content, item))]
        return on_trial(self._content, items, talents=talents), tools


def _scenarios(content: Content) -> list[Scenario]:
    """The game as it is, and one long battle that is about as hard."""
    settings = settings_of(content)
    siege = {"levels": 1, "battles": 1}
    for path, percent in {"enemy_hp": 230, "enemy_strike": 67, "rage_rounds": 200}.items():
        siege[path] = min(max(getattr(settings, path) * percent // 100, 1), 100_000)
    values = tuple((_number(path), value) for path, value in siege.items())
    return [Scenario("standard"), Scenario("siege", values=values)]
