"""Under default settings no table, monster or item goes uncounted, and one cause is told once."""

import json
import shutil

import pytest

from d2_tables import SAMPLE, edit, read, treasure_class, with_queen, write
from kit import cli, cli_json, codes, write_mod
from modwright.files import diagnose
from modwright_diablo2 import Game

QUEEN = ("d2", "odds", "--sample", "--monster", "queen")
ONE_RUNE = treasure_class("Root", ("r01", 1))


def faults(*folders):
    return diagnose(Game.open([SAMPLE.parent, *folders]).check())


def chances(report):
    return {row["item"]: row["chance"] for row in report["rows"]}


@pytest.mark.parametrize(
    ("inside", "given"),
    [
        ("mine/mine.mpq/data/global/excel", "mine"),
        ("mine/Other.MPQ/Data/Global/Excel", "mine"),
        ("mine/mine.mpq/data/global/excel", "mine/mine.mpq"),
        ("mine/mine.mpq/data/global/excel/base", "mine/mine.mpq/data/global/excel/base"),
    ],
)
def test_a_resurrected_mod_is_read_with_its_names(tmp_path, inside, given):
    with_queen(tmp_path / inside, ONE_RUNE)
    strings = tmp_path.joinpath(*inside.split("/")[:3], "local/lng/strings")
    strings.mkdir(parents=True)
    (strings / "item-runes.json").write_text('[{"Key": "r01", "enUS": "Mist Rune"}]', "utf-8")
    [row] = cli_json(*QUEEN, "--tables", tmp_path / given)["rows"]
    assert (row["item"], row["name"], row["chance"]) == ("r01", "Mist Rune", 1)


def test_the_games_own_layout_beats_a_stray_table_above_it(tmp_path):
    with_queen(tmp_path / "data/global/excel", ONE_RUNE)
    shutil.copy(SAMPLE / "Misc.txt", tmp_path)
    assert chances(cli_json(*QUEEN, "--tables", tmp_path)) == {"r01": 1}


def test_two_mods_in_one_folder_are_not_guessed_between(tmp_path):
    for name in ("a.mpq", "b.mpq"):
        with_queen(tmp_path / name / "data/global/excel", ONE_RUNE)
    said = cli(*QUEEN, "--tables", tmp_path, status=1).stderr
    assert "a.mpq" in said and "b.mpq" in said


@pytest.mark.parametrize(
    ("file", "told"),
    [
        ("readme.txt", "no table"),
        ("deeper/mine/data/global/excel/Misc.txt", "no table"),
        ("Misc.csv", "Misc.txt"),
        ("mine.mpq", "packed"),
        ("data/global/excel/treasureclassex.bin", "compiled"),
        ("data/global/excel/base/misc.txt", "base"),
    ],
)
@pytest.mark.parametrize("command", [QUEEN, ("d2", "where", "r01", "--sample"), ("d2", "check", "--sample")])
def test_a_path_that_yields_no_table_is_an_error(tmp_path, command, file, told):
    (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / file).write_text("x", "utf-8")
    result = cli(*command, "--tables", tmp_path, status=1)
    assert told in (result.stdout + result.stderr).replace(str(tmp_path), "")


def test_an_import_that_yields_no_table_is_an_error(tmp_path):
    manifest = '[[import]]\nloader = "d2-tables"\npath = "excel"'
    write_mod(tmp_path, "mine", manifest=manifest, files={"excel/notes.txt": "x"})
    assert codes(tmp_path) == ["d2-missing-table"]
    cli(*QUEEN, "--mods", tmp_path, status=1)


def test_a_strings_folder_without_strings_is_an_error(tmp_path):
    assert "no names" in cli(*QUEEN, "--strings", tmp_path, status=1).stderr


def test_the_ancients_count(tmp_path, real_tables):
    edit(tmp_path, "SuperUniques", "Ancient Barbarian 1", real_tables, **{"TC(H)": "Runes 17"})
    report = cli_json("d2", "diff", real_tables, tmp_path)
    [source] = report["sources"]
    assert (source["monster"], source["area"]) == ("Ancient Barbarian 1", "Act 5 - Mountain Top")
    best = Game.open([real_tables, tmp_path]).where("Zod")[0]
    # Runes 17 is Zod at weight 1 against Runes 16 at 5170.
    assert (best.extra["monster"], best.chance) == ("Ancient Barbarian 1", pytest.approx(1 / 5171))


def stranger(folder, **cells):
    row = {"Id": "stranger", "Level": 5, "Level(N)": 6, "Level(H)": 7, **cells}
    return write(folder, "MonStats", [*read("MonStats"), row])


@pytest.mark.parametrize(
    "column", ["TreasureClass1", "TreasureClass1(H)", "TreasureClass2(N)", "TreasureClass3"]
)
def test_a_monster_that_no_area_lists_counts(tmp_path, column):
    stranger(tmp_path, **{column: "Runes High"})
    rows = cli_json("d2", "diff", SAMPLE, tmp_path, "--item", "r03")["rows"]
    assert [(row["monster"], row["area"], row["chance"]) for row in rows] == [("stranger", None, 1 / 8)]
    shown = cli("d2", "where", "r03", "--sample", "--tables", tmp_path)
    assert "stranger" in shown.stdout + shown.stderr


@pytest.mark.parametrize("key", ["Drifter", "Winged Death"])
def test_a_superunique_without_a_home_counts_in_a_diff(tmp_path, key):
    row = {"Superunique": key, "Class": "wrecker", "TC(H)": "Tollkeeper Runes"}
    write(tmp_path, "SuperUniques", [*read("SuperUniques"), row])
    shown = cli("d2", "diff", SAMPLE, tmp_path)
    assert key in shown.stdout and "--home" in shown.stderr
    assert key in cli("d2", "where", "r03", "--sample", "--tables", tmp_path).stderr


