import importlib.util
import shutil
from random import Random

import pytest

import modwright
from drops_support import DIRECT, record_odds, table_text, tree
from kit import REPOSITORY, diagnostics, marked, write_mod
from modwright_drops import Change, DropMode, Editor, Filter, Kill, drop_table
from modwright_odds import compare

RULE = '[drop_rule.gem]\nsource = "ogre"\nrates = [500000, 0, 0, 0, 0]\n'
IMPORT = '[[import]]\nloader = "dnf-drops"\npath = "{}"\n'
ON_MARSH = '[depends]\nmarsh = "*"\n'


def means(content, kill):
    return {row.item: row.expected for row in drop_table(content).odds(kill).rows}


def plugin_with(*modes):
    class Plugin:
        @modwright.hookimpl(optionalhook=True)
        def register_drop_modes(self):
            return list(modes)

    return modwright.Plugins(["drops", Plugin()])


def test_the_example_mod():
    content = modwright.load([REPOSITORY / "mods/ogre_drops"], lang="zh-CN")
    assert content.diagnostics == ()
    rows = drop_table(content).odds(Kill("ogre", level=10, party_level=20)).rows
    assert [(row.item, row.name, row.chance) for row in rows] == [
        ("ogre_drops:tusk", "食人魔獠牙", pytest.approx(0.3)),
        ("ogre_drops:bone", "汤骨", pytest.approx(0.095)),
        ("ogre_drops:ladle", "铁汤勺", pytest.approx(0.005)),
    ]


def test_items_need_no_definition_and_attempts_no_cap(tmp_path, plugins):
    mod = write_mod(tmp_path, "m", RULE + 'item = "ruby"\nattempts = [9, 1, 1, 1]')
    content = modwright.load([mod], plugins=plugins)
    assert (content.diagnostics, means(content, Kill("ogre"))) == ((), {"ruby": 4.5})


@pytest.mark.parametrize(
    ("text", "code", "severity", "place"),
    [
        ("", "drop-mode-key", "error", "gem"),
        ('mode = "inlin"', "unknown-drop-mode", "error", '"inlin"'),
        ("mode = 5", "unknown-drop-mode", "warning", "5"),
        ("list = [{ item = 1 }]", "drop-mode-key", "error", "[{ item = 1 }]"),
        ('mode = "inline"\nlist = [{ item = 1, weight = -1 }]', "out-of-range", "error", "-1"),
        ('mode = "inline"\nlist = [{ item = 1, weight = 0 }]', "idle-drop-rule", "warning", "weight = 0"),
        ('mode = "shared"\nlists = ["none"]', "dangling-reference", "error", '"none"'),
        ("item = 1\nlevel_min = 9", "drop-level-gate", "error", "9"),
        ("item = 1\nattempts = [1, 1001, 1, 1]", "out-of-range", "error", "1001"),
        ("item = 1\nattempts = [1, 1, 1, 1, 1]", "out-of-range", "error", "[1, 1, 1, 1, 1]"),
        ("item = 1.5", "wrong-type", "error", "1.5"),
        ('item = "rubi"\n[item.ruby]', "unknown-drop-item", "warning", '"rubi"'),
    ],
)
def test_a_faulty_rule(tmp_path, text, code, severity, place):
    [found] = diagnostics(write_mod(tmp_path, "m", RULE + text), base=False, lang="zh-CN")
    assert (found.code, found.severity) == (code, severity)
    assert place in marked(found)


@pytest.mark.parametrize("form", ["folder", "table", "archive", "zip"])
def test_an_import_rolls_like_its_files(tmp_path, export, archive, editor, plugins, form):
    path = {"table": "Export/etc/independent_drop.etc", "archive": "Script.pvf"}.get(form, "export")
    files = {f"export/{name}": data for name, data in tree(export).items()}
    mod = write_mod(
        tmp_path, "m", manifest=IMPORT.format(path), files=files | {archive.name: archive.read_bytes()}
    )
    if form == "zip":
        mod = shutil.make_archive(tmp_path / "packed", "zip", mod)
    content = modwright.load([mod], plugins=plugins)
    assert content.diagnostics == ()
    assert list(content.all("drop_rule"))[:2] == ["m:monster-101-5001", "m:monster-101-0"]
    for kind, source in editor.table().sources():
        kill = Kill(source, difficulty=1, party=4, source_type=kind, level=20, party_level=30)
        assert drop_table(content).odds(kill).rows == editor.table().odds(kill).rows


