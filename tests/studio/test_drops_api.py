import hashlib
import io
import os
import tomllib
import zipfile

import pytest

from drops_support import pack_folder, tree
from kit import cli, cli_json
from modwright_drops import Editor
from modwright_drops.studio.line_ends import with_line_ends

TABLE = "etc/independent_drop.etc"
SCRAPS = "etc/independentdrop/1_scraps.etc"
FIRST = {"indexes": [0]}


def revision(running):
    return running.call("drops/state")["revision"]


def edit(running, function, **arguments):
    return running.call(f"drops/{function}", revision=revision(running), **arguments)["state"]


def refusal(running, function, **arguments):
    return running.refusal(f"drops/{function}", revision=revision(running), **arguments)


def replace_in(file, old, new):
    assert old in file.read_bytes()
    file.write_bytes(file.read_bytes().replace(old, new))


EDITS = {
    "update": {"where": FIRST, "change": {"cap": 9}},
    "add": {"change": {"source_id": 1, "item": 2}},
    "copy": {"where": FIRST},
    "remove": {"where": FIRST},
    "convert": {"where": FIRST, "mode": 1},
    "set_list": {"id": 1, "entries": []},
    "add_list": {"name": "new"},
    "set_balance": {"rows": []},
    "set_text": {"path": TABLE, "typed": ""},
    "travel": {"forward": False},
    "save": {},
    "discard": {},
    "resolve": {"mine": True},
    "save_as_mod": {"mod_id": "m", "folder": ""},
}


def test_every_edit_needs_the_newest_revision(serve, export):
    running, on_disk = serve(drops=export), tree(export)
    old = revision(running)
    state = edit(running, "update", where=FIRST, change={"cap": 2})
    for function, arguments in EDITS.items():
        assert "has changed" in running.refusal(f"drops/{function}", revision=old, **arguments)
    assert (running.call("drops/state"), tree(export)) == (state, on_disk)


@pytest.mark.parametrize(
    ("old", "typed", "kept"),
    [
        ("a\r\nb\nc\r\n", "a\nb\nc\n", "a\r\nb\nc\r\n"),
        ("a\r\nb\r\nc\nd\r", "a\nB\nx\nc\nd\n", "a\r\nB\r\nx\r\nc\nd\r"),
        ("a\nb\nc\r\n", "A\nb\nc\n", "A\nb\nc\r\n"),
        ("a\r\nb", "a\nb\nc", "a\r\nb\r\nc"),
        ("a\r\na\r\n", "a\n", "a\r\n"),
        ("", "a\n", "a\n"),
    ],
)
def test_typed_text_gets_the_files_line_ends(old, typed, kept):
    assert with_line_ends(old, typed) == kept


def test_text_that_passes_through_the_page_keeps_its_bytes(serve, export):
    file = export / TABLE
    written = b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n") + b"// \xb5\xf4\xc2\xe4\n"
    file.write_bytes(written)
    running = serve(drops=export)
    typed = running.call("drops/text", path=TABLE)["text"].replace("\r\n", "\n").replace("\t125000", "\t7")
    kept = edit(running, "set_text", path=TABLE, typed=typed)["kept"]
    later = serve(drops=export)
    later.call("drops/restore", files=kept)
    edit(later, "save")
    assert file.read_bytes() == written.replace(b"\t125000", b"\t7")


def test_a_kept_draft_with_a_new_list_and_broken_text_is_restored_whole(serve, export):
    first = serve(drops=export)
    edit(first, "convert", where={"indexes": [3]}, mode=2)
    kept = edit(first, "set_text", path=TABLE, typed="[independent drop] 1 2")["kept"]
    assert len(kept) == 3
    restored = serve(drops=export).call("drops/restore", files=kept)
    assert (restored["kept"], restored["pending"], restored["counts"]) == (kept, False, None)


