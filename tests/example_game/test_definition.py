"""Caravan keeps to its own definition, which is what every bound assumes."""

from collections import Counter, defaultdict
from random import Random

import pytest
from caravan import fight, journey
from caravan.bots import Bot

import modwright
from caravan_kit import MODS, load
from kit import patch, write_mod
from modwright.rules import bounds

# Free cards that draw and hurt, a party that lasts, and relics that set off every effect, push each limit.
STRESS = "\n".join(
    [
        '[card.frenzy]\ntype = "attack"\ncost = 0\nhp_cost = 1\ndamage = 1\nblock = 30\ndraw = 4\nenergy = 3',
        patch("base:driver", 'set = { hp = 100, rest = 100, deck = ["frenzy", "frenzy", "frenzy"] }', "hero"),
        patch("base:jackal", "set = { hp = 300 }", "enemy"),
    ]
)
STALL = patch("base:driver", 'set = { hp = 100, deck = ["take_cover", "take_cover", "brace"] }', "hero")


class Watched(modwright.Runtime):
    """Fails on any event or fact that the definition does not allow, and adds up the commands."""

    def __init__(self, content, loadout):
        super().__init__(content, loadout)
        self.vocabulary = content.vocabulary
        self.periods = list(self.vocabulary.periods)
        self.sent, self.given = defaultdict(Counter), defaultdict(Counter)
        self.most_sent, self.most_given = Counter(), Counter()
        self.within = set()
        self.may_cause = None
        """While a command is carried out: the events that it may still cause."""

    def dispatch(self, event, facts, apply):
        self.check_facts(facts, self.vocabulary.events[event])
        if self.may_cause is None:
            self.count(event)
        else:
            assert event in self.may_cause
            self.may_cause.remove(event)

        def watch(command):
            for period in self.within:
                self.given[period][command.effect] += command.args.get("amount", 1)
                key = command.effect, period
                self.most_given[key] = max(self.most_given[key], self.given[period][command.effect])
            outer, self.may_cause = self.may_cause, list(self.vocabulary.effects[command.effect].causes)
            apply(command)
            self.may_cause = outer

        super().dispatch(event, facts, watch)

    def stat(self, name, facts):
        self.check_facts(facts, None)
        return super().stat(name, facts)

    def count(self, event):
        for index, period in enumerate(self.periods):
            if self.vocabulary.periods[period].starts == event:
                self.within = set(self.periods[: index + 1])
                for inner in self.periods[index:]:
                    self.sent[inner].clear()
                    self.given[inner].clear()
        for period, at_most in self.vocabulary.events[event].at_most.items():
            assert period in self.within, event
            self.sent[period][event] += 1
            assert self.sent[period][event] <= at_most, event
            self.most_sent[event] = max(self.most_sent[event], self.sent[period][event])

    def check_facts(self, facts, event):
        declared = self.vocabulary.facts
        carried = {
            n for n, fact in declared.items() if fact.on == "always" or (event and event.name in fact.on)
        }
        assert facts.keys() == carried
        for name, value in facts.items():
            fact = declared[name]
            if fact.type is int:
                assert fact.low <= value <= fact.high, name
            else:
                assert value in ((True, False) if fact.type is bool else fact.type), name


def play(content, seeds):
    """The runtimes of journeys that set out with random relics and cards."""
    for seed in range(seeds):
        pick = Random(seed)
        relics = pick.sample(sorted(content.all("relic")), pick.randint(0, 4))
        cards = pick.sample(sorted(content.all("card")), pick.choice([0, 6]))
        bot = Bot(content, pick, care=pick.choice([0, 1000]))
        trip = journey.Journey(content, bot, lambda purpose, s=seed: Random(f"{s} {purpose}"), relics, cards)
        trip.travel()
        assert sorted(trip.party.runtime.loadout) == sorted(trip.party.relics)
        yield trip.party.runtime


@pytest.fixture(autouse=True)
def watched(monkeypatch):
    monkeypatch.setattr(journey, "Runtime", Watched)


def test_events_and_facts_stay_within_the_definition():
    content = load(MODS)
    runtimes = list(play(content, 60))
    assert {effect for run in runtimes for effect, _ in run.most_given} == set(content.vocabulary.effects)


@pytest.mark.parametrize(("mod", "event", "limit"), [(STRESS, "card_played", 10), (STALL, "turn_start", 20)])
def test_they_stay_within_it_when_a_mod_pushes(tmp_path, mod, event, limit):
    runtimes = list(play(load(MODS, write_mod(tmp_path, "push", mod)), 12))
    assert max(run.most_sent[event] for run in runtimes) == limit


def test_no_play_passes_a_bound(tmp_path):
    for mods in ([MODS], [MODS, write_mod(tmp_path, "push", STRESS)]):
        content = load(*mods)
        most = {(bound.effect, bound.per): bound.at_most for bound in bounds(content)}
        for run in play(content, 25):
            for key, given in run.most_given.items():
                assert given <= most[key], key


def test_the_watch_notices_a_game_that_breaks_its_word(tmp_path, monkeypatch):
    monkeypatch.setattr(fight, "PLAYS_PER_TURN", 11)
    with pytest.raises(AssertionError, match=r"damage_dealt|block_gained|card_played"):
        list(play(load(write_mod(tmp_path, "push", STRESS)), 12))


def test_the_game_carries_as_many_relics_as_it_declares():
    assert load().plugins.kinds["relic"].carried == journey.MOST_RELICS
