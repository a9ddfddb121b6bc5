"""Every key of base's `[limits]`, `[ranges]` and `[choices]` is one that something reads."""

import shutil

import pytest

import modwright
from kit import cli, codes, diagnostics, marked, only, plugin, with_plugins, write_mod
from modwright import EffectKind


def misspelt(folder, right, wrong):
    base = shutil.copytree(modwright.bundled_mods() / "base", folder / "base")
    before, _, after = (base / "mod.toml").read_text("utf-8").rpartition(f"\n{right} =")
    (base / "mod.toml").write_text(f"{before}\n{wrong} ={after}", "utf-8")
    return base


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("vision_tiles_per_battle", "vision_tiles_per_batle"),
        ("vision_tiles_per_battle", "vision_tile_per_fight"),
        ('"per_battle.safe_opened"', '"per_battle.safe_open"'),
        ("tree_structure", "tree_struture"),
        ("grant_ap", "grant_AP"),
        ('"charges.count"', '"charge.count"'),
        ("reward_weight_mult", "reward_weights_mult"),
    ],
)
def test_a_misspelt_key_is_an_error_with_the_nearest_one(tmp_path, right, wrong):
    base = misspelt(tmp_path, right, wrong)
    found = only(diagnostics(base=base))
    assert (found.code, found.severity, marked(found)) == ("unknown-key", "error", wrong)
    assert f"Did you mean `{right.strip(chr(34))}`" in found.help
    cli("check", "--base", base, status=1)


def test_a_key_in_the_wrong_table_is_an_error(tmp_path):
    assert codes(base=write_mod(tmp_path, "base", manifest="[limits]\ngrant_ap = 3")) == ["unknown-key"]


def test_a_plugin_declares_its_keys_and_its_effects_bring_their_own(tmp_path):
    owl = plugin(
        register_base_keys=modwright.BaseKeys(limits=["owl_perches"]),
        register_terms=[EffectKind("owl:hoot", ("refresh",), args={"amount": (1, 9), "pitch": (1, 9)})],
    )
    manifest = '[ranges]\n"owl:hoot" = [1, 2]\n"owl:hoot.pitch" = [1, 2]\n[limits]\n{} = 3'
    everyone = [*modwright.Plugins().loaded, owl]
    assert (
        codes(base=write_mod(tmp_path, "base", manifest=manifest.format("owl_perches")), plugins=everyone)
        == []
    )
    base = write_mod(tmp_path, "base", manifest=manifest.format("owl_roosts"))
    assert only(diagnostics(base=base, plugins=everyone)).severity == "error"


def test_a_plugin_that_declares_nothing_still_gets_its_key_with_a_warning(tmp_path):
    seen = []
    owl = plugin("owl", check_content=lambda content: seen.append(content.limits["owl_perches"]))
    base = write_mod(tmp_path, "base", manifest="[limits]\nowl_perches = 3")
    found = only(modwright.load(base=base, plugins=with_plugins(owl)).diagnostics)
    assert (found.code, found.severity, seen) == ("undeclared-key", "warning", [3])
    assert "owl" in found.help


def test_such_a_plugin_does_not_excuse_a_slip_in_a_known_key(tmp_path):
    base = misspelt(tmp_path, "vision_tiles_per_battle", "vision_tiles_per_batle")
    assert codes(base=base, plugins=with_plugins(plugin("owl"))) == ["unknown-key"]


def test_the_keys_of_a_plugin_that_was_left_out_do_not_stop_the_load(tmp_path):
    assert codes(plugins=["loot"]) == []
    base = write_mod(tmp_path, "base", manifest="[limits]\ntree_structure = 1")
    assert codes(base=base, plugins=["treasures"]) == ["undeclared-key"]
