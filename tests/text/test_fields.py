"""A hand-written `desc` stays true when a patch or `extends` changes a plain field."""

import json

import pytest

from game_kit import does, load_game, relic, write_base
from kit import cli, patch, write_mod

CARDS = """
    [card.plain]
    cost = 2
    desc = "Costs 2."
    [card.filled]
    cost = 2
    desc = "Costs {cost}, {not_a_field}."
    [card.silent]
    cost = 2
    desc = "Deal 12."
"""


@pytest.mark.parametrize(
    ("name", "change", "text"),
    [
        ("plain", "add = { cost = 1 }", "Costs 2. (cost is now 3)"),
        ("plain", "set = { cost = 2 }", "Costs 2."),
        ("plain", 'set = { desc = "Was 2." }\nadd = { cost = 1 }', "Was 2."),
        ("filled", "add = { cost = 1 }", "Costs 3, {not_a_field}."),
        ("silent", "add = { cost = 1 }", "Deal 12."),
    ],
)
def test_after_a_patch(tmp_path, name, change, text):
    content = load_game(tmp_path, CARDS, mods=[write_mod(tmp_path, "pack", patch(name, change, "card"))])
    assert content.text("card", name, "desc") == text


def test_an_heir_a_default_and_a_translation(tmp_path):
    heir = '[relic.heir]\nextends = "old"\nprice = 40'
    mod = write_mod(tmp_path, "pack", heir, files={"locale/zh-CN.toml": '[relic.heir]\ndesc = "售价100。"'})
    content = load_game(tmp_path, relic("old", body='desc = "Sells for 100."'), mods=[mod])
    assert content.text("relic", "old", "desc") == "Sells for 100."
    assert content.text("relic", "pack:heir", "desc") == "Sells for 100. (price is now 40)"
    assert content.text("relic", "pack:heir", "desc", "zh-CN") == "售价100。（price现为 40）"


def test_the_bundle_has_the_true_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    mod = write_mod(tmp_path, "pack", patch("plain", "add = { cost = 1 }", "card"))
    cli("build", mod, "--base", write_base(tmp_path, CARDS), "-o", "bundle.json")
    text = json.dumps(json.loads((tmp_path / "bundle.json").read_bytes()))
    assert '"desc": "Costs 2. (cost is now 3)"' in text and '"desc": "Costs 2, {not_a_field}."' in text


def test_days_are_named_as_people_do_in_chinese(tmp_path):
    more = '[periods.day]\nstarts = "dawn"\ntext = { en = "day", zh-CN = "天" }\n[event.dawn]'
    body = 'counters.left = { max = 2, decays = "day" }\n'
    body += 'modifiers = [{ stat = "hand_size", add = 1, when = "self.left > 0" }]'
    sets = does("card_played", "set_counter", 1).replace("amount", 'counter = "left", amount')
    content = load_game(tmp_path, relic("x", sets, body=body), more)
    assert "直到明天开始" in content.text("relic", "x", "desc", "zh-CN")


@pytest.mark.parametrize("other", ["a", "z"])
@pytest.mark.parametrize(
    ("change", "text"),
    [
        ('set = { desc = "Pay 2." }', "Pay 2. (cost is now 4)"),
        ('set = { desc = "Pay 3." }\nadd = { cost = 1 }', "Pay 3. (cost is now 5)"),
    ],
)
def test_an_unrelated_mods_change_is_noted_in_either_order(tmp_path, other, change, text):
    changes = {"m": change, other: "add = { cost = 2 }"}
    mods = [write_mod(tmp_path, name, patch("plain", each, "card")) for name, each in changes.items()]
    assert load_game(tmp_path, CARDS, mods=mods).text("card", "plain", "desc") == text


def test_an_entry_that_is_renamed_still_names_its_tag(tmp_path):
    tag = '[tag.daylight]\nname = "Daylight"\nrenamed_from = ["sun"]\n'
    lamp = relic("lamp", does("turn_start", "gain_block"), body='tags = ["sun"]')
    assert "Daylight" in load_game(tmp_path, tag + lamp, "[kind.tag]").text("relic", "lamp", "desc")
