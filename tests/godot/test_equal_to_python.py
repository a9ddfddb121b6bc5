"""In real Godot, the add-on gives exactly what Python gives."""

import json
from random import Random

import pytest

import modwright
from godot_kit import ROOT
from godot_plays import call, camp_play, kit_play, runtime_play
from kit import cli
from random_games import RandomGame

GAMES, PLAYS_EACH = 125, 8


def test_every_exported_scenario(godot, conformance, tmp_path):
    caravan = ROOT / "examples" / "caravan"
    runs = {
        "delve": [ROOT / "mods"],
        "caravan": [caravan / "base", caravan / "mods", "--base", caravan / "base"],
    }
    passed = 0
    for name, args in runs.items():
        passed += json.loads(cli("test", *args, "--export", tmp_path / name, "--format", "json").stdout)[
            "passed"
        ]
    folders = [tmp_path / name for name in runs]
    report = godot.script(conformance, "conformance/run.gd", *folders)
    assert report["passed"] == passed > 20


def test_a_thousand_plays_of_random_games(suite, tmp_path):
    for seed in range(GAMES):
        rng = Random(seed)
        game = RandomGame(rng)
        content = game.load(tmp_path / str(seed))
        for play in range(PLAYS_EACH):
            suite.add(f"game {seed}, play {play}", content, runtime_play(game, content, rng))
    assert len(suite.scenarios) >= 1000
    assert suite.play()["calls"] > 20_000


def test_random_adventures_with_every_treasure(suite):
    content = modwright.load([ROOT / "mods" / name for name in ("lantern_pack", "field_kit", "trail_craft")])
    treasures = list(content.all("treasure"))
    assert sum(name.startswith("base:") for name in treasures) == 12
    for seed in range(8 * len(treasures)):
        rng = Random(seed)
        items = [treasures[seed % len(treasures)], *rng.sample(treasures, rng.choice([0, 2, 8]))]
        suite.add(f"adventure {seed}", content, kit_play(content, rng, items))
    suite.play()
    acts = [each for scenario in suite.scenarios for each in scenario["calls"] if "commands" in each]
    used = {each["args"][0] for each in acts if each["call"] == "use" and "refused" not in each}
    assert used == {
        name for name in treasures if any(r.on == "item_used" for r in content.get("treasure", name).rules)
    }
    given = {command["resource"] for each in acts for command in each["commands"]}
    assert given == {"ap", "dig", "damage_cut", "hazard_halved"}


def test_random_camps(suite):
    content = modwright.load(
        [ROOT / "mods" / name for name in ("camp_tweaks", "trail_craft", "lantern_pack")]
    )
    for seed in range(30):
        suite.add(f"camp {seed}", content, camp_play(content, Random(seed)))
    suite.play()
    projections = [scenario["calls"][-1]["result"] for scenario in suite.scenarios]
    assert any(each["loadout"] and each["talents"] and each["recorded"] for each in projections)


@pytest.mark.parametrize("wrong", [{"commands": []}, {"refused": "bad-fact"}])
def test_a_difference_fails_the_suite(suite, wrong):
    item = {"resource": "ap", "amount": 1, "tiles": [], "source": "t:t"}
    calls = [call("new", "kit"), call("start", [], {"t:t": {"first_round_ap": 1}}, None)]
    calls.append(call("emit", "round_start", {"battle": 1, "round": 1}, **{"commands": [item], **wrong}))
    suite.add("wrong", modwright.load([]), calls)
    with pytest.raises(AssertionError, match="wrong, call 3"):
        suite.play()
