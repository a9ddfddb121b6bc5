import csv
import shlex
import shutil
import tomllib

import pytest

from drops_support import DIRECT, tree, writable_copy, write, write_table
from kit import REPOSITORY, cli, cli_json, write_mod


def run(command, source, text="", status=0):
    return cli("drops", command, source, *shlex.split(text), status=status)


def data(command, source, text="", status=0):
    return cli_json("drops", command, source, *shlex.split(text), status=status)


def test_list(export):
    [record] = data("list", export, "--monster 102 --mode 1")["records"]
    assert record.items() >= {
        "index": 3, "source_type": "monster", "source_id": 102, "item": 0,
        "rates": [10000, 20000, 30000, 40000, 50000],
        "attempts": [1, 1, 1, 1], "cap": 1, "level_min": 20, "level_max": 40, "job": -1, "mode": 1,
    }.items()  # fmt: skip
    assert record["list"][0] == {"item": 6001, "weight": 30}
    [row] = csv.DictReader(run("list", export, "--index 5 --format csv").stdout.splitlines())
    assert (row["rate_4"], row["list"], row["source_name"]) == ("800000", "1 2", "Sluice Warden")


def test_a_filter_takes_whole_names(export):
    assert [
        r["index"] for r in data("list", export, "--monster 'bog rat' --item 'Marsh Pearl'")["records"]
    ] == [1]


def test_an_output_is_a_folder_only_where_one_is_meant(archive, export, tmp_path):
    table = export / "etc/independent_drop.etc"
    for source, output in [(archive, "a"), (table, "b"), (export, "c.etc"), (export, "d"), (archive, "e/")]:
        cli("drops", "set", source, "--index", 0, "--cap", 5, "-o", f"{tmp_path}/{output}")
        assert (tmp_path / output).is_dir() == (output in ("d", "e/"))
        assert data("list", tmp_path / output)["records"][0]["cap"] == 5
    assert "Name a .pvf" in cli("drops", "copy", archive, "--all", "-o", tmp_path / "f.toml", status=1).stderr


def test_reading_commands_take_mods():
    mods = f"--mods={REPOSITORY / 'mods/ogre_drops'}"
    assert [r["id"] for r in data("list", mods, "--item opal --mode inline")["records"]] == [
        "ogre_drops:boss_gem"
    ]
    assert [row["source_id"] for row in data("where", mods, "ladle")["rows"]] == ["ogre_cook", "ogre"]
    assert data("check", mods) == {"ok": True, "diagnostics": []}
    assert "`ogre`" in run("odds", mods, "--monster orge", status=1).stderr


@pytest.mark.parametrize(
    ("options", "chance"),
    [
        ("", 0.005),
        ("--multiplier 15", 0.075),
        ("--difficulty 4", None),
        ("--job 2", None),
    ],
)
def test_odds(archive, options, chance):
    rows = data("odds", archive, f"--apc poacher {options}")["rows"]
    assert rows == (
        [{"item": 6002, "name": "Heron Blade", "chance": chance, "expected": chance}] if chance else []
    )


def test_item_and_top_narrow_the_rows(export):
    for command in ("odds", "simulate"):
        assert [row["item"] for row in data(command, export, "--monster 101 --item pearl")["rows"]] == [5002]
        assert [row["item"] for row in data(command, export, "--monster 101 --top 1")["rows"]] == [5001]
    assert [row["source_id"] for row in data("where", export, "6002 --top 1")["rows"]] == [103]


def test_diff_names_each_change_and_each_id_that_moved(export, archive):
    assert data("diff", export, shlex.quote(str(archive))) == {"changes": []}
    run("copy", archive, "--index 0 --cap 4")
    run("set", archive, "--index 0 --rate 1=7")
    run("set-list", archive, "--list 2 --remove @0")
    run("set-balance", archive, "--remove 5001")
    changes = data("diff", export, shlex.quote(str(archive)))["changes"]
    assert [(one["id"], one["change"], one["field"]) for one in changes] == [
        ("monster-101-5001", "changed", "rates"), ("monster-101-5001#2", "added", "rates"),
        ("list-2", "changed", "list"),
        ("balance-5001", "removed", "threshold"), ("balance-5001", "removed", "slope"),
    ]  # fmt: skip
    assert (changes[0]["old"][1], changes[0]["new"][1]) == (250_000, 7)
    run("remove", archive, "--index 0 -o " + shlex.quote(f"{archive}.pvf"))
    assert "monster-101-5001#2,changed,id,monster-101-5001#2,monster-101-5001\n" in (
        cli("drops", "diff", archive, f"{archive}.pvf", "--format", "csv").stdout
    )


