"""A hand-written `desc` gives way to the made text once it no longer describes the entry."""

import tomllib

import pytest

import modwright
from kit import cli, cli_json, patch, write_mod
from modwright.rules import made_text
from text_kit import load_base, texts, write_base

SHIELD = """
[relic.shield]
desc = "Pain gives 1 Block."
rules = [{ on = "hurt", do = [{ effect = "gain_block", amount = 1 }] }]
"""
CHINESE = 'relic.shield.desc = "疼痛带来1点格挡。"'
WRITTEN = ("Pain gives 1 Block.", "疼痛带来1点格挡。")
MADE = ("Whenever you lose HP, gain 3 Block.", "每当你失去生命时，获得3点格挡。")
THREE = 'set = { "rules.0.do.0.amount" = 3 }'
RULES = 'rules = [{{ on = "hurt", do = [{{ effect = "gain_block", amount = {} }}] }}]'


def change(operations):
    return patch("base:shield", operations, kind="relic")


def load(folder, *contents):
    mods = [write_mod(folder, f"mod{number}", content) for number, content in enumerate(contents)]
    return load_base(folder, SHIELD, *mods, chinese=CHINESE)


def test_an_untouched_entry_keeps_its_desc_and_still_has_a_made_one(tmp_path):
    content = load(tmp_path)
    assert texts(content, "shield") == WRITTEN
    assert made_text(content, "relic", "shield", "en") == "Whenever you lose HP, gain 1 Block."


@pytest.mark.parametrize(
    "operations",
    [
        THREE,
        'add = { "rules.0.do.0.amount" = 2 }',
        f"set = {{ {RULES.format(3)} }}",
        'unset = ["desc"]\n' + THREE,
    ],
)
def test_a_patch_outdates_the_desc_and_its_translation(tmp_path, operations):
    assert texts(load(tmp_path, change(operations)), "shield") == MADE


@pytest.mark.parametrize(
    "operations",
    ["set = { price = 5 }", 'append = { tags = ["fire"] }', 'set = { "rules.0.do.0.amount" = 1 }'],
)
def test_a_patch_that_changes_no_behaviour_leaves_it(tmp_path, operations):
    assert texts(load(tmp_path, change(operations)), "shield") == WRITTEN


def test_a_new_key_and_a_removed_rule_count(tmp_path):
    added = change('append = { modifiers = [{ stat = "hand_size", add = 1 }] }')
    assert (
        texts(load(tmp_path / "a", added), "shield")[0] == "+1 hand size. Whenever you lose HP, gain 1 Block."
    )
    assert texts(load(tmp_path / "b", change('unset = ["rules"]')), "shield") == ("shield", "shield")


@pytest.mark.parametrize(
    "keys", ['desc = "Three.", "rules.0.do.0.amount" = 3', '"rules.0.do.0.amount" = 3, desc = "Three."']
)
def test_a_patch_that_rewrites_the_desc_is_trusted(tmp_path, keys):
    assert texts(load(tmp_path, change(f"set = {{ {keys} }}")), "shield") == ("Three.", "Three.")


def test_a_rewording_does_not_hide_an_unrelated_mods_change(tmp_path):
    reworded = change('set = { desc = "Reworded." }')
    assert texts(load(tmp_path / "a", reworded, change(THREE)), "shield") == MADE
    assert texts(load(tmp_path / "b", change(THREE), reworded), "shield") == MADE


@pytest.mark.parametrize(
    ("own", "expected"),
    [
        ("price = 5", WRITTEN),
        (RULES.format(1), WRITTEN),
        (RULES.format(3), MADE),
        (RULES.format(3) + '\ndesc = "Mine."', ("Mine.", "Mine.")),
    ],
)
def test_extends(tmp_path, own, expected):
    content = load(tmp_path, f'[relic.heir]\nextends = "base:shield"\n{own}')
    assert texts(content, "mod0:heir") == expected
    assert texts(content, "shield") == WRITTEN


def test_a_later_patch_to_the_parent_outdates_the_heirs_own_desc(tmp_path):
    content = load(tmp_path, '[relic.heir]\nextends = "base:shield"\ndesc = "Also 1."', change(THREE))
    assert texts(content, "mod0:heir") == MADE


def test_a_translation_of_no_desc_is_used_until_a_patch(tmp_path):
    bare = SHIELD.replace('desc = "Pain gives 1 Block."', "")
    assert texts(load_base(tmp_path, bare, chinese=CHINESE), "shield")[1] == WRITTEN[1]
    mod = write_mod(tmp_path, "three", change(THREE))
    assert texts(load_base(tmp_path, bare, mod, chinese=CHINESE), "shield") == MADE


