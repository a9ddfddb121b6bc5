import pytest

from diablo2_item_kit import values
from modwright_diablo2.items import Item, Wearer
from modwright_diablo2.items.draft import Draft
from modwright_diablo2.items.mods import Mod
from modwright_diablo2.items.properties import Properties
from modwright_diablo2.items.stats import StatTable
from modwright_loot import Stream

# From 12345, the stream's first step is 22752887.
START, FIRST = 12345, 22752887
TELEPORT = 54  # It needs level 18.
CAST = TELEPORT * 64


def roll(game, code, param, least, most, base="rin", level=50):
    draft = Draft(game._world.bases[base], level, Stream(START))
    properties = Properties(game._world.tables)
    properties.roll([Mod(properties.find(code), param, least, most)], draft, draft.stats)
    return values(StatTable(game._world.tables["ItemStatCost"]).named(draft.stats)), draft


@pytest.mark.parametrize(
    ("mod", "expected"),
    [
        (("str", 0, 10, 19), {"strength": 10 + FIRST % 10}),
        (("str", 0, 19, 10), {"strength": 10 + FIRST % 10}),
        (("str", 0, 0, 0), {}),
        (("res-all", 0, 10, 19), {f"{kind}resist": 17 for kind in ("fire", "light", "cold", "poison")}),
        (("swing2", 0, 20, 20), {"item_fasterattackrate": 20}),
        (("dmg-min", 0, 3, 3), {"mindamage": 3, "secondary_mindamage": 3, "item_throw_mindamage": 3}),
        (("dmg-max", 0, 3, 3, "lsd"), {"maxdamage": 3}),
        (("dmg-max", 0, 3, 3, "2hs"), {"maxdamage": 3, "secondary_maxdamage": 3}),
        (("dmg-max", 0, 3, 3, "jav"), {"maxdamage": 3, "item_throw_maxdamage": 3}),
        (("dmg-min", 0, -9, -9, "lsd"), {"mindamage": -2}),
        (("dmg-max", 0, -99, -99, "lsd"), {"maxdamage": -19}),
        (("dmg%", 0, 25, 25, "dgr"), {"item_maxdamage_percent": 25, "item_mindamage_percent": 25}),
        (("dmg%", 0, 24, 24, "dgr"), {"maxdamage": 1}),
        (("skilltab", 7, 2, 2), {("item_addskill_tab", 17): 2}),
        (("hit-skill", TELEPORT, 8, 3), {("item_skillonhit", CAST + 3): 8}),
        (("hit-skill", TELEPORT, 0, 0), {("item_skillonhit", CAST + 9): 5}),
        (("hit-skill", TELEPORT, 1, -10), {("item_skillonhit", CAST + 4): 1}),
        (("hit-skill", TELEPORT, 1, 0, "rin", 1), {("item_skillonhit", CAST + 1): 1}),
        (("hit-skill", TELEPORT, 1, 0, "rin", 110), {("item_skillonhit", CAST + 20): 1}),
        (("skill-rand", 3, 36, 60), {("item_singleskill", 36 + FIRST % 25): 3}),
        (("dmg-cold", 75, 4, 9), {"coldmindam": 4, "coldmaxdam": 9, "coldlength": 75}),
        (("dmg-norm", 0, 4, 9, "sbw"), {"secondary_mindamage": 4, "secondary_maxdamage": 9}),
        (("hp/lvl", 12, 0, 0), {"item_hp_perlevel": 12}),
        (("hp/lvl", 0, 10, 19), {"item_hp_perlevel": 17}),
        (("ac/time", 2, -5, 30), {"item_armor_bytime": 2 + 4 * (251 + 1024 * 286)}),
        (("charged", TELEPORT, 20, 2), {("item_charged_skill", CAST + 2): 256 * 20 + 3 + FIRST % 18}),
        (("charged", TELEPORT, -20, 4), {("item_charged_skill", CAST + 4): 256 * 30 + 4 + FIRST % 27}),
        (("charged", TELEPORT, 0, 1), {("item_charged_skill", CAST + 1): 256 * 5 + 1 + FIRST % 5}),
        (("indestruct", 0, 1, 1), {"item_indesctructible": 1}),
        (("pal", 0, 2, 2), {("item_addclassskills", 3): 2}),
        (("oskill", TELEPORT, 1, 1), {("item_nonclassskill", TELEPORT): 1}),
        (("reanimate", 1, 10, 10), {("item_reanimate", 1): 10}),
        (("randclassskill", 0, 1, 6), {("item_addclassskills", 1 + FIRST % 6): 3}),
    ],
)
def test_functions(real, mod, expected):
    assert roll(real, *mod)[0] == expected


def test_a_fixed_value_draws_nothing(real):
    assert roll(real, "res-all", 0, 5, 5)[1].stream.state == (START, 666)


@pytest.mark.parametrize(
    ("mod", "sockets"),
    [
        ((0, 2, 2, "crs"), 2),
        ((3, 0, 0, "crs"), 3),
        ((0, 0, 0, "crs"), 1),
        ((0, 9, 9, "cap"), 2),
        ((0, 1, 1), 0),
    ],
)
def test_sockets(real, mod, sockets):
    stats, draft = roll(real, "sock", *mod)
    assert (stats, draft.sockets) == ({}, sockets)


def test_values_add_up_unless_the_slot_sets_them(real):
    properties = Properties(real._world.tables)
    mods = [Mod(properties.find(code), 0, value, value) for code in ("str", "color") for value in (2, 3)]
    assert properties.roll(mods, Draft(real._world.bases["rin"], 1, Stream(0)), {}) == {(0, 0): 5, (90, 0): 3}


def test_enhanced_defense_lifts_the_base_to_one_above_its_best(real):
    skin = real.items.make("Skin of the Vipermagi")
    assert (skin.defense, real.items.totals(skin).defense) == (127, 279)


def test_a_unique_that_is_ethereal_by_nature(real):
    edge = real.items.make("Ethereal Edge")
    percent = values(edge.stats)["item_maxdamage_percent"]
    totals = real.items.totals(edge)
    assert edge.ethereal and totals.max_durability is None
    assert totals.damage == {"two_hand": (93 * (100 + percent) // 100, 165 * (100 + percent) // 100)}


def test_per_level_stats_count_for_a_wearer(real):
    shield, bow = real.items.make("Stormshield"), real.items.make("Windforce")
    assert real.items.totals(shield, wearer=Wearer(level=80)).defense == shield.defense + 300
    assert real.items.totals(bow, wearer=Wearer(level=80)).damage == {"two_hand": (35, 238 + 250)}


def test_requirements(real):
    armor = real.items.totals(real.items.make("Tal Rasha's Guardianship"))
    assert (armor.required_strength, armor.required_level) == (84, 71)
    borrowed = Item(code="rin", stats=[{"stat": "item_nonclassskill", "param": TELEPORT, "value": 1}])
    assert real.items.totals(borrowed).required_level == 24
    assert real.items.totals(borrowed, wearer=Wearer(character_class="sor")).required_level == 18


def test_a_class_affix_asks_less_of_its_class(real):
    row = real._world.tables["MagicSuffix"].find("Name", "of Teleportation")
    ring = Item(code="rin", quality="magic", suffixes=[row.index])
    assert real.items.totals(ring).required_level == 24
    assert real.items.totals(ring, wearer=Wearer(character_class="sor")).required_level == 18
