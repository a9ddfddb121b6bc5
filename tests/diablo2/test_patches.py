"""One mod imports tables, another patches them, and the result goes back to the game."""

import shutil
from pathlib import Path

import pytest

import modwright
from d2_tables import SAMPLE, edit, read, treasure_class, with_queen
from kit import cli, cli_json, diagnostics, marked, write_mod
from modwright_diablo2 import Game
from modwright_loot import LootTable

IMPORT = '[[import]]\nloader = "d2-tables"\npath = "excel"\n'
CLASSES = "TreasureClassEx.txt"


@pytest.fixture
def mods(tmp_path):
    shutil.copytree(SAMPLE, write_mod(tmp_path / "mods", "coast", manifest=IMPORT) / "excel")
    return tmp_path / "mods"


def patch(mods, name, operations, more="", owner="coast"):
    text = f'[[patch]]\nkind = "treasure_class"\nid = "{owner}:{name}"\n{operations}\n{more}'
    return write_mod(mods, "tweak", text, f'[depends]\n{owner} = "*"')


def exported(mods, *flags):
    cli("d2", "export", "--mods", mods, "-o", mods.parent / "out", *flags)
    return mods.parent / "out"


def entries(folder, name):
    row = next(row for row in read("TreasureClassEx", folder) if row["Treasure Class"] == name)
    return [(row[f"Item{n}"], row[f"Prob{n}"]) for n in range(1, 11) if row[f"Item{n}"] or row[f"Prob{n}"]]


def chances(report):
    return {row["item"].rpartition(":")[2]: row["chance"] for row in report["rows"]}


def test_without_patches_every_byte_comes_back(mods):
    out = exported(mods)
    assert {file.name: file.read_bytes() for file in out.glob("*.txt")} == {
        file.name: file.read_bytes() for file in SAMPLE.iterdir()
    }


def test_a_patch_changes_its_cell_and_no_other_byte(tmp_path, real_tables):
    data = (
        (real_tables / CLASSES).read_bytes().replace(b"\n", b"\r\n", 800).replace(b"SumItems", b"Sum\x92\x85")
    )
    mods = tmp_path / "mods"
    write_mod(mods, "lod", manifest=IMPORT, files={"excel/treasureclassex.TXT": data})
    patch(mods, "Countess Item (H)", 'set = { no_drop = 7, "entries.1.weight" = 20 }', owner="lod")
    [file] = exported(mods, "--tables", real_tables).glob("[!.]*")
    old = b'Countess Item (H)\t\t\t5\t\t\t\t\t19\t"gld,mul=2048"\t11\tAct 1 (H) Equip C\t19\t'
    new = b'Countess Item (H)\t\t\t5\t\t\t\t\t7\t"gld,mul=2048"\t11\tAct 1 (H) Equip C\t20\t'
    assert old in data
    assert (file.name, file.read_bytes()) == ("treasureclassex.TXT", data.replace(old, new))


def test_both_engines_and_the_export_give_the_patched_odds(mods):
    patch(
        mods,
        "Tollkeeper Runes",
        'set = { no_drop = 0 }\nappend = { entries = [{ item = "coast:key", weight = 3 }] }',
    )
    patched = chances(cli_json("d2", "odds", "--mods", mods, "--monster", "Tollkeeper"))
    room = [(28 / 36) ** 5, 5 * (28 / 36) ** 4 * 8 / 36]
    assert patched["key"] == pytest.approx(room[0] / 2 + room[1] * 3 / 4 + (1 - sum(room)) * 7 / 8)
    assert chances(cli_json("d2", "odds", "--tables", exported(mods), "--monster", "Tollkeeper")) == patched
    assert chances(cli_json("loot", "odds", "coast:Tollkeeper", "--mods", mods, "--cap", 6)) == pytest.approx(
        patched
    )


def test_imported_groups_upgrade_by_level(mods):
    assert (
        LootTable(modwright.load([mods]), "Mob Shore", level=27).about()["treasure_class"]
        == "coast:Mob Marsh"
    )


