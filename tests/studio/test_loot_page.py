import csv
import json

import pytest

from d2_tables import SAMPLE, treasure_class, with_queen
from kit import write_mod
from studio_kit import control, expect

CAVE = """
    [item.ruby]
    name = "<b>Ruby</b>"
    [item.rag]
    name = "=Rag"
    [treasure_class.junk]
    entries = [{ item = "rag", weight = 1 }]
    [treasure_class.goblin]
    picks = 2
    no_drop = 2
    entries = [{ item = "ruby", weight = 1 }, { class = "junk", weight = 1 }]
"""


def cells(page, text):
    return page.locator("tbody tr", has_text=text).first.locator("td")


def exported(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    return list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))


def test_a_mods_classes_are_computed_simulated_traced_and_exported(serve, visit, tmp_path):
    mod = write_mod(tmp_path, "cave", CAVE)
    page = visit(serve(mods=mod), "/loot")
    # Two picks of 1 in 4: 1 - (3/4)^2.
    expect(cells(page, "Ruby")).to_have_text(["<b>Ruby</b> cave:ruby", "43.8%", "1 in 2.29", "0.5", "2", "5"])
    assert {row["name"]: row["chance"] for row in exported(page)} == {
        "<b>Ruby</b>": "0.4375",
        "'=Rag": "0.4375",
    }
    control(page, "cap").fill("1")
    # With room for one item: 1/4 + 1/2 * 1/4.
    expect(cells(page, "Ruby").nth(1)).to_have_text("37.5%")

    page.get_by_role("link", name="=Rag").click()
    expect(page.locator("tbody td:first-child")).to_have_text(["cave:junk", "cave:goblin"])
    page.go_back()
    page.get_by_role("tab", name="Class tree").click()
    expect(page.locator(".tree .share")).to_have_text(["50%", "25%", "25%"])
    page.get_by_text("cave:junk").last.click()
    expect(page.locator(".tree").get_by_role("link")).to_have_text(["<b>Ruby</b>", "=Rag"])

    page.get_by_role("tab", name="Simulator").click()
    control(page, "kills").fill("1000000000")
    page.get_by_role("button", name="Run").click()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("The run was cancelled")).to_be_visible()
    control(page, "kills").fill("40000")
    page.get_by_role("button", name="Run").click()
    expect(page.get_by_text("40,000 kills")).to_be_visible()
    assert [float(row["observed_chance"]) for row in exported(page)] == pytest.approx([0.375] * 2, abs=0.01)

    file = mod / "items.toml"
    file.write_text(file.read_text("utf-8").replace("no_drop = 2", "no_drop = 0"), "utf-8")
    expect(cells(page, "Ruby").nth(3)).to_have_text("50%")


def test_the_real_tables_give_odds_tooltips_and_sources_at_a_shareable_address(serve, visit, shared):
    page = visit(serve(tables=shared / "d2/1.13c"), "/loot")
    page.get_by_label("Find a monster").first.fill("mephisto")
    page.keyboard.press("Enter")
    expect(page.locator(".heading")).to_have_text("MephistoLevel 87Mephisto (H)")
    control(page, "quality").select_option("unique")
    control(page, "party").select_option("3")
    expect(control(page, "players")).to_have_value("3")
    control(page, "mf").fill("300")
    cases = json.loads((shared / "d2/reference-odds.json").read_text("utf-8"))["cases"]
    [crest] = [case["value"] for case in cases if case["id"] == "ref-23"]
    page.reload()
    control(page, "rows").fill("harlequin")
    expect(cells(page, "Harlequin Crest").nth(2)).to_have_text(f"1 in {1 / crest:,.0f}")

    page.get_by_role("link", name="Harlequin Crest").hover()
    tooltip = page.get_by_role("tooltip")
    expect(tooltip.get_by_text("Harlequin Crest")).to_have_css("color", "rgb(199, 179, 119)")
    expect(tooltip.get_by_text("+2 to All Skills")).to_have_css("color", "rgb(136, 136, 255)")
    page.get_by_role("link", name="Harlequin Crest").click()
    control(page, "only_kind").select_option("regular")
    control(page, "rows").fill("mephisto hell")
    expect(cells(page, "Mephisto").nth(3)).to_have_text(f"1 in {1 / crest:,.0f}")
    page.get_by_role("link", name="Mephisto").first.click()
    expect(page.locator(".heading")).to_contain_text("Mephisto (H)")


