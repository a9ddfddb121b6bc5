"""Each line refuses its case and accepts a near miss, however the item came to be that way."""

import pytest

from kit import (
    cli,
    codes,
    diagnostics,
    item,
    marked,
    only,
    patch,
    plugin,
    rule,
    rules,
    with_plugins,
    write_mod,
)
from modwright import Category, EffectKind, Resource

ONCE = 'charges = { count = 1, per = "battle" }\n'
SEE = rule("item_used", "reveal_tiles")
USE = rules(SEE)
REFUND = rule("ap_spent", "grant_ap 1")


def charges(count):
    return f'charges = {{ count = {count}, per = "battle" }}\n'


def target(width, height):
    return f"target = {{ width = {width}, height = {height} }}\n"


def earning(on, every=None, when=()):
    return ONCE + target(3, 3) + rules(SEE, rule(on, "grant_charge 1", every=every, when=when))


def on_round_end(table):
    return f'rules = [{{ on = "round_end", {table} }}]\n'


AP = 'do = [{ effect = "grant_ap", amount = 1 }]'
PLAIN = on_round_end(AP)
CASES = [
    ("unknown-term", rules(rule("round_end", "teleport")), PLAIN),
    ("unknown-term", rules(rule("teatime", "grant_ap 1")), PLAIN),
    ("raw-stat", rules(rule("round_end", "add_attack 1")), PLAIN),
    ("raw-stat", rules(rule("round_end", "max_hp 1")), PLAIN),
    ("raw-stat", "params = { atk = 2 }\n", "params = { dig_range_bonus = 2 }\n"),
    ("raw-stat", "params = { max_hp = 2 }\n", "params = { light_radius_bonus = 2 }\n"),
    ("raw-stat", "params = { hazard_damage_halved = 1 }\n", "params = { shop_refresh_bonus = 1 }\n"),
    ("raw-stat", PLAIN + "armor = 3\n", PLAIN),
    ("vision-too-wide", ONCE + target(4, 1) + USE, ONCE + target(3, 3) + USE),
    ("vision-too-wide", ONCE + target(1, 400) + USE, ONCE + target(1, 3) + USE),
    (
        "vision-too-wide",
        ONCE + target(5, 5) + rules(rule("item_used", "safe_dig")),
        ONCE + target(5, 5) + rules(rule("item_used", "preview_rewards")),
    ),
    ("vision-unlimited", target(2, 1) + USE, ONCE + target(2, 1) + USE),
    (
        "vision-unlimited",
        ONCE + rules(rule("round_start", "safe_dig")),
        ONCE + rules(rule("item_used", "safe_dig")),
    ),
    ("vision-unlimited", charges(4) + target(3, 3) + USE, charges(3) + target(3, 3) + USE),
    # 64 safe tiles in a battle: 1 + 64 // 21 = 4 uses of 9 tiles is past 27; 1 + 64 // 22 = 3 is not.
    ("vision-unlimited", earning("safe_opened", 21), earning("safe_opened", 22)),
    ("vision-unlimited", earning("round_start"), earning("round_start", when=["round in [2, 3]"])),
    ("vision-unlimited", earning("item_used"), earning("level_start")),
    (
        "board-mutation",
        rules(rule("round_end", "remove_mine")),
        rules(rule("round_end", "mine_count_preview")),
    ),
    ("board-mutation", rules(rule("round_end", "change_numbers")), PLAIN),
    ("randomness", on_round_end(f"chance = 50, {AP}"), on_round_end(f"every = 2, {AP}")),
    ("randomness", on_round_end('do = [{ effect = "grant_ap", amount = 1, chance = 50 }]'), PLAIN),
    (
        "randomness",
        rules(rule("round_end", "grant_ap 1", when=["random < 5"])),
        rules(rule("round_end", "grant_ap 1", when=["round < 5"])),
    ),
    ("async-effect", on_round_end(f"delay = 2, {AP}"), PLAIN),
    (
        "pool-structure",
        "params = { reward_weight_mult = { gold = 0 } }\n",
        "params = { reward_weight_mult = { gold = 1 } }\n",
    ),
    (
        "pool-structure",
        rules(rule("reward_offered", "add_to_pool")),
        rules(rule("reward_offered", "grant_refresh 1")),
    ),
    ("loadout-change", rules(rule("round_end", "swap_treasure")), PLAIN),
    ("loadout-change", "params = { extra_slot = 1 }\n", "params = { refresh_stock_grant = 1 }\n"),
    ("ap-loop", rules(rule("ap_spent", "grant_ap 1")), rules(rule("ap_spent", "grant_ap 1", every=2))),
    (
        "ap-loop",
        rules(rule("ap_spent", "grant_ap 3", every=3)),
        ONCE + rules(rule("ap_spent", "grant_ap 3", every=3)),
    ),
    ("ap-loop", rules(rule("safe_opened", "grant_ap 1")), rules(rule("hazard_hit", "grant_ap 1"))),
    (
        "ap-loop",
        rules(rule("flag_placed", "grant_ap 1")),
        rules(rule("flag_placed", "grant_ap 1", when=["flag_correct == true"])),
    ),
    ("ap-loop", rules(rule("item_used", "grant_ap 1")), ONCE + rules(rule("item_used", "grant_ap 1"))),
    (
        "ap-loop",
        ONCE + rules(rule("item_used", "grant_ap 1", "grant_charge 1")),
        ONCE + rules(rule("item_used", "grant_ap 1"), rule("round_start", "grant_charge 1")),
    ),
    (
        "ap-loop",
        rules(rule("ap_spent", "grant_ap 1", every=2), rule("safe_opened", "grant_ap 1", every=2)),
        rules(rule("flag_placed", "grant_ap 1", every=2), rule("safe_opened", "grant_ap 1", every=2)),
    ),
    (
        "ap-loop",
        rules(
            *(rule("ap_spent", "grant_ap 1", every=2, when=[when]) for when in ("round <= 2", "round >= 2"))
        ),
        rules(
            *(rule("ap_spent", "grant_ap 1", every=2, when=[when]) for when in ("round < 2", "round >= 2"))
        ),
    ),
    (
        "ap-loop",
        ONCE + rules(rule("item_used", "grant_ap 3"), rule("ap_spent", "grant_charge 1", every=3)),
        ONCE + rules(rule("item_used", "grant_ap 3"), rule("ap_spent", "grant_charge 1", every=4)),
    ),
    # A round has 4 AP. A long battle has 20 rounds, 32 flags and 10 hazards hit.
    (
        "ap-loop",
        charges(20) + rules(REFUND, rule("flag_placed", "grant_charge 3", when=["flag_correct == true"])),
        charges(20) + rules(REFUND, rule("flag_placed", "grant_charge 2", when=["flag_correct == true"])),
    ),
    (
        "ap-loop",
        charges(20) + rules(REFUND, rule("hazard_hit", "grant_charge 8")),
        charges(20) + rules(REFUND, rule("hazard_hit", "grant_charge 7")),
    ),
]


