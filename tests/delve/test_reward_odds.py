"""Weights may not make attack or armour a certainty."""

import itertools
from fractions import Fraction

import pytest

import modwright
from delve_kit import start, win_battle
from kit import codes, diagnostics, item, only, patch, write_mod
from modwright_delve.offers import chance_offered


def weights(name, table, tier="common"):
    return item(name, f"params = {{ reward_weight_mult = {{ {table} }} }}", tier)


@pytest.mark.parametrize("pool", [[30, 30, 25, 8, 7], [1, 0, 2, 3], [0, 0, 4, 1], [5, 5, 5, 0]])
def test_the_chance_is_that_of_every_order_of_draws(pool):
    live = [index for index, weight in enumerate(pool) if weight]
    expected = Fraction(0)
    for order in itertools.permutations(live, min(3, len(live))):
        chance, left = Fraction(1), sum(pool)
        for index in order:
            chance *= Fraction(pool[index], left)
            left -= pool[index]
        expected += chance * (3 in order)
    assert chance_offered(pool, {3}) == expected


@pytest.mark.parametrize(
    "table",
    ["attack = 1000, armor = 1000, gold = 1, heal = 1, keystone = 1", "gold = 1, heal = 1", "armor = 1000"],
)
def test_one_item_may_not_put_a_combat_stat_in_nearly_every_pick(tmp_path, table):
    found = only(diagnostics(write_mod(tmp_path, "m", weights("x", table))))
    assert (found.code, found.severity, found.mod) == ("combat-reward-odds", "error", "m")


@pytest.mark.parametrize("table", ["attack = 200", "gold = 1000", "gold = 1", "attack = 1, armor = 1"])
def test_other_weights_are_free(tmp_path, table):
    assert codes(write_mod(tmp_path, "m", weights("x", table))) == []


def test_nor_may_a_loadout(tmp_path):
    first, second = weights("x", "attack = 300, gold = 90", "rare"), "attack = 300, heal = 90"
    assert codes(write_mod(tmp_path, "m", first + weights("y", second, "rare"))) == []
    found = only(diagnostics(write_mod(tmp_path, "m", first + weights("y", second))))
    assert found.severity == "error"
    assert "`m:x`, `m:y`" in found.message


def test_a_pool_that_always_offers_attack_is_not_the_items_fault(tmp_path):
    few = patch("base:rules", 'remove = { picks = [{ type = "gold" }, { type = "heal" }] }', "delve")
    assert set(codes(write_mod(tmp_path, "m", few + weights("x", "attack = 200")))) == {
        "game-numbers-changed"
    }


def test_strangers_get_a_warning_and_the_limit_holds_in_play(tmp_path):
    for name in "abc":
        write_mod(
            tmp_path, name, weights(name, f"attack = 300, heal = {ord(name)}, gold = {196 - ord(name)}")
        )
    content = modwright.load([tmp_path])
    assert [d.severity for d in content.diagnostics if d.code == "combat-reward-odds"] == ["warning"]
    game = win_battle(start("a", "b", "c", content=content))
    offered = 0
    for game.state.rerolls in range(1000):
        game._draw_offers()
        offered += any(kind == "attack" for kind, _, _ in game.state.offers)
    # Unchecked it would be 9 in 10. 790 is three standard errors above the limit.
    assert 600 < offered < 790
