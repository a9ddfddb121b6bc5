"""Strangers' mods in PATH, beside an accepted set under `--mods`."""

import shutil
import sys

import pytest

from author_kit import LAMP, STALE_LOCALE, TOO_WIDE
from kit import REPOSITORY, cli, cli_json, patch, write_mod

HEIR = '[treasure.x]\nextends = "lib:lamp"\ntier = "rare"'


def found(*args, status=1):
    return [(d["code"], d["file"]) for d in cli_json(*args, status=status)["diagnostics"]]


@pytest.mark.parametrize(("folder", "file"), [("s", "site-packages/p.toml"), ("s/site-packages", "p.toml")])
def test_no_folder_name_hides_a_warning(here, folder, file):
    write_mod(here / folder, "m", files={file: patch("reserve_jar", 'unset = ["charges"]')})
    assert found("check", "s", "--strict") == [("patch-no-effect", f"{folder}/m/{file}")]


def test_a_dependency_above_or_inside_the_working_mod_is_not_under_test(here, monkeypatch):
    write_mod(here, "above", LAMP, files=STALE_LOCALE)
    write_mod(write_mod(here, "mine") / ".deps", "inside", files=STALE_LOCALE)
    monkeypatch.chdir("mine")
    assert found("check", "--strict", "--mods", "../above", "--mods", ".deps", status=0) == []


@pytest.fixture
def renamed(here):
    write_mod(here / "accepted", "lib", LAMP)
    user = HEIR + "\n" + patch("trial_pick", 'set = { "unlock.keystones" = 5 }')
    write_mod(here / "accepted", "user", user, '[depends]\nlib = "*"')
    return write_mod(here / "pr", "lib", LAMP.replace("lamp", "torch"), version="2.0.0")


def test_an_update_answers_for_the_accepted_mod_that_it_breaks(here, renamed):
    write_mod(here / "pr", "before")
    write_mod(here / "pr", "past")
    (error,) = cli_json("check", "pr", "--mods", "accepted", status=1)["diagnostics"]
    assert (error["code"], error["file"], error["line"]) == ("dangling-reference", "pr/lib/mod.toml", 2)
    assert error["message"] == "`lib` 2.0.0 breaks `user`: there is no treasure `lib:lamp`"
    assert [(note["file"], note["line"]) for note in error["notes"]] == [("accepted/user/items.toml", 2)]
    assert 'renamed_from = ["lamp"]' in error["help"]
    fixed = LAMP.replace("lamp]", 'torch]\nrenamed_from = ["lamp"]')
    (renamed / "items.toml").write_text(fixed, "utf-8")
    cli("check", "pr", "--mods", "accepted")


@pytest.mark.parametrize(
    ("manifest", "code"),
    [('[optional]\nnew = "<1"', "version-mismatch"), ('[conflicts]\nnew = "*"', "mod-conflict")],
)
def test_so_does_a_new_mod(here, manifest, code):
    write_mod(here, "old", manifest=manifest)
    write_mod(here, "new")
    assert found("check", "new", "--mods", "old") == [(code, "new/mod.toml")]


def test_diff_shows_the_changes_and_the_mod_that_they_break(renamed):
    args = "diff", "accepted/lib", "pr/lib", "--mods", "accepted"
    changes = {(each["id"], each["change"]) for each in cli_json(*args, status=1)["changes"]}
    assert changes == {("lib", "changed"), ("lib:lamp", "removed"), ("lib:torch", "added")}
    assert found(*args) == [
        ("breaking-change", "pr/lib/items.toml"),
        ("dangling-reference", "pr/lib/mod.toml"),
    ]


@pytest.mark.parametrize(("version", "warns"), [("1.9", True), ("1.10.0", False), ("1.11", False)])
def test_a_downgrade_is_a_warning(here, version, warns):
    write_mod(here / "accepted", "lib", version="1.10")
    write_mod(here, "lib", version=version)
    faults = found("check", "lib", "--mods", "accepted", "--strict", status=int(warns))
    assert faults == [("version-lowered", "lib/mod.toml")] * warns


