import re
import tomllib
from types import SimpleNamespace

import modwright
from kit import cli, tidy, write_mod
from modwright_delve import Adventure, on_trial, tile_name
from modwright_studio.editing.terms import form_terms
from studio_kit import control, expect


def test_create_an_item_hit_a_red_line_fix_it_and_save(serve, visit, tmp_path):
    mod = write_mod(tmp_path, "mine", files={"treasures.toml": "# My items\n"})
    page = visit(serve(mods=mod), "/treasures")
    expect(page.locator(".shelf h2")).to_have_text(["Common7 items", "Fine3 items", "Rare2 items"])
    page.keyboard.press("n")
    expect(control(page, "id")).to_be_focused()
    page.keyboard.type("owl_eye")
    page.keyboard.press("Tab")
    page.keyboard.type("猫头鹰")
    page.get_by_label("Name (en)").fill("Owl")
    page.get_by_role("radio", name="Fine").click()
    page.get_by_role("button", name="Add rule").click()
    control(page, "rules.0.on").select_option(label="item_used")
    control(page, "rules.0.do.0.effect").select_option(label="reveal_tiles")
    expect(page.locator(".diagnostic header")).to_have_text("Red linevision-unlimited")

    control(page, "charges").check()
    control(page, "target").check()
    control(page, "target.width").fill("4")
    expect(page.locator(".diagnostic header")).to_have_text("Red linevision-too-wide")
    expect(page.locator("[aria-invalid]")).to_have_attribute("name", "target.width")
    page.keyboard.press("Control+s")
    expect(page.locator(".toast")).to_have_text("Fix the errors first.")

    page.reload()
    expect(control(page, "target.width")).to_have_value("4")
    control(page, "target.width").fill("2")
    expect(page.get_by_text("Keeps every red line.")).to_be_visible()
    expect(page.locator(".diff")).to_contain_text(["猫头鹰", "Owl"])
    page.get_by_role("button", name="Save").click()
    expect(page).to_have_url(re.compile("item=mine:owl_eye"))

    saved = (mod / "treasures.toml").read_text(encoding="utf-8")
    assert saved.startswith("# My items\n")
    assert tomllib.loads(saved)["treasure"]["owl_eye"] == {
        "name": "猫头鹰",
        "tier": "fine",
        "unlock": {"keystones": 10},
        "charges": {"count": 1, "per": "battle"},
        "target": {"width": 2, "height": 1},
        "rules": [{"on": "item_used", "do": [{"effect": "reveal_tiles"}]}],
    }
    cli("check", "--strict", mod)
    page.get_by_role("link", name="All treasures").click()
    expect(page.locator(".shelf.fine .card")).to_have_count(4)
    expect(page.get_by_text("unsaved new item")).to_have_count(0)

    page.get_by_role("heading", name="Owl", exact=True).click()
    expect(page.get_by_label("Name (en)")).to_have_value("Owl")
    page.get_by_role("button", name="Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.locator(".shelf.fine .card")).to_have_count(3)
    assert (mod / "treasures.toml").read_text(encoding="utf-8") == "# My items\n"


def test_the_form_follows_the_file_and_asks_when_both_have_changed(serve, visit, tmp_path):
    item = (
        '[treasure.jar]\nname = "{}"\ntier = "rare"\nunlock.keystones = {}\nparams.rap_transfer_mult = 300\n'
    )
    file = write_mod(tmp_path, "mine", item.format("Jar", 9)) / "items.toml"
    page = visit(serve(mods=tmp_path), "/treasures?item=mine:jar")
    control(page, "unlock.keystones").fill("20")
    file.write_text(item.format("Urn", 15), encoding="utf-8")
    expect(control(page, "name")).to_have_value("Urn")
    expect(page.get_by_role("button", name="Save")).to_be_disabled()

    page.get_by_role("button", name="Keep my values").click()
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".toast")).to_have_text("Saved items.toml.")
    assert file.read_text(encoding="utf-8") == item.format("Urn", 20)
    expect(page.get_by_role("button", name="Discard draft")).to_be_disabled()