@pytest.mark.parametrize(
    ("operations", "after"),
    [
        ('remove = { entries = [{ item = "coast:hp1" }] }', [("mp1", "4"), ("aqv", "2"), ("key", "1")]),
        ('set = { entries = [{ item = "coast:gld", mul = 512 }] }', [('"gld,mul=512"', "1")]),
        (
            'set = { entries = [{ item = "coast:Lamplighter" }, { class = "coast:weap3" }] }',
            [("Lamplighter", "1"), ("weap3", "1")],
        ),
        (
            'multiply = { "entries[item=coast:aqv].weight" = 300 }',
            [("hp1", "6"), ("mp1", "4"), ("aqv", "6"), ("key", "1")],
        ),
    ],
)
def test_entries_are_written_back(mods, operations, after):
    patch(mods, "Supplies", operations)
    assert entries(exported(mods), "Supplies") == after


def test_cells_that_the_game_ignores_stay_as_they_were(mods):
    excel = mods / "coast" / "excel"
    edit(excel, "TreasureClassEx", "Runes Low", Item2="Trinkets", Item3="SUPPLIES", Prob3="007", Unique=2000)
    patch(mods, "Runes Low", 'append = { entries = [{ item = "coast:r03" }] }')
    out = exported(mods)
    assert entries(out, "Runes Low") == [("r01", "3"), ("Trinkets", "1"), ("SUPPLIES", "007"), ("r03", "1")]
    assert read("TreasureClassEx", out)[1]["Unique"] == "2000"
    [fault] = cli_json("d2", "check", "--mods", mods)["diagnostics"]
    assert (fault["code"], fault["line"], fault["mod"]) == ("d2-forward-reference", 3, "coast")


def test_a_toml_class_gets_a_row_above_the_group_that_uses_it(mods):
    own = '[treasure_class.cache]\npicks = 2\nentries = [{ item = "coast:r03" }]'
    patch(mods, "Mob Deep", 'set = { no_drop = 0, entries = [{ class = "cache" }] }', own)
    game = Game.open([exported(mods)])
    assert game.check() == []
    [row] = game.kill("mudcrab", kind="regular", difficulty="hell", area="Salt Marsh").odds()
    assert (row.item, row.expected) == ("r03", 2)


def test_a_disabled_class_loses_its_row(mods):
    patch(mods, "Drowned Queen Quest", "disable = true")
    kept = [row for row in read("TreasureClassEx") if row["Treasure Class"] != "Drowned Queen Quest"]
    assert read("TreasureClassEx", exported(mods)) == kept
    [fault] = diagnostics(mods)
    assert (fault.code, fault.mod, "MonStats" in fault.message) == ("d2-unknown-name", "tweak", True)
    assert {each["code"] for each in cli_json("d2", "check", "--mods", mods)["diagnostics"]} == {
        "d2-unknown-name"
    }


def test_a_disabled_item_is_said_to_keep_its_row(mods):
    write_mod(
        mods,
        "tweak",
        '[[patch]]\nkind = "item"\nid = "coast:Mossback"\ndisable = true',
        '[depends]\ncoast = "*"',
    )
    [fault] = diagnostics(mods)
    assert (fault.code, fault.mod) == ("d2-cannot-export", "tweak")


def test_a_patch_that_points_forward_is_blamed(mods):
    patch(mods, "Supplies", 'append = { entries = [{ class = "coast:Trinkets" }] }')
    [fault] = diagnostics(mods)
    assert (fault.code, fault.mod, marked(fault)) == (
        "d2-forward-reference",
        "tweak",
        '{ class = "coast:Trinkets" }',
    )
    assert [each["mod"] for each in cli_json("d2", "check", "--mods", mods)["diagnostics"]] == ["tweak"]


