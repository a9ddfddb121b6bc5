"""Two edits of the same files, merged. The expected result is that of making one after the other."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from drops_support import table_text, write_table
from modwright_drops import Change, Editor, Filter

TABLE = "etc/independent_drop.etc"


def record(source, rate=100):
    return f"0 {source} 10 {rate} 200 300 400 500 1 1 1 1 1 0 0 -1 0"


def merged(tmp_path, plugins, base, ours, theirs, **options):
    editor = Editor(write_table(tmp_path, *theirs).parent.parent, plugins=plugins)
    conflicts = editor.merge({TABLE: table_text(*base)}, {TABLE: table_text(*ours)}, **options)
    return editor.text(), [(conflict.id, conflict.kind) for conflict in conflicts]


A, B, C = map(record, (1, 2, 3))


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "wanted"),
    [
        ([A, B], [A + " // mine", B], [A, "// theirs", B], [A + " // mine", "// theirs", B]),
        ([A, B], [record(1, 7), B], [B, C, A], [B, C, record(1, 7)]),
        ([A, B], [B, A], [A, B, C], [B, A, C]),
        ([A, B], [A, B, C], [A, B, C], [A, B, C]),
        ([A, A, B], [A, record(1, 7), B], [C, A, A], [C, A, record(1, 7)]),
        ([A, B], [record(1, 7), B], [f"{A} {record(2, 8)}"], [f"{record(1, 7)} {record(2, 8)}"]),
        ([A, B], [record(9), B], [record(1, 7), B], [record(9, 7), B]),
        ([A, B], [B], ["// keep", A, B], ["// keep", B]),
    ],
)
def test_text_is_merged_without_loss(tmp_path, plugins, base, ours, theirs, wanted):
    text, conflicts = merged(tmp_path, plugins, base, ours, theirs)
    assert (text, conflicts) == (table_text(*wanted), [])


@pytest.mark.parametrize(
    ("ours", "theirs", "kind"),
    [
        ([record(1, 7)], [record(1, 8)], "number"),
        ([], [record(1, 8)], "removed_by_us"),
        ([record(1, 7)], [], "removed_by_them"),
        ([A, record(1, 7)], [A, record(1, 8)], "added"),
        ([A + " // mine"], [A + " // theirs"], "text"),
    ],
)
def test_a_conflict_is_named_and_goes_either_way(tmp_path, plugins, ours, theirs, kind):
    for wins, winner in (((), theirs), ((kind,), ours)):
        text, [(id, found)] = merged(tmp_path, plugins, [A], ours, theirs, wins=wins)
        assert (text, id.partition("#")[0], found) == (table_text(*winner), "monster-1-10", kind)


ACTIONS = {
    "rate": lambda editor, where: editor.update(where, Change(rates={1: 7})),
    "remove": lambda editor, where: editor.remove(where),
    "copy": lambda editor, where: editor.copy(where, change=Change(cap=5)),
    "convert": lambda editor, where: editor.convert(where, "inline"),
    "item": lambda editor, where: editor.update(where, Change(item=11)),
}


@settings(max_examples=40)
@given(
    st.dictionaries(st.integers(1, 8), st.tuples(st.booleans(), st.sampled_from(sorted(ACTIONS)))),
    st.booleans(),
)
def test_edits_of_different_records_always_merge(tmp_path_factory, plugins, edits, on_one_line):
    lines = [record(source) for source in range(1, 9)]
    table = write_table(tmp_path_factory.mktemp("t"), *([" ".join(lines)] if on_one_line else lines))
    ours, theirs, both = (Editor(table, plugins=plugins) for _ in range(3))
    for source, (is_ours, action) in edits.items():
        for editor in (ours if is_ours else theirs, both):
            ACTIONS[action](editor, Filter(monsters=[source]))
    assert theirs.merge(*ours.unsaved()) == []
    assert theirs.text().split() == both.text().split()
