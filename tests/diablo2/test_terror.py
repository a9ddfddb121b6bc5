"""Terror zones and Heralds."""

import json
import re

import pytest

from d2_tables import SAMPLE, edit, read, treasure_class, write
from kit import cli, cli_json
from modwright import Refusal
from modwright_diablo2 import Game, Killer

MARSH = {"area": "Salt Marsh"}


@pytest.fixture
def tables(tmp_path):
    folder = tmp_path / "data/global/excel"
    ladder = [
        treasure_class(f"Dread {level}", (rune, 1), ("gld", 2), picks=2, NoDrop=2, group=9, level=level)
        for level, rune in ((0, "r01"), (90, "r02"), (100, "r03"))
    ]
    write(folder, "TreasureClassEx", [*read("TreasureClassEx"), *ladder])
    columns = ("Desecrated", "DesecratedChamp", "DesecratedUnique", "Herald")
    edit(folder, "MonStats", "wrecker", **{f"TreasureClass{each}(H)": "Dread 0" for each in columns})
    edit(folder, "MonStats", "queen", **{"TreasureClassDesecrated(H)": "Dread 0"})
    edit(folder, "MonStats", "mudcrab", CannotDesecrate=1)
    edit(folder, "SuperUniques", "Tollkeeper", **{"TC(H) Desecrated": "Dread 0"})
    return tmp_path


def rolls(folder, monster, level, kind=None, difficulty="hell", tier=1, area="Salt Marsh"):
    killer = Killer(terror_level=level, herald_tier=tier)
    game = Game.open([SAMPLE, folder])
    about = game.kill(monster, kind=kind, difficulty=difficulty, area=area, killer=killer).about()
    return about["monster_level"], about["treasure_class"]


def zones_file(folder, text):
    path = folder / "data/hd/global/excel/desecratedzones.json"
    path.parent.mkdir(parents=True)
    path.write_text(text, "utf-8")


@pytest.mark.parametrize(
    ("kind", "caps"), [("regular", (45, 71, 96)), ("champion", (47, 73, 98)), ("unique", (48, 74, 99))]
)
def test_the_published_caps(tables, kind, caps):
    difficulties = ("normal", "nightmare", "hell")
    assert tuple(rolls(tables, "wrecker", 99, kind, each)[0] for each in difficulties) == caps


@pytest.mark.parametrize(
    ("monster", "kind", "level", "expected"),
    [
        ("wrecker", "regular", None, (30, "Mob Deep")),
        ("wrecker", "regular", 1, (70, "Dread 0")),
        ("wrecker", "regular", 87, (89, "Dread 0")),
        ("wrecker", "regular", 88, (90, "Dread 90")),
        ("wrecker", "champion", 86, (90, "Dread 90")),
        ("wrecker", "unique", 85, (90, "Dread 90")),
        ("reedwitch", "regular", 80, (82, "Mob Deep")),
        ("queen", None, 85, (90, "Dread 90")),
        ("Tollkeeper", None, 85, (90, "Dread 90")),
    ],
)
def test_level_and_class(tables, monster, kind, level, expected):
    assert rolls(tables, monster, level, kind) == expected


def test_a_zone_lowers_no_level(tables):
    assert rolls(tables, "queen", 1, difficulty="normal") == (18, "Drowned Queen")


def test_a_heralds_tier_raises_its_class_and_not_its_level(tables):
    found = [rolls(tables, "wrecker", 83, "herald", tier=tier) for tier in (1, 2, 4, 5)]
    assert found == [(88, "Dread 0"), (88, "Dread 90"), (88, "Dread 90"), (88, "Dread 100")]


@pytest.mark.parametrize(
    ("asked", "told"),
    [
        (["--monster", "mudcrab", "--terror", 80], "CannotDesecrate"),
        (["--monster", "wrecker", "--kind", "herald"], "terror"),
        (["--monster", "wrecker", "--kind", "herald", "--terror", 80, "--herald-tier", 6], "6"),
    ],
)
def test_what_cannot_be_is_refused(tables, asked, told):
    place = ("--difficulty", "hell", "--area", "Salt Marsh")
    assert told in cli("d2", "odds", "--sample", "--tables", tables, *place, *asked, status=1).stderr


def test_where_agrees_with_the_arithmetic_and_the_roller(tables):
    asked = ("--sample", "--tables", tables, "--terror", 88, "--difficulty", "hell")
    rows = cli_json("d2", "where", "r02", *asked)["rows"]
    # Two picks, each the rune 1 time in 5.
    assert (rows[0]["chance"], rows[0]["terrorized"]) == (pytest.approx(1 - 0.8**2), True)
    assert {row["terrorized"] for row in rows if row["monster"] == "mudcrab"} == {False}
    game = Game.open([SAMPLE, tables])
    kill = game.kill("wrecker", difficulty="hell", killer=Killer(terror_level=88), **MARSH)
    held = sum(any(item.code == "r02" for item in kill.drops(1, number=n)) for n in range(2000))
    assert held / 2000 == pytest.approx(0.36, abs=0.04)


