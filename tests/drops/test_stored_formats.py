"""The files in `fixtures` are never edited: they stand for what users have stored."""

from pathlib import Path

import pytest

import modwright
from drops_support import tree, writable_copy
from kit import cli
from modwright_drops import Kill, drop_table

STORED = Path(__file__).with_name("fixtures") / "format_1"
TABLE = "etc/independent_drop.etc"


def means(table, kill):
    return pytest.approx({row.item: row.expected for row in table.odds(kill).rows})


@pytest.mark.parametrize(("source", "ore"), [("mods/server/export", ""), ("Script.pvf", "礦石")])
def test_the_games_files(open_editor, source, ore):
    editor = open_editor(STORED / source, names=STORED / "names.csv")
    assert [
        (r.id, r.rates[:2], r.attempts, r.cap, r.level_max, r.job, r.entries, r.lists)
        for r in editor.records()
    ] == [
        ("monster-7-40", (1000, 2000.5), (1, 2, 3, 4), 3, 20, 2, (), ()),
        ("monster-7-40#2", (500_000, 0), (1, 1, 1, 1), 1, 0, -1, (), ()),
        ("apc-8-0", (250_000, 0), (1, 1, 1, 1), 1, 0, -1, ((41, 3), (42, 1)), ()),
        ("monster-9-0", (100_000, 0), (1, 1, 1, 1), 1, 0, -1, (), (1,)),
    ]
    assert (editor.shared_lists()[1].entries, editor.balance()) == (((43, 1),), [(40, 5, 330)])
    assert [editor.name("item", 40), editor.name("item", 41), editor.name("monster", 7)] == [
        ore,
        "Pick",
        "Mole",
    ]


def test_exported_and_written_mods(plugins):
    content = modwright.load([STORED / "mods"], plugins=plugins)
    table = drop_table(content)
    assert content.diagnostics == ()
    assert means(table, Kill(7, level=15, party_level=20)) == {40: 0.75}
    assert means(table, Kill(7, level=15, party_level=25)) == {40: 0.75 * 0.67}
    assert means(table, Kill(8, source_type="apc")) == {41: 0.1875, 42: 0.0625}
    assert means(table, Kill(9)) == {43: 0.05, 44: 0.15}
    assert means(table, Kill("bat")) == {"wing": 0.3, 12: 0.1, "moss": 0.2}
    assert means(table, Kill("crate", source_type="prop", level=3, party_level=5, job="smith")) == {
        "nail": 0.64
    }
    assert means(table, Kill("crate", source_type="prop", level=10)) == {}
    assert table.rules["written:direct"].options == {"note": 1}


def test_an_applied_mod_changes_no_other_byte(tmp_path):
    game = writable_copy(STORED / "mods/server/export", tmp_path / "game")
    wanted = tree(game)
    cli("drops", "apply", game, "--mods", STORED / "mods", "-o", f"{tmp_path}/live/")
    copy = b"\t0\t9\t0\t100000\t0\t0\t0\t0\t1\t1\t1\t1\t1\t0\t0\t-1\t2\r\n"
    copy += b"\t\t[list]\r\n\t\t\t1\r\n\t\t[/list]\r\n"
    for path, old, new in [
        (TABLE, b"\t0\t7\t40\t1000\t2000.5\t3000\t4000\t5000\t1\t2\t3\t4\t3\t10\t20\t2\t0\r\n", b""),
        (TABLE, b"500000", b"750000"),
        (TABLE, b"\t5\t330", b"\t6\t330"),
        (TABLE, b"[/independent drop]", copy + b"[/independent drop]"),
        ("etc/independentdrop/1_ore.etc", b"[/list]", b"\t44\t3\r\n[/list]"),
    ]:
        wanted[path] = wanted[path].replace(old, new)
    written = tree(tmp_path / "live")
    del written[f"{TABLE}.applied.json"], written[".modwright-output"]
    assert written == wanted


def test_a_stored_record_of_applied_mods_takes_them_back(tmp_path):
    game = writable_copy(STORED.with_name("applied_1"), tmp_path / "game")
    cli("drops", "apply", game, "--mods", STORED / "mods/server", "--remove", "edits")
    assert tree(game).items() >= tree(STORED / "mods/server/export").items()
