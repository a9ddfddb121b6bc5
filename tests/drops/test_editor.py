import os
import random

import pytest

from drops_support import (
    DIRECT,
    INLINE,
    record_odds,
    refusal_of,
    table_text,
    tree,
    writable_copy,
    write,
    write_table,
)
from modwright import Refusal
from modwright_drops import Change, Filter, Kill, LockedRecords

TABLE = "etc/independent_drop.etc"
RAW = DIRECT[:-1] + "5 [list] 1 2 [/list] [replace list] [dungeon condition] 1 20 1 2 8 9 [/replace list]"


def at(*indexes):
    return Filter(indexes=indexes)


def odds_of(editor):
    table = editor.table()
    kills = [Kill(source, difficulty=1, party=3, source_type=kind) for kind, source in table.sources()]
    return {(kill, row.item): (row.chance, row.expected) for kill in kills for row in table.odds(kill).rows}


@pytest.mark.parametrize(
    ("where", "indexes"),
    [
        (Filter(monsters=[101]), [0, 1]),
        (Filter(monsters=[103], apcs=[101]), [4, 5, 6]),
        (Filter(items=[6002]), [3, 5, 6]),
        (Filter(items=[6002], modes=[1, 2]), [3, 5]),
        (Filter(items=[0]), []),
        (Filter(search="toad"), [2, 3]),
        (Filter(search=" PEARL"), [1, 2, 5]),
        (Filter(search="101"), [0, 1, 6]),
        (Filter(search="monster-102-5002"), [2]),
    ],
)
def test_filters(editor, where, indexes):
    assert [record.index for record in editor.records(where)] == indexes


def test_a_form_that_sends_back_what_it_showed_changes_nothing(editor):
    [record], revision = editor.records(at(2)), editor.revision
    editor.update(at(2), Change(rates=dict(enumerate(record.rates)), cap=record.cap))
    assert (record.rates[1], editor.changed(), editor.revision) == (187500.5, [], revision)


@pytest.mark.parametrize(
    ("entries", "lines"),
    [
        ([(1, 10), (2, 7), (1, 0)], ["  1 10.0 // a", "  2 7 // b", "  1 0"]),
        ([(1, 10), (1, 0)], ["  1 10.0 // a", " // b", "  1 0"]),
        ([(1, 10), (2, 20)], ["  1 10.0 // a", "  2 20 // b"]),
        ([(1, 10), (9, 9), (2, 20), (1, 0)], ["  1 10.0 // a", "  9\t9", "  2 20 // b", "  1 0"]),
    ],
)
def test_a_list_edit_touches_only_its_rows(tmp_path, open_editor, entries, lines):
    editor = open_editor(
        write_table(tmp_path, INLINE, "[list]", "  1 10.0 // a", "  2 20 // b", "  1 0", "[/list]")
    )
    editor.update(Filter(), Change(entries=entries))
    assert editor.text() == table_text(INLINE, "[list]", *lines, "[/list]")


def test_add_copy_and_remove(editor):
    original = editor.text()
    new = Change(source_id=7, entries=[(1, 2)], rates={0: 5}, attempts={4: 3})
    assert editor.add(new) == [7]
    assert "\t0\t7\t0\t5\t0\t0\t0\t0\t1\t1\t1\t3\t3\t0\t0\t-1\t1\n\t\t[list]\n\t\t\t1\t2\n" in editor.text()
    assert editor.copy(at(2, 3), change=Change(source_id=7)) == [3, 5]
    assert editor.records()[3].rates[1] == 187500.5
    assert editor.records()[5].entries == editor.records()[4].entries
    assert editor.remove(Filter(monsters=[7])) == [3, 5, 9]
    assert editor.text() == original


def test_no_record_is_put_where_an_open_section_would_swallow_it(tmp_path, open_editor):
    editor = open_editor(write_table(tmp_path, DIRECT, "[note]"))
    for edit in (lambda: editor.copy(at(0)), lambda: editor.add(Change(source_id=1, item=2))):
        assert "no closing tag" in refusal_of(edit)[0].message
    assert editor.changed() == []


