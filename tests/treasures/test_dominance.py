import itertools
import operator
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import modwright
from kit import codes, diagnostics, item, only, patch, plugin, rule, rules, write_mod
from modwright_treasures import dominance


def ap(*when, amount=1, every=None, on="round_start"):
    return rule(on, f"grant_ap {amount}", when=when, every=every)


def eye(count=1, per="battle", width=1, *effects):
    used = rules(rule("item_used", "reveal_tiles", *effects))
    return f'charges = {{ count = {count}, per = "{per}" }}\ntarget = {{ width = {width} }}\n{used}'


BETTER_AND_WORSE = [
    (rules(ap("round <= 3")), rules(ap("round == 1"))),
    (rules(ap()), rules(ap("is_boss == true"))),
    (rules(ap("round != 4")), rules(ap("round in [1, 3]", "level > 1"))),
    (rules(ap(amount=2)), rules(ap())),
    (rules(ap(), ap()), rules(ap())),
    (rules(ap("round < 3"), ap("round >= 3")), rules(ap("round > 1"))),
    (rules(ap(every=4, on="safe_opened")), rules(ap(every=8, on="safe_opened"))),
    (rules(ap()), 'charges = { count = 3, per = "battle" }\n' + rules(ap())),
    (rules(ap()) + "params = { dig_range_bonus = 1 }", rules(ap())),
    (eye(width=2), eye()),
    (eye(count=2), eye()),
    (eye(), eye(per="level")),
    (eye(1, "battle", 1, "safe_dig"), eye()),
    ("params = { rap_transfer_mult = 150 }", "params = { rap_transfer_mult = 125 }"),
    ("params = { dig_range_bonus = 1 }", "params = { dig_range_bonus = 1, rap_transfer_mult = 50 }"),
]
TRADE_OFFS = [
    (rules(ap("round <= 3")), rules(ap("round == 1", amount=2))),
    (rules(ap("round <= 3")), rules(ap("round >= 3"))),
    (rules(ap("round != 2")), rules(ap("round <= 3"))),
    (rules(ap()), rules(ap(on="round_end"))),
    (rules(ap(every=4, on="safe_opened")), rules(ap(every=7, amount=2, on="safe_opened"))),
    (eye(width=3, per="level"), eye()),
    (eye(count=3, per="level"), eye()),
    ("params = { dig_range_bonus = 2, rap_transfer_mult = 50 }", "params = { dig_range_bonus = 1 }"),
    ("params = { reward_weight_mult = { gold = 200 } }", "params = { reward_weight_mult = { gold = 50 } }"),
]
CLONES = [
    (rules(ap("round <= 2")), rules(ap("round == 2"), ap("round == 1", "hp_percent <= 100"))),
    (rules(ap("round < 2")), rules(ap("round in [1]"))),
    (rules(ap(amount=2)), rules(rule("round_start", "grant_ap 1", "grant_ap 1"))),
    (eye(), eye(1, "battle", 1, "reveal_tiles")),
]


def judge(folder, first, second, **options):
    return diagnostics(write_mod(folder, "m", item("a", first) + item("b", second, **options)), base=False)


@pytest.mark.parametrize(("better", "worse"), BETTER_AND_WORSE)
def test_an_item_that_is_never_better_is_refused(tmp_path, better, worse):
    assert "`m:b` is never better than `m:a`" in only(judge(tmp_path, better, worse)).message
    assert "`m:a` is never better than `m:b`" in only(judge(tmp_path, worse, better)).message
    assert only(judge(tmp_path, better, worse, tier="fine")).code == "dominated-by-lower-tier"
    assert not judge(tmp_path, worse, better, tier="fine")


@pytest.mark.parametrize(("first", "second"), TRADE_OFFS)
def test_a_trade_off_is_accepted(tmp_path, first, second):
    assert not judge(tmp_path, first, second)


@pytest.mark.parametrize(("first", "second"), CLONES)
def test_a_clone_counts_once_however_it_is_worded(tmp_path, first, second):
    found = only(judge(tmp_path, first, second))
    assert (found.code, found.severity) == ("dominated", "error")
    assert "`m:b` does exactly what `m:a` does" in found.message


@pytest.mark.parametrize(
    ("unlock", "severity"),
    [
        ("{ keystones = 9 }", "warning"),
        ("{ keystones = 11 }", "error"),
        ("{ requires = { vision_used = 1 } }", "warning"),
    ],
)
def test_only_the_price_speaking_for_it_is_a_warning(tmp_path, unlock, severity):
    assert only(judge(tmp_path, *BETTER_AND_WORSE[0], unlock=unlock)).severity == severity


