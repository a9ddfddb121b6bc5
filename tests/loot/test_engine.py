from fractions import Fraction

import numpy as np
import pytest

from loot_trees import ITEMS, enumerate_kills, random_tree
from modwright_loot import ClassNode, Factors, Roller, Stream, kill_starts
from modwright_loot.bulk import Simulator
from modwright_loot.graph import no_drop_for
from modwright_loot.shape import beyond_cap, measure
from modwright_loot.tally import count_drops


def as_named(item, factors):
    return item


def exact(node, cap, **options):
    return Roller(as_named, cap=cap, **options).odds([node], [{item: 1.0} for item in ITEMS])[0]


def items(node, stream, cap=None):
    return "".join(Roller(as_named, cap=cap).roll(node, stream))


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
    assert [(stream.step(), stream.state[1]) for _ in states] == states


def test_stream_rolls():
    stream = Stream(12345)
    sides = (100, 1024, 1, 0, 7, 65536, 1000000)
    assert [stream.roll(each) for each in sides] == [87, 432, 0, 0, 6, 50200, 624880]
    assert stream.state == (2400624880, 1285100866)


def test_a_stream_goes_on_from_a_saved_state():
    stream = Stream(0)
    stream.state = (22752887, 5149)
    assert stream.step() == 2337785264


def test_between_takes_its_bounds_in_either_order_and_equal_ones_for_free():
    stream = Stream(12345)
    assert (stream.between(7, 7), stream.state) == (7, (12345, 666))
    assert stream.between(109, 10) == 10 + 87


def test_no_drop_shrinks_with_players():
    node = ClassNode("class", picks=1, no_drop=100, entries=[("a", 60)])
    assert [no_drop_for(node, n, n) for n in range(1, 9)] == [100, 38, 19, 10, 6, 3, 2, 1]
    assert [no_drop_for(node, n, 1) for n in range(1, 9)] == [100, 100, 38, 38, 19, 19, 10, 10]


def test_no_drop_comes_first_in_a_roll():
    # The first roll of 100 from this start is 87.
    assert items(ClassNode("class", picks=1, no_drop=88, entries=[("a", 12)]), Stream(12345)) == ""
    assert items(ClassNode("class", picks=1, no_drop=87, entries=[("a", 1), ("b", 12)]), Stream(12345)) == "a"


def test_negative_picks_count_entries_and_draw_nothing():
    stream = Stream(1)
    assert (
        items(ClassNode("class", picks=-4, no_drop=999, entries=[("a", 1), ("b", 2), ("c", 5)]), stream)
        == "abbc"
    )
    assert items(ClassNode("class", picks=-9, no_drop=0, entries=[("a", 2)]), stream) == "aa"
    assert stream.state == (1, 666)


def test_a_lone_entry_still_rolls_and_an_empty_class_does_not():
    stream = Stream(1)
    assert items(ClassNode("empty", picks=3, no_drop=5), stream) == ""
    assert stream.state == (1, 666)
    assert items(ClassNode("lone", picks=1, no_drop=0, entries=[("a", 1)]), stream) == "a"
    assert stream.state == (1791398751, 0)


def test_a_child_finishes_before_its_parent_picks_again_and_the_cap_stops_both():
    child = ClassNode("child", picks=-2, no_drop=0, entries=[("a", 1), ("b", 1)])
    parent = ClassNode("parent", picks=-3, no_drop=0, entries=[(child, 2), ("c", 1)])
    assert items(parent, Stream(1)) == "ababc"
    assert items(parent, Stream(1), cap=3) == "aba"


def test_factors_are_the_highest_on_the_path_and_reach_no_sibling():
    child = ClassNode("child", picks=1, no_drop=0, entries=[("a", 1)], factors=Factors(unique=900, set=100))
    parent = ClassNode(
        "parent", picks=-2, no_drop=0, entries=[(child, 1), ("b", 1)], factors=Factors(unique=500, set=300)
    )
    found = Roller(lambda item, factors: factors).roll(parent, Stream(1))
    assert [each[:2] for each in found] == [(900, 300), (500, 300)]


def test_upgrades_roll_exceptional_then_elite():
    node = ClassNode(
        "class", picks=1, no_drop=0, entries=[("a", 1)], factors=Factors(exceptional=512, elite=256)
    )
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
    node = ClassNode("class", picks=1, no_drop=0, entries=[("a", 1)])
    for _ in range(4):
        node = ClassNode("class", picks=1, no_drop=0, entries=[(node, 1), ("b", 999_999)])
    chances, _ = exact(ClassNode("root", picks=150, no_drop=0, entries=[(node, 1)]), 6)
    assert chances[0] == pytest.approx(6e-24, rel=1e-12, abs=0)


def test_many_picks_without_a_cap():
    chances, means = exact(ClassNode("class", picks=150, no_drop=990, entries=[("a", 10)]), None)
    assert (chances[0], means[0]) == pytest.approx((float(1 - Fraction(99, 100) ** 150), 1.5))


def test_a_class_that_picks_itself_rolls_again():
    node = ClassNode("class", picks=1, no_drop=1, entries=[("a", 3)])
    node.entries.append((node, 4))
    assert exact(node, 6)[0][0] == pytest.approx(0.75)
    assert_bulk_matches_roller(node, 6, kills=200)


def test_a_chain_deeper_than_python_recurses():
    node = ClassNode("class", picks=1, no_drop=0, entries=[("a", 1)])
    for _ in range(1600):
        node = ClassNode("class", picks=1, no_drop=0, entries=[(node, 1)])
    assert (measure([node])[node].frames, items(node, Stream(1)), exact(node, 6)[0][0]) == (1, "a", 1)


def assert_bulk_matches_roller(node, cap, kills, seed=7):
    roller = Roller(as_named, players=3, cap=cap)
    simulator = Simulator(roller._plan(node), cap)
    rows = [row for drops, _ in simulator.batches(kills, seed) for row in drops.T.tolist()]
    assert len(rows) == kills
    for number in [*range(min(kills, 100)), kills - 1]:
        one = roller.roll(node, Stream(kill_starts(seed, number)[0]))
        assert [simulator.items[each] for each in rows[number] if each] == one


@pytest.mark.parametrize("cap", [None, 1, 3])
def test_bulk_gives_the_rollers_drops(cap):
    for seed in range(40):
        assert_bulk_matches_roller(random_tree(seed), cap, kills=70, seed=seed - 20)


def test_bulk_agrees_across_batches_and_with_huge_weights():
    heavy = ClassNode("heavy", picks=2, no_drop=700_000_000, entries=[("a", 600_000_000), ("b", 500_000_000)])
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
    leaf = ClassNode("leaf", picks=2, no_drop=0, entries=[("a", 1)])
    last = ClassNode("last", picks=-2, no_drop=0, entries=[("b", 1), (leaf, 1)])
    first = ClassNode("first", picks=-2, no_drop=0, entries=[(leaf, 1), ("b", 1)])
    shapes = measure([last, first])
    assert [shapes[node].frames for node in (leaf, last, first)] == [1, 1, 2]


def test_entries_beyond_the_cap():
    inner = ClassNode("inner", picks=-2, no_drop=0, entries=[("a", 1), ("b", 1)])
    root = ClassNode("root", picks=-7, no_drop=0, entries=[("c", 5), (inner, 1), ("a", 1)])
    assert set(beyond_cap(measure([root]), [root], 6)) == {(root, 2), (inner, 1)}
    assert set(beyond_cap(measure([root]), [root, inner], 6)) == {(root, 2)}