def test_a_conversion_does_not_overwrite_a_list_that_nothing_reads(tmp_path, open_editor):
    editor = open_editor(write_table(tmp_path, DIRECT, "[note]", INLINE, "[list] 1 2 [/list]"))
    assert "would overwrite" in refusal_of(lambda: editor.convert(at(0), "inline"))[0].message


@pytest.mark.parametrize("modes", [["inline"], ["shared"], ["shared", "inline"], [1, 2, 1]])
def test_conversion_keeps_the_odds(editor, modes):
    before = odds_of(editor)
    for mode in modes:
        editor.convert(Filter(), mode)
    assert len({record.mode for record in editor.records()}) == 1
    assert odds_of(editor) == before
    assert editor.findings() == []


def test_conversion_to_direct(editor):
    original = editor.text()
    editor.convert(at(2), "inline")
    editor.convert(at(2), "direct")
    assert editor.text() == original
    assert "2 different items" in refusal_of(lambda: editor.convert(at(3), "direct"))[0].message
    editor.convert(at(3), "direct", item=6002)
    assert (editor.records()[3].item, editor.records()[3].entries) == (6002, ())


def test_shared_lists_and_balance(editor, export, open_editor):
    assert editor.set_shared_list(1, [(5001, 60), (5001, 0)]) == [1, 5]
    editor.set_balance([(5001, 6, 400), (9, 1, 2)])
    assert editor.changed() == ["etc/independentdrop/1_scraps.etc", TABLE]
    assert "-\t5002\t30\n+\t5001\t0\n" in editor.diff()
    editor.save()
    assert open_editor(export).balance() == [(5001, 6, 400), (9, 1, 2)]
    assert open_editor(export).shared_lists()[1].entries == ((5001, 60), (5001, 0))


def test_a_lone_table_gains_an_index_and_a_balance_section(tmp_path, open_editor):
    table = write(tmp_path, {"my.etc": table_text(DIRECT).replace("\n", "\r\n")}) / "my.etc"
    editor = open_editor(table)
    editor.convert(Filter(), "shared")
    editor.set_balance([(1, 2, 3)])
    editor.save()
    assert (open_editor(table).shared_lists()[1].entries, open_editor(table).balance()) == (
        ((10, 100),),
        [(1, 2, 3)],
    )
    assert all(data.count(b"\n") == data.count(b"\r\n") for data in tree(tmp_path).values())


@pytest.mark.parametrize(
    "edit",
    [
        lambda editor, where: editor.update(where, Change(rates={0: 1})),
        lambda editor, where: editor.update(where, Change(item=3)),
        lambda editor, where: editor.convert(where, "inline"),
        lambda editor, where: editor.copy(where),
        lambda editor, where: editor.remove(where),
    ],
)
def test_a_batch_with_a_raw_record_is_refused_whole_with_the_filter_that_works(tmp_path, open_editor, edit):
    editor = open_editor(write_table(tmp_path, DIRECT, RAW))
    with pytest.raises(LockedRecords) as refusal:
        edit(editor, Filter(monsters=[1]))
    assert (refusal.value.indexes, editor.changed()) == ((1,), [])
    assert refusal.value.diagnostics()[0].help.endswith("--monster 1 --mode 0")
    edit(editor, Filter(monsters=[1], modes=[0]))
    assert RAW in editor.text() and editor.changed()


def test_a_raw_record_takes_source_counts_and_levels(tmp_path, open_editor):
    editor = open_editor(write_table(tmp_path, RAW))
    editor.update(Filter(), Change(source_id=4, attempts={2: 6}, cap=7, level_min=8, level_max=9))
    assert editor.text() == table_text(
        RAW.replace("0 1 10", "0 4 10").replace("1 1 1 1 1 0 0", "1 6 1 1 7 8 9")
    )
    assert refusal_of(lambda: editor.update(Filter(), Change(entries=[])))[0].code == "locked-drop-record"
    assert list(record_odds(editor, 0).not_simulated) == ["monster-4-10"]