def test_an_update_replaces_one_mod_of_a_zip(here, renamed):
    shutil.make_archive("set", "zip", "accepted")
    write_mod(here, "lib", LAMP, version="1.1")
    assert cli_json("check", "lib", "--mods", "set.zip")["mods"][0]["replaces"] == "set.zip/lib"
    assert found("check", "pr", "--mods", "set.zip") == [("dangling-reference", "pr/lib/mod.toml")]


def test_the_accepted_set_may_be_empty_but_not_what_is_checked(here):
    write_mod(here, "first")
    (here / "accepted").mkdir()
    (here / "accepted" / ".gitkeep").touch()
    cli("check", "first", "--mods", "accepted", "--strict")
    cli("test", "first", "--mods", "accepted")
    assert found("check", "first", "--mods", "gone") == [("path-not-found", "gone")]
    assert (
        found("check", "accepted") == found("check", "--mods", "accepted") == [("no-mod-found", "accepted")]
    )


def test_a_mod_that_needs_a_broken_one_is_told_so(here):
    write_mod(here / "pr", "bad", TOO_WIDE)
    write_mod(here / "pr", "kid", manifest='[depends]\nbad = "*"')
    assert found("check", "pr")[1:] == [("dependency-skipped", "pr/kid/mod.toml")]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no line breaks in names")
@pytest.mark.parametrize(
    "command",
    [
        "check pr --fix",
        "test pr",
        "check lib --mods pr/x\nFORGED",
        "pack lib -o x\nFORGED.zip",
        "build lib -o x\nFORGED.json",
        "new x\nFORGED",
    ],
)
def test_a_name_cannot_forge_a_line(here, command):
    write_mod(here, "lib")
    write_mod(here / "pr" / "x\nFORGED", "lib", LAMP.replace("tier", "Tier"))
    for name in ("a.zip", "b\nFORGED.zip"):
        (here / "pr" / name).write_bytes(b"x")
    output = cli(*command.split(" "), status=int(command.split()[1] == "pr")).output
    assert "\\nFORGED" in output and "\nFORGED" not in output


@pytest.mark.parametrize("command", ["check", "pack", "build"])
def test_a_mod_cannot_silence_strict(here, command):
    write_mod(here / "accepted", "lib", version="2")
    write_mod(here, "lib", manifest='[allow]\nversion-lowered = "trust me"')
    arguments = command, "lib", "--mods", "accepted"
    (warning,) = cli_json(*arguments, "--strict", status=1)["diagnostics"]
    assert warning["code"] == "version-lowered" and "--trust-allow" in warning["help"]
    assert found(*arguments, "--trust-allow", "--strict", status=0) == found(*arguments, status=0) == []


@pytest.mark.parametrize("stranger", ["a", "z"])
def test_nor_can_it_hide_behind_an_accepted_mods_list(here, stranger):
    allow = '[allow]\npatch-conflict = "known"'
    write_mod(here, "m", patch("trial_pick", 'set = { "unlock.keystones" = 5 }'), allow)
    write_mod(here, stranger, patch("trial_pick", 'set = { "unlock.keystones" = 50 }'), allow)
    assert found("check", stranger, "--mods", "m", "--strict") == [
        ("patch-conflict", f"{stranger}/items.toml")
    ]
    assert not cli_json("check", stranger, "--mods", "m", "--strict", status=1)["mods"][0]["ok"]


def test_the_games_own_base_stays_trusted(here):
    base = shutil.copytree(REPOSITORY / "tests/promises/release_1/fixtures/mods/base", here / "base")
    (base / "locale/fr.toml").write_text('[treasure.gone]\nname = "x"', "utf-8")
    with (base / "mod.toml").open("a", encoding="utf-8") as manifest:
        manifest.write('\n[allow]\nunused-translation = "next release"\n')
    assert found("check", "--base", base, "--strict", status=0) == []
    assert found("check", "--base", base, "--strict", "--ignore-allow")[0][0] == "unused-translation"


def test_check_says_which_game_a_project_file_chose(here, monkeypatch):
    cli("new", "--game", "kiln")
    monkeypatch.chdir("kiln")
    assert "Checked against the game in `base` (set in modwright.toml)." in cli("check").stderr
    assert "modwright.toml" not in cli("check", "--base", "base").stderr
