"""`check`: the mod under test, `[allow]`, `--watch`, and Chinese output."""

import json
import os
import queue
import subprocess
import sys
import threading

import pytest

from author_kit import LAMP, STALE_LOCALE, TOO_WIDE
from game_kit import write_base
from kit import cli, cli_json, patch, write_mod


def found(*args, status=0):
    return [(d["code"], d["mod"]) for d in cli_json("check", *args, status=status)["diagnostics"]]


def test_strict_fails_on_a_warning(here):
    write_mod(here, "a", LAMP, files=STALE_LOCALE)
    assert found("a") == found("a", "--strict", status=1) == [("unused-translation", "a")]


def test_a_dependency_only_loads(here):
    write_mod(here / "libs", "dep", LAMP, files=STALE_LOCALE)
    write_mod(here, "mine", manifest='[depends]\ndep = "*"')
    assert found("mine", "--mods", "libs", "--strict") == []
    assert "only other mods: 1" in cli("check", "mine", "--mods", "libs").stdout
    assert found("mine", "libs") == found("--mods", "libs") == [("unused-translation", "dep")]


def test_an_error_in_a_dependency_still_fails(here):
    write_mod(here, "dep", TOO_WIDE)
    write_mod(here, "mine", manifest='[depends]\ndep = "*"')
    assert found("mine", "--mods", "dep", status=1) == [
        ("vision-too-wide", "dep"),
        ("dependency-skipped", "mine"),
    ]


def test_the_mod_under_test_replaces_its_installed_copy(here):
    write_mod(here / "installed", "a", TOO_WIDE, version="0.9")
    write_mod(here / "installed", "dep")
    write_mod(here / "work", "a", LAMP, manifest='[depends]\ndep = "*"')
    report = cli_json("check", "work/a", "--mods", "installed")
    assert (report["diagnostics"], report["mods"][0]["replaces"]) == ([], "installed/a")
    assert (
        "`a` 1.0.0 takes the place of installed/a (0.9)"
        in cli("check", "work/a", "--mods", "installed").stdout
    )
    assert ("duplicate-mod", "a") in found("work/a", "installed", status=1)


def test_an_allowed_warning_passes_strict_if_trusted_and_keeps_its_reason(here):
    write_mod(here, "a", LAMP, '[allow]\nunused-translation = "coming soon"', STALE_LOCALE)
    report = cli_json("check", "a", "--strict", "--trust-allow")
    assert [(d["code"], d["allowed"]) for d in report["allowed"]] == [("unused-translation", "coming soon")]


def test_a_red_line_cannot_be_allowed(here):
    write_mod(here, "a", TOO_WIDE, '[allow]\nvision-too-wide = "please"')
    assert sorted(found("a", status=1)) == [("cannot-allow", "a"), ("vision-too-wide", "a")]


def test_checking_nothing_says_so(here):
    assert "only base was checked" in cli("check").stderr
    cli("check", "--watch", status=2)
    assert "path-not-found" in cli("check", "--watch", "nowhere", status=1).stdout


def test_watch_checks_again_after_a_save(here):
    mod = write_mod(here, "a", LAMP)
    command = [sys.executable, "-m", "modwright", "check", "a", "--watch"]
    lines = queue.Queue()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        threading.Thread(target=lambda: list(map(lines.put, process.stdout)), daemon=True).start()

        def report():
            return "".join(iter(lambda: lines.get(timeout=60), "Watching for changes. Ctrl+C stops.\n"))

        try:
            assert report().startswith("OK.")
            # The way editors save: write aside, then rename.
            (mod / ".saving").write_text(TOO_WIDE, "utf-8")
            (mod / ".saving").replace(mod / "new.toml")
            assert "a/new.toml:5:20" in report()
        finally:
            process.terminate()


