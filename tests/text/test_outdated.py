"""A hand-written `desc` gives way to the made text once it no longer describes the entry."""

import tomllib

import pytest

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


def test_the_later_of_two_mods_decides(tmp_path):
    reworded = change('set = { desc = "Reworded." }')
    assert texts(load(tmp_path / "a", reworded, change(THREE)), "shield") == MADE
    assert texts(load(tmp_path / "b", change(THREE), reworded), "shield")[0] == "Reworded."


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
