import shutil

import pytest
from pygls.exceptions import JsonRpcException

import modwright
from game_kit import does, relic
from kit import REPOSITORY, cli, cli_json, patch, tidy, write_mod

USES = tidy("""
    # 珊瑚 coral
    [card.own]
    extends = "reef:coral"
    name = "coral"

    [relic.net]
    rules = [{ on = "card_played", when = "'🌊' != 'coral' and \\"reef:coral\\" == card", do = [{ effect = "add_card", card = 'reef:coral' }] }]

    [[patch]]
    kind = "card"
    id = "reef:coral"
    set.cost = 1
""")  # noqa: E501
SCENARIO = tidy("""
    [scenario.coral]
    loadout = ["net"]
    facts = { hp = 1, is_boss = false, card_type = "skill", card = "reef:coral" }
    steps = [{ emit = "card_played", expect.commands = [{ effect = "add_card", card = "reef:coral" }] }]
""")


def save(texts):
    for path, text in texts.items():
        path.write_bytes(text.encode())


def test_rename_updates_references_translations_and_scenarios(editor, game):
    files = {"items.toml": USES.replace("\n", "\r\n").encode(), "tests/a.toml": SCENARIO}
    mine = write_mod(game.root / "mods", "mine", manifest='depends.reef = "*"', files=files)
    reef = write_mod(game.root / "mods", "reef", files={"locale/zh-CN.toml": 'card.coral.name = "珊瑚"\n'})
    texts = editor.rename(editor.point(game.mine, 'id = "reef:co‸ral'), "kelp")
    assert texts == {
        game.reef: '[card.kelp]\nname = "Coral"\ncost = 2\nrenamed_from = ["coral"]\n',
        reef / "locale" / "zh-CN.toml": 'card.kelp.name = "珊瑚"\n',
        game.mine: USES.replace("reef:coral", "reef:kelp").replace("\n", "\r\n"),
        mine / "tests" / "a.toml": SCENARIO.replace("reef:coral", "reef:kelp"),
    }
    save(texts)
    cli("test", mine, "--mods", reef, "--base", game.root / "base")


def test_rename_follows_an_id_that_a_scenario_gives_with_its_kind(editor, game):
    text = tidy("""
        [scenario.both]
        loadout = ["relic/shell", "charm/shell"]
        expect.counters = { "relic/base:shell" = { cracks = 0 } }
    """)
    editor.type(game.new, "[charm.shell]\n")
    scenario = game.mine.parent / "tests" / "a.toml"
    editor.type(scenario, text)
    texts = editor.rename(editor.point(game.base, "relic.sh‸ell"), "conch")
    assert texts[scenario] == text.replace("relic/shell", "relic/conch").replace("base:shell", "base:conch")


@pytest.mark.parametrize(
    "operation",
    [
        'set = { "rules.0.do[card=coral].effect" = "add_card" }',
        'set = { "rules.0.do[card=reef:coral].card" = "strike" }',
        'remove = { "rules.0.do" = [{ card = "reef:coral" }] }',
    ],
)
def test_rename_follows_the_ids_by_which_a_patch_picks_an_effect(editor, game, operation):
    effects = '{ effect = "add_card", card = "coral" }, { effect = "gain_block", amount = 1 }'
    editor.type(game.reef, "[card.coral]\ncost = 2\n" + relic("net", f'on = "hit", do = [{effects}]'))
    text = f'[[patch]]\nkind = "relic"\nid = "reef:net"\n{operation}\n'
    editor.type(game.mine, text)
    texts = editor.rename(editor.point(game.reef, "card.co‸ral"), "kelp")
    assert texts[game.mine] == text.replace("coral", "kelp")


def test_rename_reaches_a_mod_that_the_players_list_switches_off(editor, game):
    project = game.root / "modwright.toml"
    project.write_text(project.read_text("utf-8") + 'mod_list = "list.toml"\n', "utf-8")
    (game.root / "list.toml").write_text("mod.mine.enabled = false\n", "utf-8")
    game.mine.write_bytes(b'[card.own]\nextends = "reef:coral"\n')
    texts = editor.rename(editor.point(game.reef, "card.co‸ral"), "kelp")
    assert texts[game.mine] == '[card.own]\nextends = "reef:kelp"\n'


def test_renaming_back_swaps_the_earlier_name(editor, game):
    at = editor.type(game.mine, '[card.‸b]\nrenamed_from = ["z", "a"]\ncost = 1\n')
    assert editor.rename(at, "a") == {game.mine: '[card.a]\nrenamed_from = ["z", "b"]\ncost = 1\n'}


