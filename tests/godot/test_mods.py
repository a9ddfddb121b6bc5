"""Players' mods at start-up, in real Godot."""

import os
import zipfile

import pytest

from godot_demo_kit import demo_player
from kit import write_mod

BASE_TOOLS = ["base:basket", "base:ladder", "base:press", "base:shears"]
START = """
var mods := ModwrightMods.new()
{}
var bundle: ModwrightBundle = await mods.load_mods()
var tools := bundle.ids("tool")
tools.sort()
var code := mods.error.code if mods.error else ""
report({{"tools": tools, "reused": mods.was_reused, "error": code, "reasons": mods.reasons()}})
"""


@pytest.fixture
def player(godot, tmp_path_factory):
    return demo_player(godot, tmp_path_factory)


def start(player, setup=""):
    [result] = player.play(START.format(setup))
    return result


def test_a_first_start_has_no_mods_and_nothing_to_say(player):
    assert start(player) == {"tools": BASE_TOOLS, "reused": False, "error": "", "reasons": []}
    assert (player.data / "mods").is_dir()


def test_broken_mods_are_skipped_with_reasons_that_a_reused_bundle_keeps(player):
    player.drop_zip("beehive")
    player.drop_zip("rent_strike")
    (player.mods / "torn.zip").write_bytes(b"PK\x03\x04")
    write_mod(player.mods, "picket", manifest='[depends]\nrent_strike = "*"')
    first = start(player)
    assert (first["tools"], first["error"]) == ([*BASE_TOOLS, "beehive:beehive"], "")
    reasons = {reason.partition(":")[0]: reason for reason in first["reasons"]}
    assert len(reasons) == 3
    assert "no tool may change it" in reasons["rent_strike"]
    assert "rent_strike" in reasons["picket"]
    assert start(player) == first | {"reused": True}


def test_any_change_or_damage_builds_again(player):
    write_mod(player.mods, "one", '[tool.a]\nprice = 5\nicon = "base:icons/pear.png"')
    changes = player.play("""
        var mods := ModwrightMods.new()
        var write := func(path: String, text: String) -> void:
            FileAccess.open(path, FileAccess.WRITE).store_string(text)
        var items := FileAccess.get_file_as_string("user://mods/one/items.toml")
        var changes: Array[Callable] = [
            func() -> void: pass,
            func() -> void: pass,
            write.bind("user://mods/one/items.toml", items.replace("5", "6")),
            write.bind("user://modwright/bundle.json", "{"),
            write.bind("user://modwright/report.json", "[]"),
            TranslationServer.set_locale.bind("zh_CN"),
            func() -> void: DirAccess.remove_absolute("user://mods/one/items.toml"),
        ]
        for change: Callable in changes:
            change.call()
            await mods.load_mods()
            report([mods.was_reused, mods.bundle.entry("tool", "one:a").get("price")])
    """)
    assert changes == [[False, 5], [True, 5], *[[False, 6]] * 4, [False, None]]


def test_a_large_zip_that_is_replaced_by_one_of_the_same_size_and_time_builds_again(player):
    for price in (5, 6):
        with zipfile.ZipFile(player.mods / "one.zip", "w") as archive:
            archive.writestr("mod.toml", 'id = "one"\nversion = "1.0.0"')
            archive.writestr("items.toml", f'[tool.a]\nprice = {price}\nicon = "base:icons/pear.png"')
            archive.writestr("theme.ogg", bytes(2 << 20))
        os.utime(player.mods / "one.zip", (1e9, 1e9))
        assert player.play("""
            var mods := ModwrightMods.new()
            await mods.load_mods()
            report(mods.bundle.entry("tool", "one:a").get("price"))
        """) == [price]


def test_without_the_program_it_loads_the_built_in_bundle_and_says_so(player):
    player.drop_zip("beehive")
    player.path = os.defpath.split(os.pathsep)
    assert start(player) == {
        "tools": BASE_TOOLS,
        "reused": False,
        "error": "program-missing",
        "reasons": ["The modwright program is not here, so only the game's own content is loaded."],
    }
    assert "只加载了游戏自带的内容" in start(player, 'TranslationServer.set_locale("zh_CN")')["reasons"][0]


@pytest.mark.parametrize(
    ("body", "code", "said"),
    [
        ("echo Traceback >&2; echo 'MemoryError: no room' >&2; exit 1", "program-failed", "no room"),
        ("kill -KILL $$", "program-failed", "gave no answer"),
        ("echo '[1, 2]'", "program-failed", "gave no answer"),
        ("""echo '{"diagnostics": [7, {"line": "x"}]}'""", "bundle-missing", "bundle.json"),
        ("""echo '{"diagnostics": [{"severity": "error", "message": "no"}]}'; exit 1""", "refused", "no"),
        ("exec sleep 600", "program-timeout", "within 1 seconds"),
        ("exec yes", "program-", "modwright program"),
    ],
)
def test_a_checker_that_fails_or_hangs_gives_an_error_value(player, tmp_path, body, code, said):
    program = tmp_path / "modwright"
    program.write_text(f"#!/bin/sh\necho $$ > '{tmp_path}/pid'\n{body}\n", "utf-8")
    program.chmod(0o755)
    player.path.insert(0, tmp_path)
    result = start(player, "mods.time_limit = 1.0")
    assert result["tools"] == BASE_TOOLS
    assert result["error"].startswith(code)
    assert said in result["reasons"][0]
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "pid").read_text("utf-8")), 0)


def test_every_message_is_in_both_languages(player):
    [english, chinese] = player.play("""
        var words := preload("res://addons/modwright/mods/words.gd")
        report(words.ENGLISH)
        report(words.CHINESE)
    """)

    def placeholders(texts):
        return {key: [part[0] for part in text.split("%")[1:]] for key, text in texts.items()}

    assert placeholders(english) == placeholders(chinese)
