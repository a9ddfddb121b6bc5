"""The real table and the archives of another program, against the counts and values published with them."""

import struct
from collections import Counter

import pytest

from drops_support import record_odds, tree, unpack, writable_copy
from modwright_drops import Change, Editor, Filter, Kill
from modwright_drops.dnf.binary import StringTable
from modwright_drops.dnf.script import Script

TABLE = "etc/independent_drop.etc"
FOLDERS = ["real", "synthetic/mode2", "synthetic/mode5", "synthetic/unknown"]
ARCHIVES = {"archives/real-table.pvf": (10, 159), "archives/synthetic-mode2.pvf": (16, 31)}


@pytest.fixture(scope="module", params=["real", "archives/real-table.pvf"])
def real(request, dnf, plugins):
    return Editor(dnf / request.param, plugins=plugins)


def numbers(record):
    gates = (record.cap, record.level_min, record.level_max, record.job, record.mode)
    return (record.source_type, record.source_id, record.item, *record.rates, *record.attempts, *gates)


def test_size_and_tokens(dnf):
    content = (dnf / "real" / TABLE).read_bytes()
    assert (len(content), content.count(b"\n")) == (234_204, 9_672)
    script = Script("", content.decode())
    assert len(script) == 52_843
    assert Counter(script.kinds) == {"int": 51_091, "float": 28, "tag": 1_724}


def test_records_and_sources(real):
    records = real.records()
    assert len(records) == 2_473
    assert Counter(record.mode for record in records) == {0: 1_613, 1: 710, 2: 150}
    assert Counter(record.source_type for record in records) == {0: 2_339, 1: 134}
    assert Counter(kind for kind, _ in {(r.source_type, r.source_id) for r in records}) == {0: 504, 1: 97}
    assert sum(int(number) for record in records for number in numbers(record)) == 6_198_310_668
    assert len(records) - len({(numbers(r), r.entries, r.lists) for r in records}) == 41
    assert len({record.id for record in records}) == len(records)


def test_inline_lists(real):
    records = real.records()
    pairs = [pair for record in records for pair in record.entries]
    assert (len(pairs), max(len(record.entries) for record in records)) == (4_461, 21)
    assert (sum(weight for _, weight in pairs), sum(weight == 0 for _, weight in pairs)) == (923_908, 0)
    assert [r.source_id for r in records if len(dict(r.entries)) < len(r.entries)] == [
        751,
        752,
    ]
    assert len(set(dict(pairs)) | {record.item for record in records if record.mode == 0}) == 1_034


def test_shared_lists(real):
    lists, records = real.shared_lists(), real.records(Filter(modes=[2]))
    assert Counter(bool(shared.used_by) for shared in lists.values()) == {True: 75, False: 67}
    assert all(len(record.lists) == 1 and record.lists[0] in lists for record in records)
    sizes = {
        id: (len(s.entries), sum(weight for _, weight in s.entries)) for id, s in lists.items() if s.entries
    }
    assert sizes == {1: (49, 67), 61: (79, 100), 63: (87, 108), 64: (200, 790), 152: (99, 11_700)}
    resolved = [record.source_id for record in records if record.lists[0] in sizes]
    assert (len(resolved), set(resolved)) == (8, {56108, 56722})
    assert Counter((found.code, found.severity) for found in real.findings()) == {
        ("missing-drop-list", "warning"): 137
    }


def test_rates_attempts_and_gates(real):
    records = real.records()

    def count(test):
        return sum(map(test, records))

    floats = Counter(field for r in records for field, n in enumerate(numbers(r), 1) if isinstance(n, float))
    assert floats == {7: 28}
    assert count(lambda r: max(r.rates) > 1_000_000) == 8
    assert max(max(record.rates) for record in records) == 9_000_000
    assert count(lambda r: r.rates[4] > 0) == 125
    assert count(lambda r: len(set(r.attempts)) > 1) == 763
    assert count(lambda r: r.attempts[0] == 0) == 54
    assert count(lambda r: r.cap < max(r.attempts)) == 422
    assert count(lambda r: (r.level_min, r.level_max) != (0, 0)) == 747
    assert count(lambda r: r.job != -1) == 457
    assert count(lambda r: r.job == 0 and (r.level_min, r.level_max) == (0, 0)) == 29
    assert count(lambda r: r.job != -1 and (r.level_min, r.level_max) == (0, 0)) == 29
    assert count(lambda r: r.item == 0 and r.mode == 0) == 0
    assert real.balance() == [(3330, 5, 330), (3331, 5, 500)]