@pytest.mark.parametrize(
    "change",
    [
        Change(rates={0: -1}), Change(rates={5: 1}), Change(rates={0: 2**31}), Change(attempts={0: 1}),
        Change(cap="3"), Change(cap=True), Change(level_min=5), Change(source_type=2), Change(mode=5),
        Change(entries=[(1, 1)]), Change(mode=1, entries=[(1, -1)]), Change(mode=1, entries=[(1,)]),
        Change(mode=2, lists=[99]), Change(rates={0: 1}, times=2), Change(mode="inlin"),
    ],
)  # fmt: skip
def test_a_bad_value_changes_nothing(editor, change):
    refusal_of(lambda: editor.update(at(0), change))
    assert (editor.changed(), editor.can_undo) == ([], False)


def test_form_and_text_share_one_history_and_a_stale_form_is_refused(editor, export, open_editor):
    original, form = editor.text(), editor.revision
    with editor.step(revision=form):
        editor.set_text(original.replace("200000", "200001"))
    for stale in (form, open_editor(export).revision):
        with pytest.raises(Refusal, match="has changed"), editor.step(revision=stale):
            editor.update(at(0), Change(rates={0: 5}))
        for action in (editor.undo, editor.redo, editor.save):
            with pytest.raises(Refusal, match="has changed"):
                action(revision=stale)
    editor.update(at(0), Change(cap=5))
    assert (editor.records()[0].rates[0], editor.records()[0].cap) == (200001, 5)
    assert [editor.undo(), editor.undo(), editor.undo(), editor.text()] == [True, True, False, original]
    assert editor.redo() and editor.records()[0].rates[0] == 200001
    editor.remove(at(0))
    assert not editor.can_redo


def test_broken_text_may_be_drafted_but_not_saved(editor):
    path = editor.paths()[2]
    editor.set_text("[list] 1", path)
    assert [found.code for found in editor.findings()] == ["unclosed-drop-section"]
    refusal_of(editor.save)
    editor.set_text("[list] 1 -1 [/list]", path)
    assert refusal_of(editor.save)[0].code == "out-of-range"
    refusal_of(lambda: editor.set_text("", "monster/monster.lst"))


def test_an_old_error_does_not_block_an_edit(tmp_path, open_editor):
    editor = open_editor(write_table(tmp_path, DIRECT, DIRECT[:-1] + "9"))
    editor.update(at(0), Change(cap=3))
    assert editor.save().files == (tmp_path / TABLE,)


def test_a_step_is_all_or_nothing(editor):
    with pytest.raises(Refusal), editor.step():
        editor.remove(at(0))
        editor.remove(at(99))
    assert (editor.changed(), editor.can_undo) == ([], False)


@pytest.mark.parametrize("source", ["export", "archive"])
def test_every_save_keeps_a_backup(request, open_editor, source):
    path = request.getfixturevalue(source)
    file = path if path.is_file() else path / TABLE
    editor, versions = open_editor(path), []
    assert editor.save().files == ()
    for cap in (7, 8):
        before = file.read_bytes()
        editor.update(at(0), Change(cap=cap))
        versions.append((*editor.save().backups, before))
    assert [(backup.name, backup.read_bytes() == data) for backup, data in versions] == [
        (f"{file.name}.bak", True), (f"{file.name}.bak.2", True)
    ]  # fmt: skip
    assert open_editor(versions[1][0]).records()[0].cap == 7


@pytest.mark.parametrize("source", ["export", "archive"])
def test_a_file_that_changed_on_disk_is_not_overwritten(request, open_editor, tmp_path, source):
    path = request.getfixturevalue(source)
    file = path if path.is_file() else path / TABLE
    mine, theirs, status = open_editor(path), open_editor(path), file.stat()
    mine.update(at(0), Change(cap=7))
    mine.set_shared_list(1, [])
    theirs.update(at(0), Change(cap=8))
    theirs.save()
    os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))
    before = tree(tmp_path)
    assert refusal_of(mine.save)[0].code == "drop-file-changed"
    assert tree(tmp_path) == before


def test_scaling_rounds_down_and_stops_at_a_million(editor):
    editor.update(at(2), Change(cap=2, times="3.3"))
    [record] = editor.records(at(2))
    assert (record.rates, record.cap) == ((412_500, 618_750, 825_000, 1_000_000, 1_000_000), 2)


def test_a_list_that_left_the_index_is_still_saved_somewhere(editor, export):
    index = editor.paths()[1]
    registered = editor.text(index)
    editor.add_shared_list([(5001, 1)], name="stray")
    editor.set_text(registered, index)
    assert list(map(editor.location, editor.changed())) == [export / "etc/independentdrop/3_stray.etc"]


