import shutil
import subprocess
import sys
import zipfile
from pathlib import PureWindowsPath

import pytest
from lsprotocol import types

import modwright
from game_kit import does, relic
from kit import cli_json, item, rule, rules, write_mod
from lsp_kit import Editor
from modwright_lsp.document import path_of

FAULTS = (
    "[card.a]\ncost = 9\n[card.b]\ncots = 1\n"
    '[charm.c]\nrules = [{ on = "hit", do = [{ effect = "add_card" }] }]\n'
    + relic("d", does("card_played", "gain_energy"))
    + relic("e", does("hit", "gain_block", 1, 'when = "hp > 300"'))
)


def test_unsaved_text_gets_what_check_gives_once_it_is_saved(editor, game):
    editor.type(game.new, FAULTS)
    shown = editor.diagnostics(game.new)
    assert not game.new.exists()
    game.new.write_text(FAULTS, "utf-8")
    checked = cli_json("check", game.root / "mods", "--base", game.root / "base", status=1)["diagnostics"]
    assert {"no-deck-charms", "energy-budget", "out-of-range", "never-true"} <= {d["code"] for d in checked}
    assert [
        (
            d.code,
            d.severity,
            d.range.start.line + 1,
            d.range.start.character + 1,
            d.range.end.character + 1,
            d.message,
        )
        for d in shown
    ] == [
        (
            *(d["code"], {"error": 1, "warning": 2}[d["severity"]], d["line"], d["column"], d["end_column"]),
            f"{d['message']}\n{d['help']}".strip(),
        )
        for d in checked
    ]


def test_an_edit_that_breaks_a_closed_file_shows_there_until_it_is_undone(editor, game):
    game.mine.write_text('[card.own]\nextends = "reef:coral"\n', "utf-8")
    editor.type(game.reef, "[card.kelp]\ncost = 2\n")
    (broken,) = editor.diagnostics(game.mine)
    assert (broken.code, editor.marked(game.mine, broken.range)) == ("dangling-reference", '"reef:coral"')
    editor.type(game.reef)
    assert editor.codes(game.mine) == []


def test_closing_without_saving_goes_back_to_the_disk(editor, game):
    editor.type(game.reef)
    editor.type(game.mine, "[card.own\n")
    assert editor.codes(game.mine) == ["syntax-error"]
    editor.close(game.mine)
    editor.wait_until(lambda: not editor.shown(game.mine))


def test_the_definition_is_checked_and_judges_the_mods_anew(editor, game):
    text = game.definition.read_text("utf-8")
    editor.type(game.definition, text.replace("range = [0, 5]", "range = [0, 1]"))
    assert editor.codes(game.reef) == ["out-of-range"]
    editor.type(game.definition, text.replace("forbid =", "forbod ="))
    assert "unknown-key" in editor.codes(game.definition)


def test_a_note_points_at_the_other_place(editor, game):
    editor.type(game.new, "[card.own]\ncost = 1\n")
    (twice,) = editor.diagnostics(game.new)
    assert [editor.described(each.location) for each in twice.related_information] == [
        "mine/items.toml:1 own"
    ]


def test_changes_on_disk_are_noticed_without_a_word_from_the_editor(editor, game):
    editor.type(game.mine, '[card.own]\nextends = "reef:coral"\n')
    assert editor.codes(game.mine) == []
    game.reef.write_text("", "utf-8")
    editor.wait_until(lambda: editor.shown(game.mine))
    game.reef.with_name("more.toml").write_text("[card.coral]\ncost = 1\n", "utf-8")
    editor.wait_until(lambda: not editor.shown(game.mine))
    project = game.root / "modwright.toml"
    project.write_text('base = "nowhere"\n', "utf-8")
    editor.wait_until(lambda: [found.code for found in editor.shown(project)] == ["path-not-found"])


def test_without_a_project_the_mod_and_the_dependencies_beside_it_load_on_the_bundled_base(editor, tmp_path):
    write_mod(tmp_path, "needed", item("bell", rules(rule("battle_start", "grant_ap 1"))))
    write_mod(tmp_path, "unrelated", "[broken")
    file = write_mod(tmp_path, "mine", manifest='depends = { needed = "*" }') / "deep" / "items.toml"
    file.parent.mkdir()
    editor.type(file, '[treasure.x]\nextends = "needed:bell"\ntier = "comon"\n')
    assert editor.codes(file) == ["unknown-term"]
    assert editor.shown(tmp_path / "unrelated" / "items.toml") == []


def test_a_working_copy_takes_the_place_of_the_installed_one(editor, game):
    copy = shutil.copytree(game.mine.parent, game.root / "work" / "mine")
    editor.type(copy / "items.toml", '[card.own]\nextends = "reef:coral"\ncost = 7\n')
    assert editor.codes(copy / "items.toml") == ["out-of-range"]
    assert editor.shown(copy / "mod.toml") == editor.shown(game.mine.with_name("mod.toml")) == []


def test_a_fault_in_a_zip_shows_in_the_open_file_with_its_path(editor, game):
    with zipfile.ZipFile(game.root / "mods" / "packed.zip", "w") as archive:
        archive.writestr("mod.toml", 'id = "packed"\nversion = "1"\n')
        archive.writestr("cards.toml", "[card.x]\ncost = 77\n")
    editor.type(game.mine)
    (found,) = editor.diagnostics(game.mine)
    assert "packed.zip/cards.toml:2: " in found.message


