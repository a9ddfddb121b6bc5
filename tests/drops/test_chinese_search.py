"""A name is found in either script. The pairs come from the General Standard Chinese Characters table."""

import subprocess
import sys

import pytest

from drops_support import pack_folder, write
from kit import cli, cli_json, write_mod

TRADITIONAL = {"monster": "沼澤龍後裔", "item": "乾燥的蠟燭"}
SIMPLIFIED = {"monster": "沼泽龙后裔", "item": "干燥的蜡烛"}


def named(export, monster, item):
    files = {"monster/bog_rat.mob": f"[name] `{monster}`", "stackable/tallow_candle.stk": f"[name] `{item}`"}
    return write(export, files)


def indexes(source, *flags):
    return [record["index"] for record in cli_json("drops", "list", source, *flags)["records"]]


@pytest.mark.parametrize(("stored", "typed"), [(TRADITIONAL, SIMPLIFIED), (SIMPLIFIED, TRADITIONAL)])
def test_every_way_to_name_a_thing(export, stored, typed):
    named(export, **stored)
    assert indexes(export, "--search", typed["monster"][1:4]) == [0, 1]
    assert indexes(export, "--monster", typed["monster"], "--item", typed["item"]) == [0, 1]
    assert indexes(f"--mods={export.parent}", "--search", typed["monster"]) == [0, 1]
    odds = cli_json("drops", "odds", export, "--monster", typed["monster"][:2], "--item", typed["item"])
    assert (odds["source_name"], odds["rows"][0]["name"]) == (stored["monster"], stored["item"])
    assert cli_json("drops", "where", export, typed["item"][-2:])["rows"][0]["item"] == 5001


def test_a_taiwan_archive(export, tmp_path):
    archive = pack_folder(named(export, **TRADITIONAL), tmp_path / "Script.pvf")
    assert cli_json("drops", "set", archive, "--monster", SIMPLIFIED["monster"], "--cap", 2)["indexes"] == [
        0,
        1,
    ]


@pytest.mark.parametrize(
    ("stored", "typed"),
    [
        ("乾坤圈", "乾"),
        ("乾坤圈", "乾坤"),
        ("裡衣", "裏衣"),
        ("護衞", "护卫"),
        ("穿著", "穿着"),
        ("ＨＰ藥劑", "hp药"),
    ],
)
def test_parts_of_phrases_and_regional_forms(export, stored, typed):
    assert indexes(named(export, stored, "Candle"), "--search", typed) == [0, 1]


def test_a_name_spelled_out_does_not_reach_its_namesake(export):
    write(export, {"monster/bog_rat.mob": "[name] `王后`", "monster/lantern_toad.mob": "[name] `王後`"})
    assert (indexes(export, "--monster", "王后"), indexes(export, "--monster", "王後")) == ([0, 1], [2, 3])
    assert cli_json("drops", "odds", export, "--monster", "王後")["source_id"] == 102
    assert indexes(export, "--search", "王后") == [0, 1, 2, 3]


def test_a_mods_own_items(tmp_path):
    text = '[item.gem]\nname = "紅寶石"\n[drop_rule.r]\nsource = "rat"\nitem = "gem"\nrates = [1, 1, 1, 1, 1]'
    assert "rat" in cli("drops", "where", "--mods", write_mod(tmp_path, "m", text), "红宝石").stdout


def test_names_without_chinese_do_not_import_opencc(export):
    program = (
        "import sys; from modwright_drops import Editor, Filter\n"
        "print(len(Editor(sys.argv[1]).records(Filter(search='rat'))), 'opencc' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program, export], text=True).split() == [
        "2",
        "False",
    ]
