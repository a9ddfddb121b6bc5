"""Published and hand-computed vectors for the lab's arithmetic."""

import math
import statistics

import pytest
from hypothesis import given
from hypothesis import strategies as st

from modwright_balance import Streams
from modwright_balance.methods import contest, gate, learning, metrics
from modwright_balance.methods.crossing import Span
from modwright_balance.methods.entropy import entropy
from modwright_balance.methods.intervals import (
    Estimate,
    block_range,
    bonett_price,
    mean_interval,
    paired_wins,
    per_mille,
    saturated,
    verdict,
    wilson,
)
from modwright_balance.methods.space import calibration_error, enumerable_depth


@pytest.mark.parametrize(
    ("wins", "runs", "ends"),
    [(3, 8, (134, 700)), (57, 256, (175, 279)), (0, 8, (0, 334)), (8, 8, (666, 1000))],
)
def test_outward_wilson(wins, runs, ends):
    assert wilson(wins, runs)[1:] == ends


@given(st.integers(1, 5000), st.data())
def test_outward_wilson_holds_the_real_valued_interval(runs, data):
    wins = data.draw(st.integers(0, runs))
    centre, half = (wins + 2) / (runs + 4), 2 * math.sqrt(wins * (runs - wins) / runs + 1) / (runs + 4)
    found = wilson(wins, runs)
    assert -1e-9 <= 1000 * (centre - half) - found.low < 2
    assert -1e-9 <= found.high - 1000 * (centre + half) < 2


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        ((30, 10, 256), (78, 28, 127)),
        ((10, 30, 256), (-78, -127, -28)),
        ((16, 0, 16), (1000, 672, 1000)),
        ((0, 0, 16), (0, -158, 158)),
        ((0, 0, 92), (0, -31, 31)),
        ((0, 0, 93), (0, -30, 30)),
        ((0, 0, 256), (0, -11, 11)),
    ],
)
def test_paired_interval(counts, expected):
    assert bonett_price(*counts) == expected


def test_pairing_counts_only_the_seeds_that_differ():
    assert paired_wins([1] * 30 + [0] * 10 + [1] * 216, [0] * 30 + [1] * 226) == (78, 28, 127)


@given(st.lists(st.integers(-500, 500), min_size=2, max_size=80))
def test_mean_interval_is_two_standard_errors(values):
    centre, half = 1000 * statistics.mean(values), 2000 * statistics.stdev(values) / math.sqrt(len(values))
    found = mean_interval(values)
    assert found.value == pytest.approx(centre, abs=1)
    assert -1e-6 <= centre - half - found.low < 2 and -1e-6 <= found.high - centre - half < 2


