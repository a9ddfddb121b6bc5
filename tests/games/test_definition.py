import subprocess
import sys

import pytest

import modwright
from game_kit import CARDS, DEFINITION, FACTS, check_game, does, load_game, relic, write_base
from kit import cli, codes, diagnostics, marked, only, patch, plugin, write_mod


def test_a_game_has_only_the_words_and_kinds_that_it_declares(tmp_path):
    content = load_game(tmp_path)
    assert (content.game.id, content.kinds, content.plugins.loaded) == ("tide", ("card", "relic"), {})
    assert list(content.vocabulary.effects) == ["gain_block", "deal_damage", "gain_energy", "add_card"]
    found = check_game(tmp_path, relic("x", does("round_start", "grant_ap")))
    assert [(d.code, marked(d)) for d in found] == [
        ("unknown-term", '"round_start"'),
        ("unknown-term", '"grant_ap"'),
    ]


def test_with_no_plugin_and_no_base_there_is_no_event_and_no_effect():
    vocabulary = modwright.load(base=False, plugins=[]).vocabulary
    assert not (vocabulary.events or vocabulary.effects or vocabulary.facts or vocabulary.resources)
    assert list(vocabulary.operators) == ["==", "!=", "<", "<=", ">", ">=", "in"]


def test_a_kind_may_share_its_name_with_one_of_a_plugin_that_the_game_does_not_list(tmp_path):
    more = "[kind.item.fields]\nweight = { range = [1, 9] }"
    assert load_game(tmp_path, "[item.rope]\nweight = 2", more).get("item", "rope").weight == 2
    listed = write_base(tmp_path, more=more, definition='plugins = ["loot"]\n' + DEFINITION)
    found = only(diagnostics(base=listed))
    assert (found.code, marked(found)) == ("invalid-definition", "item")


def test_a_listed_plugin_brings_its_kinds(tmp_path):
    base = write_base(tmp_path, "[item.rope]", definition='plugins = ["loot"]\n' + DEFINITION)
    assert {"item", "relic"} <= set(modwright.load(base=base).kinds)
    assert codes(base=base, plugins=[]) == ["missing-plugin"]


def test_fields_of_every_type(tmp_path):
    more = """
        [kind.hero.fields]
        class = { words = ["mage", "thief"] }
        copy = { bool = true, default = false }
        deck = { ref = "card", list = true, default = ["strike"] }
        motto = { string = true, default = "" }
    """
    hero = load_game(tmp_path, '[hero.ann]\nclass = "mage"', more).get("hero", "ann")
    assert (hero.class_, hero.copy_, hero.deck, hero.motto) == ("mage", False, ("base:strike",), "")
    found = check_game(
        tmp_path, '[hero.ann]\nclass = "mag"\n[hero.bo]\nclass = "mage"\ndeck = ["strik"]', more
    )
    assert [(d.code, marked(d)) for d in found] == [
        ("unknown-term", '"mag"'),
        ("dangling-reference", '"strik"'),
    ]