def test_conditions_and_constant_effects_become_a_patch(serve, visit, tmp_path):
    mod = write_mod(tmp_path, "mine")
    page = visit(serve(mods=mod), "/treasures?item=base:twin_loader")
    control(page, "rules.0.when.0.op").select_option(label="in")
    control(page, "rules.0.when.0.value").fill("1，２, 3")
    page.get_by_role("button", name="Condition", exact=True).click()
    control(page, "rules.0.when.1.fact").select_option(label="is_boss")
    control(page, "add.params").select_option("reward_weight_mult")
    page.get_by_label("Health %").fill("200")
    page.get_by_label("GP %").fill("")
    page.keyboard.press("Control+s")
    expect(page.locator(".toast")).to_have_text("Saved patches.toml.")
    (patch,) = tomllib.loads((mod / "patches.toml").read_text(encoding="utf-8"))["patch"]
    when = [{"fact": "round", "op": "in", "value": [1, 2, 3]}, {"fact": "is_boss", "op": "==", "value": True}]
    assert patch["set"] == {"rules.0.when": when, "params": {"reward_weight_mult": {"heal": 200}}}


def test_a_draft_of_a_sample_is_tried_on_the_board(serve, visit):
    content = modwright.load()
    board = Adventure.start(content, on_trial(content), seed=7).state.board
    rows = (
        [(x + step, y) for step in (-1, 0, 1)] for y in range(board.height) for x in range(1, board.width - 1)
    )
    row = next(row for row in rows if any(map(board.is_hazard, row)) and not any(map(board.is_open, row)))
    hazards = [tile_name(tile) for tile in row if board.is_hazard(tile)]

    page = visit(serve(), "/treasures?item=base:incense_stick&seed=7")
    expect(page.get_by_text("can be checked and tried but not saved")).to_be_visible()
    page.get_by_role("radio", name="Fine").click()
    control(page, "target.width").fill("3")
    page.get_by_role("radio", name="Try it").click()
    page.get_by_role("button", name="Use Incense Stick").click()
    control(page, tile_name(row[1])).hover()
    expect(page.locator(".aimed")).to_have_count(3)
    control(page, tile_name(row[1])).click()
    expect(page.locator(".fate.fired")).to_contain_text("base:incense_stick")

    page.reload()
    expect(page.locator(".board :is(.hazard, .safe)")).to_have_count(3)
    assert [tile.get_attribute("name") for tile in page.locator(".board .hazard").all()] == hazards
    page.get_by_role("button", name="Use Incense Stick").click(force=True)
    expect(page.locator(".hint")).to_contain_text("charge")

    ap = int(page.locator(".stat.ap b").inner_text())
    page.locator(".board .reach").first.press("Enter")
    expect(page.locator(".stat.ap b")).to_have_text(str(ap - 1))
    page.keyboard.press("u")
    expect(page.locator(".stat.ap b")).to_have_text(str(ap))


def test_the_board_tells_the_page_nothing_that_a_player_cannot_see(serve):
    game = serve(mods=modwright.bundled_mods() / "base").call("treasures/play", equip=["sky_eye"], moves=[])
    shut = [tile for tile in game["tiles"] if "open" not in tile["marks"]]
    assert len(shut) == len(game["tiles"]) - 1
    assert not any(tile["number"] is not None or {"hazard", "safe"} & set(tile["marks"]) for tile in shut)


def test_the_form_offers_a_plugins_terms():
    terms = [
        modwright.EffectKind("acme:spur", ("ap",), args={"amount": (2, 5)}),
        modwright.Fact("acme:weather", type=("rain", "sun"), on=("battle_start",)),
    ]
    acme = SimpleNamespace(register_terms=modwright.hookimpl(lambda: terms))
    offered = form_terms(modwright.load(plugins=["treasures", acme]), {})
    spur = offered["effects"][-1]
    assert (spur["name"], spur["args"]["amount"]["low"], spur["args"]["amount"]["high"]) == (
        "acme:spur",
        2,
        5,
    )
    assert offered["facts"][-1]["type"]["words"] == [("rain", "rain"), ("sun", "sun")]
    assert [event["name"] for event in offered["events"] if "acme:weather" in event["facts"]] == [
        "battle_start"
    ]


def test_a_draft_waits_while_its_mod_is_broken(serve, visit, tmp_path):
    write_mod(tmp_path, "another")
    mine = write_mod(tmp_path, "mine")
    page = visit(serve(mods=tmp_path), "/treasures?item=base:sky_eye")
    control(page, "name").fill("Eye")
    (mine / "typo.toml").write_text("[treasure", encoding="utf-8")
    expect(page.locator(".set-aside")).to_contain_text("Left out for errors: mine")
    (mine / "typo.toml").unlink()
    expect(page.locator(".set-aside")).to_be_empty()
    expect(control(page, "into")).to_have_value("mine")
    expect(page.locator(".diff")).to_contain_text('name = "Eye"')


