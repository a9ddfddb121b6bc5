"""Bisection and the strategy space, against plain exhaustive answers."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from modwright_balance.methods.crossing import Response, Span, resolution
from modwright_balance.methods.intervals import Estimate, per_mille
from modwright_balance.methods.space import enumerate_space, sample_space

curves = st.lists(st.integers(0, 1000), min_size=2, max_size=200)


def response(rates, low=0):
    return Response(lambda value: rates[value - low], low, low + len(rates) - 1)


@given(curves, st.integers(1, 1000), st.booleans(), st.integers(-50, 50))
def test_crossing_equals_the_grid_within_its_budget(rates, level, rising, low):
    rates.sort(reverse=not rising)
    found = response(rates, low)
    reaching = [low + index for index, rate in enumerate(rates) if rate >= level]
    expected = (min if rising else max)(reaching) if 0 < len(reaching) < len(rates) else None
    assert found.cross(level) == expected
    assert len(found.seen) <= 2 + math.ceil(math.log2(len(rates) - 1))
    assert expected is None or found.reversals(expected, level) == []


@given(curves, st.booleans())
def test_band_and_transition_equal_the_grid(rates, rising):
    rates.sort(reverse=not rising)
    band = response(rates).band(300, 700)
    assert list(range(band.low, band.high + 1)) == [v for v, rate in enumerate(rates) if 300 <= rate <= 700]
    assert response(rates).phase().transition.width == sum(100 <= rate <= 900 for rate in rates)


def test_cost_of_sixty_one_points():
    found = response([1000 - 16 * value for value in range(61)])
    assert found.solve(500) == 31
    assert per_mille(len(found.seen), 61) == 131


def test_nearest_value_and_ties():
    assert response([900, 520, 490, 0]).solve(500) == 2
    assert response([900, 510, 490, 0]).solve(500) == response([0, 490, 510, 900]).solve(500) == 1
    assert response([400, 100]).solve(500) is None


def test_reversals_are_reported():
    found = response([900, 800, 700, 400, 600, 300, 200, 550, 0])
    assert found.cross(500) == 4
    assert found.reversals(4, 500) == [3, 7]


def test_phase():
    phase = response([1000, 950, 900, 600, 499, 100, 99, 0, 0]).phase()
    assert (phase.critical, phase.transition) == (4, Span(2, 5, False))
    assert response([800, 600, 400, 0]).phase().transition == Span(0, 2, True)


def test_resolution():
    def estimate(value):
        return Estimate(1000 - 10 * value, 975 - 10 * value, 1025 - 10 * value)

    assert resolution(estimate, 50, 500, Span(0, 100)) == Span(48, 52, False)


@dataclass
class Climb:
    """Steps of 1 or 2 up to exactly 5; a step of 2 cannot start from 1; resting is always legal."""

    height: int = 0
    turn: int = 0

    @property
    def won(self):
        return None if self.height < 5 else self.height == 5

    @property
    def health_missing(self):
        return 100 * self.height

    def legal(self):
        return [] if self.height >= 5 else ["0", "1"] if self.height == 1 else ["0", "1", "2"]

    def act(self, action):
        self.height += int(action)

    def copy(self):
        return replace(self)

    def key(self):
        return self.height


def leaves(depth):
    found = {}
    for actions in product("012", repeat=depth):
        match, taken = Climb(), ""
        for action in actions:
            if action not in match.legal():
                break
            match.act(action)
            taken += action
        if len(taken) == depth or match.won is not None:
            found[taken] = match
    return found


def test_merging_states_keeps_every_total():
    expected, space = leaves(7), enumerate_space(Climb(), 7)
    assert space.leaves == len(expected)
    assert space.first_actions == Counter(taken[0] for taken in expected)
    assert space.actions == Counter("".join(expected))
    assert space.end_states == Counter(match.height for match in expected.values())
    assert space.outcomes == Counter(match.won for match in expected.values())


def test_outcome_entropy_is_zero_before_any_game_can_end():
    assert enumerate_space(Climb(), 2).entropies()["outcome"] == 0


def test_weighted_walks_estimate_the_space():
    expected, space = leaves(7), sample_space(Climb(), 7, 6000, Random(1))
    assert space.leaves == pytest.approx(len(expected), rel=0.06)
    true_mean = sum(match.health_missing for match in expected.values()) / len(expected)
    assert space.mean_health_missing / 1000 == pytest.approx(true_mean, rel=0.03)
