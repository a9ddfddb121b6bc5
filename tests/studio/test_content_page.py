"""The Content page, on a game that is nothing but TOML."""

import re
import tomllib

import pytest

import modwright
from game_kit import write_base
from kit import cli, tidy, write_mod
from studio_kit import control, expect

GEAR = """
    [kind.gear.fields]
    weight = { range = [1, 9], desc = "In stones." }
    cursed = { bool = true }
    slot = { words = ["hand", "head"], labels = { head = { en = "Head", zh-CN = "头部" } }, default = "hand" }
    grants = { ref = "card" }
    motto = { string = true }
    picture = { asset = true }
    teaches = { ref = "card", list = true }
    sizes = { range = [1, 3], list = true, default = [2] }
    class = { string = true, default = "any" }
"""
FAN = tidy("""
    [relic.fan]
    name = "Fan"
    tags = ["fire"]
    counters = { streak = { max = 9, resets = "turn" } }
    modifiers = [{ stat = "hand_size", add = 1, when = "hp < 20" }]

    [[relic.fan.rules]]
    on = "card_played"
    when = "card_type == 'attack' and card == 'strike'"  # bare id
    priority = 0
    do = [
      { effect = "add_counter", counter = "streak", amount = 1 },
      { effect = "add_card", card = "strike" },
    ]

    [[relic.fan.rules]]
    on = "card_played"
    when = "self.streak >= 3 and not is_boss"
    limit = { count = 1, per = "turn" }
    do = [{ effect = "gain_block", amount = "min(2 * self.streak, 8) + count('fire')" }]
""")
COAL = '[relic.coal]\nname = "Coal"\ntags = ["fire"]\nprice = 40\n'


def save(page, files):
    expect(page.get_by_text("Keeps every red line.")).to_be_visible()
    page.keyboard.press("Control+s")
    expect(page.locator(".toast").last).to_have_text(f"Saved {files}.")


def read(path):
    return tomllib.loads(path.read_text("utf-8"))


@pytest.fixture
def base(tmp_path):
    return write_base(tmp_path, COAL, GEAR)


def test_the_menu_and_the_kinds_are_the_games(serve, visit, base):
    page = visit(serve(base=base), "/content")
    expect(page.locator(".rail nav a")).to_have_text(["Mods", "Content", "Balance"])
    expect(page.locator(".kinds a")).to_have_text(["card1", "relic1", "gear0"])
    page.get_by_role("link", name="relic").click()
    expect(page.locator(".card h3")).to_have_text("Coal")
    expect(page.locator(".card .badge")).to_have_text(["price: 40", "#fire"])
    page.go_back()
    expect(page.locator(".card h3")).to_have_text("strike")