def test_of_two_clones_the_dearer_is_the_dominated_one(tmp_path):
    assert "`m:a` does exactly" in only(judge(tmp_path, eye(), eye(), unlock="{ keystones = 9 }")).message


@pytest.mark.parametrize(
    ("content", "line"),
    [
        (item("x", rules(ap("round <= 3"))), 1),
        (item("x", "params = { light_radius_bonus = 1 }"), 1),
        ('# a copy\n[treasure.x]\nextends = "reserve_jar"\nname = "Mine"', 2),
        (patch("twin_loader", 'set = { tier = "common", "unlock.keystones" = 10 }'), 4),
        (patch("morning_order", 'set = { tier = "fine", "unlock.keystones" = 25 }'), 4),
    ],
)
def test_against_base_the_mod_is_the_one_told_to_change(tmp_path, content, line):
    found = only(diagnostics(write_mod(tmp_path, "m", content)))
    assert (found.code, found.mod, found.line) == ("dominated", "m", line)


def test_between_strangers_it_is_only_a_warning(tmp_path):
    write_mod(tmp_path, "a", item("x", "params = { dig_range_bonus = 3 }", "rare"))
    write_mod(tmp_path, "b", item("y", "params = { dig_range_bonus = 2 }", "rare"))
    assert codes(tmp_path) == ["dominated-across-mods"]
    write_mod(tmp_path, "b", manifest='[depends]\na = "*"')
    assert codes(tmp_path) == ["dominated"]


def test_a_strangers_patch_is_a_warning_but_cannot_excuse_an_error(tmp_path):
    write_mod(tmp_path, "a", item("x", rules(ap("round == 2"))))
    write_mod(tmp_path, "b", patch("morning_order", 'set = { "rules.0.when.0.op" = ">=" }'))
    assert codes(tmp_path) == ["dominated-across-mods", "dominated-by-lower-tier"]
    write_mod(tmp_path, "a", item("x", rules(ap("round == 1", "level == 2"))))
    write_mod(tmp_path, "b", patch("morning_order", 'set = { name = "Dawn" }'))
    assert [(d.code, d.mod) for d in diagnostics(tmp_path)] == [("dominated", "a")]


@pytest.mark.parametrize("touch", ['set = { tier = "common" }', 'add = { "params.rap_transfer_mult" = 1 }'])
def test_a_strangers_patch_that_was_not_needed_leaves_the_error_standing(tmp_path, touch):
    write_mod(tmp_path, "a", '[treasure.y]\nextends = "reserve_jar"\nparams = { rap_transfer_mult = 150 }')
    write_mod(tmp_path, "b", patch("reserve_jar", touch))
    assert [(d.code, d.mod) for d in diagnostics(tmp_path)] == [("dominated", "a")]


def test_there_is_one_finding_for_each_dominated_item(tmp_path):
    ladder = "".join(item(f"x{n}", f"params = {{ dig_range_bonus = {n} }}") for n in range(1, 5))
    assert codes(write_mod(tmp_path, "m", ladder)) == ["dominated"] * 3


