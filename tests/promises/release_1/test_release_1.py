"""What followed the first release's manual still works. Nothing in `fixtures/` is ever edited.

`fixtures/manual` holds each page's examples in order: the files, the programs, and the commands with
their exit status. The wording of output is not promised, and the slow balance runs are left out.
"""

import shlex
import shutil
import subprocess
import sys
import tomllib
import types
from pathlib import Path

import pytest

import modwright
from acme_install import install
from kit import cli, cli_json, codes, item, rule, rules, write_mod

FROZEN = Path(__file__).with_name("fixtures")
BASE = FROZEN / "mods" / "base"
PAGES = sorted((FROZEN / "manual").glob("*.toml"))


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def add_the_mods_that_a_page_expects(page):
    if page in ("loot", "diablo2"):
        shutil.copytree(FROZEN / "mods/barrow_loot", "mods/barrow_loot")
    elif page.startswith("drop"):
        shutil.copytree(FROZEN / "mods/ogre_drops", "mods/ogre_drops")
    elif page in ("README", "embedding", "hosting"):
        write_mod(Path("mods"), "any")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_the_examples_of_a_page_end_as_they_did(page):
    add_the_mods_that_a_page_expects(page.stem)
    names = {}
    for step in tomllib.loads(page.read_text("utf-8"))["step"]:
        if "file" in step:
            Path(step["file"]).parent.mkdir(parents=True, exist_ok=True)
            Path(step["file"]).write_text(step["text"], "utf-8")
        elif "python" in step:
            exec(step["python"], names)
        else:
            cli(*shlex.split(step["command"]), status=step["status"])


def test_the_examples_of_the_hooks_make_a_working_plugin(tmp_path):
    owl = types.ModuleType("owl")
    exec((FROZEN / "manual" / "plugins.py").read_text("utf-8"), vars(owl))
    plugins = [*modwright.Plugins().loaded, owl]
    imports = '[[import]]\nloader = "owl-perches"\npath = "perches.txt"'
    for name, height in (("low", 3), ("high", 4)):
        oak = f'[perch.oak]\nheight = {height}\nguards = ["sky_eye"]'
        write_mod(tmp_path, name, oak, imports, {"perches.txt": "Barn\n"})
    assert list(modwright.load(["low"], plugins=plugins).all("perch")) == ["low:oak", "low:Barn"]
    assert codes("high", plugins=plugins) == ["owl-too-high"]


def test_the_example_plugin_builds_its_mod_and_passes_its_tests(tmp_path):
    acme = install(FROZEN / "acme_plugin", tmp_path / "site")
    copy = shutil.copytree(FROZEN / "acme_plugin", tmp_path / "copy")
    acme.modwright("build", "torch_pack", "--strict", cwd=copy)
    acme.modwright("check", "torch_pack", "--strict", "--base", BASE, cwd=copy)
    assert "8 passed" in acme.python("-m", "pytest", "-q", cwd=copy).stdout


def test_the_example_host_plays_to_the_end():
    played = subprocess.run([sys.executable, FROZEN / "host.py"], capture_output=True, text=True, check=True)
    assert played.stdout.splitlines()[-1] == "through in 2 rounds"


def test_the_released_base_gives_the_same_content():
    content = modwright.load(base=BASE)
    assert content.diagnostics == ()
    assert content.fingerprint == "098749629f0c02b0c0c9febc456e4aa013e9cbcd5aacaa869d673c0152a003f4"


@pytest.mark.parametrize("mod", ["barrow_loot", "camp_tweaks", "lantern_pack", "ogre_drops", "trail_craft"])
def test_the_released_mods_load_on_both_bases(mod):
    cli("check", FROZEN / "mods" / mod, "--base", BASE)
    cli("check", FROZEN / "mods" / mod)


def test_the_released_scenarios_pass_on_the_released_base():
    assert cli_json("test", FROZEN / "mods" / "lantern_pack", "--base", BASE)["passed"] > 0


def test_the_released_base_keeps_its_red_lines(tmp_path):
    sword = write_mod(tmp_path, "sword", item("sword", rules(rule("round_start", "add_attack 1"))))
    assert codes(sword, base=BASE) == ["raw-stat"]


def test_a_recording_replays_on_the_released_base():
    ended = cli_json("play", "--replay", FROZEN / "recording.json", "--base", BASE)
    assert (ended["ok"], ended["actions"], ended["hp"]) == (True, 7, 27)
    assert ended["outcome"] == "656f55eff571da4c41e8d00f13f2243de28563205674d38eca4f06a9c422d46d"