MISTAKES = [
    ("[periods]", "[period]", "unknown-key", "period", "periods"),
    ('turn = "turn_start"', 'turn = "turn_strat"', "unknown-term", '"turn_strat"', "turn_start"),
    ('turn = "turn_start"', 'turn = "fight_start"', "invalid-definition", '"fight_start"', None),
    ("at_most = { fight = 30 }", "at_most = { figth = 30 }", "unknown-term", "figth", "fight"),
    ("at_most = { fight = 30 }", "atmost = { fight = 30 }", "unknown-key", "atmost", "at_most"),
    ("at_most = { fight = 30 }", "at_most = { fight = -1 }", "out-of-range", "-1", None),
    (
        "[event.fight_start]",
        "[event.fight_start]\nat_most = { turn = 1 }",
        "invalid-definition",
        "turn",
        None,
    ),
    ("range = [0, 200]", "range = [200, 0]", "invalid-value", "[200, 0]", None),
    ("range = [0, 200]", "", "invalid-definition", "hp", None),
    ("range = [0, 200]", "range = [0, 200]\nbool = true", "invalid-definition", "bool", None),
    ("range = [0, 200]", "range = [0, 200]\ndefault = 300", "out-of-range", "300", None),
    ("range = [0, 200]", "range = [0, 200]\ndefault = true", "wrong-type", "true", None),
    ("[fact.hp]", "[fact.not]", "invalid-definition", "not", None),
    ("[fact.hp]", "[fact.HP]", "invalid-id", "HP", None),
    ('on = ["card_played"]', 'on = ["card_plyed"]', "unknown-term", '"card_plyed"', "card_played"),
    ('["attack", "skill"]', '["attack", "attack"]', "invalid-definition", '"attack"', None),
    ('causes = ["block_gained"]', 'causes = ["block_gain"]', "unknown-term", '"block_gain"', "block_gained"),
    ('{ ref = "card" }', '{ ref = "cards" }', "unknown-term", '"cards"', "card"),
    (
        '{ ref = "card" }',
        '{ ref = "card", default = "strik" }',
        "dangling-reference",
        '"strik"',
        "base:strike",
    ),
    ("{amount} Block", "{amont} Block", "invalid-definition", '"gain {amont} Block"', "amount"),
    ('text = "gain {amount} Block"', 'text = { zh_CN = "格挡" }', "unknown-key", "zh_CN", "zh-CN"),
    ("[effect.add_card]", "[effect.add_counter]", "invalid-definition", "add_counter", None),
    (
        "[effect.add_card]",
        '[effect.add_card]\nrenamed_from = ["gain_block"]',
        "invalid-definition",
        None,
        None,
    ),
    ("start = 5", "start = 11", "out-of-range", "11", None),
    ("rules = true\n", "", "invalid-definition", "carried", None),
    ("carried = 3", 'every_resets = "trun"', "unknown-term", '"trun"', "turn"),
    ("cost = {", "name = {", "invalid-definition", "name", None),
    ('default = "common"', 'default = "comon"', "unknown-term", '"comon"', "common"),
    ('name = "Tide"', 'plugins = ["lot"]', "missing-plugin", '"lot"', "loot"),
    ('name = "Tide"', "format = 2", "newer-format", "2", None),
]


@pytest.mark.parametrize(("right", "wrong", "code", "underlined", "meant"), MISTAKES)
def test_a_mistake_is_an_error_at_its_line(tmp_path, right, wrong, code, underlined, meant):
    base = write_base(tmp_path, definition=DEFINITION.replace(right, wrong, 1))
    found = only(diagnostics(base=base, on_error="skip"))
    assert (found.code, found.severity, found.file.rpartition("/")[2]) == (code, "error", "game.toml")
    assert underlined in (None, marked(found))
    assert meant is None or f"Did you mean `{meant}`?" in found.help
    assert not only(diagnostics(base=base, lang="zh-CN")).message.isascii()


def test_a_definition_saved_on_windows_reads_the_same(tmp_path):
    plain = load_game(tmp_path).fingerprint
    base = write_base(tmp_path)
    (base / "game.toml").unlink()
    (base / "Game.TOML").write_bytes(b"\xef\xbb\xbf" + DEFINITION.replace("\n", "\r\n").encode())
    assert modwright.load(base=base).fingerprint == plain


def test_the_fingerprint_follows_the_definition(tmp_path):
    assert load_game(tmp_path).fingerprint != load_game(tmp_path, more="[event.rest]").fingerprint


@pytest.mark.parametrize(
    ("manifest", "code"), [('definition = "gaem.toml"', "path-not-found"), ("definition = 1", "wrong-type")]
)
def test_a_definition_that_cannot_be_found_stops_the_load(tmp_path, manifest, code):
    base = write_mod(tmp_path, "base", CARDS, manifest, {"game.toml": DEFINITION})
    assert codes(base=base) == [code]


def test_a_misspelt_definition_key_is_one_error(tmp_path):
    base = write_mod(tmp_path, "base", CARDS, 'defintion = "game.toml"', {"game.toml": DEFINITION})
    assert "Did you mean `definition`?" in only(diagnostics(base=base)).help


def test_only_base_has_a_definition(tmp_path):
    mod = write_mod(tmp_path, "usurper", manifest='definition = "game.toml"', files={"game.toml": DEFINITION})
    assert only(check_game(tmp_path, mods=[mod])).code == "base-only"


@pytest.mark.parametrize("base", [True, False])
def test_a_mod_for_another_game_gets_one_error(tmp_path, base):
    mod = write_mod(tmp_path, "pack", relic("x", does("turn_start", "gain_block")), 'game = "tide"')
    found = only(diagnostics(mod, base=base))
    assert (found.code, marked(found)) == ("wrong-game", '"tide"')
    assert "--base" in found.help
    assert check_game(tmp_path, mods=[mod]) == []