def test_rewards_are_offered_after_a_battle(serve, visit, tmp_path):
    weak = write_mod(tmp_path, "weak", '[[patch]]\nkind = "delve"\nid = "rules"\nset = { enemy_hp = 1 }')
    page = visit(serve(mods=weak), "/treasures?item=base:refresh_practice&view=try")
    page.locator(".board .reach").first.click()
    page.get_by_role("button", name="Refresh, free (1 left)").click()
    expect(page.get_by_role("button", name="Refresh for 20 GP")).to_be_visible()
    page.locator(".offer").first.click()
    expect(page.locator(".game h2")).to_have_text("Level 1 · Battle 2 · Round 1")


JAR = '[treasure.jar]\nextends = "base:reserve_jar"\ntier = "fine"\nparams = { rap_transfer_mult = 150 }\n'


def test_a_description_keeps_its_lines_and_two_windows_keep_each_others_typing(serve, visit, tmp_path):
    mod = write_mod(tmp_path, "mine", JAR + 'desc = "One\\nTwo"\n')
    page = visit(serve(mods=mod), "/treasures?item=mine:jar")
    other = page.context.new_page()
    other.goto(page.url)
    other.wait_for_selector("body[data-ready]")
    control(page, "desc").press("Control+End")
    page.keyboard.type("!")
    expect(control(other, "desc")).to_have_value("One\nTwo!")
    control(other, "name").fill("Urn")
    expect(control(page, "name")).to_have_value("Urn")
    page.keyboard.press("Control+s")
    expect(other.get_by_role("button", name="Discard draft")).to_be_disabled()
    saved = tomllib.loads((mod / "items.toml").read_text(encoding="utf-8"))["treasure"]["jar"]
    assert (saved["name"], saved["desc"]) == ("Urn", "One\nTwo!")


def test_the_draft_of_a_renamed_item_goes_on_as_a_new_one(serve, visit, tmp_path):
    mod = write_mod(tmp_path, "mine", JAR)
    page = visit(serve(mods=mod), "/treasures?item=mine:jar")
    control(page, "name").fill("Urn")
    (mod / "items.toml").write_text(JAR.replace(".jar", ".pot"), encoding="utf-8")
    expect(page.get_by_text("Your draft is kept")).to_be_visible()
    page.get_by_role("link", name="All treasures").click()
    page.get_by_role("link", name="Resume").click()
    page.get_by_role("button", name="Continue as a new item").click()
    expect(control(page, "id")).to_have_value("jar")
    expect(control(page, "name")).to_have_value("Urn")


def test_saving_goes_to_the_mod_chosen_last_and_says_when_that_is_broken(serve, visit, tmp_path):
    mine = write_mod(tmp_path, "mine")
    write_mod(tmp_path, "theirs")
    running = serve(mods=tmp_path)
    page = visit(running, "/treasures?item=base:sky_eye")
    control(page, "into").select_option("mine")
    page.goto(f"{running.origin}/treasures?item=base:trial_pick")
    expect(control(page, "into")).to_have_value("mine")
    (mine / "typo.toml").write_text("[treasure", encoding="utf-8")
    expect(page.locator(".verdict")).to_contain_text("A mod with errors cannot be saved into")
    expect(control(page, "into")).to_have_value("mine")


DRUM = tidy("""
    [treasure.drum]
    tier = "rare"
    unlock = { keystones = 10 }
    tags = ["music"]
    counters = { beats = { max = 3, resets = "battle" } }

    [[treasure.drum.rules]]
    on = "round_start"
    priority = 5
    do = [{ effect = "add_counter", counter = "beats", amount = 1 }]

    [[treasure.drum.rules]]
    on = "round_start"
    when = "self.beats >= 3 and (is_boss or level > 1)"
    limit = { count = 1, per = "battle" }
    do = [{ effect = "grant_ap", amount = "min(count('music'), 2)" }]
""")


def test_counters_limits_and_expressions_are_edited_and_none_is_lost(serve, visit, tmp_path):
    mod = write_mod(tmp_path, "mine", DRUM)
    page = visit(serve(mods=mod), "/treasures?item=mine:drum")
    expect(control(page, "rules.1.do.0.amount")).to_have_value("min(count('music'), 2)")
    control(page, "rules.1.limit.count").fill("2")
    expect(page.locator(".card p")).to_contain_text("twice per battle")
    control(page, "counters.beats.max").fill("4")
    control(page, "rules.1.when").fill("self.beats >= 4")
    page.keyboard.press("Control+s")
    expect(page.locator(".toast")).to_have_text("Saved items.toml.")
    expected = DRUM.replace("count = 1", "count = 2").replace("max = 3", "max = 4")
    expected = expected.replace(">= 3 and (is_boss or level > 1)", ">= 4")
    assert (mod / "items.toml").read_text(encoding="utf-8") == expected
