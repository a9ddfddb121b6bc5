import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from acme_install import install
from kit import cli, cli_json
from modwright_author.new import scaffold


def tree(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.mark.parametrize("lang", ["en", "zh-CN"])
def test_from_an_empty_folder_to_a_second_release(here, lang):
    cli("new", "My Mod", "--lang", lang)
    cli("check", "My Mod", "--strict")
    assert cli_json("test", "My Mod")["passed"] == 1
    first = cli_json("pack", "My Mod")["path"]
    cli("check", first, "--strict")
    assert cli_json("test", first)["passed"] == 1
    treasures = Path("My Mod/treasures.toml")
    treasures.write_text(treasures.read_text("utf-8").replace('tier = "common"', 'tier = "fine"'), "utf-8")
    assert "my_mod:field_dressing" in cli("diff", first, "My Mod", status=1).stdout


def test_the_commented_examples_work_when_uncommented(here):
    cli("new", "a")
    file = Path("a/treasures.toml")
    text = file.read_text("utf-8")
    for start in ("[[patch]]", "kind =", "id =", "set ="):
        assert f"# {start}" in text
        text = text.replace(f"# {start}", start)
    file.write_text(text, "utf-8")
    cli("check", "a", "--strict")


@pytest.mark.parametrize(
    ("folder", "expected"),
    [("Iron-Pack 2", "iron_pack_2"), ("我的模组", "my_mod"), ("base", "my_mod"), ("7up", "my_mod")],
)
def test_any_folder_name_gives_a_valid_id(here, folder, expected):
    assert cli_json("new", folder)["id"] == expected
    cli("check", folder, "--strict")


@pytest.mark.parametrize("name", ["mod.toml", "MOD.toml", "tests/treasures.toml", "locale"])
def test_nothing_is_written_if_a_file_is_in_the_way(here, name):
    (here / "a" / name).parent.mkdir(parents=True)
    (here / "a" / name).write_bytes(b"mine")
    before = tree("a")
    assert "exists already" in cli("new", "a", status=1).stderr
    assert tree("a") == before


def test_a_fresh_clone_keeps_its_own_files(here):
    (here / ".gitignore").write_bytes(b"mine")
    assert cli_json("new", ".", "--id", "a")["kept"] == [".gitignore"]
    assert (here / ".gitignore").read_bytes() == b"mine"


def test_the_workflow_names_the_commit_that_was_installed(here, monkeypatch):
    class Installed:
        def read_text(self, name):
            return json.dumps({"url": "https://github.com/org/fork.git", "vcs_info": {"commit_id": "abc123"}})

    monkeypatch.setattr(scaffold, "distribution", lambda name: Installed())
    cli("new", "a")
    assert "uses: org/fork@abc123\n" in Path("a/.github/workflows/check.yml").read_text("utf-8")


BY_RULE = pytest.mark.skipif(os.name == "nt", reason="on Windows, taplo reads only `#:schema` lines")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("treasures.toml", '[treasure.x]\ntier = "epic"\nunlock = {}'),
        pytest.param("more/new_file.toml", '[treasure.x]\ntier = "epic"\nunlock = {}', marks=BY_RULE),
        ("mod.toml", "dependz = 1"),
        ("locale/zh-CN.toml", 'nmae = "x"'),
        ("tests/treasures.toml", "loadot = []"),
    ],
)
def test_taplo_finds_mistakes_by_the_local_schemas(here, program, name, text):
    cli("new", "a")
    assert_taplo_finds(program, here / "a", name, text)


def assert_taplo_finds(program, folder, name, text):
    """The folder is clean until `text` is added to the file."""

    def lint():
        return subprocess.run([program("taplo"), "lint"], cwd=folder, capture_output=True, encoding="utf-8")

    assert lint().returncode == 0
    (folder / name).parent.mkdir(exist_ok=True)
    with (folder / name).open("a", encoding="utf-8") as file:
        file.write(text + "\n")
    faulty = lint()
    # taplo can exit before its closing log lines are written, so read the diagnostic itself.
    assert faulty.returncode == 1
    assert re.search(rf"error: .*(is not one of|not allowed|is not of type).*\n.*{name}:\d+", faulty.stderr)


@pytest.mark.parametrize("flags", [[], ["--template=plugin"]])
def test_the_workflow_passes_actionlint(here, program, flags):
    cli("new", "a", *flags)
    subprocess.run([program("actionlint"), "a/.github/workflows/check.yml"], check=True)


