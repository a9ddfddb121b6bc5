"""The counts and traces of the unmodified 1.13c tables."""

from collections import Counter
from fractions import Fraction

import pytest

from d2_tables import kill_of
from modwright_diablo2 import Kill, Killer
from modwright_diablo2.homes import HOMES
from modwright_loot import ClassNode, Stream
from modwright_loot.graph import children_first, no_drop_for
from modwright_loot.shape import measure

SIZES = {
    "Weapons": (306, 166),
    "Armor": (202, 164),
    "Misc": (151, 168),
    "ItemTypes": (103, 37),
    "TreasureClassEx": (853, 33),
    "ItemRatio": (6, 20),
    "ItemStatCost": (359, 53),
    "Properties": (268, 36),
    "MagicPrefix": (669, 41),
    "MagicSuffix": (747, 39),
    "UniqueItems": (402, 70),
    "SetItems": (127, 94),
    "Sets": (32, 69),
    "Gems": (68, 41),
    "Runes": (169, 49),
}
ROWS = {
    "RarePrefix": 46,
    "RareSuffix": 155,
    "AutoMagic": 36,
    "QualityItems": 8,
    "LowQualityItems": 4,
    "MonStats": 734,
    "SuperUniques": 66,
    "Levels": 137,
    "Skills": 357,
}


def test_table_sizes(real):
    tables = real._world.tables
    assert {name: (len(tables[name]), len(tables[name].header)) for name in SIZES} == SIZES
    assert {name: len(tables[name]) for name in ROWS} == ROWS
    assert len({base.code for base in real._world.bases}) == 659
    assert len(real._world.bases.types) == 98


def test_row_counts_within_tables(real):
    tables = real._world.tables

    def count(name, test):
        return sum(bool(test(row)) for row in tables[name])

    for name, counts in (("MagicPrefix", (637, 587, 501)), ("MagicSuffix", (741, 576, 466))):
        assert count(name, lambda row: row.text("Name")) == counts[0]
        assert count(name, lambda row: row.flag("spawnable")) == counts[1]
        assert count(name, lambda row: row.flag("spawnable") and row.flag("frequency")) == counts[2]
    columns = {"index": 401, "code": 388}
    assert {each: count("UniqueItems", lambda row, c=each: row.text(c)) for each in columns} == columns
    assert count("UniqueItems", lambda row: row.flag("enabled")) == 385
    assert count("UniqueItems", lambda row: row.flag("ladder")) == 29
    assert count("Runes", lambda row: row.flag("complete")) == 78
    assert count("Runes", lambda row: row.flag("complete") and row.flag("server")) == 23
    assert count("Weapons", lambda row: not row.flag("rarity")) == 15


def test_the_expansion_row_takes_no_index(real):
    uniques = real._world.tables["UniqueItems"]
    assert uniques.find("index", "Harlequin Crest").index == 248
    assert uniques.find("index", "Annihilus").index == 381
    assert real._world.tables["Sets"][29].text("index") == "Cow King's Leathers"
    assert real._world.tables["MonStats"][391].text("Id") == "hellbovine"
    assert real._world.tables["SetItems"].find("index", "Immortal King's Soul Cage ")


def test_types_are_inherited_and_their_flags_are_not(real):
    assert real._world.bases["jav"].types == {"jave", "comb", "spea", "mele", "thro", "weap"}
    assert real._world.bases["am1"].is_a("amaz")
    assert not real._world.bases["cm1"].type_row.flag("Rare")


def test_generated_classes(real):
    generated = {node.name: node for node in real._world.classes.generated}
    assert {name.rstrip("0123456789") for name in generated} == {"bow", "weap", "mele", "armo", "abow"}
    assert (len(generated), sum(bool(node.entries) for node in generated.values())) == (160, 116)
    assert (len(generated["weap3"].entries), sum(generated["weap3"].weights())) == (12, 27)
    assert (len(generated["armo60"].entries), sum(generated["armo60"].weights())) == (7, 17)
    uses = [
        slot.name for slots in real._world.classes.slots.values() for slot in slots if slot.name in generated
    ]
    assert (len(uses), len(set(uses))) == (880, 100)
    empty = {name for name in uses if not generated[name].entries}
    assert empty == {"bow15", "bow21", "bow42", "bow66", "bow75", "bow84"}


