"""Delve says how often it can send each event, and `modwright bounds` counts on it."""

import random
from collections import Counter

import modwright
from kit import REPOSITORY, item, patch, rule, rules, write_mod
from modwright.rules import bounds
from modwright_delve import Adventure, on_trial
from modwright_delve.event_counts import event_counts
from modwright_delve.lab.bot import Bot
from modwright_delve.lab.items import Tool
from modwright_delve.lab.sight import EXACT
from modwright_treasures import Kit, fits, slots

STARTS = {
    "adventure_start": "adventure",
    "level_start": "level",
    "battle_start": "battle",
    "round_start": "round",
}
PERIODS = list(STARTS.values())


def test_bots_keep_to_the_stated_counts_and_within_the_bounds(monkeypatch):
    content = modwright.load([REPOSITORY / "mods" / name for name in ("lantern_pack", "field_kit")])
    most, running = Counter(), {period: Counter() for period in PERIODS}

    def count(name, amount=1):
        for period, totals in running.items():
            totals[name] += amount
            most[period, name] = max(most[period, name], totals[name])

    def emit(kit, event, facts, original=Kit.emit):
        if event in STARTS:
            for period in PERIODS[PERIODS.index(STARTS[event]) :]:
                running[period].clear()
        count(event)
        original(kit, event, facts)

    def apply(game, command, original=Adventure.apply):
        count(command.resource, command.amount)
        original(game, command)

    monkeypatch.setattr(Kit, "emit", emit)
    monkeypatch.setattr(Adventure, "apply", apply)
    monkeypatch.setattr(Adventure, "_emit", lambda game, event: game.kit.emit(event, game.facts()))
    dice, items = random.Random(1), list(content.entries("treasure").values())
    for seed in range(25):
        loadout = dice.sample(items, 3)
        while not fits(loadout, slots(content)):
            loadout = dice.sample(items, 3)
        game = Adventure.start(content, on_trial(content, [item.id for item in loadout]), seed=seed)
        tools = [tool for item in loadout if (tool := Tool.of(content, item.id))]
        Bot(game, EXACT, [1000] * 4, tools, seed).play()
    assert most["adventure", "battle_start"] == 6 and most["battle", "ap"] > 0
    for key, limit in content.limits.items():
        if key.startswith("per_"):
            assert most[tuple(key.removeprefix("per_").split("."))] <= limit, key
    for event, counts in event_counts(content).items():
        assert [period for period, limit in counts.items() if most[period, event] > limit] == [], event
    found = {bound.per: bound.at_most for bound in bounds(content) if bound.effect == "grant_ap"}
    assert [period for period in PERIODS if most[period, "ap"] > found[period]] == []


def most_ap(content, period):
    [bound] = [each for each in bounds(content) if (each.effect, each.per) == ("grant_ap", period)]
    return bound


def test_a_very_long_battle_of_a_patched_game_stays_within_the_bounds(tmp_path):
    text = item("tick", rules(rule("round_end", "grant_ap 1")), "rare")
    text += patch("rules", "set = { max_hp = 900, enemy_strike = 1, rage_rounds = 9999 }", "delve")
    content = modwright.load([write_mod(tmp_path, "m", text)])
    game = Adventure.start(content, on_trial(content, ["m:tick"]))
    while not game.over:
        game.stop()
    # Each round costs 1 of 900 HP, and its AP is paid out as the next one starts.
    assert 899 <= game.state.tally["granted_ap"] <= most_ap(content, "battle").at_most


def test_a_rule_for_some_rounds_counts_once_in_each(tmp_path):
    text = item("early", rules(rule("round_end", "grant_refresh 2", when=["round <= 3"])), "rare")
    found = bounds(modwright.load([write_mod(tmp_path, "m", text)]))
    most = {bound.per: bound.at_most for bound in found if bound.effect == "grant_refresh"}
    assert (most["round"], most["battle"]) == (2, 6)