def test_a_new_plugin_installs_and_passes_its_own_tests(here):
    assert cli_json("new", "modwright-deep-bell", "--template=plugin")["id"] == "deep_bell"
    installed = install(here / "modwright-deep-bell", here / "site")
    assert "3 passed" in installed.python("-m", "pytest", "-q", cwd="modwright-deep-bell").stdout
    assert "taken" in cli("new", "loot", "--template=plugin", status=1).stderr


def test_a_full_disk_leaves_nothing(here, full_disk):
    with full_disk(after=5):
        assert "No space left" in cli("new", "mods/a", status=1).stderr
    assert list(here.iterdir()) == []


def test_a_run_that_was_killed_is_finished_by_the_next(here):
    cli("new", "a")
    whole = tree("a")
    for name in ("treasures.toml", "mod.toml"):
        (here / "a" / name).unlink()
    assert cli_json("new", "a")["kept"] == []
    assert tree("a") == whole
    assert "mod.toml exists already" in cli("new", "a", status=1).stderr


def test_what_is_left_to_fill_in_is_said(here, monkeypatch):
    monkeypatch.setattr(scaffold, "installed_action", lambda: None)
    said = cli("new", "模组").stdout
    assert "--id" in said and "OWNER_NAME/modwright" in said
    said = cli("new", "a", "--action", "org/modwright@v1").stdout
    assert "--id" not in said and "OWNER" not in said


def test_the_item_fires_in_an_ordinary_battle(here):
    """Otherwise a modder's first `balance compare` shows nothing."""
    cli("new", "a")
    plain = '[scenario.s]\nloadout = ["field_dressing"]\nsteps = ["stop"]\nexpect = { granted_ap = 1 }'
    (here / "a/tests/plain.toml").write_text(plain, "utf-8")
    assert cli_json("test", "a")["passed"] == 2


def test_leaving_delve_out_removes_only_its_scenarios(here):
    cli("new", "whole")
    plugins = ["--plugin=author", "--plugin=treasures", "--plugin=talents"]
    files = cli_json("new", "a", *plugins)["files"]
    assert "treasures.toml" in files and "tests/treasures.toml" not in files
    for command in (["check", "a", "--strict"], ["pack", "a"], ["diff", "a", "a"], ["docs", "-o", "out"]):
        cli(*command, *plugins)
    faults = cli_json("test", "whole", *plugins, status=1)["diagnostics"]
    assert {found["code"] for found in faults} == {"unknown-key"}
    assert "example_mod/tips.toml" in cli_json("new", "p", "--template=plugin", *plugins)["files"]


def test_a_new_plugin_for_a_game_of_ones_own(here, monkeypatch):
    cli("new", "--game", "kiln")
    monkeypatch.chdir("kiln")
    assert 'add "tips" to `plugins`' in cli("new", "tips", "--template=plugin").stdout
    installed = install(Path("tips"), here / "site")
    assert "2 passed" in installed.python("-m", "pytest", "-q", cwd="tips").stdout
    # Its workflow has no game.
    installed.modwright("check", "tips/example_mod", "--strict", "--no-config")
    definition = Path("base/game.toml")
    definition.write_text('plugins = ["tips"]\n' + definition.read_text("utf-8"), "utf-8")
    installed.modwright("check", "tips/example_mod", "--strict")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("base/game.toml", "[evnt.x]"),
        ("base/mod.toml", "dependz = 1"),
        ("base/tests/charms.toml", "loadot = []"),
        pytest.param("mods/a/new.toml", '[charm.x]\nrarity = "epic"', marks=BY_RULE),
    ],
)
def test_taplo_finds_mistakes_in_a_new_game(here, program, name, text):
    cli("new", "--game", "a")
    cli("new", "a/mods/a", "--base", "a/base")
    assert_taplo_finds(program, here / "a", name, text)


def test_a_mod_can_be_started_with_only_the_games_plugins(here):
    flags = ["--plugin", "delve", "--plugin", "treasures", "--plugin", "talents"]
    cli("new", "lamp", *flags)
    assert json.loads((here / "lamp/.schemas/scenario.schema.json").read_bytes())["definitions"]["Step"]
    cli("test", "lamp", *flags)
