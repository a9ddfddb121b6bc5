"""The demo and its mod menu, played with injected clicks; and the manual's guide."""

import re
import shutil
import tomllib
from pathlib import Path

import pytest

from godot_demo_kit import DEMO, Player, demo_player
from kit import cli, tidy, write_mod
from manual import blocks, run_examples

OPEN = """
var main: Control = load("res://main.tscn").instantiate()
root.add_child(main)
while main.season == null:
    await process_frame
var menu: ModwrightMenu = main.get_node("%Menu")
var shop: Node = main.get_node("%Shop")
var settled := func() -> void:
    while menu.is_busy:
        await process_frame
"""


@pytest.fixture
def player(godot, tmp_path_factory):
    return demo_player(godot, tmp_path_factory)


def test_the_demos_own_scenarios_pass():
    cli("test", DEMO / "base", "--base", DEMO / "base")


def test_a_zip_adds_a_tool_with_its_icon_and_a_red_line_refuses_another(player):
    player.drop_zip("beehive")
    player.drop_zip("rent_strike")
    reasons, offer, picked, morning, end = player.play(
        OPEN
        + tidy("""
        report(main.get_node("%Reasons").text)
        var hive: Button = shop.get_child(-1)
        report([shop.get_child_count(), hive.text, hive.icon.get_image().get_pixel(64, 28).to_html(false)])

        var board: Node = main.get_node("%Board")
        main.season.tiles.fill("base:pear")
        for tile: int in [0, 1, 2, 3, 4, 5, 11, 35]:
            main.season.tiles[tile] = "base:plum"
        await click(board.get_child(2))
        report([main.season.coins, main.season.picks, main.season.tiles[35]])

        await click(hive)
        main.season.picks = 1
        main.season.tiles.fill("base:pear")
        await click(board.get_child(0))
        report(main.get_node("%Status").text)

        main.season.coins = -500
        for _pick: int in 4:
            await click(board.get_child(0))
        report(main.get_node("%News").text)
        """)
    )
    assert re.fullmatch(r"rent_strike: .*\nPaying the rent is the game, so no tool may change it\.", reasons)
    # The colour is the one in beehive.png.
    assert offer == [5, "Beehive · 10 coins\nAt the start of each day, gain 5 coins.", "f2b632"]
    # Seven plums touch, at 2 each. The eighth stays.
    assert picked == [14, 3, "base:plum"]
    # 14, less 10 for the hive, 36 for the pears, less 20 rent, and 5 for honey.
    assert morning.split() == ["Day", "2", "of", "5", "Picks", "4", "Coins", "25", "Rent", "30"]
    assert end.startswith("You cannot pay the rent.")


def test_the_menu_switches_mods_sets_values_and_keeps_text_as_text(player):
    player.drop_zip("beehive")
    player.drop_zip("rent_strike")
    manifest = """
        name = "[b]Mods[/b] %s"
        description = "[img]res://icon.png[/img]"
        [setting.loud]
        bool = true
        default = false
        [setting.mood]
        words = ["calm", "wild"]
        default = "calm"
    """
    write_mod(player.mods, "tagged", manifest=manifest)
    write_mod(player.mods, "base")
    (player.mods / "torn.zip").write_bytes(b"PK\x03\x04")
    shown, rich_labels, offer, after, tools = player.play(
        OPEN
        + tidy("""
        var first := func(type: String) -> Control: return menu.find_children("*", type, true, false)[0]
        await click(main.get_node("%Mods"))
        await settled.call()
        report(texts(menu))
        report(menu.find_children("*", "RichTextLabel", true, false).size())

        first.call("SpinBox").value = 8
        first.call("OptionButton").item_selected.emit(1)
        await click(first.call("CheckButton"))
        await settled.call()
        report(shop.get_child(-1).text)

        await click(first.call("CheckBox"))
        await settled.call()
        report(texts(menu))
        await click(menu.get_node("%Close"))
        report([shop.get_child_count(), menu.visible])
        """)
    )
    assert re.match(r"Loaded: 2 of 4\.\n.*`base`", shown[1])
    assert {"torn", "[b]Mods[/b] %s 1.0.0", "[img]res://icon.png[/img]", "Not loaded"} <= {*shown}
    assert any(re.match(r"(?s)tools\.toml:6 .*no tool may change it", text) for text in shown)
    assert rich_labels == 0
    assert offer.endswith("gain 8 coins.")
    assert after[1].startswith("Loaded: 1 of 4.") and "Off" in after
    assert tools == [4, False]
    saved = tomllib.loads((player.data / "mod_list.toml").read_text("utf-8"))
    assert saved["mod"] == {
        "beehive": {"enabled": False, "settings": {"honey": 8}},
        "tagged": {"settings": {"loud": True, "mood": "wild"}},
    }


def test_the_menu_says_in_chinese_that_there_is_no_program(player):
    steps = """
        TranslationServer.set_locale("zh_CN")
        main.mods.program = ""
        await menu.open(main.mods)
        report(texts(menu))
    """
    [shown] = player.play(OPEN + tidy(steps))
    assert shown[:2] == ["模组", "这里没有 modwright 程序，所以只加载了游戏自带的内容。"]


def test_the_guide_leads_from_an_empty_project_to_a_modded_item(godot, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    project = tmp_path / "my_game"
    project.mkdir()
    (project / "project.godot").write_text(
        'config_version=5\n[application]\nconfig/name="my_game"\n', "utf-8"
    )
    assert run_examples("godot.md", succeed=True)
    [script] = [text for language, text in blocks("godot.md") if language == "gdscript"]
    before, gained = [text for language, text in blocks("godot.md") if language == "text"]
    Path("main.gd").write_text(script, "utf-8")
    player = Player(godot.program, tmp_path / "home", project, "my_game")
    player.import_project(project)
    shutil.move("dist/hedgehog-1.0.0.zip", player.mods.parent)
    player.play("""
        var main := Control.new()
        main.set_script(load("res://main.gd"))
        main.set_anchors_preset(Control.PRESET_FULL_RECT)
        root.add_child(main)
        await main.mods.loaded
        DirAccess.rename_absolute("user://hedgehog-1.0.0.zip", "user://mods/hedgehog-1.0.0.zip")
        await click(main.get_child(0).get_node("%Reload"))
        while main.get_child(0).is_busy:
            await process_frame
    """)
    expected = re.escape(before + before + gained).replace(re.escape("..."), ".+")
    assert re.fullmatch(expected, player.printed)
