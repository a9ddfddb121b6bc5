"""Conditions are read within the values that the game's own numbers let each fact take."""

import pytest

from kit import codes, diagnostics, item, only, patch, rule, rules, write_mod


def ap(*when, on="round_start", amount=1):
    return rules(rule(on, f"grant_ap {amount}", when=when))


def pair(*when, on="round_start"):
    """Items of 2 AP with these conditions, and of 1 AP with none."""
    light = "params = { shop_refresh_bonus = 1 }\n"
    strong = rules(rule(on, "grant_refresh 2", when=when))
    return item("strong", light + strong, "rare") + item(
        "weak", light + rules(rule(on, "grant_refresh 1")), "rare"
    )


# Base has 2 levels of 3 battles, 4 AP and at most 12 more in a round, and a reserve of up to 12.
@pytest.mark.parametrize(
    ("on", "condition"),
    [
        ("round_end", "level <= 99"),
        ("round_end", "level in [1, 2]"),
        ("round_end", "level != 7"),
        ("round_end", "battle <= 3"),
        ("round_end", "ap <= 16"),
        ("round_end", "reserve_ap <= 12"),
        ("round_end", "round < 999"),
        ("round_start", "ap >= 4"),
        ("safe_opened", "ap >= 1"),
        ("battle_start", "round == 1"),
        ("level_start", "hp_percent <= 100"),
        ("adventure_start", "level == 1"),
        ("adventure_start", "hp_percent == 100"),
    ],
)
def test_a_condition_that_always_holds_hides_nothing(tmp_path, on, condition):
    assert codes(write_mod(tmp_path, "m", pair(condition, on=on))) == ["dominated"]


@pytest.mark.parametrize("condition", ["level == 1", "battle <= 2", "ap <= 15", "ap >= 1", "reserve_ap < 12"])
def test_a_condition_that_can_fail_is_a_trade_off(tmp_path, condition):
    assert codes(write_mod(tmp_path, "m", pair(condition, on="round_end"))) == []


def test_it_does_not_hide_a_copy_of_a_base_item_either(tmp_path):
    found = only(diagnostics(write_mod(tmp_path, "m", item("x", ap("round == 1", "level <= 99", amount=2)))))
    assert (found.code, found.mod) == ("dominated", "m")


@pytest.mark.parametrize("condition", ["level >= 3", "battle == 4", "reserve_ap > 12", "ap == 0"])
def test_a_condition_outside_the_real_range_never_holds(tmp_path, condition):
    found = only(diagnostics(write_mod(tmp_path, "m", item("x", ap(condition)))))
    assert (found.code, found.severity) == ("never-true", "warning")
    assert condition.split()[0] in found.message


def test_a_rule_that_never_fires_in_this_game_still_meets_the_red_lines(tmp_path):
    assert "ap-loop" in codes(write_mod(tmp_path, "m", item("x", ap("level == 9", on="ap_spent"))))


def test_the_ranges_follow_a_longer_adventure(tmp_path):
    longer = patch("base:rules", "set = { levels = 5 }", "delve")
    found = codes(write_mod(tmp_path, "m", longer + pair("level <= 4", "level != 1", on="round_end")))
    assert found == ["game-numbers-changed"]


def test_a_stranger_who_shortens_the_adventure_breaks_nobodys_items(tmp_path):
    write_mod(tmp_path, "m", pair("level == 1", on="round_end"))
    write_mod(tmp_path, "short", patch("base:rules", "set = { levels = 1 }", "delve"))
    assert codes(tmp_path) == ["game-numbers-changed"]


def test_a_base_of_ones_own_states_them_in_its_ranges(tmp_path):
    base = write_mod(tmp_path, "base", manifest="[ranges]\nlevel = [1, 5]")
    assert codes(write_mod(tmp_path, "m", pair("level <= 5")), base=base) == ["dominated"]
    assert codes(write_mod(tmp_path, "m", pair("level <= 4")), base=base) == []


@pytest.mark.parametrize(
    ("content", "weak"),
    [
        (item("x", "params = { dig_range_bonus = 1 }"), "base:ranged_pick"),
        (item("x", "params = { flag_range_free = true }", "fine"), "base:beacon_network"),
        (item("x", "params = { light_radius_bonus = 3 }", "rare"), "m:x"),
    ],
)
def test_an_item_no_worse_than_one_of_a_higher_tier_is_a_warning(tmp_path, content, weak):
    found = only(diagnostics(write_mod(tmp_path, "m", content)))
    assert (found.code, found.severity, found.mod) == ("dominated-by-lower-tier", "warning", "m")
    assert found.message.startswith(f"`{weak}`")


def test_a_higher_tier_may_be_better(tmp_path):
    assert codes(write_mod(tmp_path, "m", item("x", "params = { dig_range_bonus = 2 }", "rare"))) == []


@pytest.mark.parametrize(
    ("condition", "found"),
    [
        ("round <= 99", ["idle-condition"]),
        ("round != 50", ["idle-condition"]),
        ("round <= 19", []),
        ("round > 1", []),
    ],
)
def test_a_condition_that_holds_throughout_a_long_battle_is_reported(tmp_path, condition, found):
    assert codes(write_mod(tmp_path, "m", pair(condition, on="round_end"))) == found
