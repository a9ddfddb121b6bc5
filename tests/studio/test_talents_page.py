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
    a = { effects = { gp_drop_mult = 150 } }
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
    assert (tree["bought"], tree["dropped"], tree["spent"]) == (["base:life_temper"], 2, 10)
    assert "at least 0" in running.refusal("talents/tree", bought=[], on_b=[], keystones=-1)
