"""Stopping early keeps the error rate: by integration, by exact counting, and by simulating known truths."""

from collections import Counter
from itertools import pairwise
from math import erfc, sqrt

import numpy as np
import pytest

from modwright_balance import Run, check
from modwright_balance.methods.intervals import bonett_price, gap_change, mean_interval, wilson
from modwright_balance.methods.sequential import BOUNDARIES, ERROR_RATE, LEAST_FOR_MEANS, looks

ALPHA = erfc(2 / sqrt(2))
"""How often a normal estimate is more than two standard errors from the truth."""


def crossed_by(shares, boundaries):
    """The chance that Brownian motion has left ±z√t at some look, by Gauss-Legendre quadrature."""
    nodes, weights = np.polynomial.legendre.leggauss(80)
    places, mass, chances = np.zeros(1), np.ones(1), []
    for (before, now), z in zip(pairwise([0, *shares]), boundaries, strict=True):
        edge, variance = z * sqrt(now), now - before
        steps = np.subtract.outer(edge * nodes, places)
        density = np.exp(-(steps**2) / (2 * variance)) / sqrt(2 * np.pi * variance) @ mass
        places, mass = edge * nodes, density * edge * weights
        chances.append(1 - mass.sum())
    return chances


def test_the_integration_gives_the_textbook_designs_their_five_percent():
    fifths = [0.2, 0.4, 0.6, 0.8, 1]
    pocock, obrien_fleming = [2.413] * 5, [2.040 / sqrt(share) for share in fifths]
    assert crossed_by(fifths, pocock)[-1] == pytest.approx(0.05, abs=1e-4)
    assert crossed_by(fifths, obrien_fleming)[-1] == pytest.approx(0.05, abs=1e-4)


def test_each_boundary_is_the_least_that_keeps_to_the_spending_function():
    shares, boundaries = [*map(float, BOUNDARIES)], [*map(float, BOUNDARIES.values())]
    assert ERROR_RATE - 1 < 1000 * ALPHA <= ERROR_RATE
    for count, share in enumerate(shares, 1):
        *earlier, z = boundaries[:count]
        spent, lowered = (crossed_by(shares[:count], [*earlier, last])[-1] for last in (z, z - 0.01))
        assert spent <= ALPHA * share**2 < lowered


def test_the_looks_end_on_the_last_seed_and_none_is_too_small():
    assert [look.seeds for look in looks(2000)] == [250, 500, 1000, 1500, 2000]
    assert [look.seeds for look in looks(250)] == [32, 63, 125, 188, 250]
    assert [look.seeds for look in looks(250, LEAST_FOR_MEANS)] == [125, 188, 250]
    assert looks(40) == [(40, 2)] and looks(1) == [(1, 2)]


def exact_miss(plan, chances, holds):
    """The chance that some look's interval misses, summed over every way that the seeds can fall.

    Each seed adds 1 to one of the counts, with these chances, or to none.
    """
    alive = np.zeros([plan[-1][0] + 1] * len(chances))
    alive.flat[0], played = 1, 0
    for seeds, z in plan:
        for _ in range(seeds - played):
            moved = sum(chance * np.roll(alive, 1, axis) for axis, chance in enumerate(chances))
            alive = moved + (1 - sum(chances)) * alive
        played = seeds
        for counts in np.argwhere(alive > 1e-7):
            alive[tuple(counts)] *= holds(*map(int, counts), seeds, z)
    return 1 - alive.sum()


@pytest.mark.parametrize("seeds", [250, 2000])
@pytest.mark.parametrize("truth", [30, 100, 300, 500, 700, 900])
def test_a_win_rate_is_missed_no_more_often_than_stated(seeds, truth):
    miss = exact_miss(looks(seeds), [truth / 1000], lambda *counts: wilson(*counts).holds(truth))
    assert 10 < 1000 * miss <= ERROR_RATE


