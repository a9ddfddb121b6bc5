"""The JSON of `modwright balance`, on the example game, and the policy file."""

import pytest

from balance_kit import DUEL, ON_DUEL, install_duel, patch_mod
from kit import cli_json, write_mod
from modwright_balance import Lab, Setup, Streams
from modwright_balance.policy import read_policies
from promises.pins import FOLDER, pin_json


@pytest.fixture(autouse=True)
def duel_installed(tmp_path_factory, monkeypatch):
    install_duel(tmp_path_factory, monkeypatch)


def balance(line, *more, status=0):
    return cli_json("balance", *line.split(), *more, *ON_DUEL, status=status)


def test_compare(tmp_path):
    mod = write_mod(tmp_path, "pack", '[[patch]]\nkind = "charm"\nid = "ribbon"\ndisable = true')
    data = balance("compare --all --with amulet --metric turns --seeds 8", mod)
    pin_json("balance compare", data, maps=["metrics"])


def test_sweep():
    runs = (balance(f"sweep --steps 2 --seeds 8 {more}") for more in ("--metric turns", "--to 20"))
    pin_json("balance sweep", *runs, maps=["curve[].metrics", "heat_map.rates", "spectra", "spectra.*"])


def test_tune(tmp_path):
    found = balance("tune --seeds 8", "-o", tmp_path / "tuned")
    assert found["files"] == [(tmp_path / "tuned" / name).as_posix() for name in ("mod.toml", "tuned.toml")]
    pin_json("balance tune", found, balance("tune --to 20 --seeds 2", status=1))


def test_skill():
    maps = ["roles", "gains_by_pool[]", "gains_by_value", "gains_by_value.*"]
    maps = ["bands.match_map.rates", *(f"bottleneck.{path}" for path in maps)]
    pin_json("balance skill", balance("skill --seeds 4 --levels 3"), maps=maps)


def test_explore():
    runs = (
        balance("explore --depth 2 --seeds 32"),
        balance("explore --only space --max-sequences 9 --walks 9"),
    )
    policies = [
        "policies",
        "policies.*.rates",
        "equilibrium.policies",
        "equilibrium.scenarios",
        "player_types",
    ]
    options = ["", ".*.rates", ".*.rates.*", ".*.dominated_by", ".*.on_paper"]
    maps = [*(f"policies.{path}" for path in policies), *(f"options{path}" for path in options)]
    pin_json("balance explore", *runs, maps=maps)


def test_check(tmp_path):
    uneven = patch_mod(tmp_path, "charm", "low_guard", "health", 20)
    strong = write_mod(tmp_path, "pack", "[charm.axe]\nattack = 5")
    tweak = patch_mod(tmp_path, "charm", "ribbon", "health", 3, name="ribbon")
    runs = (
        balance("check --audit --seeds 16", uneven, status=1),
        balance("check --only tiers --seeds 64", strong, status=1),
        balance("check --full --seeds 16", uneven, status=1),
        balance("check --only playability --seeds 16", tweak),
    )
    audit = ["selection.discrimination", "selection.stands_for", "comparability.vectors"]
    figures = ["wins", "wins.*", "seeds_by_option"]
    maps = [*(f"gates[].figures.{path}" for path in figures), *(f"audit.{path}" for path in audit)]
    pin_json("balance check", *runs, maps=maps)


def test_a_policy_file_of_the_first_release_opens():
    game = Lab(base=DUEL / "base").game
    facts = game.start(Setup(), Streams("any", 0)).facts()
    rhythm, steady = read_policies(FOLDER / "policies_format_1.toml", game, facts).items()
    assert (rhythm[0], list(rhythm[1].sequence)) == ("rhythm", ["strike", "strike", "guard"])
    assert (steady[0], steady[1].default) == ("稳健", "strike")
    assert [([(t.fact, t.op, t.value) for t in rule.when], rule.do) for rule in steady[1].rules] == [
        ([("wounds", ">=", 6), ("heavy_blow", "!=", 1)], "drink"),
        ([("heavy_blow", "==", 1), ("wounds", ">", 0)], "guard"),
        ([("wounds", "<", 3), ("wounds", "<=", 2)], "strike"),
        ([], "drink"),
    ]
