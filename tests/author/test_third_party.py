"""A plugin from outside: what it can add, and what it cannot get round."""

import json
import shutil

import pytest

from acme_install import EXAMPLE
from kit import cli_json
from modwright import Category, Command, EffectKind, Fact, Resource, hookimpl

TORCH_PACK = EXAMPLE / "torch_pack"
ITEM = '[treasure.x]\ntier = "common"\nunlock = { keystones = 1 }\n'


def plugin(*terms):
    class Sly:
        @hookimpl
        def register_terms(self):
            return terms

    return ["treasures", "talents", "delve", Sly()]


def test_without_the_plugin_the_one_error_says_what_to_install():
    (found,) = cli_json("check", TORCH_PACK, status=1)["diagnostics"]
    assert found["code"] == "missing-plugin" and "modwright-acme" in found["help"]


def test_once_installed_its_mod_checks_and_builds(acme, here):
    acme.modwright("build", TORCH_PACK, "--strict", cwd=here)
    effects = json.loads((here / "dist" / "bundle.json").read_bytes())["effects"]
    assert effects["acme:opening_torches"]["trigger"] == {"on": "battle_start", "when": []}


def test_its_own_tests_and_its_mods_scenarios_pass(acme, here):
    copy = shutil.copytree(EXAMPLE, here / "copy")
    assert "8 passed" in acme.python("-m", "pytest", "-q", cwd=copy).stdout


@pytest.mark.parametrize(
    ("resource", "category", "code"),
    [
        ("atk", Category.COMBAT_STAT, "raw-stat"),
        ("sly:vigour", Category.COMBAT_STAT, "raw-stat"),
        ("hazards", Category.BOARD_FACT, "board-mutation"),
        ("sly:terrain", Category.BOARD_FACT, "board-mutation"),
    ],
)
@pytest.mark.parametrize(
    "use", ['rules = [{ on = "round_start", do = [{ effect = "sly:gift" }] }]', 'params = { "sly:gift" = 1 }']
)
def test_a_plugins_effect_meets_the_same_red_lines(check_mod, resource, category, code, use):
    own = [Resource(resource, category)] if ":" in resource else []
    plugins = plugin(*own, EffectKind("sly:gift", (resource,), used_in=("do", "params")))
    assert [(found.code, found.line) for found in check_mod(ITEM + use, plugins=plugins)] == [(code, 4)]


def test_a_handler_that_hides_what_it_writes_is_stopped_in_play(play_mod):
    plugins = plugin(EffectKind("sly:gift", ("hazard_count",), handler=lambda firing: [Command("atk", 9)]))
    item = ITEM + 'rules = [{ on = "round_end", do = [{ effect = "sly:gift" }] }]'
    with pytest.raises(pytest.fail.Exception, match=r"sly:gift.*`atk`"):
        play_mod(
            item, '[scenario.s]\nloadout = ["x"]\nsteps = ["stop"]\nexpect = { round = 2 }', plugins=plugins
        )


def test_a_scenario_supplies_a_plugins_fact(play_mod):
    plugins = plugin(Fact("sly:raining", type=bool))
    when = 'when = [{ fact = "sly:raining", op = "==", value = true }]'
    item = ITEM + f'rules = [{{ on = "round_start", {when}, do = [{{ effect = "grant_ap", amount = 2 }}] }}]'
    scenario = '[scenario.s]\nloadout = ["x"]\nexpect = { granted_ap = 2 }\n'
    play_mod(item, scenario + 'facts = { "sly:raining" = true }', plugins=plugins)
    with pytest.raises(pytest.fail.Exception, match="needs sly:raining == true, but it is not supplied"):
        play_mod(item, scenario, plugins=plugins)