@pytest.mark.parametrize("limit", ["MAX_INDEX_BITS", "MAX_STEPS"])
def test_a_tier_too_large_to_compare_is_refused_and_the_heaviest_mod_is_blamed(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(dominance, limit, 500)
    monkeypatch.setattr(dominance, "MAX_STEPS_AN_ITEM", 0)
    write_mod(tmp_path, "heavy", "".join(item(f"x{n}", rules(ap("round == 9"))) for n in range(30)))
    write_mod(tmp_path, "light", item("x", rules(ap("round == 8"))))
    assert [d.mod for d in diagnostics(tmp_path) if d.code == "limit-exceeded"] == ["heavy"]
    assert modwright.load([tmp_path], on_error="skip").skipped == ("heavy",)


def test_all_the_mods_past_the_limit_are_named_at_once_and_skipped_without_a_load_each(tmp_path, monkeypatch):
    # Each item holds one range, so five make 25.
    monkeypatch.setattr(dominance, "MAX_INDEX_BITS", 25)
    base = write_mod(tmp_path, "base")
    for n in range(9):
        write_mod(tmp_path / "mods", f"m{n}", item("x", rules(ap(f"round == {n + 3}"))))
    sizes = []
    counter = plugin(check_content=lambda content: sizes.append(len(content.mods)) or ())
    options = {"base": base, "plugins": ["treasures", counter]}
    refused = [d.mod for d in diagnostics(tmp_path / "mods", **options) if d.code == "limit-exceeded"]
    assert refused == ["m5", "m6", "m7", "m8"]
    sizes.clear()
    assert modwright.load([tmp_path / "mods"], on_error="skip", **options).skipped == tuple(refused)
    assert [size for size in sizes if size > 2] == [10, 6]


TESTS = {"==": operator.eq, "!=": operator.ne, "<=": operator.le, ">": operator.gt}
conditions = st.lists(
    st.tuples(st.sampled_from(["round", "level"]), st.sampled_from(list(TESTS)), st.integers(1, 4)),
    max_size=2,
)
items = st.lists(
    st.tuples(conditions, st.integers(1, 2), st.sampled_from([1, 1, 2, 3])), min_size=1, max_size=3
)


@given(st.lists(items, min_size=2, max_size=16))
@settings(max_examples=120)
def test_the_indexes_agree_with_playing_every_moment(designs):
    moments = [{"round": r, "level": lv} for r, lv in itertools.product(range(1, 6), repeat=2)]
    paid = [
        [
            sum(
                n
                for when, n, every in design
                if every <= pace and all(TESTS[op](moment[f], v) for f, op, v in when)
            )
            for moment in moments
            for pace in (1, 2, 3)
        ]
        for design in designs
    ]
    expected = {
        f"modwright_overlay:x{b:02}"
        for a, b in itertools.permutations(range(len(designs)), 2)
        if any(paid[b]) and all(map(operator.ge, paid[a], paid[b])) and (paid[a] != paid[b] or a < b)
    }
    written = (
        rules(
            *(ap(*(f"{f} {op} {v}" for f, op, v in when), amount=n, every=every) for when, n, every in design)
        )
        for design in designs
    )
    found = diagnostics(
        base=False, overlay={"x.toml": "".join(item(f"x{i:02}", body) for i, body in enumerate(written))}
    )
    assert sorted(d.message.split("`")[1] for d in found if d.code == "dominated") == sorted(expected)


@pytest.mark.parametrize("seed", range(4))
def test_after_any_edits_a_workspace_finds_what_a_fresh_load_does(tmp_path, seed):
    dice = random.Random(seed)
    designs = [design for pair in (*BETTER_AND_WORSE, *TRADE_OFFS) for design in pair]
    designs += [rules(ap(f"round == {n}", on="round_end")) for n in range(1, 30)]
    computed = 'rules = [{ on = "round_end", do = [{ effect = "grant_ap", amount = "%s" }] }]'
    designs += [computed % "min(round, 2)", computed % "min(round, 3)", "["]
    folder = write_mod(tmp_path, "m")
    options = {"base": write_mod(tmp_path, "base"), "plugins": modwright.Plugins(["treasures"])}
    workspace, texts, seen = modwright.Workspace(folder, **options), {}, set()
    for _ in range(60):
        name, tier = dice.choice("abcdef"), dice.choice(["common", "common", "fine"])
        file = folder / f"{name}.toml"
        texts[file] = item(name, dice.choice(designs), tier, f"{{ keystones = {dice.randint(9, 10)} }}")
        workspace.set_text(file, texts[file])
        found = list(workspace.refresh().diagnostics)
        assert found == diagnostics(folder, overrides=texts, **options)
        seen.update(each.code for each in found)
    assert {"dominated", "dominated-by-lower-tier"} <= seen


@pytest.mark.parametrize(("better", "worse"), BETTER_AND_WORSE)
@pytest.mark.parametrize("edited", ["better", "worse"])
def test_a_reload_finds_the_pair_whichever_of_the_two_was_edited(tmp_path, better, worse, edited):
    files = {"better.toml": item("better", better), "worse.toml": item("worse", worse)}
    unrivalled = item(edited, rules(ap(on="shop_entered")))
    folder = write_mod(tmp_path, "m", files=files | {f"{edited}.toml": unrivalled})
    workspace = modwright.Workspace(folder, base=write_mod(tmp_path, "base"), plugins=["treasures"])
    assert workspace.refresh().ok
    workspace.set_text(folder / f"{edited}.toml", files[f"{edited}.toml"])
    assert [found.code for found in workspace.refresh().diagnostics] == ["dominated"]
