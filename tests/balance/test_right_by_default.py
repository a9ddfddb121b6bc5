"""A run plays the content that it started with, credits the right mod, and overwrites only its own pages."""

import shutil

import pytest

from balance_kit import DUEL, ON_DUEL, patch_mod
from kit import cli, cli_json, write_mod
from modwright_balance import Axis, Lab, compare, sweep, tune

HEALTH = Axis("fighter", "base:ogre", "health")
STRONGER = '[[patch]]\nkind = "fighter"\nid = "ogre"\nadd = { attack = 30 }'


def rewrite(folder, old, new):
    for file in folder.rglob("*.toml"):
        file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")


EDITS = {
    "another value": lambda mod: rewrite(mod, "= 3", "= 30"),
    "half-typed": lambda mod: rewrite(mod, "= 3", "= "),
    "new file": lambda mod: (mod / "more.toml").write_text(STRONGER, "utf-8"),
    "deleted": shutil.rmtree,
}


@pytest.mark.parametrize(("edit", "workers"), [*((edit, 1) for edit in EDITS), ("another value", 2)])
def test_a_sweep_plays_the_mods_as_they_were_when_it_began(duel, tmp_path, edit, workers):
    mod = patch_mod(tmp_path, "fighter", "ogre", "attack", 3)
    asked = {"low": 40, "high": 200, "steps": 3, "seeds": 16}
    expected = sweep(duel(mod), HEALTH, **asked).to_data()
    with duel(mod, workers=workers) as lab:
        EDITS[edit](mod)
        assert sweep(lab, HEALTH, **asked).to_data() == expected


def test_both_sides_of_a_comparison_share_one_version_of_a_mod_and_of_base(duel_installed, tmp_path):
    base = shutil.copytree(DUEL / "base", tmp_path / "base")
    shared, idle = patch_mod(tmp_path, "fighter", "ogre", "attack", 3), write_mod(tmp_path, "idle")
    lab = Lab([shared, idle], base=base, plugins=["duel"], workers=1)
    rewrite(shared, "= 3", "= 30")
    rewrite(base, "77", "")
    assert compare(lab, against=[shared], seeds=16).to_data()["comparisons"][0]["identical"]


def test_a_tuned_value_joins_the_file_as_it_is_when_the_search_ends(duel, tmp_path):
    mod = patch_mod(tmp_path, "fighter", "ogre", "health", 60)
    lab = duel(mod)
    rewrite(mod, "[[patch]]", "# Typed meanwhile.\n[[patch]]")
    answer = tune(lab, seeds=8, output=mod / "items.toml").to_data()["answer"]
    saved = (mod / "items.toml").read_text("utf-8")
    assert saved.startswith("# Typed meanwhile.") and f"= {answer} }}" in saved


@pytest.mark.parametrize("study", [("compare",), ("check", "--only", "forks")])
def test_a_mod_is_not_credited_with_what_its_dependents_do(duel_installed, tmp_path, study):
    library = write_mod(tmp_path, "library")
    weak = '[[patch]]\nkind = "fighter"\nid = "ogre"\nset = { health = 1 }'
    write_mod(tmp_path, "weak", weak, '[depends]\nlibrary = "*"')
    write_mod(tmp_path, "other")
    words = ("balance", *study, library, "--mods", tmp_path, "--seeds", 16, *ON_DUEL)
    data = cli_json(*words)
    assert (data["mods"], data["left_out"]) == (["base", "library", "other"], ["weak"])
    assert "Left out of both sides: `weak`" in cli(*words).stdout


def test_html_replaces_only_an_earlier_report(duel_installed, tmp_path):
    page, site = tmp_path / "index.html", '<!doctype html>\n<html lang="en">\n<title>My site</title>'
    words = ("balance", "compare", "--seeds", 2, "--html", page, *ON_DUEL)
    page.write_text(site, "utf-8")
    assert "--force" in cli(*words, status=1).stderr
    assert page.read_text("utf-8") == site
    cli(*words, "--force")
    cli(*words, "--lang", "zh-CN")
    assert '<html lang="zh-CN">' in page.read_text("utf-8")


def test_tune_adds_no_patch_to_another_tools_file(duel_installed, tmp_path):
    file, theirs = tmp_path / "Cargo.toml", '[package]\nname = "game"\n'
    file.write_text(theirs, "utf-8")
    words = ("balance", "tune", "--seeds", 8, *ON_DUEL, "-o")
    assert "--force" in cli(*words, file, status=1).stderr
    assert file.read_text("utf-8") == theirs
    cli(*words, file, "--force")
    assert file.read_text("utf-8").startswith(f"{theirs}\n[[patch]]")
    for _ in range(2):
        cli(*words, tmp_path / "own.toml")


def test_tune_follows_no_link_out_of_the_mod(duel_installed, tmp_path):
    mod, outside = write_mod(tmp_path, "mine"), tmp_path / "outside.toml"
    outside.write_text("", "utf-8")
    (mod / "tuned.toml").symlink_to(outside)
    assert "link" in cli("balance", "tune", "--seeds", 8, *ON_DUEL, "-o", mod, status=1).stderr
    assert outside.read_text("utf-8") == ""
