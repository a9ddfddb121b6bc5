"""Exact odds, bulk simulation and the item generator tell of the same finished items."""

from collections import Counter
from itertools import product

import pytest

from d2_tables import SAMPLE, edit, read, treasure_class, with_queen, write
from modwright_diablo2 import QUALITIES, Game, Killer


def with_rings(folder, *rings):
    """Unique rings, each a name, a weight and whether it may drop twice."""
    rows = [
        {"index": name, "enabled": 1, "code": "rin", "rarity": w, "nolimit": int(free)}
        for name, w, free in rings
    ]
    return write(folder, "UniqueItems", [row for row in read("UniqueItems") if row["code"] != "rin"] + rows)


def figures(folder, quality, **options):
    rows = Game.open([SAMPLE, folder]).kill("queen").odds(quality=quality, **options)
    return {row.item: pytest.approx((row.chance, row.expected), rel=1e-9) for row in rows}


def test_a_second_copy_of_a_unique_falls_back_to_rare(tmp_path):
    with_queen(
        with_rings(tmp_path, ("One", 1, False)), treasure_class("Root", ("rin", 1), picks=3, Unique=1024)
    )
    assert figures(tmp_path, "unique") == {"One": (1, 1)}
    assert figures(tmp_path, "rare") == {"rin": (1, 2)}
    assert figures(tmp_path, "unique", before_fallback=True) == {"One": (1, 3)}
    assert figures(tmp_path, "rare", before_fallback=True) == {}


def test_one_pick_can_repeat_nothing(tmp_path):
    with_queen(
        with_rings(tmp_path, ("One", 1, False), ("Two", 3, False)),
        treasure_class("Root", ("rin", 1), Unique=1024),
    )
    assert figures(tmp_path, "rare") == {}


@pytest.mark.parametrize("named", [[], [("One", 2)], [("One", 2), ("Two", 1)]])
def test_repeats_match_enumeration(tmp_path, named):
    rings = [("One", 1, False), ("Two", 2, False), ("Three", 4, False), ("Free", 3, True)]
    root = treasure_class("Root", ("rin", 5), ("gld", 2), *named, picks=4, Unique=1024)
    with_queen(with_rings(tmp_path, *rings), root)
    whole = 7 + sum(weight for _, weight in named)
    shares = {name: (5 * weight / 10 + dict(named).get(name, 0)) / whole for name, weight, _ in rings}
    shares["gld"] = 2 / whole
    chance = mean = 0
    for kill in product(shares, repeat=4):
        repeats = sum(max(0, kill.count(name) - 1) for name in ("One", "Two", "Three"))
        likelihood = shares[kill[0]] * shares[kill[1]] * shares[kill[2]] * shares[kill[3]]
        chance, mean = chance + likelihood * bool(repeats), mean + likelihood * repeats
    assert figures(tmp_path, "rare") == {"rin": (chance, mean)}
    assert figures(tmp_path, "unique")["Free"] == (1 - (1 - shares["Free"]) ** 4, 4 * shares["Free"])


def test_a_unique_above_the_monsters_level_fails(tmp_path):
    with_queen(tmp_path, treasure_class("Root", ("7sw", 1), Unique=1024))
    assert (figures(tmp_path, "unique"), figures(tmp_path, "rare")) == ({}, {"7sw": (1, 1)})
    edit(tmp_path, "MonStats", "queen", Level=28)
    assert (figures(tmp_path, "unique"), figures(tmp_path, "rare")) == ({"Last Ember": (1, 1)}, {})


def assert_one_story(kill, kills):
    hauls = [kill.drops(3, number=number) for number in range(kills)]
    means = Counter()
    for quality in QUALITIES[1:]:
        rows = kill.simulate(kills, seed=3, quality=quality)
        made = Counter(
            (item.code, item.row if quality in ("unique", "set") else None)
            for haul in hauls
            for item in haul
            if item.quality.name.lower() == quality
        )
        assert {
            (row.exact.extra["base"], row.exact.extra.get("row")): row.count for row in rows if row.count
        } == made
        for row in rows:
            means[row.exact.extra["base"]] += row.exact.expected
    assert means == pytest.approx({row.item: row.expected for row in kill.odds()})


def test_the_generator_makes_what_simulation_counts_on_the_sample():
    assert_one_story(
        Game.sample().kill("queen", kind="quest", difficulty="hell", killer=Killer(magic_find=900)), 300
    )


@pytest.mark.parametrize("monster", ["andariel", "The Cow King"])
def test_the_generator_makes_what_simulation_counts_on_the_real_tables(real, monster):
    assert_one_story(real.kill(monster, difficulty="nightmare", killer=Killer(magic_find=900)), 200)