@pytest.mark.parametrize("encoding", ["gbk", "cp1252"])
def test_chinese_from_the_system_locale_on_a_legacy_console(here, encoding):
    write_mod(here, "a", TOO_WIDE)
    env = {k: v for k, v in os.environ.items() if k not in ("MODWRIGHT_LANG", "LANGUAGE")}
    env |= {"LC_ALL": "zh_CN.UTF-8", "PYTHONIOENCODING": encoding}

    def run(output_format):
        command = [sys.executable, "-m", "modwright", "check", "a", "--format", output_format]
        done = subprocess.run(command, env=env, capture_output=True)
        assert done.returncode == 1 and b"Traceback" not in done.stderr
        return done.stdout

    assert "危险格".encode("gbk" if encoding == "gbk" else "utf-8") in run("text")
    assert "危险格" in run("github").decode("utf-8")
    (diagnostic,) = json.loads(run("json"))["diagnostics"]
    assert diagnostic["code"] == "vision-too-wide" and "危险格" in diagnostic["message"]


def rivals(here, manifest=""):
    """`cheap` and `dear` set one price; the kernel puts the conflict on `dear`, which loads later."""
    write_mod(here, "cheap", patch("trial_pick", 'set = { "unlock.keystones" = 5 }'), manifest)
    write_mod(here, "dear", patch("trial_pick", 'set = { "unlock.keystones" = 50 }'))


@pytest.mark.parametrize(("mine", "other"), [("cheap", "dear"), ("dear", "cheap")])
def test_a_fault_between_two_mods_falls_on_the_one_under_test(here, mine, other):
    rivals(here)
    (conflict,) = cli_json("check", mine, "--mods", other)["diagnostics"]
    assert (conflict["code"], conflict["file"], conflict["line"]) == (
        "patch-conflict",
        f"{mine}/items.toml",
        4,
    )
    assert [note["file"] for note in conflict["notes"]] == [f"{other}/items.toml"]


def test_the_mod_under_test_can_allow_it_unless_that_is_ignored(here):
    rivals(here, '[allow]\npatch-conflict = "known"')
    assert found("cheap", "--mods", "dear", "--strict", "--trust-allow") == []
    assert found("cheap", "--mods", "dear", "--strict", "--ignore-allow", status=1) == [
        ("patch-conflict", "cheap")
    ]


def verdicts(*args):
    return {mod["path"]: mod["ok"] for mod in cli_json("check", *args, status=1)["mods"]}


def test_each_mod_gets_a_verdict(here):
    write_mod(here / "pr", "bad", TOO_WIDE)
    write_mod(here / "pr", "kid", manifest='[depends]\nbad = "*"')
    write_mod(here / "pr", "stale", files=STALE_LOCALE)
    write_mod(here / "pr", "good", LAMP)
    (here / "pr" / "junk.zip").write_bytes(b"x")
    expected = {"pr/bad": False, "pr/good": True, "pr/junk.zip": False, "pr/kid": False, "pr/stale": True}
    assert verdicts("pr") == expected
    assert verdicts("pr", "--strict") == expected | {"pr/stale": False}
    assert "Mods with errors: `bad`, `junk`." in cli("check", "pr", status=1).stdout


def test_no_mod_passes_if_it_may_have_broken_an_accepted_one(here):
    write_mod(here / "accepted", "dep", LAMP)
    write_mod(here / "accepted", "user", '[treasure.x]\nextends = "dep:lamp"', '[depends]\ndep = "*"')
    write_mod(here, "dep", version="2")
    assert verdicts("dep", "--mods", "accepted") == {"dep": False}


def test_a_games_folder_is_not_mistaken_for_its_mods(here):
    write_base(here)
    (here / "modwright.toml").write_text('base = "base"', "utf-8")
    write_mod(here / "mods", "broken", "[card.x]")
    assert "only base was checked" in cli("check").stderr


def test_show_invents_no_description(here):
    assert cli_json("show", "card", "strike", "--base", write_base(here)).get("desc") is None