def test_patches_extends_history_and_translations_work_on_declared_kinds(tmp_path):
    text = '[relic.child]\nextends = "fan"\n' + patch("fan", "add = { price = 5 }", "relic")
    mod = write_mod(tmp_path, "pack", text, files={"locale/zh-CN.toml": '[relic.child]\nname = "小扇"'})
    content = load_game(tmp_path, relic("fan", does("turn_start", "gain_block")), mods=[mod])
    assert content.get("relic", "pack:child").price == 105
    assert content.find("relic", "fan").history()["price"][-1].mod == "pack"
    assert content.text("relic", "pack:child", lang="zh-CN") == "小扇"


ADDS = 'on = "card_played", when = "card in [\'{0}\']", do = [{{ effect = "add_card", card = "{0}" }}]'


def test_an_id_in_a_rule_resolves_in_the_mod_that_wrote_it(tmp_path):
    own = "[card.strike]\ncost = 0\n" + relic("mine", ADDS.format("strike"))
    mod = write_mod(tmp_path, "pack", own + '[relic.heir]\nextends = "base:old"')
    content = load_game(tmp_path, relic("old", ADDS.format("strike")), mods=[mod])
    run = modwright.Runtime(content, ["pack:mine", "pack:heir"])
    for card, source in (("base:strike", "pack:heir"), ("pack:strike", "pack:mine")):
        assert run.emit("card_played", FACTS | {"card": card}) == [("add_card", {"card": card}, source)]


def test_an_id_in_a_rule_must_lead_to_an_entry_that_is_in_the_game(tmp_path):
    found = check_game(tmp_path, relic("x", ADDS.format("strik")))
    assert [(d.code, marked(d)) for d in found] == [
        ("dangling-reference", "['strik']"),
        ("dangling-reference", '"strik"'),
    ]
    mod = write_mod(tmp_path, "pack", patch("strike", "disable = true", "card"))
    found = only(check_game(tmp_path, relic("x", ADDS.format("strike")), mods=[mod]))
    assert (found.code, found.mod) == ("dangling-reference", "pack")


def test_a_renamed_term_still_works_and_is_fixed(tmp_path):
    definition = DEFINITION
    for header, old in (("fact.hp", "life"), ("effect.gain_block", "guard"), ("event.turn_start", "upkeep")):
        definition = definition.replace(f"[{header}]", f'[{header}]\nrenamed_from = ["{old}"]')
    base = write_base(tmp_path, definition=definition)
    mod = write_mod(
        tmp_path, "pack", relic("x", does("upkeep", "guard", "life / 10", 'when = "1 < life < 50"'))
    )
    content = modwright.load([mod], base=base)
    assert [marked(d) for d in content.diagnostics] == ['"upkeep"', '"guard"', "life", "life"]
    assert modwright.Runtime(content, ["pack:x"]).emit("turn_start", FACTS)[0].args == {"amount": 4}
    cli("check", "--fix", "--base", base, mod)
    fixed = relic("x", does("turn_start", "gain_block", "hp / 10", 'when = "1 < hp < 50"'))
    assert (mod / "items.toml").read_text("utf-8") == fixed


def test_a_game_imports_no_tool_and_no_plugin(tmp_path):
    base = write_base(tmp_path, relic("x", does("turn_start", "gain_block")))
    program = f"""
import sys, modwright
modwright.Runtime(modwright.load(base={str(base)!r}), ["x"]).emit("turn_start")
heavy = ("pytest", "flask", "numpy", "click", "tomlkit", "modwright_")
print([name for name in sys.modules if name.startswith(heavy)])
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"


def test_hooks_are_called_through_pluggy():
    calls = []

    def checker(name, **options):
        def check_content(content):
            calls.append(name)

        made = plugin(name)
        made.check_content = modwright.hookimpl(**options)(check_content)
        return made

    @modwright.hookimpl(wrapper=True)
    def check_content(content):
        calls.append("before")
        results = yield
        calls.append("after")
        return results

    wrapper = plugin("wrapper")
    wrapper.check_content = check_content
    plugins = [checker("a", trylast=True), checker("c"), checker("b"), checker("z", tryfirst=True), wrapper]
    modwright.load(base=False, plugins=plugins)
    assert calls == ["before", "z", "b", "c", "a", "after"]