def test_a_monster_lives_where_its_spawner_does(tmp_path):
    stranger(tmp_path, **{"TreasureClass1(H)": "Runes High"})
    edit(tmp_path, "MonStats", "reedwitch", spawn="stranger")
    [row] = Game.open([SAMPLE, tmp_path]).where("r03", monster="stranger")
    assert (row.extra["area"], row.extra["monster_level"]) == ("Coast 2", 30)


def test_a_listed_monsters_quest_kill_counts(tmp_path):
    edit(tmp_path, "MonStats", "reedwitch", TCQuestId=2, TreasureClass4="Runes High")
    assert [each["kind"] for each in cli_json("d2", "diff", SAMPLE, tmp_path)["sources"]] == ["quest"]


@pytest.mark.parametrize(
    ("table", "name", "quality"),
    [("UniqueItems", "Mossback", "unique"), ("SetItems", "Ferryman's Hood", "set")],
)
def test_a_named_item_drops_though_it_is_not_spawnable(tmp_path, table, name, quality):
    rows = [
        {"spawnable" if key == "enabled" else key: cell for key, cell in row.items()} for row in read(table)
    ]
    write(tmp_path, table, [row | {"spawnable": int(row["index"] != name)} for row in rows])
    with_queen(tmp_path, treasure_class("Root", (name, 1), NoDrop=3))
    game = Game.open([SAMPLE, tmp_path])
    kill = game.kill("queen")
    assert {row.item: row.chance for row in kill.odds(quality=quality)} == {name: 0.25}
    assert {row.extra["monster"] for row in game.where(name)} == {"queen"}
    made = [game.items.name(item) for number in range(200) for item in kill.drops(1, number=number)]
    [observed] = kill.simulate(200, seed=1, quality=quality)
    assert made == [name] * observed.count != []
    edit(tmp_path, table, name, prop1="nonsense")
    assert [fault.code for fault in faults(tmp_path)] == ["d2-unknown-property"]
    edit(tmp_path, table, name, disabled=1)
    assert Game.open([SAMPLE, tmp_path]).kill("queen").odds(quality=quality) == []


def test_a_named_unique_that_is_not_enabled_fails_as_in_1_13c(tmp_path):
    with_queen(edit(tmp_path, "UniqueItems", "Mossback", enabled=0), treasure_class("Root", ("Mossback", 1)))
    assert Game.open([SAMPLE, tmp_path]).kill("queen").odds(quality="unique") == []


@pytest.mark.parametrize(
    ("table", "key", "column"),
    [
        ("MonStats", "wrecker", "TreasureClassDesecrated(H)"),
        ("MonStats", "wrecker", "TreasureClassDesecratedChamp"),
        ("MonStats", "wrecker", "TreasureClassDesecratedUnique(N)"),
        ("MonStats", "wrecker", "TreasureClassHerald(H)"),
        ("SuperUniques", "Tollkeeper", "TC(N) Desecrated"),
    ],
)
def test_an_undefined_class_for_terror_zones_is_reported(tmp_path, table, key, column):
    found = faults(edit(tmp_path, table, key, **{column: "Mob Shor"}))
    [fault] = [each for each in found if each.code == "d2-unknown-name"]
    assert column in fault.message and "`Mob Shore`" in fault.help


@pytest.mark.parametrize("text", ['{"channels": []}', '[{"Key": "music", "volume": 1}]', '{"Key": oops'])
def test_other_json_is_no_string_table(tmp_path, text):
    shutil.copytree(SAMPLE, tmp_path / "excel")
    (tmp_path / "excel/soundchannels.json").write_text(text, "utf-8")
    assert Game.open([tmp_path / "excel"]).check() == []


@pytest.mark.parametrize("blank", [" ", "", "ÿc0"])
def test_a_blank_string_hides_its_text_as_in_the_game(tmp_path, blank):
    edit(tmp_path, "ItemStatCost", "maxhp", descstrpos="hidden", descval=0)
    entries = [{"Key": key, "enUS": blank} for key in ("hidden", "hp1")]
    (tmp_path / "filter.json").write_text(json.dumps(entries), "utf-8")
    game = Game.open([SAMPLE.parent, tmp_path])
    lines = [line.text for line in game.items.tooltip(game.items.make("Mossback"))]
    assert all(line and "maxhp" not in line and "12" not in line for line in lines if "Defense" not in line)
    assert game.items.tooltip(game.items.make("hp1"))[0].text == ""
    assert game.check() == []


def test_missing_string_files_are_one_finding(tmp_path):
    shutil.copytree(SAMPLE, tmp_path / "excel")
    (tmp_path / "names.json").write_text('[{"Key": "kni", "enUS": "Knife"}]', "utf-8")
    [fault] = diagnose(Game.open([tmp_path]).check())
    assert fault.code == "d2-missing-string" and "--strings" in fault.help


def test_one_missing_class_is_one_finding_with_a_count(tmp_path):
    write(
        tmp_path,
        "TreasureClassEx",
        [row for row in read("TreasureClassEx") if "Leader Shore" not in row.values()],
    )
    cells = sum(list(row.values()).count("Leader Shore") for row in read("MonStats"))
    [fault] = faults(tmp_path)
    assert f"{cells} places" in fault.message and len(fault.notes) == 3


def test_one_misspelt_property_is_one_finding(tmp_path):
    write(tmp_path, "UniqueItems", [row | {"prop1": "dmg-fier"} for row in read("UniqueItems")])
    [fault] = faults(tmp_path)
    assert f"{len(read('UniqueItems'))} places" in fault.message and "`dmg-fire`" in fault.help