def direct(folder, body):
    write_mod(folder, "last", item("x", body, "fine"))


def through_a_patch(folder, body):
    write_mod(folder, "first", item("x", "params = { flag_range_free = true }", "fine"))
    changes = 'unset = ["params"]\n' + "".join(f"set.{line}\n" for line in body.splitlines())
    write_mod(folder, "last", patch("first:x", changes), '[depends]\nfirst = "*"')


@pytest.mark.parametrize("write", [direct, through_a_patch])
@pytest.mark.parametrize(("code", "refused", "accepted"), CASES)
def test_the_line_refuses_and_the_near_miss_passes(tmp_path, write, code, refused, accepted):
    write(tmp_path, refused)
    found = only(diagnostics(tmp_path))
    assert (found.code, found.severity, found.mod) == (code, "error", "last")
    write(tmp_path, accepted)
    assert [d for d in diagnostics(tmp_path) if d.severity == "error"] == []


@pytest.mark.parametrize(
    ("content", "code", "text"),
    [
        ('[treasure.x]\nextends = "incense_stick"\ntarget = { width = 4 }', "vision-too-wide", "4"),
        ('[treasure.x]\nextends = "sky_eye"\ncharges = { count = 4 }', "vision-unlimited", "4"),
        (patch("sky_eye", 'add = { "target.height" = 1 }'), "vision-too-wide", "1"),
        (patch("sky_eye", 'unset = ["charges"]'), "vision-unlimited", '"charges"'),
        (patch("sky_eye", 'set = { "rules.0.on" = "round_start" }'), "vision-unlimited", '"round_start"'),
        (patch("trial_pick", 'set = { "rules.0.every" = 1 }'), "ap-loop", "1"),
        (patch("trial_pick", 'unset = ["rules.0.every"]'), "ap-loop", '"rules.0.every"'),
        (patch("trial_pick", 'multiply = { "rules.0.do.0.amount" = 800 }'), "ap-loop", "800"),
        (patch("nest_forecast", "set = { target = { width = 1 } }"), "invalid-value", "{ width = 1 }"),
        (patch("sky_eye", 'set = { "unlock.keystones" = 5 }'), "invalid-unlock", "5"),
    ],
)
def test_the_message_points_at_the_change_that_broke_a_base_item(tmp_path, content, code, text):
    found = only(diagnostics(write_mod(tmp_path, "last", content)))
    assert (found.code, found.mod, marked(found)) == (code, "last", text)