def test_several_sheets_of_names(tmp_path):
    sheets = {
        "a.csv": "id,name\n10,Ore",
        "b.csv": "id,name,kind\n1,Boss,monster",
        "c.csv": "id,name\n1,矿".encode("gbk"),
    }
    table = write_table(write(tmp_path, sheets), DIRECT)
    a, b, c = (f"--names={tmp_path / name}" for name in sheets)
    assert cli_json("drops", "odds", table, "--monster", "boss", a, b)["rows"][0]["name"] == "Ore"
    assert "CSV UTF-8" in cli("drops", "list", table, c, status=1).stderr


def test_many_missing_lists_are_one_warning_in_text(tmp_path):
    index = " ".join(f"{number} `{number}.etc`" for number in range(9))
    table = write_table(write(tmp_path, {"etc/independentdrop.lst": index}), DIRECT)
    assert run("check", table).stdout.count("missing-drop-list") == 1
    assert len(data("check", table)["diagnostics"]) == 9


def test_a_seed_repeats_a_simulation_and_a_roll(export):
    first, second = (data("simulate", export, "--monster 101 --kills 500 --seed 3") for _ in range(2))
    assert first == second and (first["kills"], first["seed"]) == (500, 3)
    assert all(row["low"] <= row["observed_chance"] <= row["high"] for row in first["rows"])
    drops = data("roll", export, "--monster 101 --kills 500 --seed 3")["drops"]
    assert len(drops) == round(500 * sum(row["observed_mean"] for row in first["rows"]))


@pytest.mark.parametrize(
    ("command", "text", "index", "wanted"),
    [
        ("set", "--index 0 --rate 2=12.5% --rate 7", 0, {"rates": [7, 7, 125000, 7, 7]}),
        ("set", "--index 0 --attempts 4=8 --cap 3 --levels 5-9", 0,
         {"attempts": [1, 1, 1, 8], "level_max": 9}),
        ("set", "--index 0 --counts difficulty --attempts 0=2 --attempts 4=6", 0,
         {"attempts": [2, 1, 1, 1], "cap": 6}),
        ("set", "--index 2 --times 3", 2, {"rates": [375000, 562500, 750000, 937500, 1000000]}),
        ("set", "--index 1 --list 2 --to-apc 5", 1, {"list": [2], "source_type": "apc", "source_id": 5}),
        ("add", "--apc 9 --list 1 --list 2 --rate 5", 7, {"mode": 2, "list": [1, 2], "source_type": "apc"}),
        ("copy", "--index 0 --to-item 3", 1, {"item": 3, "source_id": 101}),
        ("remove", "--search rat", 0, {"source_id": 102}),
        ("convert", "--index 0 --to shared --list 2", 0, {"mode": 2, "list": [2]}),
        ("set-list", "--index 3 --remove 6001 --swap @1=4 --weight 5003=2", 3,
         {"list": [{"item": 4, "weight": 10}, {"item": 5003, "weight": 2}]}),
    ],
)  # fmt: skip
def test_an_edit_to_another_file(archive, tmp_path, command, text, index, wanted):
    before, output = archive.read_bytes(), tmp_path / "out.pvf"
    cli("drops", command, archive, *shlex.split(text), "-o", output)
    assert data("list", output)["records"][index].items() >= wanted.items()
    assert archive.read_bytes() == before


def test_shared_lists_and_balance(export):
    assert data("add-list", export, "--entry 1=2 --name Mine")["list_id"] == 3
    assert data("set-list", export, "--list 1 --add 1=0")["indexes"] == [1, 5]
    assert [len(shared["list"]) for shared in data("lists", export)["lists"]] == [3, 2, 1]
    run("set-balance", export, "--entry 7=1,2 --remove 5001")
    assert data("balance", export) == {"balance": [{"item": 7, "threshold": 1, "slope": 2}]}