@pytest.mark.parametrize(
    ("name", "operations", "more"),
    [
        ("Supplies", "append = { entries = [" + '{ item = "coast:r01" },' * 7 + "] }", ""),
        ("Supplies", 'append = { entries = [{ item = "ruby" }] }', "[item.ruby]"),
        ("Supplies", 'append = { entries = [{ class = "trinkets" }] }', "[treasure_class.trinkets]"),
        ("weap3", "set = { picks = 2 }", ""),
    ],
)
def test_what_no_table_can_hold_is_refused(mods, name, operations, more):
    patch(mods, name, operations, more)
    assert [(fault.code, fault.mod) for fault in diagnostics(mods)] == [("d2-cannot-export", "tweak")]
    cli("d2", "export", "--mods", mods, "-o", mods.parent / "out", status=1)
    assert not (mods.parent / "out").exists()


def test_upgrades_are_opt_in(mods):
    with_queen(mods / "coast" / "excel", treasure_class("Root", ("swd", 1)))
    assert [row.item for row in Game.from_mods(modwright.load([mods])).kill("queen").odds()] == ["swd"]
    patch(mods, "Root", "set = { upgrade = { exceptional = 512, elite = 256 } }")
    kill = Game.from_mods(modwright.load([mods])).kill("queen")
    assert {row.item: row.chance for row in kill.odds()} == {"swd": 0.375, "9sw": 0.375, "7sw": 0.25}
    assert {kill.drops(1, number=number)[0].code for number in range(50)} == {"swd", "9sw", "7sw"}
    found = Game.from_mods(modwright.load([mods])).where(
        "7sw", monster="queen", kinds=["regular"], difficulties=["normal"]
    )
    assert [row.chance for row in found] == [0.25]
    assert "upgrade" in cli("d2", "export", "--mods", mods, "-o", mods.parent / "out").stderr


def test_a_mod_may_ship_only_its_class_table(tmp_path):
    mods = tmp_path / "mods"
    write_mod(mods, "coast", manifest=IMPORT, files={f"excel/{CLASSES}": (SAMPLE / CLASSES).read_bytes()})
    patch(mods, "Supplies", 'set = { entries = [{ item = "coast:r01" }, { class = "coast:weap3" }] }')
    assert [(fault.code, fault.severity) for fault in diagnostics(mods)] == [("d2-missing-table", "warning")]
    assert cli_json("d2", "check", "--sample", "--mods", mods)["diagnostics"] == []
    assert entries(exported(mods), "Supplies") == [("r01", "1"), ("weap3", "1")]


def test_an_import_lies_over_its_dependencies(mods):
    upper = write_mod(mods, "upper", manifest=f'[depends]\ncoast = "*"\n{IMPORT}')
    edit(upper / "excel", "MonStats", "queen", TreasureClass1="Runes Low")
    patch(mods, "Runes Low", "set = { no_drop = 4 }")
    assert chances(cli_json("d2", "odds", "--mods", mods, "--monster", "queen")) == {
        "r01": 3 / 8,
        "r02": 1 / 8,
    }
    shutil.copy(SAMPLE / CLASSES, upper / "excel")
    assert [fault.code for fault in diagnostics(mods)] == ["d2-cannot-export"]
    assert chances(cli_json("d2", "odds", "--mods", mods, "--monster", "queen")) == {
        "r01": 3 / 4,
        "r02": 1 / 4,
    }


def test_a_zipped_mod(mods, tmp_path):
    archive = shutil.make_archive(tmp_path / "coast", "zip", mods / "coast")
    asked = ("d2", "odds", "--monster", "queen")
    assert chances(cli_json(*asked, "--mods", archive)) == chances(cli_json(*asked, "--sample"))


def test_export_never_overwrites_its_input(mods):
    patch(mods, "Supplies", "add = { no_drop = 5 }")
    cli("d2", "export", "--mods", mods, "-o", mods / "coast" / "excel", status=1)
    assert (mods / "coast" / "excel" / CLASSES).read_bytes() == (SAMPLE / CLASSES).read_bytes()


