from fractions import Fraction

import numpy as np
import pytest

from loot_trees import ITEMS, enumerate_kills, random_tree
from modwright_loot import (
    ClassNode,
    ExactOdds,
    Factors,
    Planner,
    Simulator,
    Stream,
    count_drops,
    kill_starts,
    measure,
    roll,
)
from modwright_loot.shape import beyond_cap


def exact(node, cap, **options):
    odds = ExactOdds(lambda found: {ITEMS.index(found.item): 1.0}, len(ITEMS), cap)
    return odds.of(Planner(**options).plan(node))


def items(node, stream, cap=None):
    return "".join(found.item for found in roll(Planner().plan(node), stream, cap))


@pytest.mark.parametrize(
    ("start", "states"),
    [
        (0, [(666, 0), (3365183618, 277), (3979650335, 1403592407)]),
        (1, [(1791398751, 0), (791599131, 747178749), (671516612, 330169957)]),
        (12345, [(22752887, 5149), (2337785264, 9490055), (1617882871, 975072394)]),
        (4294967295, [(2503569877, 1791398084), (3435198893, 1044219891), (419232276, 1432795245)]),
    ],
)
def test_stream_steps(start, states):
    stream = Stream(start)
    assert [(stream.step(), stream.hi) for _ in states] == states


def test_stream_rolls():
    stream = Stream(12345)
    sides = (100, 1024, 1, 0, 7, 65536, 1000000)
    assert [stream.roll(each) for each in sides] == [87, 432, 0, 0, 6, 50200, 624880]
    assert stream.state == (2400624880, 1285100866)


def test_range_takes_its_bounds_in_either_order_and_equal_ones_for_free():
    stream = Stream(12345)
    assert (stream.range(7, 7), stream.state) == (7, (12345, 666))
    assert stream.range(109, 10) == 10 + 87


def test_no_drop_shrinks_with_players():
    node = ClassNode("class", 1, 100, [("a", 60)])
    assert [node.no_drop_for(n, n) for n in range(1, 9)] == [100, 38, 19, 10, 6, 3, 2, 1]
    assert [node.no_drop_for(n, 1) for n in range(1, 9)] == [100, 100, 38, 38, 19, 19, 10, 10]


def test_no_drop_comes_first_in_a_roll():
    # The first roll of 100 from this start is 87.
    assert items(ClassNode("class", 1, 88, [("a", 12)]), Stream(12345)) == ""
    assert items(ClassNode("class", 1, 87, [("a", 1), ("b", 12)]), Stream(12345)) == "a"


def test_negative_picks_count_entries_and_draw_nothing():
    stream = Stream(1)
    assert items(ClassNode("class", -4, 999, [("a", 1), ("b", 2), ("c", 5)]), stream) == "abbc"
    assert items(ClassNode("class", -9, 0, [("a", 2)]), stream) == "aa"
    assert stream.state == (1, 666)


def test_a_lone_entry_still_rolls_and_an_empty_class_does_not():
    stream = Stream(1)
    assert items(ClassNode("empty", 3, 5), stream) == ""
    assert stream.state == (1, 666)
    assert items(ClassNode("lone", 1, 0, [("a", 1)]), stream) == "a"
    assert stream.state == (1791398751, 0)


def test_a_child_finishes_before_its_parent_picks_again_and_the_cap_stops_both():
    child = ClassNode("child", -2, 0, [("a", 1), ("b", 1)])
    parent = ClassNode("parent", -3, 0, [(child, 2), ("c", 1)])
    assert items(parent, Stream(1)) == "ababc"
    assert items(parent, Stream(1), cap=3) == "aba"


def test_factors_are_the_highest_on_the_path_and_reach_no_sibling():
    child = ClassNode("child", 1, 0, [("a", 1)], Factors(unique=900, set=100))
    parent = ClassNode("parent", -2, 0, [(child, 1), ("b", 1)], Factors(unique=500, set=300))
    found = roll(Planner().plan(parent), Stream(1))
    assert [each.factors[:2] for each in found] == [(900, 300), (500, 300)]


def test_upgrades_roll_exceptional_then_elite():
    node = ClassNode("class", 1, 0, [("a", 1)], Factors(exceptional=512, elite=256))
    chances, _ = exact(node, None, tiers=lambda item: ("b", "c"))
    assert chances == pytest.approx([0.5 * 0.75, 0.5 * 0.75, 0.25])


