"""The Mod rules tab of the Independent drops page."""

import tomllib

import pytest

from kit import write_mod
from studio_kit import control, expect, press

RULES = """\
[item.ruby]
name = "紅寶石"

# The ogre always carries one.
[drop_rule.gem]
source = "ogre"   # the big one
mode = "inline"
rates = [100_000, 200000, 300000, 400000, 500000] # by difficulty
list = [
  { item = "ruby", weight = 3 }, # common
  { item = 77 },
]

# Scraps for everyone.
[drop_list.kitchen]
list = [{ item = 5, weight = 19 }]

[drop_rule.cook]
extends = "gem"
source = "cook"
"""


@pytest.fixture
def file(tmp_path):
    mod = write_mod(tmp_path / "pack", "ogres")
    (mod / "drops.toml").write_bytes(RULES.encode())
    return mod / "drops.toml"


@pytest.fixture
def page(serve, visit, file):
    return visit(serve(mods=file.parent.parent), "/drops?tab=rules&entry=drop_rule/ogres:gem")


def choose(page, id):
    page.get_by_role("listbox").get_by_text(id.partition(":")[2], exact=True).click()
    expect(page.locator(".form h2")).to_have_text(id)


def save(page):
    press(page, "Save")
    expect(page.get_by_role("listbox").get_by_text("unsaved")).to_have_count(0)


def test_an_edit_shows_its_odds_and_changes_only_its_own_values(page, file):
    control(page, "rates.1").fill("250,000")
    control(page, "list.0.weight").fill("1")
    expect(page.locator(".odds tbody tr").first).to_contain_text("7.5% → 5%")
    page.reload()
    expect(control(page, "list.0.weight")).to_have_value("1")
    save(page)
    assert file.read_text("utf-8") == RULES.replace("200000", "250000").replace("weight = 3", "weight = 1")


def test_a_bad_value_is_named_kept_and_not_saved(page, file):
    control(page, "rates.0").fill("12a")
    expect(control(page, "rates.0")).to_have_attribute("aria-invalid", "true")
    choose(page, "ogres:kitchen")
    choose(page, "ogres:gem")
    expect(control(page, "rates.0")).to_have_value("12a")
    press(page, "Save")
    expect(page.locator(".odds").get_by_role("alert")).to_contain_text("12a")
    press(page, "Revert")
    expect(control(page, "rates.0")).to_have_value("100000")
    assert file.read_text("utf-8") == RULES


def test_a_rule_is_added_and_another_deleted(page, file):
    press(page, "Add")
    control(page, "new_id").fill("gem")
    press(page.get_by_role("dialog"), "Add")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("gem")
    control(page, "new_id").fill("scraps")
    press(page.get_by_role("dialog"), "Add")
    expect(page.locator(".form h2")).to_have_text("ogres:scraps")
    control(page, "source").fill("17")
    control(page, "mode").select_option("shared")
    press(page, "Add a row")
    page.keyboard.type("kitchen")
    save(page)
    choose(page, "ogres:cook")
    press(page, "Delete")
    press(page.get_by_role("dialog"), "Delete")
    expect(page.get_by_role("listbox").get_by_role("option")).to_have_count(3)
    text = file.read_text("utf-8")
    rules = tomllib.loads(text)["drop_rule"]
    assert rules.keys() == {"gem", "scraps"}
    assert rules["scraps"] == {"source": 17, "mode": "shared", "lists": ["kitchen"], "rates": [10000] * 5}
    assert text.count("#") == RULES.count("#")


def test_a_child_takes_another_mode_than_its_parent(page, file):
    choose(page, "ogres:cook")
    control(page, "mode").select_option("direct")
    control(page, "item").fill("ruby")
    save(page)
    cook = tomllib.loads(file.read_text("utf-8"))["drop_rule"]["cook"]
    assert cook == {"extends": "gem", "source": "cook", "mode": "direct", "item": "ruby", "list": []}


def test_an_edit_in_a_text_editor_meanwhile_is_kept(page, file):
    control(page, "cap").fill("2")
    expect(page.locator(".odds .diff")).to_contain_text("cap = 2")
    file.write_text(RULES.replace("400000", "4"), "utf-8")
    save(page)
    gem = tomllib.loads(file.read_text("utf-8"))["drop_rule"]["gem"]
    assert (gem["cap"], gem["rates"][3]) == (2, 4)


def test_either_script_finds_a_rule_by_its_item(page):
    page.get_by_role("searchbox").fill("红宝")
    expect(page.get_by_role("listbox").get_by_role("option")).to_have_count(2)


def test_the_bundled_rules_can_be_tried_but_not_saved(serve, visit):
    page = visit(serve(), "/drops?tab=rules&entry=drop_rule/ogre_drops:tusk&lang=zh-CN")
    control(page, "rates.0").fill("250000")
    expect(page.locator(".odds tbody tr").first).to_contain_text("50% → 25%")
    expect(page.get_by_role("button", name="保存", exact=True)).to_be_disabled()


def test_either_script_finds_an_item_on_the_loot_page(serve, visit, file):
    running = serve(mods=file.parent.parent)
    page = visit(running, "/loot?game=rules&rows=红宝")
    expect(page.locator(".results tbody tr")).to_have_count(1)
    page = visit(running, "/loot?game=rules&tab=where&find=红宝")
    expect(page.get_by_role("listbox").get_by_role("option")).to_have_count(1)