@pytest.mark.parametrize(
    ("command", "text", "status", "words"),
    [
        ("set", "--index 0 --cap 2 --dry-run", 0, "Nothing was written"),
        ("set", "--index 0 --cap 1", 0, "Nothing differs"),
        ("set", "--cap 2", 2, "--all"),
        ("set", "--all", 2, "what to set"),
        ("set", "--all --rate 5=1", 2, "[D=]N"),
        ("set", "--all --rate -1", 1, "from 0"),
        ("set", "--all --attempts 0=1", 1, "from 1 to 4"),
        ("set", "--all --levels 9-1", 1, "above the highest"),
        ("set", "--all --times -1", 1, "multiplier"),
        ("set", "--monster 1 --cap 2", 1, "No record matches --monster 1"),
        ("set", "--index 7 --cap 2 --lang zh-CN", 1, "没有记录 7"),
        ("set", "--all --mode inlin --cap 2", 1, "`inline`"),
        ("add", "--monster 1 --rate 1", 1, "needs an item"),
        ("add", "--item 1 --rate 1", 1, "needs a source"),
        ("convert", "--all --to 5", 1, "cannot be given mode"),
        ("set-list", "--index 0 --add 1=1", 1, "no inline list"),
        ("set-list", "--list 1 --remove 9", 1, "No entry"),
        ("set-list", "--list 9 --add 1=1", 1, "no shared list 9"),
        ("add-list", "--entry 1=1 --name ../x", 1, "ASCII"),
        ("set-balance", "--remove 1", 1, "no entry"),
        ("apply", "", 1, "imports a drop table"),
        ("set-list", "--list 1 --all --add 1=1", 2, "either a filter or --list"),
        ("set-balance", "", 2, "what to do"),
        ("list", "files", 2, "needs quotes"),
        ("list", "--search 巴卡尔", 0, "--names FILE"),
        ("show", "--monster 1 --format json", 1, "No record matches"),
        ("odds", "--monster 101 --item candel", 1, "no drop rule names the item"),
        ("odds", "", 2, "--monster"),
        ("odds", "--monster 1", 0, "Nothing drops"),
        ("odds", "--monster 101 --multiplier 1e308", 0, "100%"),
        ("odds", "--monster a", 1, "could be any"),
        ("odds", "--monster 101 --mods x", 2, "either"),
    ],
)
def test_what_is_refused_or_only_shown_writes_nothing(export, tmp_path, command, text, status, words):
    before = tree(tmp_path)
    assert words in run(command, export, text, status).output
    assert tree(tmp_path) == before


def test_the_advised_filter_works_as_typed(tmp_path):
    table = write_table(tmp_path, DIRECT, DIRECT[:-1] + "5")
    [refusal] = data("set", table, "--item 10 --rate 9", status=1)["diagnostics"]
    assert data("set", table, refusal["help"].partition(": ")[2] + " --rate 9")["indexes"] == [0]
    assert "no handler" in run("odds", table, "--monster 1").stderr


def test_check(tmp_path):
    table = write_table(write(tmp_path, {"etc/independentdrop.lst": "1 `gone.etc`"}), DIRECT)
    assert "missing-drop-list" in run("check", table).stdout
    run("check", table, "--strict", status=1)
    [fault] = data("check", write_table(tmp_path, DIRECT, "1"), status=1)["diagnostics"]
    assert (fault["code"], fault["line"]) == ("short-drop-record", 4)


def test_a_name_stays_text(export):
    write(export, {"monster/bog_rat.mob": "[name] `=A1\x1b[2J`"})
    assert "\x1b" not in run("list", export).stdout
    assert ",'=A1" in run("list", export, "--format csv").stdout


def test_from_archive_to_mod_and_back(archive, tmp_path):
    cli("drops", "export", archive, "-o", tmp_path / "pack/server")
    patch = '[[patch]]\nkind = "drop_rule"\nid = "server:apc-101-6002"\nadd = { cap = 1 }'
    write_mod(tmp_path / "pack", "more", patch, '[depends]\nserver = "*"')
    for _ in range(2):
        cli("drops", "apply", archive, "--mods", tmp_path / "pack")
    assert data("list", archive, "--apc 101")["records"][0]["cap"] == 2
    assert "not empty" in cli("drops", "export", archive, "-o", tmp_path / "pack/server", status=1).stderr
    in_place = cli("drops", "apply", tmp_path / "pack/server/export", "--mods", tmp_path / "pack")
    assert "on top of themselves" in in_place.stderr


def test_edits_become_a_mod_that_makes_them_again(archive, tmp_path):
    pack, edited = tmp_path / "pack", writable_copy(archive, tmp_path / "edited.pvf")
    as_mod = ("drops", "export", edited, "--against", pack / "server", "-o", pack / "mine")
    cli("drops", "export", archive, "-o", pack / "server")
    assert "the same" in cli(*as_mod, status=1).stderr
    run("copy", edited, "--monster 103")
    run("set", edited, "--index 0 --rate 1=7 --job 2")
    run("convert", edited, "--index 3 --to shared")
    run("add", edited, "--apc 9 --entry 1=2 --entry 3=4 --rate 5 --levels 1-9")
    run("remove", edited, "--apc 101")
    run("set-list", edited, "--list 1 --add 8=1")
    run("set-balance", edited, "--entry 5001=1,2 --entry 7=3,4")
    cli(*as_mod)
    content = tomllib.loads((pack / "mine/drops.toml").read_text("utf-8"))
    assert content["patch"][0] == {
        "kind": "drop_rule",
        "id": "server:monster-101-5001",
        "set": {"rates.1": 7, "job": 2},
    }
    assert content["drop_rule"]["monster_103_5003_2"] == {"extends": "server:monster-103-5003"}
    assert data("check", f"--mods={pack}", "--strict")["ok"]
    cli("drops", "apply", archive, "--mods", pack)
    changes = cli_json("drops", "diff", edited, archive)["changes"]
    assert changes == []


