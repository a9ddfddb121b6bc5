from collections import Counter

import pytest

import modwright
from kit import codes, diagnostics, only, patch, plugin, tidy, with_plugins, write_mod
from modwright import Category, EffectKind, Resource


def node(kind, body="", vein="spine", name="x", cost="[1]"):
    return f'[talent.{name}]\nvein = "{vein}"\nkind = "{kind}"\ncost = {cost}\n{tidy(body)}\n'


def fork(a="first_round_ap = 1", body='fork_group = "g"\nb = {}', cost="[1]", group="[fork_group.g]\n"):
    return group + node("fork", f"a = {{ effects = {{ {a} }} }}\n{body}", "attune", cost=cost)


def eggs(count):
    return "".join(node("easter", name=f"egg{n}", cost="[]") for n in range(count))


def talent_patch(name, operations):
    return patch(name, operations, "talent")


STAT = node("stat", "effects = { max_hp = 1, hit = 1 }")
CASES = [
    ("tree-combat-stat", node("stat", "effects = { atk = 1 }"), STAT),
    ("tree-combat-stat", fork("armor_class = 1"), fork("first_round_damage_cut = 1")),
    ("tree-combat-stat", node("unlock", 'opens = "x"\neffects = { atk = 1 }'), node("unlock", 'opens = "x"')),
    (
        "tree-combat-stat",
        talent_patch("ley_resonance", "set.effects.atk = 1"),
        talent_patch("ley_resonance", "set.effects.hit = 2"),
    ),
    (
        "stat-off-spine",
        node("stat", "effects = { max_hp = 1 }", "forge"),
        node("easter", "effects = { max_hp = 1 }", "forge", cost="[]"),
    ),
    (
        "stat-off-spine",
        node("rule", "effects = { hit = 1 }"),
        node("rule", "effects = { refresh_stock_grant = 1 }"),
    ),
    (
        "stat-off-spine",
        talent_patch("att_socket1", "set.effects.hit = 1"),
        talent_patch("life_temper", "set.effects.hit = 1"),
    ),
    (
        "stat-off-spine",
        talent_patch("life_temper", 'set.vein = "forge"'),
        talent_patch("ks_refresh", 'set.vein = "forge"'),
    ),
    ("archetype-in-tree", node("rule", 'effects = { archetype = "berserk" }'), node("rule")),
    (
        "archetype-in-tree",
        talent_patch("wealth_path", "set.a.effects.archetype = 1"),
        talent_patch("wealth_path", "set.a.effects.first_round_ap = 1"),
    ),
    ("fork-shape", fork("max_hp = 1"), fork()),
    ("fork-shape", fork(body='fork_group = "g"'), fork()),
    ("fork-shape", fork(body="b = {}"), fork()),
    ("fork-shape", fork(cost="[1, 2]"), fork()),
    ("fork-shape", fork(body='fork_group = "g"\nb = {}\neffects = { first_round_ap = 1 }'), fork()),
    ("fork-shape", fork(body='fork_group = "fg_sense"\nb = {}', group=""), fork()),
    ("fork-shape", "[fork_group.g]", fork()),
    (
        "fork-shape",
        '[talent.x]\nextends = "wealth_path"',
        '[fork_group.g]\n[talent.x]\nextends = "wealth_path"\nfork_group = "g"',
    ),
    (
        "fork-shape",
        talent_patch("wealth_path", 'unset = ["b"]'),
        talent_patch("wealth_path", 'unset = ["b.desc"]'),
    ),
    (
        "fork-shape",
        talent_patch("wealth_path", "disable = true"),
        talent_patch("wealth_path", "disable = true") + patch("fg_economy", "disable = true", "fork_group"),
    ),
    ("too-many-easter-eggs", eggs(3), eggs(2)),
    ("too-many-sockets", node("socket", 'tier = "rare"'), talent_patch("att_socket1", 'set.tier = "rare"')),
    (
        "too-many-sockets",
        talent_patch("att_socket1", "append.cost = [5]"),
        talent_patch("att_socket1", "set.cost = [5]"),
    ),
    ("dangling-reference", node("rule", 'requires = ["nope"]'), node("rule", 'requires = ["forge_key"]')),
    (
        "dangling-reference",
        node("rule", "requires_level = { nope = 1 }"),
        node("rule", "requires_level = { life_temper = 4 }"),
    ),
    ("dangling-reference", fork(group=""), fork()),
    ("cycle", node("rule", 'requires = ["x"]'), node("rule")),
    (
        "cycle",
        talent_patch("life_temper", "set.requires_level.ks_refresh = 1"),
        talent_patch("hit_temper", "set.requires_level.ks_refresh = 1"),
    ),
    (
        "unreachable",
        node("rule", "requires_level = { life_temper = 5 }"),
        node("rule", "requires_level = { life_temper = 4 }"),
    ),
    (
        "unreachable",
        talent_patch("life_temper", "set.cost = [1, 1, 1]"),
        talent_patch("life_temper", "set.cost = [1, 1, 1, 1, 1]"),
    ),
    # Base holds 20 levels. With 7 of this node's own there are 27, one short of level 8's gate.
    ("unreachable", node("stat", cost=str([1] * 8)), node("stat", cost=str([1] * 7))),
    ("vision-unlimited", fork("reveal_tiles = 1"), fork()),
    ("board-mutation", node("rule", "effects = { remove_hazards = 1 }"), node("rule")),
    ("randomness", node("rule", "chance = 50"), node("rule")),
    ("pool-structure", fork("add_to_pool = 1"), fork()),
    (
        "out-of-range",
        node("rule", "requires_level = { life_temper = 0 }"),
        node("rule", "requires_level = { life_temper = 1 }"),
    ),
    ("out-of-range", node("rule", cost="[-1]"), node("rule", cost="[0]")),
    ("wrong-type", node("rule", 'requires_level = { life_temper = "2" }'), node("rule")),
    ("wrong-type", node("rule", "requires_level = { life_temper = true }"), node("rule")),
    ("unknown-term", node("rule", 'currency = "gp"'), node("rule", 'currency = "keystones"')),
    ("unknown-term", node("rule", vein="magic"), node("rule")),
    ("unknown-term", node("perk"), node("rule")),
    ("unknown-term", fork("double_loot = 1"), fork()),
    ("unknown-term", fork("dig_range_bonus = 1"), fork()),
    ("talent-shape", node("unlock"), node("unlock", 'opens = "library"')),
    ("talent-shape", node("rule", 'tier = "rare"'), node("rule")),
    ("talent-shape", node("easter"), eggs(1)),
    ("talent-shape", node("rule", cost="[]"), node("rule")),
]


