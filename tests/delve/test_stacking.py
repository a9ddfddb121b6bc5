"""A range caps the total of an effect, whichever talents, forks and treasures bring it."""

import pytest

import modwright
from delve_kit import PINNED, play, start
from kit import item, plugin, rule, rules, with_plugins
from modwright import Category, EffectKind, Resource
from modwright_talents import project


def forks(effects, count=3):
    node = (
        '[fork_group.g{0}]\n[talent.f{0}]\nvein = "attune"\nkind = "fork"\nfork_group = "g{0}"\n'
        "cost = [1]\na = {{ effects = {{ {1} }} }}\nb = {{}}\n"
    )
    return "".join(node.format(number, effects) for number in range(count))


def stacked(effects, *equip, extra="", count=3, **options):
    content = modwright.load(overlay={"x.toml": PINNED + forks(effects, count) + extra})
    return start(*equip, content=content, talents={f"f{n}": "a" for n in range(count)}, **options)


def test_three_damage_cuts_of_20_cut_20():
    assert stacked("first_round_damage_cut = 20").state.damage_cut == 20
    assert stacked("first_round_damage_cut = 6").state.damage_cut == 18


def test_first_round_ap_stops_at_its_range():
    assert stacked("first_round_ap = 4").state.ap == 4 + 9


def test_forks_and_treasures_together_stop_at_the_ap_of_a_round():
    jug = item("jug", rules(rule("battle_start", "grant_ap 9")), tier="rare")
    assert stacked("first_round_ap = 9", "jug", extra=jug).state.ap == 4 + 12


@pytest.mark.parametrize(("each", "halved"), [(1, 3), (9, 9)])
def test_uses_add_up_to_the_range_and_one_hazard_takes_one(each, halved):
    game = stacked(f"hazard_damage_halved = {each}")
    losses = []
    for _ in range(11):
        board = game.state.board
        board.hero, board.hazards, board.opened, game.state.hp, game.state.ap = 0, 2, 1, 60, 4
        losses.append(60 - play(game, "dig b1").state.hp)
    assert losses == [4] * halved + [8] * (11 - halved)


def test_a_wrong_flag_is_refunded_once():
    game = stacked("wrong_flag_refund = 1", count=2)
    assert [play(game, f"flag {tile}").state.ap for tile in ("b2", "b3", "b4")] == [4, 4, 3]
    assert game.kit.charges("modwright_overlay:f1", rule_key="wrong_flag_refund") == 0


@pytest.mark.parametrize(("percent", "scaled"), [(400, 400), (25, 25)])
def test_multipliers_stop_at_both_ends_of_their_range(percent, scaled):
    assert stacked(f"gp_drop_mult = {percent}").kit.params.scale("gp_drop_mult", 100) == scaled


def test_a_talent_and_a_treasure_share_one_range():
    sack = item("sack", "params = { refresh_stock_grant = 9 }", tier="rare")
    content = modwright.load(overlay={"x.toml": sack})
    game = start("sack", content=content, talents={"ks_refresh": 3})
    assert game.kit.params.bonus("refresh_stock_grant") == 9


def test_a_plugins_stat_stops_at_its_own_range_and_at_the_range_of_what_it_writes():
    terms = [
        EffectKind("acme:vigour", ("max_hp",), used_in=("stat",), range=(1, 10)),
        Resource("acme:unused", Category.INFORMATION),
    ]
    node = '[talent.{}]\nvein = "spine"\nkind = "stat"\ncost = [1, 1]\neffects = {{ {} }}\n'
    tree = node.format("vigour", '"acme:vigour" = 10') + node.format("bulk", "max_hp = 48")
    content = modwright.load(overlay={"x.toml": tree}, plugins=with_plugins(plugin(register_terms=terms)))
    vigour, bulk = {"modwright_overlay:vigour": 2}, {"modwright_overlay:bulk": 2}
    assert project(content, vigour, {}, ()).stats == {"max_hp": 10}
    assert project(content, vigour | bulk, {}, ()).stats == {"max_hp": 100}