def test_times_says_when_a_rate_cannot_grow_in_full(export):
    # Record 2's highest rate is below half a million, and above a quarter of one.
    assert run("set", export, "--index 2 --times 2 --dry-run").stderr == ""
    assert "certain: 1." in run("set", export, "--index 2 --times 4 --dry-run").stderr


def test_copying_a_boss_doubles_its_mean_drops(export):
    def means():
        return {
            row["item"]: row["expected"] for row in data("odds", export, "--monster 103 --party 4")["rows"]
        }

    doubled = {item: 2 * mean for item, mean in means().items()}
    run("copy", export, "--monster 103")
    assert doubled
    assert means() == pytest.approx(doubled)


def test_an_item_that_never_drops_is_not_told_as_no_drops(export):
    for command in ("odds", "simulate"):
        assert run(command, export, "--monster 101 --item 9").stdout.endswith("This kill never drops `9`.\n")
    assert run("where", export, "9").stdout.endswith("No source drops this item.\n")


def test_the_advice_after_an_update_works_as_worded(export, archive, tmp_path):
    pack, server = tmp_path / "pack", tmp_path / "pack" / "server"
    cli("drops", "export", export, "-o", server)
    run("set", export, "--index 0 --rate 1=7")
    cli("drops", "export", export, "--against", server, "-o", pack / "mine")
    run("set", archive, "--index 0 --rate 1=9")
    assert "delete MOD's folder" in cli("drops", "apply", archive, "--mods", pack, status=1).stderr
    [change] = cli_json("drops", "diff", server, archive)["changes"]
    assert (change["old"][1], change["new"][1]) == (250_000, 9)
    assert "delete it first" in cli("drops", "export", archive, "-o", server, status=1).stderr
    shutil.rmtree(server)
    cli("drops", "export", archive, "-o", server)
    cli("drops", "apply", archive, "--mods", pack)
    assert data("list", archive, "--index 0")["records"][0]["rates"][1] == 7


def test_diff_tells_renumbering_in_one_note(export, tmp_path):
    run("copy", export, "--index 0 --cap 4")
    cli("drops", "remove", export, "--index", 0, "-o", tmp_path / "new")
    *rows, total, note = cli("drops", "diff", export, tmp_path / "new").stdout.splitlines()[1:]
    assert [row.split()[:2] for row in rows] == [["monster-101-5001", "removed"]]
    assert total == "Entries changed: 0, added: 0, removed: 1."
    assert note.endswith("(1): monster-101-5001#2 -> monster-101-5001.")


def test_a_second_output_backs_up_only_what_differs(export, tmp_path):
    flags = ("drops", "set", export, "--index", 0, "-o", tmp_path / "out", "--cap")
    cli(*flags, 3)
    assert "already holds" in cli(*flags, 3).stdout
    cli(*flags, 4)
    assert [path.name for path in (tmp_path / "out").rglob("*.bak*")] == ["independent_drop.etc.bak"]


def test_full_width_signs_and_digits(export):
    run("set", export, "--index 0 --rate 50％ --rate ４＝７")
    assert data("list", export, "--index 0")["records"][0]["rates"] == [500_000] * 4 + [7]


def test_source_type_is_a_name_in_every_command(export):
    for source in (export, f"--mods={export.parent}"):
        assert [row["source_type"] for row in data("list", source)["records"]] == ["monster"] * 6 + ["apc"]
        assert run("list", source, "--apc 101 --format csv").stdout.splitlines()[1].split(",")[2] == "apc"
        for command in ("odds", "roll", "simulate"):
            assert data(command, source, "--apc 101")["source_type"] == "apc"
        assert {row["source_type"] for row in data("where", source, "6002")["rows"]} == {"monster", "apc"}
    assert data("show", export, "--apc 101")["records"][0]["source_type"] == "apc"


def test_a_mod_cannot_silence_a_strict_check(tmp_path):
    rule = "[drop_rule.x]\nsource = 1\nitem = 1\nrates = [2000000, 0, 0, 0, 0]"
    mod = write_mod(tmp_path, "m", rule, '[allow]\nidle-drop-rule = "meant"')
    run("check", f"--mods={mod}", "--strict", status=1)
    run("check", f"--mods={mod}", "--strict --trust-allow")
