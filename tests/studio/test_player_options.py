"""The studio with settings, conditional patches, assets and a mod list."""

import copy
import tomllib

import modwright
from game_kit import does, relic, write_base
from kit import patch, write_mod
from studio_kit import expect

SETTINGS = "setting.bonus = { range = [1, 3], default = 1 }\nsetting.hard = { bool = true, default = false }"
DRUM = relic("drum", does("card_played", "gain_block", "setting.bonus", "when = 'hp > setting.bonus'"))
PATCHES = """
[[patch]]
kind = "relic"
where = "rarity == 'common'"
set.price = 7

[[patch]]
kind = "relic"
id = "base:coal"
if = "setting.hard"
add.price = 1
"""


def edit(running, item, change, **more):
    scope = {"kind": "relic", "draft": {"item": item, "into": "beat"}}
    opened = running.call("content/preview", **scope)["current"]
    value = copy.deepcopy(opened)
    change(value)
    scope["draft"] |= {"opened": opened, "value": value, **more}
    running.call("content/save", **scope)


def test_an_edit_keeps_the_settings_that_a_rule_reads(serve, tmp_path):
    mod = write_mod(tmp_path, "beat", DRUM, SETTINGS)
    running = serve(mods=mod, base=write_base(tmp_path))
    edit(
        running, "beat:drum", lambda value: value["rules"][0].update(when=value["rules"][0]["when"] + " + 1")
    )
    [rule] = tomllib.loads((mod / "items.toml").read_text("utf-8"))["relic"]["drum"]["rules"]
    assert (rule["when"], rule["do"][0]["amount"]) == ("hp > setting.bonus + 1", "setting.bonus")


def test_patches_with_where_and_if_are_left_as_they_are(serve, tmp_path):
    mod = write_mod(tmp_path, "beat", DRUM, SETTINGS, {"patches.toml": PATCHES})
    base = write_base(tmp_path, "[relic.coal]\n[relic.ash]")
    running = serve(mods=mod, base=base)
    for price in (20, 30):
        edit(running, "base:coal", lambda value, price=price: value.update(price=price))
    edit(running, "beat:drum", lambda value: None, delete=True)
    patches = tomllib.loads((mod / "patches.toml").read_text("utf-8"))["patch"]
    assert (patches[:2], len(patches)) == (tomllib.loads(PATCHES)["patch"], 3)
    prices = {name: each.price for name, each in modwright.load(mod, base=base).all("relic").items()}
    assert prices == {"base:coal": 30, "base:ash": 7}


def test_an_expression_is_offered_the_mods_settings(serve, visit, tmp_path):
    running = serve(mods=write_mod(tmp_path, "beat", DRUM, SETTINGS), base=write_base(tmp_path))
    page = visit(running, "/content?kind=relic&item=beat:drum")
    expect(page.locator('[name="rules.0.when"]')).to_have_value("hp > setting.bonus")
    expect(page.locator(".names")).to_contain_text("setting.hard")


def test_an_icon_is_shown_and_edited(serve, visit, tmp_path):
    picture = '<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{0}"><circle r="9"/></svg>'
    files = {"a.svg": picture.format(11), "b.svg": picture.format(22)}
    mod = write_mod(tmp_path, "paint", patch("base:sky_eye", "set.icon = 'a.svg'"), files=files)
    page = visit(serve(mods=mod), "/treasures?item=base:sky_eye")
    expect(page.locator("img.picture")).to_have_js_property("naturalWidth", 11)
    page.locator('[name="icon"]').fill("b.svg")
    expect(page.locator("img.picture")).to_have_js_property("naturalWidth", 22)
    page.keyboard.press("Control+s")
    expect(page.locator(".toast").last).to_contain_text("Saved")
    assert modwright.load(mod).get("treasure", "sky_eye").icon == "paint:b.svg"
    assert (mod / "items.toml").read_text("utf-8").count("[[patch]]") == 1


def test_the_mods_page_edits_the_list(serve, visit, tmp_path):
    mods, base, file = tmp_path / "mods", write_base(tmp_path), tmp_path / "list.toml"
    write_mod(mods, "beat", DRUM, SETTINGS)
    write_mod(mods, "echo", manifest="depends.beat = '*'")
    page = visit(serve(mods=mods, base=base, mod_list=file), "/mods?tab=list")
    page.locator('[name="setting.beat.bonus"]').select_option("3")
    expect(page.locator(".toast").last).to_contain_text("is 3")
    page.locator('[name="enabled.beat"]').uncheck()
    expect(page.locator(".listed .badge")).to_have_text(["Off", "Skipped"])
    expect(page.locator(".aside .badge")).to_have_text("1")
    expect(page.locator(".order li b")).to_have_text(["base"])
    assert tomllib.loads(file.read_text("utf-8"))["mod"] == {
        "beat": {"enabled": False, "settings": {"bonus": 3}}
    }


def test_a_talents_icon_is_shown(serve, visit, tmp_path):
    files = {"a.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="11" height="11"/>'}
    mod = write_mod(tmp_path, "paint", patch("base:life_temper", "set.icon = 'a.svg'", "talent"), files=files)
    page = visit(serve(mods=mod), "/talents?node=base:life_temper")
    expect(page.locator(".about img.picture")).to_have_js_property("naturalWidth", 11)