def test_no_reference_changes_its_meaning(editor, game):
    editor.type(game.new, '[card.x]\nextends = "strike"\n')
    takes_the_name_of_bases = editor.rename(editor.point(game.mine, "o‸wn"), "strike")
    assert takes_the_name_of_bases[game.new] == '[card.x]\nextends = "base:strike"\n'
    locale = game.mine.parent / "locale" / "de.toml"
    editor.type(locale, 'card.strike.name = "Hieb"\n')
    takes_the_name_of_a_mods = editor.rename(editor.point(game.base, "str‸ike"), "own")
    assert takes_the_name_of_a_mods[game.new] == '[card.x]\nextends = "base:own"\n'
    assert takes_the_name_of_a_mods[locale] == 'card."base:own".name = "Hieb"\n'
    assert "card == 'own'" in takes_the_name_of_a_mods[game.base]


@pytest.mark.parametrize(
    ("text", "name", "reason"),
    [
        ("[card.‸a]\ncost = 1", "Big Name", "is not an id"),
        ("[card.‸a]\ncost = 1", "own", "already means `mine:own`"),
        ('[card.‸a]\ncost = 1\n[card.b]\ncost = 1\nrenamed_from = ["c"]', "c", "already means `mine:b`"),
        ("[card.a]\nco‸st = 1", "b", "Only an entry"),
        ("[card.‸a]\ncost = ", "b", "new.toml has errors"),
    ],
)
def test_a_rename_that_would_do_harm_is_refused(editor, game, text, name, reason):
    with pytest.raises(JsonRpcException, match=reason):
        editor.rename(editor.type(game.new, text), name)


def test_the_installed_base_is_never_edited(editor, tmp_path):
    file = write_mod(tmp_path, "mine") / "items.toml"
    with pytest.raises(JsonRpcException, match="installed base"):
        editor.rename(editor.type(file, patch("base:reserve‸_jar", "add.unlock.keystones = 1")), "pot")


@pytest.mark.parametrize("project", ["mods", "examples/caravan"])
def test_after_entries_of_the_bundled_mods_are_renamed_their_scenarios_pass(editor, tmp_path, project):
    root = shutil.copytree(REPOSITORY / project, tmp_path / "copy")
    base, mods = root / "base", root / "mods" if project != "mods" else root
    (root / "modwright.toml").write_text(
        f'base = "base"\nmods = ["{mods.relative_to(root).as_posix()}"]', "utf-8"
    )
    before = modwright.load([mods], base=base)
    played = "".join(path.read_text("utf-8") for path in root.rglob("tests/*.toml"))
    entries = [
        entry for kind in before.kinds for entry in before.entries(kind).values() if not entry.imported
    ]
    named = [entry for entry in entries if entry.id.partition(":")[2] in played and entry.kind != "delve"]
    renamed = named[::5]
    for entry in renamed:
        name = entry.id.partition(":")[2]
        at = editor.point(entry.place().file.disk, f"[{entry.kind}.‸{name}]")
        texts = editor.rename(at, f"{name}_2")
        # Without its earlier name, any reference that was missed is an error.
        save({path: text.replace(f'renamed_from = ["{name}"]\n', "") for path, text in texts.items()})
        editor.close()
    assert len(renamed) > 2
    assert cli_json("check", mods, "--base", base)["diagnostics"] == []
    cli("test", mods, base, "--base", base)


FIXABLE = [
    "[crad.a]\ncost = 1\n[crad.b]\ncost = 2\n",
    'card.a = { name = "潮🌊", csot = 1 }\r\n',
    '[card.a]\ncost = "1"  # one\n',
    '[relic.a]\nrarity = "Rare"\n',
    '[relic.a]\ntags = "sea"\n',
    "[relic.a]\r\nname ＝ “潮，汐”\r\n",
    relic("a", does("struck", "gain_block")),
    patch("base:shell", 'set = { "rules.0.wehn" = "hp > 1" }', "relic"),
]


def fixed_by_check(game, text):
    game.new.write_bytes(text.encode())
    cli("check", game.new.parent, "--mods", game.reef.parent, "--base", game.root / "base", "--fix")
    return game.new.read_bytes().decode()


@pytest.mark.parametrize("text", FIXABLE)
def test_a_quick_fix_does_what_check_fix_does(editor, game, text):
    editor.type(game.new, text)
    (found,) = editor.diagnostics(game.new)
    action = editor.actions(game.new, found.range.start.line)[0]
    assert action.diagnostics[0].code == found.code
    assert editor.applied(action.edit) == {game.new: fixed_by_check(game, text)}


def test_fix_all_goes_on_to_the_faults_that_a_fix_uncovers(editor, game):
    text = '[crad.a]\ncsot = "1"\n'
    editor.type(game.new, text)
    assert [action.title for action in editor.actions(game.new, 0)] == ["Change to card"]
    (action,) = editor.actions(game.new, 0, ["source.fixAll"])
    assert editor.applied(action.edit) == {game.new: "[card.a]\ncost = 1\n"}
    assert editor.codes(game.new) == ["unknown-kind"]


def test_no_fix_is_offered_where_none_is_certain(editor, game):
    editor.type(game.new, "[card.a]\ncost = 9\n")
    assert not editor.actions(game.new, 1)