def test_a_field_of_every_type(serve, visit, base, tmp_path):
    mod = write_mod(tmp_path, "mine", files={"art/hat.png": b"png"})
    page = visit(serve(base=base, mods=mod), "/content?kind=gear&item=new")
    control(page, "id").fill("hat")
    control(page, "picture").fill("art/hat.png")
    control(page, "weight").fill("3-")
    expect(page.locator(".diagnostic")).to_contain_text("3-")
    expect(page.locator("[aria-invalid]")).to_have_attribute("name", "weight")
    control(page, "weight").fill("３")
    control(page, "cursed").select_option(label="true")
    control(page, "slot").select_option(label="Head")
    control(page, "motto").fill("Ever up")
    control(page, "class").fill("mage")
    control(page, "add.teaches").click()
    control(page, "own.sizes").click()
    control(page, "add.sizes").click()
    page.get_by_label("Name (zh-CN)").fill("帽子")
    save(page, "gears.toml, locale/zh-CN.toml")
    assert read(mod / "gears.toml")["gear"]["hat"] == {
        "weight": 3,
        "cursed": True,
        "slot": "head",
        "grants": "base:strike",
        "motto": "Ever up",
        "picture": "art/hat.png",
        "teaches": ["base:strike"],
        "sizes": [2, 1],
        "class": "mage",
    }
    assert modwright.load(mod, base=base).text("gear", "mine:hat", lang="zh-CN") == "帽子"
    cli("check", "--strict", mod, "--base", base)

    page.get_by_role("button", name="Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.get_by_text("No entries yet")).to_be_visible()
    assert not modwright.load(mod, base=base).entries("gear")


def test_every_form_of_rule_can_be_made(serve, visit, base, tmp_path):
    mod = write_mod(tmp_path, "mine")
    page = visit(serve(base=base, mods=mod), "/content?kind=relic&item=new")
    control(page, "id").fill("fan")
    control(page, "tags").fill("fire，old")
    control(page, "add.counters").fill("streak")
    page.keyboard.press("Enter")
    page.keyboard.type("9")
    control(page, "counters.streak.resets").select_option(label="turn")
    page.get_by_role("button", name="Add rule").click()
    control(page, "rules.0.on").select_option(label="card_played")
    control(page, "rules.0.when").fill("self.streek >= 3")
    expect(page.locator(".diagnostic")).to_contain_text("streak")
    expect(page.locator(".diagnostic mark")).to_contain_text("streek")
    expect(page.locator("[aria-invalid]")).to_have_attribute("name", "rules.0.when")
    control(page, "rules.0.when").fill("self.streak >= 3")
    control(page, "rules.0.do.0.amount").fill("1 + count('fire')")
    control(page, "rules.0.limit.per").select_option(label="per turn")
    control(page, "rules.0.priority").fill("-2")
    control(page, "add.rules.0.do").click()
    control(page, "rules.0.do.1.effect").select_option(label="add_counter")
    page.get_by_role("button", name="Add modifier").click()
    control(page, "add.modifiers.0.when").click()
    control(page, "modifiers.0.when.0.op").select_option(label="<")
    control(page, "modifiers.0.when.0.value").fill("20")
    page.get_by_role("button", name="Write as an expression").click()
    save(page, "relics.toml")
    do = [
        {"effect": "gain_block", "amount": "1 + count('fire')"},
        {"effect": "add_counter", "counter": "streak", "amount": 1},
    ]
    pace = {"limit": {"count": 1, "per": "turn"}, "priority": -2}
    assert read(mod / "relics.toml")["relic"]["fan"] == {
        "tags": ["fire", "old"],
        "counters": {"streak": {"max": 9, "resets": "turn"}},
        "modifiers": [{"stat": "hand_size", "add": 1, "when": "hp < 20"}],
        "rules": [{"on": "card_played", "when": "self.streak >= 3", **pace, "do": do}],
    }


def test_one_edit_leaves_the_rest_as_it_was_spelled(serve, visit, base, tmp_path):
    mod = write_mod(tmp_path, "mine", FAN)
    page = visit(serve(base=base, mods=mod), "/content?kind=relic&item=mine:fan")
    expect(page.locator(".card p")).to_contain_text("gain")
    control(page, "rules.0.do.0.amount").fill("2")
    save(page, "items.toml")
    assert (mod / "items.toml").read_text("utf-8") == FAN.replace("amount = 1", "amount = 2")


def test_bases_entry_is_patched_from_a_mod_and_edited_in_base(serve, visit, base, tmp_path):
    mod = write_mod(tmp_path, "mine")
    page = visit(serve(base=base, mods=mod), "/content?kind=relic&item=base:coal")
    expect(control(page, "into")).to_have_value("mine")
    control(page, "price").fill("60")
    save(page, "patches.toml")
    assert read(mod / "patches.toml") == {
        "patch": [{"kind": "relic", "id": "base:coal", "set": {"price": 60}}]
    }

    control(page, "price").fill("70")
    control(page, "into").select_option("base")
    expect(page.get_by_text("A mod that loads later")).to_be_visible()
    expect(page.get_by_text("The files have changed")).to_have_count(0)
    save(page, "items.toml")
    assert read(base / "items.toml")["relic"]["coal"]["price"] == 70


def test_a_draft_is_tried_by_sending_it_events(serve, visit, base, tmp_path):
    page = visit(serve(base=base, mods=write_mod(tmp_path, "mine", FAN)), "/content?kind=relic&item=mine:fan")
    control(page, "modifiers.0.add").fill("2")
    page.get_by_role("radio", name="Try it").click()
    expect(page.locator("[data-stat=hand_size] b")).to_have_text("7 ← 5")
    control(page, "hp").fill("40")
    expect(page.locator("[data-stat=hand_size] b")).to_have_text("5")
    for _ in range(3):
        control(page, "send.card_played").click()
    # min(2 * 3, 8), and one for each entry with the tag.
    newest = page.locator(".sent li").first
    expect(newest.locator(".badge").last).to_have_text("gain_block amount=7")
    expect(page.locator(".sent li").last).to_contain_text("rule 2 stopped")
    control(page, "with").select_option("relic/base:coal")
    page.reload()
    expect(newest.locator(".badge").last).to_have_text("gain_block amount=8")
    expect(page.get_by_text("streak 3", exact=True)).to_be_visible()
    page.keyboard.press("u")
    expect(page.get_by_text("streak 2", exact=True)).to_be_visible()
    control(page, "hp").fill("999")
    expect(page.get_by_role("alert")).to_contain_text("from 0 to 200")


@pytest.mark.parametrize(
    ("asked", "why"),
    [
        ({"steps": [{"event": "rain"}]}, "no event `rain`"),
        ({"facts": {"card_type": "spell"}}, "cannot be"),
        ({"facts": {"hp": True}}, "whole number"),
        ({"others": ["relic/base:coal"]}, "base:coal"),
        ({"kind": "card", "item": "base:strike"}, "strike"),
        ({"kind": "spell"}, "coal"),
    ],
)
def test_a_trial_that_the_game_could_not_send_is_refused(serve, base, asked, why):
    usual = {"kind": "relic", "item": "base:coal", "steps": [], "facts": {}, "others": []}
    assert why in serve(base=base).refusal("content/send", **usual | asked)


def test_a_plugins_kind_gets_a_form_from_its_model(serve, visit, tmp_path):
    mod = write_mod(tmp_path, "mine")
    page = visit(serve(mods=mod), "/content?kind=talent&item=base:life_temper&lang=zh-CN")
    expect(page.get_by_label("名称 (zh-CN)")).to_have_attribute("placeholder", re.compile("[一-鿿]{3}"))
    control(page, "cost.0").fill("7")
    control(page, "add.effects").fill("hit")
    page.keyboard.press("Enter")
    page.keyboard.press("Control+s")
    expect(page.locator(".toast")).to_contain_text("patches.toml")
    assert read(mod / "patches.toml")["patch"][0]["set"] == {"cost.0": 7, "effects.hit": 1}


def test_a_treasure_can_be_sent_events_too(serve, visit):
    page = visit(serve(), "/content?kind=treasure&item=base:morning_order&view=try")
    control(page, "send.round_start").click()
    expect(page.locator(".sent .badge")).to_have_text("grant_ap amount=1")