@pytest.mark.parametrize(("code", "refused", "accepted"), CASES)
def test_the_line_refuses_and_the_near_miss_passes(tmp_path, code, refused, accepted):
    found = only(diagnostics(write_mod(tmp_path, "m", refused)))
    assert (found.code, found.severity, found.mod) == (code, "error", "m")
    assert codes(write_mod(tmp_path, "m", accepted)) == []


@pytest.mark.parametrize(
    ("changes", "tiers"),
    [
        (talent_patch("att_socket3", 'set.tier = "fine"'), ["rare"]),
        (
            talent_patch("att_socket3", "disable = true") + talent_patch("ley_resonance", "disable = true"),
            ["rare"],
        ),
        ("".join(talent_patch(f"att_socket{n}", 'set.tier = "common"') for n in (2, 3)), ["fine", "rare"]),
        (talent_patch("att_socket2", 'set.tier = "common"'), []),
    ],
)
def test_a_tier_left_with_no_socket_is_warned_of_once_at_the_change(tmp_path, changes, tiers):
    found = diagnostics(write_mod(tmp_path, "m", changes))
    assert [(d.code, d.severity, d.mod) for d in found] == [("no-slot", "warning", "m")] * len(tiers)
    assert sorted(d.message.split("`")[1] for d in found) == tiers


def test_a_long_chain_of_prerequisites_loads_and_each_loop_is_told_in_order(tmp_path):
    def chain(*targets):
        return "".join(node("rule", f'requires = ["{to}"]', name=f"n{n}") for n, to in enumerate(targets))

    assert codes(write_mod(tmp_path, "m", chain(*(f"n{n}" for n in range(1, 2000)), "forge_key"))) == []
    found = diagnostics(write_mod(tmp_path, "m", chain("n1", "n2", "n0", "n3", "n0")))
    assert [d.message.partition(": ")[2] for d in found] == ["m:n0 → m:n1 → m:n2 → m:n0", "m:n3 → m:n3"]


def test_easter_eggs_are_counted_over_all_mods(tmp_path):
    for name in "abc":
        write_mod(tmp_path, name, eggs(1))
    assert only(diagnostics(tmp_path)).mod == "c"
    assert modwright.load([tmp_path], on_error="skip").skipped == ("c",)


@pytest.mark.parametrize(
    ("category", "expected"),
    [
        (Category.COMBAT_STAT, ["tree-combat-stat"]),
        (Category.VISION, ["vision-unlimited"]),
        (Category.ACTION_RESOURCE, []),
    ],
)
def test_a_plugins_rule_key_is_judged_by_what_it_writes(tmp_path, category, expected):
    terms = [Resource("acme:x", category), EffectKind("acme:key", ("acme:x",), used_in=("fork",))]
    assert (
        codes(
            write_mod(tmp_path, "m", fork('"acme:key" = 1')),
            plugins=with_plugins(plugin(register_terms=terms)),
        )
        == expected
    )


def test_bases_tree_is_closed_twelve_nodes_in_four_veins_with_three_forks():
    nodes = modwright.load().all("talent").values()
    assert Counter(n.vein for n in nodes) == {"spine": 2, "forge": 2, "keystone": 2, "attune": 6}
    assert Counter(n.kind for n in nodes) == {
        "stat": 2,
        "unlock": 2,
        "easter": 1,
        "rule": 1,
        "socket": 3,
        "fork": 3,
    }
    assert {n.fork_group: [*n.a.effects, *n.b.effects] for n in nodes if n.fork_group} == {
        "base:fg_posture": ["first_round_ap", "first_round_damage_cut"],
        "base:fg_sense": ["hazard_damage_halved", "wrong_flag_refund"],
        "base:fg_economy": ["gp_drop_mult", "gp_cost_mult"],
    }