@pytest.mark.parametrize("name", ["real", "synthetic/mode2", "synthetic/mode5", "synthetic/unknown"])
def test_what_the_game_tolerates_loads_with_warnings(tmp_path, dnf, plugins, name):
    mod = write_mod(tmp_path, "m", manifest=IMPORT.format("."), files=tree(dnf / name))
    content = modwright.load([mod], plugins=plugins)
    assert len(content.all("drop_rule")) == len(Editor(dnf / name, plugins=plugins).records())
    assert {found.mod for found in content.diagnostics} == {"m"}


def test_a_broken_import_is_told_by_its_line(tmp_path, plugins):
    files = {"a.etc": table_text(DIRECT, "0 1 2")}
    [found] = diagnostics(
        write_mod(tmp_path, "m", manifest=IMPORT.format("a.etc"), files=files), plugins=plugins
    )
    assert (found.code, found.mod, found.line) == ("short-drop-record", "m", 4)


@pytest.mark.parametrize(
    ("operation", "codes"),
    [
        ("set = { cap = 3, level_max = 9 }", []),
        ('set = { "rates.0" = 1 }', ["locked-drop-record"]),
        ('set = { mode = "direct" }', ["locked-drop-record"]),
        ("disable = true", ["locked-drop-record"]),
    ],
)
def test_a_patch_to_a_raw_record(tmp_path, plugins, operation, codes):
    write_mod(
        tmp_path, "marsh", manifest=IMPORT.format("a.etc"), files={"a.etc": table_text(DIRECT[:-1] + "5")}
    )
    write_mod(
        tmp_path, "m", f'[[patch]]\nkind = "drop_rule"\nid = "marsh:monster-1-10"\n{operation}', ON_MARSH
    )
    found = [one for one in diagnostics(tmp_path, plugins=plugins) if one.severity == "error"]
    assert [(one.code, one.mod, one.line) for one in found] == [(code, "m", 4) for code in codes]


def test_an_import_lies_over_its_dependency(tmp_path, export, plugins):
    files = {"etc/independentdrop/1_scraps.etc": "[list] 77 1 [/list]"}
    write_mod(tmp_path, "over", manifest=ON_MARSH + IMPORT.format("."), files=files)
    write_mod(
        tmp_path,
        "late",
        '[[patch]]\nkind = "drop_rule"\nid = "marsh:monster-101-0"\nset = { cap = 0 }',
        ON_MARSH,
    )
    content = modwright.load([tmp_path], plugins=plugins)
    assert means(content, Kill(101)) == pytest.approx({5001: 0.2, 77: 0.05})
    assert [(found.code, found.mod) for found in content.diagnostics] == [("idle-drop-rule", "late")]


@pytest.fixture
def bundle():
    path = REPOSITORY / "examples/acme_plugin/modwright_acme/drop_mode.py"
    spec = importlib.util.spec_from_file_location("drop_mode", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module.Bundle()


def test_the_example_plugins_mode(tmp_path, bundle):
    rule = 'mode = "acme:bundle"\nattempts = [2, 2, 2, 2]'
    rule += '\nlist = [{ item = "oil", weight = 3 }, { item = "rag" }]'
    table = drop_table(modwright.load([write_mod(tmp_path, "m", RULE + rule)], plugins=plugin_with(bundle)))
    rows = compare(table.odds(Kill("ogre")).rows, table.simulate(Kill("ogre"), 2000, Random(1)))
    assert [(row.exact.item, row.exact.chance, row.exact.expected) for row in rows] == [
        ("oil", 0.75, 3),
        ("rag", 0.75, 1),
    ]
    assert rows[0].agrees and rows[0].count == 3 * rows[1].count


def test_a_plugins_mode_is_read_and_edited_in_a_games_table(export, bundle, open_editor):
    editor = Editor(export, plugins=plugin_with(bundle))
    editor.convert(Filter(indexes=[3]), "acme:bundle")
    editor.update(Filter(modes=[20]), Change(rates={0: 1_000_000}))
    assert {row.item: row.expected for row in record_odds(editor, 3).rows} == {6001: 30, 6002: 10}
    editor.save()
    assert "rates" not in open_editor(export).records()[3].editable


def test_two_modes_may_not_share_a_number(tmp_path):
    class Rival(DropMode):
        name, number = "rival:inline", 1

    [found] = diagnostics(write_mod(tmp_path, "m", RULE + "item = 1"), plugins=plugin_with(Rival()))
    assert found.code == "plugin-conflict" and "rival:inline" in found.message
