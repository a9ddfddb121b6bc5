import pytest

import modwright
from game_kit import DEFINITION, FACTS, check_game, does, load_game, relic, write_base
from kit import cli, cli_json, only, patch, write_mod
from modwright.rules import bounds

ONCE = 'limit = { count = 1, per = "turn" }'
BUDGET = """
    [red_line.energy-budget]
    budget = { effect = "gain_energy", per = "turn", at_most = 3 }
    reason = "More plays the whole hand."
"""


def figures(tmp_path, text, effect, more=""):
    """By period: the figure and its loadout."""
    found = bounds(load_game(tmp_path, text, more))
    return {b.per: (b.at_most, sorted(b.loadout)) for b in found if b.effect == effect}


def energy(name, amount, on="turn_start", more=""):
    return relic(name, does(on, "gain_energy", amount, more))


@pytest.mark.parametrize(
    ("text", "turn", "fight"),
    [
        ("", 0, 0),
        (energy("a", 2), 2, 60),
        (energy("a", 2, "fight_start"), 2, 2),
        (energy("a", 2, "card_played"), 20, 600),
        (energy("a", 2, "card_played", ONCE), 2, 60),
        (energy("a", 2, "card_played", 'limit = { count = 15, per = "fight" }'), 20, 30),
        # A count carried over from the turn before makes ten cards enough for four firings.
        (energy("a", 1, "card_played", "every = 3"), 4, 100),
        (energy("a", 1, "damage_dealt"), 0, 0),
        # The two events never come in one turn.
        (energy("a", 2, "fight_start") + energy("b", 1), 2, 32),
        (energy("a", 1) + energy("b", 3) + energy("c", 2) + energy("d", 3), 8, 240),
        (energy("a", "hp / 100"), 2, 60),
        (energy("a", "hp"), 3, 90),
        (energy("a", "hp / 50", more='when = "hp < 100"'), 1, 30),
        (energy("a", "3 if is_boss else 1", more='when = "not is_boss"'), 1, 30),
        (energy("a", "count('fire')") + '[relic.b]\ntags = ["fire"]', 1, 30),
        (energy("a", 3, more='when = "hp > 200"'), 0, 0),
    ],
)
def test_the_figures_of_small_sets(tmp_path, text, turn, fight):
    found = figures(tmp_path, text, "gain_energy")
    assert (found["turn"][0], found["fight"][0]) == (turn, fight)


def test_nothing_bounds_an_event_without_at_most_but_a_limit(tmp_path):
    assert figures(tmp_path, energy("a", 1, "rest"), "gain_energy", "[event.rest]")["turn"] == (
        None,
        ["base:a"],
    )
    # Once in each of 30 turns, and once before the first.
    assert figures(tmp_path, energy("a", 1, "rest", ONCE), "gain_energy", "[event.rest]")["fight"][0] == 31


def test_an_effect_with_no_amount_is_counted_in_commands(tmp_path):
    twice = 'on = "turn_start", do = [{0}, {0}]'.format('{ effect = "add_card", card = "strike" }')
    assert figures(tmp_path, relic("a", twice), "add_card")["turn"][0] == 2


def test_an_entry_that_only_sets_others_off_takes_a_slot_too(tmp_path):
    text = relic("spark", does("card_played", "deal_damage"))
    text += "".join(energy(f"coil{n}", n, "damage_dealt") for n in (1, 2, 3))
    assert figures(tmp_path, text, "gain_energy")["turn"] == (50, ["base:coil2", "base:coil3", "base:spark"])


def test_an_entry_that_makes_no_difference_is_not_in_the_loadout(tmp_path):
    text = relic("idle", does("turn_start", "gain_block")) + energy("a", 1, "block_gained", ONCE)
    assert figures(tmp_path, text, "gain_energy")["turn"] == (1, ["base:a"])


def test_an_effect_that_starts_a_period_makes_more_of_them(tmp_path):
    more = '[effect.extra_turn]\nargs = { amount = { range = [1, 1] } }\ncauses = ["turn_start"]'
    text = relic("clock", does("turn_start", "extra_turn", 1, 'limit = { count = 2, per = "fight" }'))
    found = figures(tmp_path, text + energy("a", 1, "card_played"), "gain_energy", more)
    assert (found["turn"][0], found["fight"][0]) == (10, 320)


def test_the_command_prints_the_figures(tmp_path):
    base = write_base(tmp_path, energy("a", 1), BUDGET)
    mod = write_mod(tmp_path, "pack", energy("b", 2))
    row = {"effect": "gain_energy", "per": "turn", "at_most": 3, "loadout": ["pack:b", "base:a"]}
    row |= {"parts": {"pack:b": 2, "base:a": 1}, "budget": 3}
    assert row in cli_json("bounds", "--base", base, "--mods", mod)["bounds"]
    assert "pack:b 2 + base:a 1" in cli("bounds", "--base", base, mod).output