@pytest.mark.parametrize(
    ("gained", "lost"), [(30, 0), (40, 10), (100, 100), (130, 100), (300, 50), (250, 250)]
)
def test_a_paired_change_is_missed_no_more_often_than_stated(gained, lost):
    chances, truth = [gained / 1000, lost / 1000], gained - lost
    miss = exact_miss(looks(250), chances, lambda *counts: bonett_price(*counts).holds(truth))
    assert 5 < 1000 * miss <= ERROR_RATE


def test_the_same_looks_at_an_ordinary_interval_would_miss_far_more_often():
    careless = [(look.seeds, 2) for look in looks(2000)]
    assert exact_miss(careless, [0.5], lambda *counts: wilson(*counts).holds(500)) > 2.5 * ALPHA


def simulated_miss(draw, interval, truth, plan, trials=1000):
    random = np.random.default_rng(1)
    samples = (draw(random, plan[-1].seeds).tolist() for _ in range(trials))
    return sum(not all(interval(one[:n], z).holds(truth) for n, z in plan) for one in samples) / trials


def test_means_and_changes_of_a_gap_keep_the_rate_too():
    skewed = simulated_miss(
        lambda random, seeds: 100 * random.poisson(2, seeds),
        lambda values, z: mean_interval(values, 1, z),
        200,
        looks(250, LEAST_FOR_MEANS),
    )
    gaps = simulated_miss(
        lambda random, seeds: random.choice([-1, 0, 1], (seeds, 2), p=[0.1, 0.7, 0.2]),
        lambda pairs, z: gap_change(*zip(*pairs, strict=True), z),
        0,
        looks(250),
    )
    # Three standard errors of 1,000 trials are 2 points.
    assert 0.01 < skewed < ALPHA + 0.02 and 0.01 < gaps < ALPHA + 0.02


@pytest.fixture
def verdicts(duel, monkeypatch):
    """Runs one gate on many pools, in a game whose true win rates are given by option."""

    def run(gate, rates, pools, seeds, **options):
        def play(_, setup, streams):
            taken = "".join(setup.options).removeprefix("base:")
            return Run(streams.seed(taken) % 1000 < rates.get(taken, 500), {})

        monkeypatch.setattr("modwright_duel.lab.DuelGame.play", play)
        lab = duel()
        reports = (check(lab, only=[gate], seeds=seeds, pool=f"p{n}", **options) for n in range(pools))
        gates = [report.to_data()["gates"][0] for report in reports]
        return Counter(one["status"] for one in gates), sum(one["figures"]["seeds"] for one in gates) / pools

    return run


def test_a_game_on_the_edge_of_the_band_fails_only_as_often_as_stated(verdicts):
    found, _ = verdicts("win-rate", {"": 700}, pools=400, seeds=256)
    # One side's share of the error rate is 9 of 400, give or take 3.
    assert 1 <= found["fail"] <= 18


@pytest.mark.parametrize(("truth", "status"), [(500, "pass"), (850, "fail"), (150, "fail")])
def test_a_clear_win_rate_is_settled_at_once(verdicts, truth, status):
    found, seeds = verdicts("win-rate", {"": truth}, pools=20, seeds=2000)
    assert found == {status: 20} and seeds < 300


def test_an_even_fork_does_not_fail_and_an_uneven_one_does_early(verdicts):
    even, _ = verdicts("forks", {}, pools=100, seeds=256)
    uneven, seeds = verdicts("forks", {"high_guard": 700}, pools=20, seeds=2000)
    assert not even["fail"] and uneven == {"fail": 20} and seeds < 500


def test_a_tyrant_is_caught_about_as_often_as_with_every_seed(verdicts):
    early, seeds = verdicts("tiers", {"amulet": 700}, pools=20, seeds=2000)
    fixed, _ = verdicts("tiers", {"amulet": 700}, pools=20, seeds=2000, full=True)
    assert early["fail"] >= fixed["fail"] - 1 >= 18 and seeds < 250
    assert verdicts("tiers", {}, pools=20, seeds=512)[0] == {"pass": 20}