def test_an_open_scenario_has_its_keys_checked(editor, game):
    file = game.mine.parent / "tests" / "a.toml"
    editor.type(file, "[scenario.a]\nloadot = []\n")
    assert editor.codes(file) == ["unknown-key"]


def test_other_toml_is_left_alone(editor, game, tmp_path_factory):
    for file in (tmp_path_factory.mktemp("rust") / "Cargo.toml", game.mine.with_name("pyproject.toml")):
        at = editor.type(file, "[package‸\n")
        assert (editor.codes(file), editor.completion(at), editor.hover(at)) == ([], None, None)


def test_no_result_is_published_over_a_newer_one(editor, game):
    cost_of = {}
    for cost in range(10, 60):
        editor.type(game.mine, f"[card.own]\ncost = {cost}\n")
        cost_of[editor.version] = cost
        if cost % 10 == 0:
            editor.diagnostics(game.mine)
    editor.diagnostics(game.mine)
    published = [each for each in editor.published if each.uri == game.mine.as_uri()]
    versions = [each.version for each in published]
    assert versions == sorted(versions) and len(versions) > 5
    assert all(str(cost_of[each.version]) in each.diagnostics[0].message for each in published)


LINE = 'card.own = { name = "潮汐🌊\u2028", cost = 9 }'


@pytest.mark.parametrize(("encodings", "column"), [(None, 36), (["utf-8"], 44), (["utf-32", "utf-16"], 35)])
def test_columns_are_counted_as_the_editor_counts_them(game, encodings, column):
    editor = Editor("neovim", encodings)
    try:
        editor.type(game.mine, f"# 🌊\u2028\r\n{LINE}\r\n")
        (found,) = editor.diagnostics(game.mine)
        assert found.range == types.Range(types.Position(1, column), types.Position(1, column + 1))
        assert "0 to 5" in editor.hover(editor.point(game.mine, "c‸ost"))
    finally:
        editor.quit()


def test_a_byte_order_mark_counts_only_if_the_editor_sends_it(editor, game):
    game.reef.write_text("card.coral.cost = 9\r\n", "utf-8-sig")
    editor.type(game.mine, "\ufeffcard.own.cost = 8\r\n")
    for file, value in ((game.reef, "9"), (game.mine, "8")):
        assert [editor.marked(file, found.range) for found in editor.diagnostics(file)] == [value]


def test_results_go_to_the_uri_as_the_editor_spelled_it(editor, tmp_path):
    file = write_mod(tmp_path / "我的 模组#1%;", "mine", "[x") / "items.toml"
    editor.type(file.with_name("mod.toml"))
    assert editor.codes(file) == ["syntax-error"]
    uri = file.as_uri().replace("items", "%69tems").replace("%E6", "%e6")
    editor.type(file, uri=uri)
    assert editor.codes(file) == ["syntax-error"]
    assert editor.published[-1].uri == uri


@pytest.mark.parametrize(
    ("uri", "path"),
    [
        ("file:///c%3A/My%20Mods/%E6%BD%AE/mod.toml", r"C:\My Mods\潮\mod.toml"),
        ("file:///C:/mods/mod.toml", r"C:\mods\mod.toml"),
        ("file://server/share/mod.toml", r"\\server\share\mod.toml"),
    ],
)
def test_windows_uris(uri, path):
    assert PureWindowsPath(str(path_of(uri))) == PureWindowsPath(path)


def test_messages_follow_the_editor_and_its_folder_is_checked_before_a_file_is_open(game):
    game.reef.write_text("[card.coral]\ncost = 9\n", "utf-8")
    editor = Editor(like=None, root=game.root, locale="zh-cn")
    try:
        editor.wait_until(lambda: editor.shown(game.reef))
        flags = ("--base", game.root / "base", "--lang", "zh-CN")
        (checked,) = cli_json("check", game.reef.parent, *flags, status=1)["diagnostics"]
        assert editor.shown(game.reef)[0].message.startswith(checked["message"])
        at = editor.type(game.new, relic("a", does("h‸it", "gain_block")))
        assert editor.hover(at).startswith("hit · 事件\n\n敌人发动了攻击。")
    finally:
        editor.quit()


def test_registering_the_plugin_does_not_import_pygls():
    code = "import sys, modwright; assert 'lsp' in modwright.Plugins().loaded; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"pygls", "lsprotocol"} & set(modules.split())


def test_a_mod_that_the_list_switches_off_is_checked_only_once_it_is_opened(editor, game):
    (game.root / "modwright.toml").write_text(
        'base = "base"\nmods = ["mods"]\nmod_list = "list.toml"\n', "utf-8"
    )
    modwright.ModList(game.root / "list.toml", game.root / "mods", base=game.root / "base").disable(
        "stranger"
    )
    stranger = game.root / "mods" / "stranger" / "items.toml"
    stranger.write_text("[card.odd]\ncost = 9\n", "utf-8")
    editor.type(game.mine)
    assert editor.codes(stranger) == []
    editor.type(stranger)
    assert editor.codes(stranger) == ["out-of-range"]
