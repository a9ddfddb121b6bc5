"""Caravan's base and mods are legal, and its red lines refuse what they should."""

import re

import pytest

from caravan_kit import BASE, MODS, load
from kit import cli, codes, diagnostics, only, patch, write_mod


def test_base_and_both_mods_pass_strictly():
    cli("check", MODS, "--base", BASE, "--strict")
    assert list(load(MODS).mods) == ["base", "night_market", "sun_cult"]


def test_every_scenario_passes():
    printed = cli("test", BASE, MODS / "night_market", MODS / "sun_cult", "--base", BASE).stdout
    assert "passed: 17, failed: 0" in printed


def test_on_damage_gain_block_and_on_block_deal_damage_is_an_endless_loop(tmp_path):
    pair = """
        relic.plate.rules = [{ on = "damage_dealt", do = [{ effect = "gain_block", amount = 1 }] }]
        relic.thorns.rules = [{ on = "block_gained", do = [{ effect = "deal_damage", amount = 1 }] }]
    """
    # Base's Stakes would close the circle too.
    without_stakes = patch("base:stakes", 'unset = ["rules"]', "power")
    mod = write_mod(tmp_path, "pair", pair, files={"stakes.toml": without_stakes})
    loop = only(diagnostics(mod, base=BASE))
    assert (loop.code, loop.severity) == ("endless-loop", "error")
    assert "pair:plate" in str(loop) and "pair:thorns" in str(loop)


def test_everything_has_a_chinese_name_and_everything_with_rules_a_chinese_text():
    content = load(MODS, lang="zh-CN")
    for kind in content.kinds:
        for entry_id in content.all(kind):
            fields = ("name", "desc") if kind in ("relic", "power", "status") else ("name",)
            for field in fields:
                assert not re.search("[a-z]", content.text(kind, entry_id, field)), entry_id


def on_each_card(effect):
    return f'relic.greed.rules = [{{ on = "card_played", do = [{{ effect = "{effect}", amount = 1 }}] }}]'


@pytest.mark.parametrize(
    ("code", "content"),
    [
        ("no-free-cycles", '[card.loop]\ntype = "skill"\ncost = 0\ndraw = 1'),
        ("healing-exhausts", '[card.spring]\ntype = "skill"\ncost = 1\nheal = 3'),
        ("energy-budget", on_each_card("gain_energy")),
        ("draw-budget", on_each_card("draw_cards")),
        ("healing-budget", on_each_card("heal")),
        ("fixed-costs", patch("base:stampede", "set = { cost = 0 }", "card")),
        ("a-boss-to-beat", patch("base:dune_wyrm", "disable = true", "enemy")),
        ("one-hero", '[hero.twin]\nextends = "base:driver"'),
        (
            "passing-statuses",
            '[status.mend]\nturns = 2\nrules = [{ on = "turn_end", do = [{ effect = "heal", amount = 1 }] }]',
        ),
    ],
)
def test_each_red_line_refuses(tmp_path, code, content):
    assert code in codes(write_mod(tmp_path, "bad", content), base=BASE)