def test_changes_to_other_files_records_and_fields_are_merged(serve, export):
    running = serve(drops=export)
    edit(running, "update", where=FIRST, change={"cap": 2})
    (export / SCRAPS).write_text("[list] 1 2 [/list]", "utf-8")
    state = running.call("drops/state")
    assert (state["changed"], state["pending"]) == ([TABLE], False)
    assert running.call("drops/shared_list", id=1)["entries"] == [[1, 2]]

    replace_in(export / TABLE, b"\t125000", b"\t7")
    replace_in(export / TABLE, b"5001\t200000", b"5001\t8")
    assert "changed" in running.refusal("drops/save", revision=state["revision"])
    assert "merged" in running.call("drops/state")["notices"][0]
    edit(running, "save")
    records = Editor(export).records()
    assert (records[0].cap, records[0].rates[0], records[2].rates[0]) == (2, 8, 7)


@pytest.mark.parametrize(("mine", "rate"), [(True, 1), (False, 8)])
def test_a_conflict_costs_only_the_field_that_both_changed(serve, export, mine, rate):
    first = serve(drops=export)
    kept = edit(first, "update", where=FIRST, change={"cap": 2, "rates": {0: 1}})["kept"]
    replace_in(export / TABLE, b"\t125000", b"\t7")
    replace_in(export / TABLE, b"5001\t200000", b"5001\t8")
    running = serve(drops=export)
    [conflict] = running.call("drops/restore", files=kept)["conflicts"]
    assert (conflict["id"], conflict["kind"]) == ("monster-101-5001", "number")
    assert "First choose" in refusal(running, "update", where=FIRST, change={"cap": 3})
    edit(running, "resolve", mine=mine)
    edit(running, "save")
    records = Editor(export).records()
    assert (records[0].cap, records[0].rates[0], records[2].rates[0]) == (2, rate, 7)


def test_a_draft_that_a_browser_kept_with_only_a_digest_is_restored(serve, export):
    written = (export / TABLE).read_text("utf-8")
    kept = {TABLE: {"text": written + "// mine", "base": hashlib.sha256(written.encode()).hexdigest()}}
    assert serve(drops=export).call("drops/restore", files=kept)["changed"] == [TABLE]
    replace_in(export / TABLE, b"\t125000", b"\t7")
    assert serve(drops=export).call("drops/restore", files=kept)["pending"]


def test_a_list_that_is_moved_away_is_named(serve, export):
    running = serve(drops=export)
    running.call("drops/state")
    (export / SCRAPS).unlink()
    assert SCRAPS in running.call("drops/state")["notices"][0]


def test_a_draft_becomes_a_mod_of_only_its_own_changes(serve, export, tmp_path):
    pack = tmp_path / "pack"
    cli("drops", "export", export, "-o", pack / "server")
    cli("drops", "set", export, "--index", 4, "--cap", 1)
    running, on_disk = serve(drops=export, mods=pack), tree(export)
    edit(running, "update", where=FIRST, change={"rates": {0: 7}})
    for mod_id, words in [("server", "already open"), ("../x", "lower-case")]:
        assert words in refusal(running, "save_as_mod", mod_id=mod_id, folder=str(pack))
    assert "not an opened" in refusal(running, "save_as_mod", mod_id="mine", folder=str(tmp_path))
    edit(running, "save_as_mod", mod_id="mine", folder=str(pack))
    assert tomllib.loads((pack / "mine/drops.toml").read_text("utf-8")) == {
        "patch": [{"kind": "drop_rule", "id": "server:monster-101-5001", "set": {"rates.0": 7}}]
    }
    assert tree(export) == on_disk
    edit(running, "update", where={"indexes": [4]}, change={"cap": 2})
    assert "already differed" in refusal(running, "save_as_mod", mod_id="more", folder=str(pack))


def test_without_an_import_the_download_holds_the_table_too(serve, export, tmp_path):
    running = serve(drops=pack_folder(export, tmp_path / "Script.pvf"))
    edit(running, "convert", where=FIRST, mode=2)
    edit(running, "set_list", id=3, entries=[[9, 1]])
    data = running.fetch("/api/drops/mod_zip", {"revision": revision(running), "mod_id": "mine"})[2]
    zipfile.ZipFile(io.BytesIO(data)).extractall(tmp_path / "pack")
    rows = cli_json("drops", "odds", "--mods", tmp_path / "pack", "--monster", 101, "--item", 9)["rows"]
    assert [row["chance"] for row in rows] == [pytest.approx(0.2)]