@pytest.mark.parametrize(
    ("ends", "expected"),
    [
        ((-30, 30), "equivalent"),
        ((5, 30), "equivalent"),
        ((1, 31), "easier"),
        ((-31, -1), "harder"),
        ((0, 31), "undecided"),
    ],
)
def test_verdict(ends, expected):
    assert verdict(Estimate(sum(ends) // 2, *ends)) == expected


def test_saturation():
    assert saturated([1, 1], [1, 1]) and saturated([0], [0])
    assert not saturated([1, 1], [0, 0]) and not saturated([1, 0], [1, 0])


def test_block_range():
    assert block_range([1, 1, 1, 0, 0, 0, 0, 1], metrics.mean) == (0, 1000)
    assert block_range([1, 5, 2, 2, 9, 3, 4, 4], max) == (2, 9)


@pytest.mark.parametrize(
    ("counts", "millibits"), [([1], 0), ([3, 3], 1000), ([3, 1, 0], 811), ([1] * 6, 2584), ([1] * 16, 4000)]
)
def test_entropy(counts, millibits):
    assert entropy(counts) == millibits


@given(st.lists(st.integers(1, 10**30), min_size=1, max_size=20))
def test_entropy_agrees_with_floating_point(counts):
    total = sum(counts)
    assert entropy(counts) == pytest.approx(
        -1000 * sum(c / total * math.log2(c / total) for c in counts), abs=1.01
    )


def test_size_of_the_space():
    assert per_mille(181_166, 6**8) == 107
    assert [enumerable_depth(6, cap) for cap in (1_679_615, 1_679_616, 10_077_695, 10_077_696)] == [
        7,
        8,
        8,
        9,
    ]
    assert enumerable_depth(6) == 8
    assert enumerable_depth(6, 28_430_288_029_929_701_376) == 25
    assert (calibration_error(100, 90), calibration_error(-7, 0)) == (111, 7)


def test_stream_seed():
    assert Streams("default", 0).seed("board") == 0x7115A2AA060F52B5


def test_learning():
    assert learning.exponential(200, 5) == [200, 360, 488, 591, 673]
    assert learning.power_law(1, 5) == [200, 334, 430, 502, 558]


def test_layout_and_saturation():
    bands = [Span(1, 3), Span(3, 6), Span(6, 9), Span(6, 9)]
    assert learning.layout([2, 2, 2, 2], bands)[1:] == (1, 1 + 4 + 4)
    assert learning.saturation(bands) == 2 and learning.saturation(bands[:3]) is None
    assert (bands[0].overlap(bands[1]), bands[0].overlap(bands[2]), bands[1].centre) == (1, 0, 4)


def test_roles_and_bottleneck():
    up, flat, down = Estimate(50, 10, 90), Estimate(0, -40, 40), Estimate(-50, -90, -10)
    found = [learning.role(gains) for gains in ([up, flat], [flat, down], [up, down])]
    assert found == ["helps", "falsified", "sign_changing"]
    assert learning.bottleneck([{"a": 100, "b": 50}, {"a": 120, "b": 40}]) == ("a", True)
    assert learning.bottleneck([{"a": 100, "b": 60}, {"a": 120, "b": 40}]) == ("a", False)


def test_pipeline_normalises_before_it_subtracts():
    runs = [[1, 3], [2, 6], [5, 5]]
    assert metrics.pipeline(runs) == [0, 2000, 3000]
    assert metrics.pipeline(runs, aggregator="max") == [0, 3, 2]
    assert metrics.pipeline(runs, aggregator="median") == [0, 1, 4]
    assert metrics.pipeline(runs, 1, "mean", "ratio") == [-400, 0, 200]
    assert metrics.pipeline(runs, 0, "min", "min-max") == [0, 250, 1000]
    assert metrics.min_max([4, 4]) == metrics.ratio([0, 0]) == [0, 0]


def test_selection():
    assert metrics.concordance([1, 2, 3, 4], [1, 3, 2, 4]) == 833
    assert metrics.concordance([1, 1], [1, 2]) == 0
    candidates = {
        "b": [1, 2, 3, 4],
        "a": [2, 4, 6, 8],
        "down": [4, 3, 2, 1],
        "flat": [1, 1, 1, 1],
        "own": [1, 3, 2, 4],
    }
    assert metrics.select(candidates) == {"a": "a", "b": "a", "down": "a", "own": "own", "flat": None}


def test_a_normalisation_can_turn_a_ranking():
    vectors = [[100, 10], [101, 5], [102, 1]]
    first, second = metrics.scores(vectors, "min-max"), metrics.scores(vectors, "ratio")
    assert (first, second) == ([1000, 944, 1000], [1980, 1490, 1100])
    assert metrics.agreed_order(first, second) == [(0, 1)]


def test_dominance():
    half, most, least = ([1] * wins + [0] * (200 - wins) for wins in (100, 160, 40))
    assert contest.dominates([most, half], [half, half])
    assert not contest.dominates([half, half], [half, half])
    assert not contest.dominates([most, least], [half, half])
    assert contest.dominators({"a": [most], "b": [half]}) == {"a": [], "b": ["a"]}
    assert [contest.dominance_free([[]] * free + [["best"]] * (5 - free)) for free in (0, 1, 3, 5)] == [
        0,
        0,
        500,
        1000,
    ]
    assert contest.dominates_on_paper({"x": 2, "y": 1}, {"x": 2})
    assert not contest.dominates_on_paper({"x": 2}, {"x": 2})
    assert not contest.dominates_on_paper({"x": 3}, {"x": 2, "y": 1})


def test_interaction():
    assert contest.interaction([1] * 64, [0] * 64, [0] * 64, [0] * 64) == (1000, 1000, 1000)
    assert contest.interaction([1, 1] * 32, [1, 0] * 32, [0, 1] * 32, [0, 0] * 32) == (0, 0, 0)


def test_equilibrium_of_a_solved_game():
    # The rows are mixed 1:2 and the columns 1:1, for a value of 400.
    rates = [[800, 0], [200, 600]]
    found = contest.fictitious_play(rates)
    assert found.low <= 400 <= found.high < found.low + 15
    assert found.rows == pytest.approx([333, 667], abs=15) and found.columns == pytest.approx(
        [500, 500], abs=15
    )
    assert contest.minimax(dict(zip("abc", rates, strict=False))) == "b"


def test_joint_gate():
    floors = gate.floors_from({"a": 1000, "b": 10, "c": 0})
    assert floors == {"a": 800, "b": 8, "c": 0}
    assert list(map(gate.margin, (1000, 6, 2), floors.values())) == [250, -250, 2000]
    assert gate.passes(floors, floors) and not gate.passes({**floors, "b": 7}, floors)


def test_least_seeds_needs_every_longer_prefix():
    assert gate.least_seeds(lambda count: count not in (3, 9), 16) == 10
    assert gate.least_seeds(lambda count: True, 16) == 1
    assert gate.within(105, 100, 50) and not gate.within(106, 100, 50)
