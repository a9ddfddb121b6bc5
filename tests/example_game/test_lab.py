"""The balance lab works on Caravan, with no other game's plugin."""

import shutil
import tomllib

import pytest

from caravan_kit import BASE, CARAVAN, MODS
from kit import cli_json, patch, write_mod
from manual import run_examples
from modwright_balance import Lab, check, compare


@pytest.fixture(autouse=True)
def installed(tmp_path_factory, monkeypatch):
    """The game, found through the entry point that it declares."""
    project = tomllib.loads((CARAVAN / "pyproject.toml").read_text("utf-8"))["project"]
    info = tmp_path_factory.mktemp("site") / "caravan-1.0.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: caravan\nVersion: 1.0.0\n", "utf-8")
    target = project["entry-points"]["modwright"]["caravan"]
    (info / "entry_points.txt").write_text(f"[modwright]\ncaravan = {target}\n", "utf-8")
    monkeypatch.syspath_prepend(info.parent)


def lab(*mods):
    return Lab(mods, base=BASE, plugins=["caravan"], workers=1)


def test_compare_finds_a_mods_cards_and_relics():
    data = cli_json("balance", "compare", MODS / "night_market", "--base", BASE, "--seeds", 4, "--workers", 1)
    assert data["game"] == "caravan"
    assert {(row["id"], row["status"]) for row in data["comparisons"]} == {
        (None, "game"),
        ("base:bone_dice", "changed"),
        ("base:bone_dice", "version"),
        ("night_market:ledger", "new"),
        ("night_market:viper_basket", "new"),
    }


def test_compare_sees_a_relic_that_is_legal_and_too_strong(tmp_path):
    mod = write_mod(tmp_path, "giant", '[relic.belt]\nmodifiers = [{ stat = "strength", add = 9 }]')
    (row,) = compare(lab(mod), ids=["belt"], seeds=40).to_data()["comparisons"]
    assert row["verdict"] == "easier"


def test_check_passes_base_and_fails_a_harmless_boss(tmp_path):
    assert check(lab(), only=["win-rate"], seeds=64).to_data()["gates"][0]["status"] == "pass"
    weak = write_mod(tmp_path, "weak", patch("base:dune_wyrm", "set = { hp = 10 }", "enemy"))
    assert not check(lab(weak), only=["win-rate"], seeds=64).to_data()["ok"]


def test_every_gate_runs():
    assert check(lab(MODS / "sun_cult"), seeds=1).to_data()["gates"]


def test_the_page_on_the_game(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(CARAVAN, tmp_path / "caravan"))
    assert run_examples("caravan.md") == 2