def test_the_samples_show_in_chinese(serve, visit):
    page = visit(serve(), "/loot?lang=zh-CN&tab=simulator&quality=rare")
    expect(page.get_by_text("虚构的小型示例")).to_be_visible()
    expect(page.get_by_text("共 10,000 次击杀")).to_be_visible()
    page.get_by_role("radio", name="掉落实物").click()
    expect(page.locator(".item-card > div").first).to_have_css("color", "rgb(255, 255, 100)")
    page.get_by_role("radio", name="TOML 财宝类").click()
    expect(page.get_by_text("内置模组的财宝类")).to_be_visible()

    page.goto(page.url.partition("?")[0] + "?monster=quen")
    expect(page.get_by_role("alert")).to_contain_text("queen")
    page.get_by_role("option", name="mudcrab").click()
    expect(page.locator(".heading")).to_contain_text("Mud Crab")


def test_a_mod_of_drop_rules_opens_on_their_odds(serve, visit, tmp_path):
    rule = '[drop_rule.fang]\nsource = "wolf"\nitem = "fang"\nrates = [250000, 500000, 0, 0, 0]\n'
    page = visit(serve(mods=write_mod(tmp_path, "den", rule + "level_min = 1\nlevel_max = 9")), "/loot")
    expect(cells(page, "fang").nth(1)).to_have_text("25%")
    expect(page.get_by_text("counted as if they were met")).to_be_visible()
    control(page, "rank").select_option("1")
    page.get_by_role("link", name="fang").click()
    expect(cells(page, "wolf").nth(1)).to_have_text("50%")
    page.get_by_role("link", name="wolf").click()
    page.get_by_role("tab", name="Simulator").click()
    page.get_by_role("radio", name="On the ground").click()
    expect(page.locator(".item-card").first).to_have_text("fangden:fang")


def test_where_it_drops_tells_namesakes_apart_and_forgets_a_uniques_quality(serve, visit, shared):
    narrow = {"width": 1280, "height": 800}
    address = "/loot?tab=where&item=The Stone of Jordan"
    page = visit(serve(tables=shared / "d2/1.13c"), address, viewport=narrow)
    expect(page.locator("tbody tr", has_text="diabloclone").first).to_be_visible()
    assert page.locator(".results .scroll").evaluate("box => box.scrollWidth <= box.clientWidth")
    page.locator("tbody a").first.click()
    expect(control(page, "quality")).to_have_value("unique")
    page.get_by_role("tab", name="Where it drops").click()
    page.get_by_label("Find an item").first.fill("ber")
    page.keyboard.press("Enter")
    expect(page.locator(".results h2")).to_have_text("Ber Rune")
    expect(page.locator("tbody tr").first).to_be_visible()


@pytest.mark.parametrize("typed", ["1.5", "999999", "3-", "12a"])
def test_a_bad_number_is_named_as_its_control_is(serve, visit, typed):
    page = visit(serve(), "/loot")
    control(page, "mf").press_sequentially(typed)
    expect(page.get_by_role("alert")).to_contain_text("“Magic find %” needs a whole number")
    expect(control(page, "mf")).to_have_attribute("aria-invalid", "true")
    control(page, "mf").fill("１５")
    expect(page.locator("tbody tr").first).to_be_visible()


def test_terror_zones_seasons_and_a_farming_run(serve, visit, tmp_path):
    later = treasure_class("Later", ("r02", 2), firstLadderSeason=2)
    with_queen(tmp_path, later, treasure_class("Root", ("r01", 1), ("Later", 2), NoDrop=1))
    page = visit(serve(tables=[SAMPLE, tmp_path]), "/loot?monster=queen&kind=regular")
    expect(cells(page, "r01").nth(1)).to_have_text("25%")
    control(page, "season").fill("1")
    expect(cells(page, "r01").nth(1)).to_have_text("50%")
    control(page, "terror").fill("80")
    expect(page.locator(".heading")).to_contain_text("Level 85Terror zone")
    expect(page.locator(".outside").first).to_be_visible()

    page.get_by_role("tab", name="Farming run").click()
    expect(cells(page, "r01").nth(1)).to_have_text("1 in 2")
    page.get_by_role("button", name="Add this kill").click()
    expect(cells(page, "r01").nth(1)).to_have_text("1 in 1.33")
    # Half a chance a run takes 1 run for 50% and 4 for 90%.
    text = 'minutes = 30\n[[kill]]\nmonster = "queen"\n'
    control(page, "run").fill(text)
    expect(cells(page, "r01")).to_have_text(["Dew Rune r01", "1 in 2", "0.5", "2"])
    with page.expect_download() as download:
        page.get_by_role("button", name="TOML", exact=True).click()
    assert download.value.path().read_text("utf-8") == text
    control(page, "run").fill(text.replace("queen", "qeen"))
    expect(page.get_by_role("alert")).to_contain_text("queen")

    page.get_by_role("tab", name="Exact odds").click()
    page.get_by_role("option", name="Chest").click()
    control(page, "kind").select_option("locked-chest")
    expect(page.locator(".heading")).to_contain_text("Act 1 (H) Chest C")