def test_two_harmless_mods_cannot_add_up_to_wide_vision(tmp_path):
    preview = item("x", ONCE + target(3, 3) + rules(rule("item_used", "preview_rewards")))
    write_mod(tmp_path, "a", preview)
    needs = '[depends]\na = "*"'
    wider = write_mod(tmp_path, "b", patch("a:x", 'set = { "target.width" = 7 }'), needs)
    seeing = write_mod(
        tmp_path, "c", patch("a:x", 'append = { "rules.0.do" = [{ effect = "safe_dig" }] }'), needs
    )
    assert codes(tmp_path / "a", wider) == codes(tmp_path / "a", seeing) == []
    assert [(d.code, d.mod) for d in diagnostics(tmp_path)] == [("vision-too-wide", "c")]


def test_unlock_is_replaced_whole_by_extends(tmp_path):
    child = '[treasure.x]\nextends = "sky_eye"\ntier = "fine"\nunlock = { keystones = 5 }\ntarget.width = 2'
    assert codes(write_mod(tmp_path, "m", child)) == []


async def waits(firing):
    return []


@pytest.mark.parametrize(
    ("category", "options", "body", "code"),
    [
        (Category.COMBAT_STAT, {}, "", "raw-stat"),
        (Category.COMBAT_RESOLUTION, {}, "", "raw-stat"),
        (Category.BOARD_FACT, {}, "", "board-mutation"),
        (Category.POOL_STRUCTURE, {}, "", "pool-structure"),
        (Category.LOADOUT, {}, "", "loadout-change"),
        (Category.RANDOMNESS, {}, "", "randomness"),
        (Category.INFORMATION, {"handler": waits}, "", "async-effect"),
        (Category.VISION, {"spatial": True}, ONCE + target(4, 4), "vision-too-wide"),
        (Category.VISION, {"spatial": True}, "", "vision-unlimited"),
        (Category.VISION, {"spatial": True}, ONCE + target(3, 3), None),
        (Category.INFORMATION, {"spatial": True}, target(9, 9), None),
    ],
)
def test_a_plugins_effect_is_judged_by_what_it_writes(tmp_path, category, options, body, code):
    terms = [Resource("acme:thing", category), EffectKind("acme:gift", ("acme:thing",), **options)]
    mod = write_mod(tmp_path, "m", item("x", body + rules(rule("item_used", "acme:gift"))))
    assert codes(mod, plugins=with_plugins(plugin(register_terms=terms))) == [code] * bool(code)


