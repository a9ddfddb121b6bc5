import pytest

import modwright
from drops_support import DIRECT, patch, refusal_of, table_text, write_table
from kit import write_mod
from modwright_drops import Change, Filter, Kill, drop_table
from modwright_drops.reapply import write_back


@pytest.fixture
def load(tmp_path, export, plugins):
    def load_mods(*texts):
        mods = [write_mod(tmp_path, f"m{n}", text, '[depends]\nmarsh = "*"') for n, text in enumerate(texts)]
        return modwright.load([export.parent, *mods], plugins=plugins)

    return load_mods


def test_two_authors_merge_and_only_their_tokens_change(load, editor):
    original = editor.text()
    content = load(
        patch("monster-102-5002", 'multiply = { "rates.0" = 200 }'),
        patch("monster-102-5002", "set = { cap = 4 }")
        + patch("monster-102-0", 'set = { "list[item=6002].weight" = 11 }'),
    )
    assert write_back(content, editor).applied.changed == ["marsh:monster-102-5002", "marsh:monster-102-0"]
    edits = {
        "\t125000\t187500.5": "\t250000\t187500.5",
        "\t1\t2\t3\t4\t3\t": "\t1\t2\t3\t4\t4\t",
        "6002\t10": "6002\t11",
    }
    for old, new in edits.items():
        original = original.replace(old, new)
    assert editor.text() == original
    assert editor.undo() and not editor.changed()


EVERYTHING = f"""
{patch("monster-101-5001", 'set = { mode = "inline", list = [{ item = 9, weight = 2 }] }')}
{patch("monster-102-0", 'set = { mode = "direct", item = 8, list = [] }')}
{patch("monster-103-5003", "disable = true")}
{patch("apc-101-6002", 'set = { source_type = "monster", job = -1 }')}
{patch("monster-103-0", 'append = { lists = ["mine"] }')}
{patch("list-1", "append = { list = [{ item = 7, weight = 5 }] }", "drop_list")}
{patch("balance-5001", "set = { slope = 100 }", "drop_balance")}
[drop_list.mine]
list = [{{ item = 6, weight = 50 }}]
[drop_balance.eight]
item = 8
threshold = 1
slope = 10
[drop_rule.new]
source = 104
mode = "shared"
lists = ["mine", "marsh:list-2"]
rates = [1, 2, 3, 4, 5]
attempts = [1, 2, 3, 4]
[drop_rule.twin]
extends = "marsh:monster-102-5002"
"""


@pytest.mark.parametrize("source", ["export", "archive"])
def test_the_saved_files_drop_what_the_mods_do_and_a_second_run_changes_nothing(
    request, load, open_editor, source
):
    path, content = request.getfixturevalue(source), load(EVERYTHING)
    editor = open_editor(path)
    write_back(content, editor)
    editor.save()
    saved = open_editor(path)
    assert len(saved.records()) == 8 and saved.findings() == []
    for kill in (
        Kill(source, difficulty=1, party=4, level=25, party_level=35) for source in (101, 102, 103, 104)
    ):
        wanted = {row.item: row.expected for row in drop_table(content).odds(kill).rows}
        assert {row.item: row.expected for row in saved.table().odds(kill).rows} == pytest.approx(wanted)
    write_back(content, saved)
    assert saved.changed() == []


def test_removing_one_of_two_repeats_twice_removes_one(tmp_path, export, load, open_editor):
    (export / "etc/independent_drop.etc").write_text(table_text(DIRECT, DIRECT), "ascii")
    content = load(patch("monster-1-10", "disable = true"))
    editor = open_editor(write_table(tmp_path / "target", DIRECT, DIRECT))
    assert [len(write_back(content, editor).applied.removed) for _ in range(2)] == [1, 0]