def test_the_history_outlasts_a_save_and_a_change_to_something_else(serve, export):
    running, written = serve(drops=export), (export / TABLE).read_bytes()
    edit(running, "remove", where=FIRST)
    edit(running, "save")
    (export / "etc/notes.txt").write_text("unrelated", "utf-8")
    edit(running, "travel", forward=False)
    edit(running, "save")
    assert (export / TABLE).read_bytes() == written


def test_an_archive_that_was_touched_can_still_take_the_draft(serve, export, tmp_path):
    archive = tmp_path / "Script.pvf"
    pack_folder(export, archive)
    running = serve(drops=archive)
    edit(running, "convert", where=FIRST, mode=2)
    os.utime(archive, (1, 1))
    assert running.call("drops/state")["pending"] is False
    assert [bool(file["diff"]) for file in running.call("drops/differences")["files"]] == [True] * 3
    assert edit(running, "save")["changed"] == []
    assert Editor(archive).records()[0].mode == 2


def test_a_table_opened_alone_leaves_the_lists_beside_it_untouched(serve, export):
    running = serve(drops=export / TABLE)
    assert "export's folder" in refusal(running, "set_list", id=1, entries=[[1, 1]])
    assert "export's folder" in refusal(running, "convert", where=FIRST, mode=2)
    assert edit(running, "update", where=FIRST, change={"cap": 2})["changed"] == [TABLE]
    assert "../../x" in refusal(running, "set_text", path="../../x", typed="")


def test_a_draft_that_would_break_the_game_is_not_saved(serve, export):
    running, on_disk = serve(drops=export), tree(export)
    typed = (export / TABLE).read_text("utf-8").replace("\t20\t40\t", "\t50\t40\t")
    assert edit(running, "set_text", path=TABLE, typed=typed)["errors"] == 1
    assert "50" in refusal(running, "save")
    assert tree(export) == on_disk


def test_odds_follow_the_balance_and_a_name_stays_text_in_csv(serve, export, tmp_path):
    names = tmp_path / "names.csv"
    names.write_text("id,name\n5001,=1+1\n", "utf-8")
    running = serve(drops=export, names=names)
    kill = {"index": 0, "level": 10, "party_level": 20, "multiplier": "2"}
    # 200,000 in a million, less 10 levels of 400 in 10,000, doubled.
    assert running.call("drops/odds", kill=kill)["rows"][0]["chance"] == pytest.approx(0.24)
    lines = running.fetch("/api/drops/odds_csv", {"kill": kill})[2].decode("utf-8-sig").splitlines()
    assert lines == ["item,name,chance,expected", "5001,'=1+1,0.24,0.24"]


def test_a_source_without_a_table_says_so(serve, tmp_path):
    assert "independent_drop.etc" in serve(drops=tmp_path).refusal("drops/state")


def test_multiplying_counts_the_records_that_stop_at_a_million(serve, export):
    running = serve(drops=export)
    # Monster 103's records have 1,000,000 and up to 800,000; monster 101's, at most 400,000.
    for monster, capped in ((103, 2), (101, 0)):
        change = {"where": {"monsters": [monster]}, "change": {"times": "2"}}
        assert (
            running.call("drops/update", revision=revision(running), **change)["result"]["capped"] == capped
        )


def test_the_review_names_each_source_that_changes_also_through_a_list(serve, export):
    running = serve(drops=export)
    edit(running, "copy", where=FIRST)
    [rat] = running.call("drops/differences", difficulty=4)["sources"]
    [candle] = rat["items"]
    assert (rat["source_id"], rat["records"], candle["name"]) == (101, [2, 3], "Tallow Candle")
    assert candle["expected"][1] - candle["expected"][0] == pytest.approx(0.4)
    edit(running, "set_list", id=2, entries=[[5001, 1]])
    assert [source["source_id"] for source in running.call("drops/differences")["sources"]] == [101, 103]
