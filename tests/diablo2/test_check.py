"""Tables as modders write and save them: what `d2 check` says, and what the odds become."""

import codecs
import shutil

import pytest

from d2_tables import SAMPLE, edit, kill_of, read, treasure_class, with_queen, write
from kit import cli, cli_json, marked
from modwright.files import diagnose
from modwright_diablo2 import Game


def faults(folder):
    return diagnose(Game.open([SAMPLE, folder]).check())


def odds(*folders, monster="queen", **options):
    rows = Game.open([SAMPLE, *folders]).kill(monster, **options).odds()
    return {row.item: row.chance for row in rows}


def test_the_sample_is_clean():
    assert cli_json("d2", "check", "--sample", "--strict") == {"ok": True, "diagnostics": []}


def test_a_forward_reference_vanishes_with_its_weight(tmp_path):
    early = treasure_class("Early", ("r01", 1), ("Late", 99))
    with_queen(tmp_path, early, treasure_class("Late", ("r02", 1)), treasure_class("Root", ("Early", 1)))
    [fault] = faults(tmp_path)
    assert (fault.code, fault.severity, fault.line, marked(fault)) == (
        "d2-forward-reference",
        "warning",
        24,
        "Late",
    )
    assert "Item2" in fault.message
    assert fault.notes[0].line == 25
    assert odds(tmp_path) == {"r01": 1}
    assert (
        "d2-forward-reference"
        in cli("d2", "odds", "--sample", "--tables", tmp_path, "--monster", "queen").stderr
    )


@pytest.mark.parametrize(
    ("row", "code", "underlined", "chances"),
    [
        (treasure_class("Root", ("r01", 1), ("Suplies", 1)), "d2-unknown-name", "Suplies", {"r01": 1}),
        (treasure_class("Root", ("r01", 1), ("R02", 1)), "d2-unknown-name", "R02", {"r01": 1}),
        (treasure_class("Root", ("r01", 1), ("r02", 0)), "d2-ignored-cells", "0", {"r01": 1}),
        (treasure_class("Root", ("r01", 1), ("", ""), ("r02", 5)), "d2-ignored-cells", "r02", {"r01": 1}),
        (treasure_class("Root", ("r01,cu=900", 1)), "d2-ignored-cells", "r01,cu=900", {"r01": 1}),
        (treasure_class("Root", ("r01", 1), picks=-1, NoDrop=9), "d2-ignored-cells", "9", {"r01": 1}),
        (treasure_class("Root", ("r01", "5 "), NoDrop=66), "d2-not-a-number", "5 ", {"r01": 0.34}),
        (
            treasure_class("Root", ("r01", 2), ("r02", 1), picks=-2),
            "loot-unreachable-entry",
            "r02",
            {"r01": 1},
        ),
        (
            treasure_class("Root", ("r01", 6), ("r02", 1), picks=-7),
            "loot-unreachable-entry",
            "r02",
            {"r01": 1},
        ),
        (treasure_class("Root", ("r01", 1), ("Root", 2), NoDrop=1), "cycle", "Root", {"r01": 0.5}),
        (
            treasure_class("Root", ("r01", 1), ConditionCalc="cond('X')"),
            "d2-unknown-condition",
            "cond('X')",
            {"r01": 1},
        ),
        (treasure_class("Root", ("r01", 1), Item11="r02"), "d2-unmodelled-column", "Item11", {"r01": 1}),
    ],
)
def test_faults_that_the_game_tolerates(tmp_path, row, code, underlined, chances):
    [fault] = faults(with_queen(tmp_path, row))
    assert (fault.code, fault.severity, marked(fault)) == (code, "warning", underlined)
    assert odds(tmp_path) == pytest.approx(chances)


@pytest.mark.parametrize(
    ("table", "key", "column", "text", "meant"),
    [
        ("MonStats", "wrecker", "TreasureClass2(H)", "Leader Shor", "Leader Shore"),
        ("SuperUniques", "Tollkeeper", "Class", "tolman", "tollman"),
        ("Levels", "Coast 1", "nmon2", "wreker", "wrecker"),
        ("UniqueItems", "Mossback", "code", "BUC", "buc"),
    ],
)
def test_unknown_names(tmp_path, table, key, column, text, meant):
    [fault] = faults(edit(tmp_path, table, key, **{column: text}))
    assert (fault.code, marked(fault)) == ("d2-unknown-name", text)
    assert column in fault.message
    assert f"`{meant}`" in fault.help