def test_equal_balance_entries_are_each_added_once(load, editor):
    triple = "item = 5001\nthreshold = 1\nslope = 2\n"
    content = load(
        f"[drop_balance.a]\n{triple}[drop_balance.b]\n{triple}",
        patch("balance-5001", "disable = true", "drop_balance"),
    )
    for _ in range(2):
        write_back(content, editor)
        assert editor.balance() == [(5001, 1, 2)] * 2


def test_the_targets_own_changes_are_kept_or_conflict(load, editor):
    content = load(patch("monster-101-5001", 'set = { "rates.0" = 7 }'))
    editor.update(Filter(indexes=[0]), Change(rates={0: 5}, cap=9))
    before = editor.text()
    [found] = refusal_of(lambda: write_back(content, editor))
    assert (found.code, found.mod, found.line, editor.text()) == ("drop-write-back", "m0", 4, before)
    write_back(content, editor, force=True)
    assert (editor.records()[0].rates[0], editor.records()[0].cap) == (7, 9)
    editor.remove(Filter(indexes=[0]))
    assert "no such entry" in refusal_of(lambda: write_back(content, editor))[0].message


@pytest.mark.parametrize(
    "text",
    [
        patch("monster-101-5001", 'set = { item = "ruby" }'),
        patch("list-1", 'append = { list = [{ item = "ruby" }] }', "drop_list"),
        '[drop_rule.x]\nsource = "ogre"\nitem = 1\nrates = [1, 1, 1, 1, 1]',
    ],
)
def test_names_cannot_be_written(load, editor, text):
    assert "only numbers" in refusal_of(lambda: write_back(load(text), editor))[0].message
    assert editor.changed() == []


def shared_record(list_id, rate):
    return f"0 1 0 {rate} 0 0 0 0 1 1 1 1 1 0 0 -1 2 [list] {list_id} [/list]"


def test_a_patch_follows_its_record_when_an_update_renumbers_and_edits_the_repeats(export, load, open_editor):
    table = export / "etc/independent_drop.etc"
    table.write_text(table_text(shared_record(1, 10), shared_record(2, 20)), "ascii")
    second, first = (load(patch(f"monster-1-0{number}", "set = { cap = 9 }")) for number in ("#2", ""))
    table.write_text(table_text(shared_record(2, 21)), "ascii")
    editor = open_editor(export)
    assert "no such entry" in refusal_of(lambda: write_back(first, editor))[0].message
    write_back(second, editor)
    assert [(record.lists, record.rates[0], record.cap) for record in editor.records()] == [((2,), 21, 9)]


def test_a_patch_is_not_guessed_onto_the_one_that_is_left_of_two_alike(export, load, open_editor):
    table = export / "etc/independent_drop.etc"
    table.write_text(table_text(shared_record(1, 10), shared_record(1, 20)), "ascii")
    content = load(patch("monster-1-0", "set = { cap = 9 }"))
    table.write_text(table_text(shared_record(1, 21)), "ascii")
    assert "no such entry" in refusal_of(lambda: write_back(content, open_editor(export)))[0].message


@pytest.mark.parametrize("update", ["edit", "remove"])
def test_a_copy_of_a_record_that_the_target_has_outgrown_is_a_conflict(load, editor, update):
    content, rat = load('[drop_rule.again]\nextends = "marsh:monster-101-5001"'), Filter(indexes=[0])
    editor.remove(rat) if update == "remove" else editor.update(rat, Change(rates={0: 7}))
    [found] = refusal_of(lambda: write_back(content, editor))
    assert "copies `marsh:monster-101-5001`" in found.message
    assert write_back(content, editor, force=True).applied.added == ["m0:again"]


def test_the_rules_of_unrelated_mods_stay_out(tmp_path, export, editor, plugins):
    other = write_mod(tmp_path, "other", "[drop_rule.x]\nsource = 1\nitem = 1\nrates = [1, 1, 1, 1, 1]")
    write_back(modwright.load([export.parent, other], plugins=plugins), editor)
    assert editor.changed() == []
    assert (
        "imports a drop table" in refusal_of(lambda: write_back(modwright.load([other]), editor))[0].message
    )