@pytest.mark.parametrize(
    ("kind", "body", "code"),
    [
        (
            EffectKind("acme:gift", ("ap", "atk"), args={"amount": (1, 3)}),
            rules(rule("round_end", "acme:gift 1")),
            "raw-stat",
        ),
        (
            EffectKind("acme:gift", ("ap",), args={"amount": (1, 3)}),
            rules(rule("ap_spent", "acme:gift 1")),
            "ap-loop",
        ),
        (
            EffectKind("acme:gift", ("ap",), args={"amount": (1, 3)}),
            rules(rule("round_end", "acme:gift 4")),
            "out-of-range",
        ),
        (
            EffectKind("acme:gift", ("vision",), used_in=("params",)),
            'params = { "acme:gift" = 1 }',
            "vision-unlimited",
        ),
        (
            EffectKind("acme:gift", ("hazards",), used_in=("params",)),
            'params = { "acme:gift" = 1 }',
            "board-mutation",
        ),
    ],
)
def test_a_plugins_effect_on_a_built_in_resource_is_judged_too(tmp_path, kind, body, code):
    assert codes(
        write_mod(tmp_path, "m", item("x", body)), plugins=with_plugins(plugin(register_terms=[kind]))
    ) == [code]


INFORMATION = ["wide_scout_band", "nest_forecast", "incense_stick", "sky_eye"]


def test_coverage_blames_the_change_that_took_the_last_item(tmp_path):
    write_mod(tmp_path, "a", "".join(patch(name, "disable = true") for name in INFORMATION[1:]))
    write_mod(tmp_path, "z", patch("morning_order", "disable = true"))
    assert codes(tmp_path) == []
    for change in ("disable = true", "set = { params = { shop_refresh_bonus = 1 } }"):
        write_mod(tmp_path, "b", patch("wide_scout_band", change))
        found = only(diagnostics(tmp_path))
        assert (found.code, found.mod, found.line) == ("coverage-gap", "b", 4)
        assert "information" in found.message
    write_mod(tmp_path, "c", item("lamp", "params = { light_radius_bonus = 1 }"))
    assert codes(tmp_path) == []


def test_coverage_binds_only_a_base_that_has_treasures(tmp_path):
    lamp = item("lamp", "params = { light_radius_bonus = 1 }")
    assert codes(write_mod(tmp_path, "m", lamp), base=False) == []
    found = diagnostics(base=write_mod(tmp_path, "base", lamp))
    assert [d.code for d in found] == ["coverage-gap"] * 2
    assert ("`grant_ap`" in found[0].help, "`dig_range_bonus`" in found[1].help) == (True, True)


@pytest.mark.parametrize(
    ("body", "warned"),
    [
        (rules(rule("item_used", "grant_refresh 1")), True),
        (ONCE + rules(rule("item_used", "grant_refresh 1", "grant_charge 1")), True),
        (ONCE + rules(rule("item_used", "grant_refresh 1"), rule("round_start", "grant_charge 1")), False),
        (rules(rule("battle_end", "grant_refresh 1")), False),
    ],
)
def test_refreshes_for_nothing_are_warned_of(tmp_path, body, warned):
    found = diagnostics(write_mod(tmp_path, "m", item("x", body)))
    assert [(d.code, d.severity) for d in found] == [("endless-refreshes", "warning")] * warned


def test_a_counter_straight_under_unlock_is_shown_its_place(tmp_path):
    found = only(diagnostics(write_mod(tmp_path, "m", item("x", PLAIN, unlock="{ boss_kill_count = 3 }"))))
    assert "unlock = { requires = { boss_kill_count =" in found.help


@pytest.mark.parametrize(
    "filler",
    [
        "params = { flag_range_free = false }",
        rules(rule("round_start", "grant_refresh 1", when=["round == 0"])),
    ],
)
def test_an_item_that_does_nothing_covers_no_direction(tmp_path, filler):
    names = ("ranged_pick", "refresh_license", "refresh_practice", "beacon_network")
    found = codes(
        write_mod(tmp_path, "m", item("x", filler) + "".join(patch(n, "disable = true") for n in names))
    )
    assert found in (["no-effect", "coverage-gap"], ["never-true", "coverage-gap"])


def test_a_tiers_chinese_label_is_answered_with_its_word(tmp_path):
    mod = write_mod(tmp_path, "pack", item("bell", PLAIN).replace('"common"', '"优秀"'))
    assert 'write `tier = "fine"`' in cli("check", mod, status=1).output