def test_file_classes(real):
    classes = real._world.classes
    slots = [slot for row in classes.slots.values() for slot in row]
    assert (len(classes.rows), len(slots), [slot for slot in slots if not slot.target]) == (852, 3404, [])
    picks = {1: 515, 2: 42, 3: 6, 4: 45, 5: 30, 7: 30, -2: 46, -3: 48, -4: 90}
    assert Counter(node.picks for node in classes.rows) == picks
    assert len({row.number("group") for row in classes.rows.values()} - {0}) == 18
    assert (
        sum(sum(count for _, count in node.entries) > -node.picks for node in classes.rows if node.picks < 0)
        == 30
    )
    assert sum(row.flag("Prob6") and len(classes.slots[node]) < 6 for node, row in classes.rows.items()) == 27
    outside = {(slot.name, tuple(slot.options)) for slot in slots if slot.target not in classes.rows}
    assert len(outside) == 218
    assert sum(name in real._world.bases and not options for name, options in outside) == 114
    assert sum(bool(options) for _, options in outside) == 3
    assert max(shape.depth for shape in measure(classes).values()) == 37


def test_the_shares_of_each_pick_add_up_to_one(real):
    def classes(tree):
        yield tree
        for entry in tree.get("entries", ()):
            yield from classes(entry)

    for tree in classes(real.kill("baalcrab", difficulty="hell").tree()):
        if tree.get("entries") and tree["picks"] > 0:
            assert tree["no_drop_share"] + sum(each["share"] for each in tree["entries"]) == pytest.approx(1)


def test_no_drop_in_doubles_is_no_drop_in_fractions(real):
    for node in (node for node in real._world.classes if node.no_drop and node.picks > 0):
        for players in range(2, 9):
            miss = Fraction(node.no_drop, node.no_drop + sum(node.weights())) ** players
            assert no_drop_for(node, players, players) == int(sum(node.weights()) * miss / (1 - miss))


def test_every_elite_base_drops_from_baal_without_an_upgrade(real):
    below = children_first([real._world.classes.get("Baal (H)")], ClassNode.children)
    bases = {target.base for node in below for target, _ in node.entries if not isinstance(target, ClassNode)}
    assert sum(base.code == base.row.code("ultracode") != base.row.code("normcode") for base in bases) == 164


@pytest.mark.parametrize(
    ("name", "level", "magic_find", "items", "after"),
    [
        ("Act 1 Champ A", 3, 0, "buc magic, mp1, hp1", (1124742071, 913681719)),
        ("Mephisto (H)", 87, 300, "flc set, gwn set, swb set, hp4, glw, 72a set", (2900941047, 391593699)),
    ],
)
def test_traces(real, name, level, magic_find, items, after):
    source = real.kill("zombie1")._source._replace(treasure_class=real._world.classes.get(name), level=level)
    stream = Stream(12345)
    drops = Kill(real._world, source, Killer(magic_find=magic_find))._picks(stream, Stream(0), gold_find=50)
    told = (f"{drop.base.code} {drop.quality.name.lower()}".removesuffix(" normal") for drop in drops)
    assert (", ".join(told), stream.state) == (items, after)
    assert (drops[0].base_start, drops[0].item_start, drops[1].base_start) == (666, 3365183618, 3979650335)
    assert [drop.gold_find for drop in drops] == [0 if slot == 5 else 50 for slot in range(len(drops))]


@pytest.mark.parametrize(
    ("asked", "level", "treasure_class"),
    [
        (("zombie1", "berserker", "normal"), 1 + 3, "Act 1 Champ A"),
        (("zombie1", "minion", "normal"), 1 + 3, "Act 1 H2H A"),
        (("Griswold", None, "hell"), 84 + 3, "Griswold (H)"),
        (("griswold", "boss", "hell"), 84, "Griswold (H)"),
        (("diabloclone", None, "hell"), 110, "ROP (H)"),
        (("Zombie", "regular", "hell", "blood moor"), 67, "Act 1 (H) H2H B"),
        (("Eldritch the Rectifier", None, "hell"), 81 + 3, "Act 5 (H) Super A"),
        (("Mephisto", None, "hell"), 87, "Mephisto (H)"),
    ],
)
def test_which_class_and_level(real, asked, level, treasure_class):
    source = kill_of(real, *asked)._source
    assert (source.level, source.treasure_class.name) == (level, treasure_class)


def test_every_known_home_is_a_real_monster_in_a_real_area(real):
    for monster, area in HOMES.items():
        assert real._world.monsters.find(monster)[0].key.lower() == monster
        assert real._world.tables["Levels"].find("Name", area)


def test_the_unmodified_tables_give_no_error(real):
    assert [finding for finding in real.check() if finding.severity == "error"] == []