def test_export_keeps_a_different_file_that_it_replaces(mods):
    out = exported(mods)
    for text in (b"by hand", b"again"):
        (out / CLASSES).write_bytes(text)
        [backup] = cli_json("d2", "export", "--mods", mods, "-o", out, "--force")["backups"]
        assert Path(backup).read_bytes() == text
    assert sorted(file.name for file in out.glob("*.bak*")) == [f"{CLASSES}.bak", f"{CLASSES}.bak.2"]


def test_diff_lays_a_patch_over_the_mod_that_it_needs(mods):
    tweak = patch(mods, "Tollkeeper Runes", "set = { no_drop = 0 }")
    report = cli_json("d2", "diff", mods / "coast", tweak)
    assert {row["monster"] for row in report["rows"]} == {"Tollkeeper"}
    assert "missing-dependency" in cli("d2", "diff", SAMPLE, tweak, status=1).stderr


def test_a_patch_of_plain_tables_is_sent_to_an_import(tmp_path):
    text = '[[patch]]\nkind = "treasure_class"\nid = "Supplies"\nset = { no_drop = 1 }'
    said = cli("d2", "diff", SAMPLE, write_mod(tmp_path, "tweak", text), status=1).stderr
    assert said.count('loader = "d2-tables"') == 1


def test_loot_commands_warn_that_imported_classes_have_a_cap(mods):
    flags = ("loot", "odds", "Tollkeeper", "--mods", mods)
    assert "--cap 6" in cli(*flags).stderr and not cli(*flags, "--cap", 6).stderr


def test_a_cycle_of_toml_classes_below_a_patch_is_one_fault(mods):
    own = '[treasure_class.a]\nentries = [{ class = "b" }]\n[treasure_class.b]\nentries = [{ class = "a" }]'
    patch(mods, "Supplies", 'append = { entries = [{ class = "a" }] }', own)
    assert [fault.code for fault in diagnostics(mods)] == ["cycle"]


def moved(*arguments):
    rows = cli_json("d2", "diff", *arguments)["rows"]
    return {(row["monster"], row["difficulty"], row["item"]): round(row["ratio"], 9) for row in rows}


def test_diff_lays_folders_over_mods(mods, tmp_path):
    coast, tweak = mods / "coast", patch(mods, "Tollkeeper Runes", "set = { no_drop = 0 }")
    only, whole = tmp_path / "only", shutil.copytree(SAMPLE, tmp_path / "whole")
    only.mkdir()
    for folder in (only, whole):
        edit(folder, "TreasureClassEx", "Tollkeeper Runes", NoDrop=0)
    assert (plain := moved(SAMPLE, whole))
    assert moved(coast, only) == plain
    assert moved(SAMPLE, whole, "--mods", coast) == plain
    assert moved(coast, only, "--mods", coast) == plain
    assert moved(whole, tweak, "--mods", coast) == moved(mods, only) == {}
    assert "--mods patch" in cli("d2", "diff", SAMPLE, whole, "--mods", mods, status=1).stderr


def test_diff_refuses_a_mod_that_cannot_lie_on_top(mods, tmp_path):
    def partial(name, manifest=""):
        folder = write_mod(tmp_path, name, manifest=IMPORT + manifest)
        (folder / "excel").mkdir()
        edit(folder / "excel", "TreasureClassEx", "Tollkeeper Runes", NoDrop=0)
        return folder

    early, late = partial("a"), partial("b", '[depends]\ncoast = "*"')
    assert "Add `coast` to its [depends]" in cli("d2", "diff", mods / "coast", early, status=1).stderr
    assert moved(mods / "coast", late) == moved(SAMPLE, early) != {}
    assert "cannot lie between" in cli("d2", "diff", SAMPLE, partial("c"), "--mods", early, status=1).stderr


def test_an_unknown_name_says_when_no_names_are_loaded(mods):
    for flags in (["nobody"], ["queen", "--area", "nowhere"], ["queen", "--item", "nil"]):
        assert "--strings" in cli("d2", "odds", "--mods", mods, "--monster", *flags, status=1).stderr
        assert "--strings" not in cli("d2", "odds", "--sample", "--monster", *flags, status=1).stderr