def test_a_mod_that_breaks_a_budget_with_base_is_refused_with_the_sum(tmp_path):
    found = only(check_game(tmp_path, energy("a", 2), BUDGET, [write_mod(tmp_path, "pack", energy("b", 3))]))
    assert (found.code, found.severity, found.mod) == ("energy-budget", "error", "pack")
    assert found.message.endswith("the budget is 3: pack:b 3 + base:a 2 = 5")
    assert [note.mod for note in found.notes] == ["base"]


def test_unrelated_mods_get_a_warning_and_the_budget_holds_in_play(tmp_path):
    mods = [write_mod(tmp_path, name, energy("x", 2)) for name in ("one", "two", "zed")]
    content = load_game(tmp_path, "", BUDGET, mods)
    assert [(d.code, d.severity) for d in content.diagnostics] == [("energy-budget", "warning")]
    run = modwright.Runtime(content, ["one:x", "two:x", "zed:x"], trace=True)
    for _ in range(2):
        assert [command.args["amount"] for command in run.emit("turn_start", FACTS)] == [2, 1]
    assert [str(line.describe()) for line in run.trace if line.outcome == "budget"][:2] == [
        "turn_start: two:x rule 0: gain_energy cut from 2 to 1 by the budget energy-budget",
        "turn_start: zed:x rule 0: gain_energy cut from 2 to 0 by the budget energy-budget",
    ]


def test_only_the_mod_that_suffices_is_skipped(tmp_path):
    mods = [write_mod(tmp_path, "greedy", energy("x", 2) + energy("y", 2))]
    mods += [write_mod(tmp_path, name, energy("x", 3)) for name in ("fair", "modest")]
    mods += [write_mod(tmp_path, "pack", manifest='[depends]\nfair = "*"\nmodest = "*"')]
    content = load_game(tmp_path, "", BUDGET, mods, on_error="skip")
    assert content.skipped == ("greedy", "pack")


def test_a_patch_that_breaks_a_budget_is_an_error_though_another_mod_patches_too(tmp_path):
    def raising(name, index, by):
        return write_mod(
            tmp_path, name, patch("a", f'add = {{ "rules.0.do.{index}.amount" = {by} }}', "relic")
        )

    two = 'on = "turn_start", do = [{0}, {0}]'.format('{ effect = "gain_energy", amount = 1 }')
    found = only(check_game(tmp_path, relic("a", two), BUDGET, [raising("bad", 0, 2), raising("fine", 1, 1)]))
    assert (found.mod, found.severity) == ("bad", "error")


THORNS = relic("thorns", does("damage_dealt", "gain_block"))
SPIKES = relic("spikes", does("block_gained", "deal_damage"))


@pytest.mark.parametrize("more", ["every = 2", 'when = "hp < 9"'])
def test_rules_that_set_each_other_off_are_refused(tmp_path, more):
    spikes = relic("spikes", does("block_gained", "deal_damage", 1, more))
    found = only(check_game(tmp_path, THORNS, mods=[write_mod(tmp_path, "pack", spikes)]))
    assert (found.code, found.severity, found.mod) == ("endless-loop", "error", "pack")
    assert found.message.endswith("damage_dealt → base:thorns → block_gained → pack:spikes → damage_dealt")


def test_a_limit_on_the_way_round_ends_the_circle(tmp_path):
    spikes = relic("spikes", does("block_gained", "deal_damage", 1, 'limit = { count = 3, per = "turn" }'))
    assert figures(tmp_path, THORNS + spikes, "gain_block")["turn"][0] == 3


def test_a_circle_that_no_player_can_carry_is_none(tmp_path):
    base = write_base(tmp_path, THORNS + SPIKES, definition=DEFINITION.replace("carried = 3", "carried = 1"))
    assert modwright.load(base=base).diagnostics == ()


def test_a_limit_that_the_circle_restarts_is_none(tmp_path):
    more = '[effect.extra_turn]\nargs = { amount = { range = [1, 1] } }\ncauses = ["turn_start"]'
    assert (
        only(check_game(tmp_path, relic("x", does("turn_start", "extra_turn", 1, ONCE)), more)).code
        == "endless-loop"
    )


def test_a_circle_of_unrelated_mods_warns_and_dispatch_cuts_it_short(tmp_path):
    content = load_game(
        tmp_path, mods=[write_mod(tmp_path, "one", THORNS), write_mod(tmp_path, "two", SPIKES)]
    )
    assert [(d.code, d.severity) for d in content.diagnostics] == [("endless-loop", "warning")]
    run, applied = modwright.Runtime(content, ["one:thorns", "two:spikes"]), []

    def apply(command):
        applied.append(command)
        run.dispatch(content.vocabulary.effects[command.effect].causes[0], FACTS, apply)

    run.dispatch("block_gained", FACTS, apply)
    assert len(applied) == 16
