"""Chests as sources."""

from collections import Counter

import pytest

from d2_tables import SAMPLE, edit
from kit import cli, cli_json
from modwright_diablo2 import Game, Killer

CHEST = "Act 1 Chest C"


def chest(folder, kind, killer=None, **cells):
    blank = {f"Item{n}": "" for n in range(2, 5)}
    edit(folder, "TreasureClassEx", CHEST, **blank | {"Item1": "r01", "Prob1": 1} | cells)
    return Game.open([SAMPLE, folder]).kill("chest", kind=kind, area="Salt Marsh", killer=killer)


@pytest.mark.parametrize(
    ("kind", "cells", "chance", "mean"),
    [
        ("chest", {"Picks": 2, "NoDrop": 3}, 0.75 * (1 - 0.75**2), 0.75 * 0.5),
        ("locked-chest", {"Picks": 2, "NoDrop": 3}, 1 - 0.75**4, 1),
        ("chest", {"Picks": 7, "NoDrop": 0}, 0.75, 0.75 * 6),
        # Each of the two rolls has a cap of its own.
        ("locked-chest", {"Picks": 7, "NoDrop": 0}, 1, 12),
    ],
)
def test_odds_roller_and_simulation(tmp_path, kind, cells, chance, mean):
    opened = chest(tmp_path, kind, **cells)
    [row] = opened.odds()
    assert (row.chance, row.expected) == pytest.approx((chance, mean))
    counts = [len(opened.drops(5, number=n)) for n in range(1500)]
    assert sum(map(bool, counts)) / 1500 == pytest.approx(chance, abs=0.04)
    assert sum(counts) / 1500 == pytest.approx(mean, rel=0.1)
    [seen] = opened.simulate(1500, seed=5)
    assert seen.count == sum(counts)


def test_more_players_fill_no_empty_chest(tmp_path):
    [row] = chest(tmp_path, "chest", Killer(players=8, party=8), NoDrop=0).odds()
    assert row.chance == pytest.approx(0.75)


def test_quality_goes_by_the_tier_and_the_item_level_by_the_area(tmp_path):
    opened = chest(tmp_path, "locked-chest", Item1="rin", Picks=1, NoDrop=0)
    # The ring's level is 1 and tier C is 2, so 60 - (2 - 1) // 2 = 60. The area's 10 would give 56.
    [row] = opened.odds(quality="unique", before_fallback=True)
    assert row.expected == pytest.approx(2 / 60)
    assert {item.level for item in opened.drops(1)} == {10}


def test_where_and_diff_count_chests(tmp_path):
    edit(tmp_path, "TreasureClassEx", CHEST, Item1="r03")
    found = cli_json("d2", "where", "r03", "--sample", "--tables", tmp_path, "--monster", "chest")["rows"]
    moved = cli_json("d2", "diff", SAMPLE, tmp_path, "--item", "r03")["rows"]
    expected = {(kind, area) for kind in ("chest", "locked-chest") for area in ("Coast 1", "Coast 2")}
    assert {(row["kind"], row["area"]) for row in found} == expected
    assert {(row["kind"], row["area"]) for row in moved} == expected


def test_a_chest_needs_an_area_and_no_monster():
    assert "area" in cli("d2", "odds", "--sample", "--kind", "chest", status=1).stderr
    assert "chest" in cli("d2", "odds", "--sample", "--kind", "chest", "--monster", "queen", status=1).stderr


@pytest.mark.parametrize(
    ("area", "difficulty", "expected"),
    [
        # Act 1 runs from level 1 to 12 in Normal, so its thirds start at 1, 5 and 9.
        ("Blood Moor", "normal", "Act 1 Chest A"),
        ("Dark Wood", "normal", "Act 1 Chest B"),
        ("Catacombs Level 1", "normal", "Act 1 Chest C"),
        # Act 3 runs from 79 to 83 in Hell.
        ("Lower Kurast", "hell", "Act 3 (H) Chest B"),
    ],
)
def test_the_real_tiers(real, area, difficulty, expected):
    assert real.kill("chest", area=area, difficulty=difficulty).about()["treasure_class"] == expected


def test_every_real_chest_class_of_act_1_is_used(real):
    used = Counter(each["treasure_class"] for each in real.sources(difficulties=["hell"], kinds=["chest"]))
    assert {f"Act 1 (H) Chest {tier}" for tier in "ABC"} <= set(used)