def test_a_repeated_name_means_the_first_row(tmp_path):
    with_queen(tmp_path, treasure_class("Root", ("r01", 1)), treasure_class("ROOT", ("r02", 1)))
    [fault] = faults(tmp_path)
    assert (fault.code, fault.line, fault.notes[0].line) == ("d2-duplicate-name", 25, 24)
    assert odds(tmp_path) == {"r01": 1}


def test_a_monster_whose_class_yields_nothing(tmp_path):
    with_queen(tmp_path, treasure_class("Root", ("armo96", 1)))
    assert {(fault.code, marked(fault)) for fault in faults(tmp_path)} == {("d2-drops-nothing", "Root")}
    assert odds(tmp_path) == {}


def test_a_blank_row_ends_the_classes(tmp_path):
    with_queen(tmp_path, {"Treasure Class": ""}, treasure_class("Root", ("r01", 1)))
    assert {fault.code for fault in faults(tmp_path)} == {"d2-ignored-cells", "d2-unknown-name"}
    said = cli("d2", "odds", "--sample", "--tables", tmp_path, "--monster", "queen", status=1).stderr
    assert "stops reading" in said


def nested(count, picks):
    links = [treasure_class(f"C{n}", (f"C{n - 1}", 1), ("r02", 1), picks=picks) for n in range(1, count)]
    return [treasure_class("C0", ("r01", 1)), *links]


def test_only_64_frames_fit_but_a_chain_of_last_picks_needs_one(tmp_path):
    assert faults(with_queen(tmp_path, *nested(200, 1))) == []
    assert "limit-exceeded" not in {fault.code for fault in faults(with_queen(tmp_path, *nested(64, -2)))}
    with_queen(tmp_path, *nested(65, -2))
    assert [fault.code for fault in faults(tmp_path) if fault.severity == "error"] == ["limit-exceeded"]
    cli("d2", "odds", "--sample", "--tables", tmp_path, "--monster", "queen", status=1)


@pytest.mark.parametrize(
    "row", [treasure_class("Root", ("Root", 1)), treasure_class("Root", ("Root", 1), ("r01", 1), picks=2)]
)
def test_a_class_that_may_never_finish_is_an_error(tmp_path, row):
    report = cli_json("d2", "check", "--sample", "--tables", with_queen(tmp_path, row), status=1)
    assert [each["code"] for each in report["diagnostics"] if each["severity"] == "error"] == ["cycle"]
    cli("d2", "simulate", "--sample", "--tables", tmp_path, "--monster", "queen", status=1)