def test_where_points_to_terror_zones_for_what_only_they_drop(tables):
    edit(tables / "data/global/excel", "TreasureClassEx", "Runes High", Item1="r01")
    assert "--terror" in cli("d2", "where", "r03", "--sample", "--tables", tables).stderr


BOUNDS = {"bound_incl_min": 50, "bound_incl_max": 60, "boost_level": 5}
OLD_LAYOUT = {
    **{f"default_{each}": BOUNDS for each in ("normal", "nightmare", "hell")},
    "enabled_normal": False,
    "zones": [{"levels": [{"level_id": 1, "nightmare": {"bound_incl_max": 55}}]}],
}
DIFFICULTIES = {
    "normal": {"defaults": BOUNDS, "ladder_enabled": False},
    "nightmare": {"defaults": BOUNDS},
    "hell": {"defaults": BOUNDS},
}
LEVEL = {
    "level_id": 1,
    "difficulties": {name: {"nightmare": {"bound_incl_max": 55}} for name in ("rotw", "expansion")},
}
NEW_LAYOUT = {
    "game_difficulties": {"rotw": DIFFICULTIES, "expansion": DIFFICULTIES},
    "zones": [{"levels": [LEVEL]}],
}


@pytest.mark.parametrize("layout", [OLD_LAYOUT, NEW_LAYOUT])
def test_a_mods_own_zones(tables, layout):
    zones_file(tables, '\ufeff/* note */ {"desecrated_zones": [ // one\n' + json.dumps(layout) + ",]}")
    assert [rolls(tables, "wrecker", level)[0] for level in (1, 52, 99)] == [50, 57, 60]
    assert rolls(tables, "wrecker", 99, difficulty="nightmare")[0] == 55
    for outside in ({"area": "Shingle Beach"}, {"difficulty": "normal"}):
        with pytest.raises(Refusal, match="desecratedzones"):
            rolls(tables, "wrecker", 99, **outside)


@pytest.mark.parametrize(
    "text", ["", "{", "[]", '{"desecrated_zones": [{"default_normal": {}}]}', "[" * 10**5]
)
def test_a_broken_zones_file_is_named(tables, text):
    zones_file(tables, text)
    said = cli("d2", "where", "r01", "--sample", "--tables", tables, "--terror", 9, status=1).stderr
    assert "d2-unreadable-zones" in said


@pytest.mark.parametrize(
    ("monster", "usual", "terrorized"),
    [("skeleton3", 4.83630312e-7, 4.92880073e-7), ("cr_archer3", 3.92949629e-7, 4.00465059e-7)],
)
def test_a_published_calculators_figures(real, monster, usual, terrorized):
    """Harlequin Crest in the Pit, at character level 90. Its tables are 3.3's, so only the gain compares."""
    chances = []
    for level in (None, 90):
        kill = real.kill(monster, difficulty="hell", area="Pit Level 1", killer=Killer(terror_level=level))
        chances += [row.chance for row in kill.odds(quality="unique") if row.item == "Harlequin Crest"]
    assert chances[1] / chances[0] == pytest.approx(terrorized / usual, rel=1e-6)


@pytest.mark.parametrize(
    ("key", "value"), [("level_id", "1e999"), ("level_id", "2.5"), ("enabled_hell", '"?"')]
)
def test_a_value_of_another_type_is_named(tables, key, value):
    text = json.dumps({"desecrated_zones": [OLD_LAYOUT | {"enabled_hell": True}]})
    zones_file(tables, re.sub(rf'"{key}": \w+', f'"{key}": {value}', text))
    with pytest.raises(Refusal, match=key):
        rolls(tables, "wrecker", 99)


def test_false_in_quotes_switches_zones_off(tables):
    zones_file(tables, json.dumps({"desecrated_zones": [OLD_LAYOUT | {"enabled_hell": "false"}]}))
    with pytest.raises(Refusal, match="desecratedzones"):
        rolls(tables, "wrecker", 99)


@pytest.mark.parametrize(
    ("table", "row", "cells", "flags"),
    [
        ("MonStats", "wrecker", {"TreasureClassDesecrated(H)": "Runes High"}, ["--terror", "80"]),
        ("TreasureClassEx", "Trinkets", {"firstLadderSeason": 2}, ["--no-ladder"]),
        ("UniqueItems", "Last Ember", {"ladder": 1}, ["--no-ladder"]),
    ],
)
def test_a_diff_names_the_flag_that_shows_a_change_to_other_games(tmp_path, table, row, cells, flags):
    edit(tmp_path, table, row, **cells)
    report = cli_json("d2", "diff", SAMPLE, tmp_path)
    assert report["total"] == 0
    assert [flags[0] in text for text in report["assumptions"]] == [True]
    assert cli_json("d2", "diff", SAMPLE, tmp_path, *flags)["total"] > 0