@pytest.mark.parametrize(
    ("difficulty", "party", "mean"),
    [(0, 1, 0.3), (0, 2, 0.9), (0, 3, 1.49757), (0, 4, 2.3293842), (3, 4, 3.7673472), (4, 4, 0)],
)
def test_monster_17(real, difficulty, party, mean):
    odds = real.table().odds(Kill(17, difficulty=difficulty, party=party), rule="monster-17-3229")
    assert sum(row.expected for row in odds.rows) == pytest.approx(mean, abs=5e-8)


def test_a_missing_list_file_is_reported_and_not_taken_for_gold(real):
    record = next(r for r in real.records(Filter(modes=[2])) if r.source_id not in (56108, 56722))
    odds = record_odds(real, record.index)
    assert (odds.rows, list(odds.not_simulated)) == ([], [record.id])


@pytest.mark.parametrize(("name", "counts"), ARCHIVES.items())
def test_archives_save_unchanged(dnf, tmp_path, open_editor, name, counts):
    original = (dnf / name).read_bytes()
    files = dict(unpack(original))
    assert (len(files), StringTable(files["stringtable.bin"], "").count) == counts
    editor = open_editor(dnf / name)
    editor.save(tmp_path / "same.pvf")
    # A blank line is not stored, so this compiles every script again without changing one.
    for path in editor.paths():
        editor.set_text(editor.text(path) + "\n", path)
    editor.save(tmp_path / "compiled.pvf")
    assert (tmp_path / "same.pvf").read_bytes() == (tmp_path / "compiled.pvf").read_bytes() == original


@pytest.mark.parametrize("name", FOLDERS)
def test_text_saves_unchanged(dnf, tmp_path, open_editor, name):
    open_editor(dnf / name).save(tmp_path / "out")
    assert tree(tmp_path / "out") == {
        path: data for path, data in tree(dnf / name).items() if path[:4] == "etc/"
    }


def test_one_rate_edit_changes_one_token_of_the_text(dnf, tmp_path, open_editor):
    editor = open_editor(writable_copy(dnf / "real/etc", tmp_path / "etc"))
    editor.update(Filter(monsters=[17], items=[3229]), Change(rates={1: 7}))
    editor.save()
    old, row = (dnf / "real" / TABLE).read_bytes(), b"\t0\t17\t3229\t300000\t%d\t500000\t"
    assert old.count(row % 400000) == 1
    assert (tmp_path / TABLE).read_bytes() == old.replace(row % 400000, row % 7)


def test_one_rate_edit_changes_one_token_of_the_payload(dnf, tmp_path, open_editor):
    copy = writable_copy(dnf / "archives/real-table.pvf", tmp_path / "Script.pvf")
    files = dict(unpack(copy.read_bytes()))
    editor = open_editor(copy)
    editor.update(Filter(monsters=[17], items=[3229]), Change(rates={1: 7}))
    editor.save()
    old, new = (b"".join(struct.pack("<Bi", 2, n) for n in (17, 3229, 300000, rate)) for rate in (400000, 7))
    assert files[TABLE].count(old) == 1
    assert dict(unpack(copy.read_bytes())) == files | {TABLE: files[TABLE].replace(old, new)}


@pytest.mark.parametrize("name", ["synthetic/mode2", "archives/synthetic-mode2.pvf"])
def test_names_and_shared_odds(dnf, open_editor, name):
    editor = open_editor(dnf / name)
    names = [editor.name("item", id) for id in (8001, 8002, 8003, 8101, 8999)]
    assert names == ["測試礦石", "測試藥草", "", "測試戒指", ""]
    assert (editor.name("monster", 9002), editor.name("apc", 9001)) == ("測試巨魔", "")
    means = {row.item: row.expected for row in editor.table().odds(Kill(9002, party=2)).rows}
    assert means == pytest.approx({0: 150, 8999: 0.75, 8101: 0.25, 8001: 0.25})
    means = {row.item: row.expected for row in record_odds(editor, 1).rows}
    assert means == pytest.approx({8001: 80 / 204, 8003: 120 / 204, 8101: 1 / 204, 8999: 3 / 204})
    assert record_odds(editor, 5, party=2).rows[0].chance == pytest.approx(0.375999, abs=1e-12)


def test_unknown_sections_and_modes(dnf, open_editor):
    editor = open_editor(dnf / "synthetic/unknown")
    assert [(record.mode, record.line) for record in editor.records()] == [
        (0, 9),
        (1, 9),
        (0, 12),
        (9, 18),
        (0, 22),
    ]
    assert "`kept`" in editor.records()[2].raw
    assert Counter(found.code for found in editor.findings()) == {
        "unknown-drop-section": 3,
        "unknown-drop-mode": 1,
    }
    replacing = open_editor(dnf / "synthetic/mode5")
    assert [record.mode for record in replacing.records()] == [0, 5, 5, 1]
    assert {found.severity for found in replacing.findings()} == {"warning"}