def test_a_kind_without_rules_keeps_its_desc_or_id(tmp_path):
    mod = write_mod(tmp_path, "dear", patch("base:axe", "set = { cost = 3 }", kind="card"))
    content = load_base(tmp_path, 'card.axe.desc = "Heavy."', mod)
    assert (texts(content, "axe", "card")[0], texts(content, "dart", "card")[0]) == ("Heavy.", "dart")


def test_show_gives_both(tmp_path):
    words = ("show", "relic", "shield", "--base", write_base(tmp_path, SHIELD))
    assert '# made_desc = "Whenever you lose HP, gain 1 Block."' in cli(*words).stdout
    words += ("--mods", write_mod(tmp_path, "three", change(THREE)))
    shown = cli_json(*words)
    assert (shown["desc"], shown["made_desc"], shown["outdated_desc"]) == (MADE[0], MADE[0], WRITTEN[0])
    printed = cli(*words).stdout
    assert '# outdated_desc = "Pain gives 1 Block."' in printed
    assert tomllib.loads(printed)["relic"]["base:shield"]["desc"] == MADE[0]


def card(folder, *mods, **options):
    """The shield's English text. Each mod is its id, content and manifest."""
    paths = [write_mod(folder, *mod) for mod in mods]
    return modwright.load(paths, base=write_base(folder, SHIELD), **options).text("relic", "shield", "desc")


ONE_MORE = 'add = { "rules.0.do.0.amount" = 1 }'
TWO = change('set = { desc = "Two.", "rules.0.do.0.amount" = 2 }')


@pytest.mark.parametrize("other", ["a", "z"])
def test_a_desc_does_not_cover_what_an_unrelated_mod_adds(tmp_path, other):
    own = "m", change('set = { desc = "Two." }\n' + ONE_MORE)
    assert card(tmp_path, own, (other, change(ONE_MORE))) == MADE[0]


def test_it_covers_what_a_dependency_adds_and_what_it_overwrites(tmp_path):
    first = "a", change(ONE_MORE)
    dependent = "m", change('set = { desc = "Three." }\n' + ONE_MORE), 'depends.a = "*"'
    assert card(tmp_path / "1", first, dependent) == "Three."
    assert card(tmp_path / "2", first, ("m", TWO)) == "Two."


@pytest.mark.parametrize(("hard", "text"), [(False, "Two."), (True, MADE[0])])
def test_a_desc_does_not_cover_its_own_mods_patch_under_a_setting(tmp_path, hard, text):
    mod = (
        "m",
        TWO + change('if = "setting.hard"\n' + THREE),
        "setting.hard = { bool = true, default = false }",
    )
    assert card(tmp_path, mod, settings={"m": {"hard": hard}}) == text


def test_it_does_when_both_stand_under_the_setting(tmp_path):
    patches = [change(f'if = "setting.hard"\n{each}') for each in (THREE, 'set = { desc = "Three." }')]
    mod = "m", "".join(patches), "setting.hard = { bool = true, default = true }"
    assert card(tmp_path, mod) == "Three."


def test_a_desc_does_not_cover_its_own_mods_patch_to_many(tmp_path):
    to_all = f'[[patch]]\nkind = "relic"\nwhere = "true"\n{ONE_MORE}'
    assert card(tmp_path, ("m", TWO + to_all)) == MADE[0]


@pytest.mark.parametrize("other", ["a", "z"])
def test_an_heirs_desc_does_not_cover_a_patch_to_its_parent(tmp_path, other):
    heir = write_mod(tmp_path, "m", '[relic.heir]\nextends = "shield"\ndesc = "Also 1."')
    content = load_base(tmp_path, SHIELD, heir, write_mod(tmp_path, other, change(THREE)))
    assert texts(content, "m:heir") == MADE


@pytest.mark.parametrize(
    ("translator", "manifest", "text"),
    [("a", "", "Two."), ("z", "", "Two."), ("a", 'depends.m = "*"', "译文")],
)
def test_only_a_translator_who_knows_a_patch_translates_its_desc(tmp_path, translator, manifest, text):
    files = {"locale/zh-CN.toml": 'relic."base:shield".desc = "译文"'}
    mods = write_mod(tmp_path, "m", TWO), write_mod(tmp_path, translator, "", manifest, files)
    assert texts(load_base(tmp_path, SHIELD, *mods), "shield")[1] == text
