"""`modwright.toml` gives every command its base and mods."""

from pathlib import Path

import pytest

import modwright
from kit import cli, cli_json, write_mod
from modwright.files import find_project


@pytest.fixture(autouse=True)
def game(tmp_path, monkeypatch):
    write_mod(tmp_path / "data", "base", version="7")
    write_mod(tmp_path / "mods", "a")
    (tmp_path / "modwright.toml").write_text('base = "data/base"\nmods = ["mods"]\n', "utf-8")
    monkeypatch.chdir(tmp_path / "mods" / "a")
    return tmp_path


def loaded(*flags):
    return {mod["id"]: mod["version"] for mod in cli_json("list", *flags)["mods"]}


def test_paths_start_at_the_file_and_flags_win(game):
    other = write_mod(game, "base", version="8")
    assert loaded() == {"base": "7", "a": "1.0.0"}
    assert loaded("--base", other) == {"base": "8", "a": "1.0.0"}
    assert loaded("--no-base") == {"a": "1.0.0"}
    assert loaded("--mods", write_mod(game, "b")) == {"base": "7", "b": "1.0.0"}
    assert loaded("--no-config") == {"base": modwright.load().mods["base"].version}
    assert "../../data/base" in cli("check").stderr


def test_a_tool_finds_it_from_any_folder_below(game):
    project = find_project(game / "mods/a/not/made/yet")
    assert (project.file.parent, project.base, project.mods) == (game, game / "data/base", (game / "mods",))
    assert find_project(game.parent) is None


def test_as_notepad_saves_it(game):
    (game / "modwright.toml").write_text("base = 'data\\base'\r\nmods = 'mods/'\r\n", "utf-8-sig")
    assert loaded() == {"base": "7", "a": "1.0.0"}


@pytest.mark.parametrize(
    ("text", "code", "advice"),
    [
        ('bsae = "data/base"', "unknown-key", "`base`"),
        ("base = 1", "wrong-type", ""),
        ('mods = ["mods", "gone"]', "path-not-found", "folder of this file"),
        ('mods = "a\\u0000b"', "path-not-found", ""),
        ("mods = [,", "syntax-error", ""),
    ],
)
def test_a_fault_is_an_error_at_its_line(game, text, code, advice):
    (game / "modwright.toml").write_text(f"# ours\n{text}", "utf-8")
    (error,) = cli_json("check", status=1)["diagnostics"]
    assert (error["code"], error["file"], error["line"]) == (code, "../../modwright.toml", 2)
    assert advice in error["help"]


def test_a_new_games_mods_folder_may_be_empty(game, monkeypatch):
    monkeypatch.chdir(game)
    (game / "mods/a/mod.toml").rename(game / "mods/README.md")
    assert loaded() == {"base": "7"}
    cli("check", "--strict")


def test_inside_a_mod_it_is_no_part_of_it():
    before = modwright.load(["."]).mods["a"].sha256
    Path("modwright.toml").write_text('base = "../../data/base"', "utf-8")
    assert modwright.load(["."]).mods["a"].sha256 == before
    assert loaded("--mods", ".") == {"base": "7", "a": "1.0.0"}
    assert cli_json("pack")["files"] == ["mod.toml"]


def test_a_command_that_takes_a_file_in_place_of_mods_still_does():
    cli("drops", "sample", "../../sample")
    cli("drops", "list", "../../sample/export")