@pytest.mark.parametrize("source", ["export", "archive"])
def test_known_ids_and_where_a_save_goes(request, open_editor, source):
    editor = open_editor(request.getfixturevalue(source))
    editor.name("item", 77)
    assert (editor.known_ids("item"), editor.known_ids("apc")) == ([5001, 5002, 5003, 6001, 6002], [101])
    editor.convert(at(3), "shared")
    assert {editor.location(path) for path in editor.changed()} == set(editor.save().files)


def test_saving_elsewhere(editor, export, tmp_path, open_editor):
    before = tree(export)
    editor.convert(at(3), "shared")
    assert "3 files" in refusal_of(lambda: editor.save(tmp_path / "one.etc"))[0].message
    refusal_of(lambda: editor.save(tmp_path / "one.pvf"))
    editor.save(tmp_path / "copy")
    assert open_editor(tmp_path / "copy").records() == editor.records()
    assert tree(export) == before


def random_edit(editor, dice):
    """Make an edit, and return the records' values as they should then be."""
    records = editor.records()
    wanted = [(r.source_id, r.rates, r.cap, r.mode, r.entries, r.raw) for r in records]
    index = dice.randrange(len(records))
    source, rates, cap, mode, entries, raw = wanted[index]
    match dice.randrange(7):
        case 0:
            editor.update(at(index), Change(rates={0: 77}, cap=index))
            wanted[index] = (source, (77, *rates[1:]), index, mode, entries, raw)
        case 1:
            editor.copy(at(index))
            wanted.insert(index, wanted[index])
        case 2 if len(records) > 2:
            pair = {index, min(index + 1, len(records) - 1)}
            editor.remove(at(*pair))
            wanted = [values for number, values in enumerate(wanted) if number not in pair]
        case 3:
            editor.add(Change(source_id=5, entries=[(1, 1)]))
            wanted.append((5, (0,) * 5, 1, 1, ((1, 1),), ""))
        case 4:
            rows = [row for row in entries if dice.random() < 0.6]
            rows.insert(dice.randint(0, len(rows)), (dice.randrange(3), 0))
            editor.update(at(index), Change(mode=1, entries=rows))
            wanted[index] = (source, rates, cap, 1, tuple(rows), raw)
        case 5:
            target = dice.choice([0, 2])
            editor.convert(at(index), target, item=None if target else 4)
            wanted[index] = (source, rates, cap, target, (), raw)
        case _:
            editor.set_balance([(index, 1, 2)] * dice.randrange(3))
    return wanted


CRAMPED = f"[independent drop]{INLINE}[list]1 2/*c*/3 4[/list]{DIRECT} {RAW}"
CRAMPED += f"{INLINE}[list][/list][/independent drop]"


@pytest.mark.parametrize(
    "name",
    ["cramped", "synthetic/mode2", "synthetic/mode5", "synthetic/unknown", "archives/synthetic-mode2.pvf"],
)
@pytest.mark.parametrize("seed", range(3))
def test_random_edits_do_what_they_say_and_undo_restores_the_bytes(
    request, tmp_path, open_editor, name, seed
):
    if name == "cramped":
        source = write(tmp_path, {TABLE: CRAMPED})
    else:
        source = writable_copy(request.getfixturevalue("dnf") / name, tmp_path / name)
    original, editor, dice = tree(tmp_path), open_editor(source), random.Random(seed)
    for _ in range(40):
        try:
            wanted = random_edit(editor, dice)
        except LockedRecords:
            continue
        assert [(r.source_id, r.rates, r.cap, r.mode, r.entries, r.raw) for r in editor.records()] == wanted
    assert editor.changed()
    # An archive's string table may only grow, so only text can be restored from beyond a save.
    editor.save(tmp_path / "edited.pvf" if source.is_file() else None)
    while editor.undo():
        pass
    editor.save(tmp_path / name if source.is_file() else None)
    assert {path: data for path, data in tree(tmp_path).items() if path in original} == original
    if source.is_file():
        editor.save(tmp_path / "undone.pvf")
        assert (tmp_path / "undone.pvf").read_bytes() == source.read_bytes()
