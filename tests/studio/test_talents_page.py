import pytest

from kit import write_mod
from studio_kit import expect

# The page's figures are worked out from these, so that tuning base cannot move them.
PINNED = """
    [[patch]]
    kind = "talent"
    id = "life_temper"
    set = { cost = [10, 20, 30, 40], effects = { max_hp = 5 } }

    [[patch]]
    kind = "talent"
    id = "wealth_path"
    set = { "a.effects.gp_drop_mult" = 120, "b.effects.gp_cost_mult" = 85 }

    [[patch]]
    kind = "delve"
    id = "rules"
    set = { max_hp = 60 }

    [fork_group.fg_greed]

    [talent.greed]
    vein = "attune"
    kind = "fork"
    fork_group = "fg_greed"
    cost = [1]
    renamed_from = ["avarice"]
    a = { desc = "More of it.", effects = { gp_drop_mult = 150 } }
    b = { effects = { first_round_ap = 1 } }
"""


@pytest.fixture
def running(serve, tmp_path):
    return serve(mods=write_mod(tmp_path, "pinned", PINNED))


def test_buy_meet_a_lock_switch_a_fork_and_share_the_build(running, visit):
    page = visit(running, "/talents")
    expect(page.locator(".lane")).to_have_text(["Spine", "Forge vein", "Keystone vein", "Attunement vein"])
    page.get_by_role("button", name="Buy Life Temper").click()
    expect(page.locator("[data-stat=max_hp] b")).to_have_text("65 +5")
    expect(page.locator(".about .notice")).to_contain_text("needs 4 levels")
    page.get_by_role("button", name="Path of Wealth", exact=True).click()
    expect(page.locator(".about .notice")).to_contain_text("First Socket")

    page.get_by_role("button", name="Buy First Socket").click()
    page.get_by_role("button", name="Buy Path of Wealth").click()
    expect(page.locator(".start .effect b")).to_have_text("120%")
    page.get_by_role("radio", name="Scatter").click()
    expect(page.locator(".start .effect b")).to_have_text("85%")

    shared = visit(running, page.url.removeprefix(running.origin) + "&lang=zh-CN")
    expect(shared.locator(".node.lit")).to_have_count(3)
    expect(shared.locator(".start .effect b")).to_have_text("85%")

    page.get_by_role("button", name="First Socket", exact=True).click()
    page.get_by_role("button", name="Take back").click()
    expect(page.locator(".node.lit")).to_have_count(1)
    page.go_back()
    expect(page.locator(".node.lit")).to_have_count(3)


def test_multipliers_are_shown_stacked(running):
    tree = running.call("talents/tree", bought=["att_socket1", "wealth_path", "pinned:greed"], on_b=[])
    assert [(rule["key"], rule["value"]) for rule in tree["start"]["rules"]] == [("gp_drop_mult", 180)]


def test_buying_everything_fills_the_tree_and_wakes_its_egg(running):
    tree = running.call("talents/tree", bought=[], on_b=[], everything=True)
    assert all(node["level"] == node["cap"] for node in tree["nodes"])
    assert tree["start"]["slots"] == ["common", "fine", "rare"]


def test_what_cannot_be_bought_is_dropped(running):
    tree = running.call(
        "talents/tree", bought=["gone:x", "life_temper", "hit_temper"], on_b=["x"], keystones=10
    )
    assert (tree["bought"], len(tree["waiting"]), tree["spent"]) == (["base:life_temper"], 2, 10)
    assert "at least 0" in running.refusal("talents/tree", bought=[], on_b=[], keystones=-1)


def test_the_purse(running, visit):
    page = visit(running, "/talents")
    page.get_by_label("Keystones").fill("25")
    page.get_by_role("button", name="Buy Life Temper").click(delay=400)
    expect(page.get_by_text("Keystones spent: 10 · Levels: 1 · Left: 15")).to_be_visible()
    page.get_by_label("Keystones").fill("-3")
    page.keyboard.press("Enter")
    expect(page.get_by_text("must be a whole number")).to_be_visible()
    expect(page.locator(".node.lit")).to_have_count(1)


def test_a_padlock_opens_its_node_in_a_panel_that_stays_in_sight(running, visit):
    page = visit(running, "/talents", viewport={"width": 1440, "height": 500})
    page.locator("[data-id='pinned:greed']").scroll_into_view_if_needed()
    page.locator("[data-id='base:wealth_path'] .icon").click()
    expect(page.locator(".about h2")).to_have_text("Path of Wealth")
    expect(page.locator(".about h2")).to_be_in_viewport()


def test_a_renamed_fork_turns_back_and_describes_its_sides(running, visit):
    page = visit(running, "/talents?buy=pinned:avarice&b=pinned:avarice&node=pinned:greed")
    sides = page.locator("[data-id='pinned:greed']").get_by_role("radio")
    expect(sides.last).to_be_checked()
    sides.first.click()
    expect(page.locator(".side.on")).to_contain_text("More of it.")


def test_purchases_in_a_broken_mod_come_back_with_it(running, visit, tmp_path):
    page = visit(running, "/talents?buy=pinned:greed,life_temper&node=base:life_temper")
    (tmp_path / "pinned" / "broken.toml").write_text("[", encoding="utf-8")
    expect(page.locator(".node.lit")).to_have_count(1)
    page.get_by_role("button", name="Take back").click()
    expect(page.locator(".node.lit")).to_have_count(0)
    (tmp_path / "pinned" / "broken.toml").unlink()
    expect(page.locator("[data-id='pinned:greed'].lit")).to_be_visible()
