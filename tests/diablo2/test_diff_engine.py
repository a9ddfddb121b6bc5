"""`diff` works out all items at once, by another method than `odds`. The two must agree."""

from operator import itemgetter

import pytest

from d2_tables import SAMPLE, edit
from modwright_diablo2 import Game, Killer

CHANGES = [
    ("ItemRatio", "Plain bases", {"Unique": 30}),
    ("TreasureClassEx", "Tollkeeper Purse", {"NoDrop": 1}),
    ("TreasureClassEx", "Trinkets", {"Item3": "Widow's Thimble", "Picks": 2}),
    ("TreasureClassEx", "Gear Shore", {"Unique": 900, "ConditionCalc": "cond('Difficulty',hell)"}),
    ("UniqueItems", "Last Ember", {"lvl": 35}),
    ("Levels", "Coast 1", {"MonLvl3Ex": 29}),
]


def figures(kill, quality):
    return {row.item: (row.chance, row.expected) for row in kill.odds(quality=quality)}


@pytest.mark.parametrize("killer", [Killer(), Killer(players=5, magic_find=300, terror_level=20)])
@pytest.mark.parametrize(("table", "key", "cells"), CHANGES)
def test_a_diff_is_the_difference_of_the_odds(tmp_path, table, key, cells, killer):
    old, new = Game.sample(), Game.open([SAMPLE, edit(tmp_path, table, key, **cells)])
    difficulties = ["normal"] if killer.terror_level else ["normal", "hell"]
    expected = {}
    for source in old.sources(difficulties=difficulties, killer=killer):
        who = {name: source[name] for name in ("monster", "kind", "difficulty", "area")}
        kills = [game.kill(**who, killer=killer) for game in (old, new)]
        for quality in ("any", "unique", "set"):
            before, after = (figures(kill, quality) for kill in kills)
            for item in before | after:
                was, now = before.get(item, (0, 0)), after.get(item, (0, 0))
                if was != pytest.approx(now, rel=1e-9):
                    expected[(*who.values(), quality, item)] = pytest.approx((*was, *now))
    rows = old.diff(new, killer=killer, difficulties=difficulties)["rows"]
    place = itemgetter("monster", "kind", "difficulty", "area", "quality", "item")
    change = itemgetter("old_chance", "old_expected", "chance", "expected")
    assert {place(row): change(row) for row in rows} == expected
