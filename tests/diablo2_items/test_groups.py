"""Resurrected's property groups."""

from collections import Counter

import pytest

from d2_tables import SAMPLE, edit, write
from kit import cli
from modwright.files import diagnose
from modwright_diablo2 import Game

ROLLS = 1200


def group(code, mode, *members):
    row = {"code": code, "PickMode": mode}
    for n, (name, least, most, weight) in enumerate(members, start=1):
        row |= {f"Prop{n}": name, f"ModMin{n}": least, f"ModMax{n}": most, f"Chance{n}": weight}
    return row


def game_with(folder, count, *groups):
    write(folder, "PropertyGroups", groups)
    cells = {"prop1": groups[-1]["code"], "min1": count, "max1": count, "prop2": "", "prop3": ""}
    return Game.open([SAMPLE, edit(folder, "UniqueItems", "Widow's Thimble", **cells)])


def rolled(game):
    items = (game.items.make("Widow's Thimble", seed=seed) for seed in range(ROLLS))
    return [{stat.stat: stat.value for stat in item.stats} for item in items]


@pytest.mark.parametrize(
    ("mode", "count", "shares"),
    [
        (0, 1, {"dexterity strength": 1}),
        (1, 1, {"strength": 3 / 4, "dexterity": 1 / 4}),
        (1, 2, {"dexterity strength": 1}),
        (1, 9, {"dexterity strength": 1}),
        (2, 2, {"strength": 9 / 16, "dexterity": 1 / 16, "dexterity strength": 6 / 16}),
    ],
)
def test_pick_modes(tmp_path, mode, count, shares):
    game = game_with(tmp_path, count, group("either", mode, ("str", 5, 7, 3), ("dex", 2, 2, "")))
    assert game.check() == []
    items = rolled(game)
    seen = Counter(" ".join(sorted(stats)) for stats in items)
    assert {key: times / ROLLS for key, times in seen.items()} == pytest.approx(shares, abs=0.045)
    assert {stats["strength"] for stats in items if "strength" in stats} == {5, 6, 7}
    assert {stats["dexterity"] for stats in items if "dexterity" in stats} == {2}


def test_a_header_in_other_words_is_refused(tmp_path):
    write(tmp_path, "PropertyGroups", [{"code": "either", "Pick Mode": 1, "Prop 1": "str"}])
    assert "PickMode" in cli("d2", "check", "--sample", "--tables", tmp_path, status=1).output


def test_a_group_may_name_an_earlier_one(tmp_path):
    game = game_with(tmp_path, 1, group("inner", 0, ("str", 4, 4, 1)), group("outer", 1, ("inner", 1, 1, 1)))
    assert {stat.stat: stat.value for stat in game.items.make("Widow's Thimble").stats} == {"strength": 4}


@pytest.mark.parametrize("member", ["loop", "no-such"])
def test_a_member_that_the_game_cannot_resolve(tmp_path, member):
    game = game_with(tmp_path, 1, group("loop", 0, (member, 1, 1, 1), ("str", 4, 4, 1)))
    assert [fault.code for fault in diagnose(game.check())] == ["d2-unknown-property"]
    assert [stat.stat for stat in game.items.make("Widow's Thimble").stats] == ["strength"]