SAVED = {
    "crlf": lambda data: data.replace(b"\n", b"\r\n"),
    "mixed ends": lambda data: data.replace(b"\n", b"\r\n", 3),
    "no last end": lambda data: data.rstrip(b"\n"),
    "byte order mark": lambda data: codecs.BOM_UTF8 + data,
    "trailing blank lines": lambda data: data + b"\n\t\t\n",
    "upper-case header": lambda data: data.split(b"\n", 1)[0].upper() + b"\n" + data.split(b"\n", 1)[1],
    "separator row": lambda data: data.replace(b"\n", b"\nExpansion\t\t\n", 1),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_tables_as_people_save_them(tmp_path, save):
    folder = tmp_path / "Data" / "Global" / "EXCEL"
    folder.mkdir(parents=True)
    for number, file in enumerate(sorted(SAMPLE.iterdir())):
        (folder / (file.name.lower() if number % 2 else file.name.upper())).write_bytes(
            save(file.read_bytes())
        )
    game = Game.open([tmp_path])
    assert game.check() == []
    assert {row.item: row.chance for row in game.kill("queen").odds()} == odds()


@pytest.mark.parametrize(
    ("save", "cause"),
    [
        (lambda data: data.decode().encode("utf-16"), "UTF-16"),
        (lambda data: data.replace(b"\t", b","), "tabs"),
        (lambda data: b"My drops\n" + data, "line 2"),
        (lambda data: b"", "empty"),
        (lambda data: data.replace(b"Picks", b"Pick"), "`Picks`"),
    ],
)
def test_a_file_that_is_no_table_names_the_cause(tmp_path, save, cause):
    (tmp_path / "TreasureClassEx.txt").write_bytes(save((SAMPLE / "TreasureClassEx.txt").read_bytes()))
    [fault] = faults(tmp_path)
    assert (fault.code, fault.severity) == ("d2-unreadable-table", "error")
    assert cause in fault.message


def test_missing_tables_and_wrong_folders(tmp_path):
    shutil.copy(SAMPLE / "TreasureClassEx.txt", tmp_path)
    assert "MonStats.txt" in cli("d2", "check", "--tables", tmp_path, status=1).stdout
    assert "Weapons.txt" in cli("d2", "odds", "--tables", tmp_path, "--monster", "queen", status=1).stderr
    cli("d2", "check", "--tables", tmp_path / "nowhere", status=1)
    cli("d2", "check", status=2)


def test_resurrected_columns(tmp_path):
    def renamed(name, names):
        rows = [{names.get(column, column): cell for column, cell in row.items()} for row in read(name)]
        write(tmp_path, name, rows, "\r\n")

    words = {"1": "", "2": "Champ", "3": "Unique", "4": "Quest"}
    suffixes = ("", "(N)", "(H)")
    renamed(
        "MonStats",
        {f"TreasureClass{n}{s}": f"TreasureClass{w}{s}" for n, w in words.items() for s in suffixes},
    )
    renamed("Levels", {f"MonLvl{n}Ex": f"MonLvlEx{s}" for n, s in enumerate(suffixes, start=1)})
    renamed("UniqueItems", {"enabled": "spawnable"})
    for monster in ("mudcrab", "wrecker"):
        edit(tmp_path, "MonStats", monster, TreasureClassDesecrated="Mob Deep")
    assert faults(tmp_path) == []
    for asked in (("wrecker", "champion", "hell", "Salt Marsh"), ("queen", "quest", "nightmare")):
        new, old = (
            kill_of(Game.open(folders), *asked).odds(quality="unique")
            for folders in ([SAMPLE, tmp_path], [SAMPLE])
        )
        assert new == old != []


def test_odds_name_a_column_that_they_cannot_model(tmp_path):
    edit(tmp_path, "TreasureClassEx", "Supplies", MoonPhase="3")
    said = cli("d2", "odds", "--sample", "--tables", tmp_path, "--monster", "queen").stderr
    assert said.count("TreasureClassEx.MoonPhase") == 1


@pytest.mark.parametrize("name", ["TreasureClassEx.csv", "treasureclassex.txt.txt"])
def test_a_table_under_another_ending_is_named(tmp_path, name):
    shutil.copy(SAMPLE / "TreasureClassEx.txt", tmp_path / name)
    assert name in cli("d2", "diff", SAMPLE, tmp_path, status=1).stderr
    shutil.copy(SAMPLE / "Misc.txt", tmp_path)
    [fault] = faults(tmp_path)
    assert fault.file.endswith(name) and "TreasureClassEx.txt" in fault.message


def test_sorted_rows_are_told_as_one_cause(tmp_path):
    chain = [treasure_class(f"C{n}", (f"C{n + 1}", 1)) for n in range(120)]
    found = faults(with_queen(tmp_path, *chain[1:], treasure_class("C120", ("r01", 1)), chain[0]))
    assert [fault.code for fault in found] == ["d2-forward-reference"] * 6
    assert "look sorted: 119 entries" in found[0].message


def test_a_name_in_place_of_a_code_gets_the_code(tmp_path):
    [fault] = faults(with_queen(tmp_path, treasure_class("Root", ("r01", 1), ("Hail", 1))))
    assert fault.help == "Write `r03`."


def test_a_class_that_all_but_always_picks_itself_is_an_error(tmp_path):
    with_queen(tmp_path, treasure_class("Root", ("Root", 2_000_000), ("r01", 1)))
    assert [fault.code for fault in faults(tmp_path) if fault.severity == "error"] == ["limit-exceeded"]


@pytest.mark.parametrize(("filler", "cause"), [(b"\n", "100000 lines"), (b"x" * 340, "32 MB")])
def test_a_huge_table_is_refused(tmp_path, filler, cause):
    (tmp_path / "Gems.txt").write_bytes(b"code\n" + filler * 100_000)
    [fault] = faults(tmp_path)
    assert cause in fault.message


def test_check_takes_no_bare_path():
    assert "--tables" in cli("d2", "check", SAMPLE, status=2).stderr