@pytest.mark.parametrize("cap", [None, 1, 2, 4])
def test_exact_odds_match_enumeration(cap):
    for seed in range(40):
        tree = random_tree(seed, size=4 if cap else 3)
        hauls = enumerate_kills(tree, cap)
        assert sum(hauls.values()) == 1
        chances, means = exact(tree, cap)
        for item, chance, mean in zip(ITEMS, chances, means, strict=True):
            assert chance == pytest.approx(sum(p for haul, p in hauls.items() if item in haul), rel=1e-12), (
                seed
            )
            assert mean == pytest.approx(sum(p * haul.count(item) for haul, p in hauls.items()), rel=1e-12), (
                seed
            )


def test_tiny_odds_keep_their_digits():
    node = ClassNode("class", 1, 0, [("a", 1)])
    for _ in range(4):
        node = ClassNode("class", 1, 0, [(node, 1), ("b", 999_999)])
    chances, _ = exact(ClassNode("root", 150, 0, [(node, 1)]), 6)
    assert chances[0] == pytest.approx(6e-24, rel=1e-12, abs=0)


def test_many_picks_without_a_cap():
    chances, means = exact(ClassNode("class", 150, 990, [("a", 10)]), None)
    assert (chances[0], means[0]) == pytest.approx((float(1 - Fraction(99, 100) ** 150), 1.5))


def test_a_class_that_picks_itself_rolls_again():
    node = ClassNode("class", 1, 1, [("a", 3)])
    node.entries.append((node, 4))
    assert exact(node, 6)[0][0] == pytest.approx(0.75)
    assert_bulk_matches_roller(node, 6, kills=200)


def test_a_chain_deeper_than_python_recurses():
    node = ClassNode("class", 1, 0, [("a", 1)])
    for _ in range(1600):
        node = ClassNode("class", 1, 0, [(node, 1)])
    assert (measure([node])[node].frames, items(node, Stream(1)), exact(node, 6)[0][0]) == (1, "a", 1)


def assert_bulk_matches_roller(node, cap, kills, seed=7):
    plan = Planner(players=3).plan(node)
    simulator = Simulator(plan, cap)
    rows = [row for batch in simulator.batches(kills, seed) for row in batch.drops.T.tolist()]
    assert len(rows) == kills
    for number in [*range(min(kills, 100)), kills - 1]:
        one = roll(plan, Stream(kill_starts(seed, number)[0]), cap)
        assert [simulator.items[each] for each in rows[number] if each] == one


@pytest.mark.parametrize("cap", [None, 1, 3])
def test_bulk_gives_the_rollers_drops(cap):
    for seed in range(40):
        assert_bulk_matches_roller(random_tree(seed), cap, kills=50, seed=seed - 20)


def test_bulk_agrees_across_batches_and_with_huge_weights():
    heavy = ClassNode("heavy", 2, 700_000_000, [("a", 600_000_000), ("b", 500_000_000)])
    assert_bulk_matches_roller(heavy, None, kills=70_000)
    assert_bulk_matches_roller(ClassNode("empty"), 6, kills=3)


@pytest.mark.parametrize("slots", [1, 6, 40])
def test_counting_hits_and_drops(slots):
    drops = np.random.default_rng(1).integers(0, 300, (slots, 50))
    hits, counts = count_drops(drops, 300)
    kills = drops.T.tolist()
    assert hits.tolist() == [sum(kind in kill for kill in kills) for kind in range(300)]
    assert counts.tolist() == [sum(kill.count(kind) for kill in kills) for kind in range(300)]


def test_only_classes_with_picks_left_hold_a_frame():
    leaf = ClassNode("leaf", 2, 0, [("a", 1)])
    last = ClassNode("last", -2, 0, [("b", 1), (leaf, 1)])
    first = ClassNode("first", -2, 0, [(leaf, 1), ("b", 1)])
    shapes = measure([last, first])
    assert [shapes[node].frames for node in (leaf, last, first)] == [1, 1, 2]


def test_entries_beyond_the_cap():
    inner = ClassNode("inner", -2, 0, [("a", 1), ("b", 1)])
    root = ClassNode("root", -7, 0, [("c", 5), (inner, 1), ("a", 1)])
    assert set(beyond_cap(measure([root]), [root], 6)) == {(root, 2), (inner, 1)}
    assert set(beyond_cap(measure([root]), [root, inner], 6)) == {(root, 2)}
