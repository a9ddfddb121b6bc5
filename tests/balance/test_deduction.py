"""The solvers, against counting every layout."""

from fractions import Fraction
from itertools import combinations
from math import comb
from random import Random
from runpy import run_path

import pytest

from kit import REPOSITORY
from modwright_delve.lab.deducer import Deducer

classic = run_path(REPOSITORY / "benchmarks" / "minesweeper.py")
deal, play_classic = classic["deal"], classic["play_classic"]


def around(tile, width=4, height=4):
    y, x = divmod(tile, width)
    near = ((x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy)
    return {b * width + a for a, b in near if 0 <= a < width and 0 <= b < height}


def position(seed):
    random = Random(seed)
    hazards = set(random.sample(range(16), 4))
    opened = random.sample(sorted(set(range(16)) - hazards), random.randint(2, 7))
    return {tile: len(around(tile) & hazards) for tile in opened}


def deducer(numbers, width=4, height=4):
    player = Deducer(width, height)
    for tile, number in numbers.items():
        player.see(tile, number)
    return player


@pytest.mark.parametrize("totals", [{4: 1}, {3: 5, 4: 2, 5: 1}])
def test_odds_equal_a_count_of_every_layout(totals):
    for seed in range(40):
        numbers = position(seed)
        closed, rings = (
            [t for t in range(16) if t not in numbers],
            [(around(t), n) for t, n in numbers.items()],
        )
        fitting = [
            (layout, weight)
            for total, weight in totals.items()
            for layout in combinations(closed, total)
            if all(len(ring.intersection(layout)) == number for ring, number in rings)
        ]
        whole = sum(weight for _, weight in fitting)
        expected = {t: Fraction(sum(w for layout, w in fitting if t in layout), whole) for t in closed}
        player = deducer(numbers)
        player.subset()
        assert all(expected[t] == 0 for t in closed if player.safe >> t & 1)
        assert all(expected[t] == 1 for t in closed if player.hazards >> t & 1)
        odds = player.odds(totals)
        found = {t: player.hazards >> t & 1 for t in closed}
        found |= {t: Fraction(w, odds.total) for mask, w in odds.groups for t in closed if mask >> t & 1}
        assert found == expected


def test_one_two_one_needs_the_subset_rule():
    player = deducer({0: 1, 1: 2, 2: 1}, 3, 2)
    player.single_point()
    assert player.unknown == 0b111_000
    assert player.subset()
    assert (player.hazards, player.safe) == (0b101_000, 0b010_111)


def test_the_hazard_count_can_settle_a_tile():
    known, unsure = deducer({0: 1}, 3, 1), deducer({0: 1}, 3, 1)
    known.odds({1: 1})
    unsure.odds({1: 1, 2: 1})
    assert (known.unknown, unsure.unknown) == (0, 0b100)


def test_impossible_numbers_are_refused():
    with pytest.raises(ValueError, match="no layout"):
        deducer({0: 2}).odds({1: 1})


def test_a_safe_corner_is_a_zero_as_often_as_it_should_be():
    random, ring = Random(0), sum(1 << tile for tile in around(0, 9, 9))
    zeros = sum(not deal(9, 9, 10, random) & ring for _ in range(8000))
    assert round(comb(77, 10) / comb(80, 10), 5) == 0.66626
    assert zeros / 8000 == pytest.approx(0.66626, abs=0.016)


@pytest.mark.parametrize(("method", "published"), [("single", 46.2), ("subset", 67.8), ("exact", 81.6)])
def test_win_rates_on_the_beginner_board(method, published):
    random = Random(0)
    wins = sum(play_classic(8, 8, deal(8, 8, 10, random), method, random) for _ in range(2000))
    assert wins / 20 == pytest.approx(published, abs=3)
