from collections import Counter

import pytest

from diablo2_item_kit import drop_of, edit_sample, finish, is_about, many, over_sample, values
from modwright_diablo2.items import Quality
from modwright_diablo2.items.traits import affix_level
from modwright_loot import Stream

LOW, NORMAL, SUPERIOR, MAGIC, SET, RARE, UNIQUE, _ = Quality


def affix_rows(game, item):
    sides = (("MagicPrefix", item.prefixes), ("MagicSuffix", item.suffixes))
    return [game._world.tables[table][index] for table, indexes in sides for index in indexes]


def with_only_suffixes(folder, *rows):
    edit_sample(folder, "MagicPrefix", keep=lambda row: False)
    usual = {"Name": "a", "spawnable": 1, "itype1": "weap"}
    edit_sample(folder, "MagicSuffix", keep=lambda row: False, add=[usual | row for row in rows])
    return over_sample(folder)


@pytest.mark.parametrize(
    ("code", "start", "defense"),
    [("xtb", 3622755754, 44), ("xmg", 2920734039, 38), ("uth", 1375707160, 477), ("uit", 24273875, 146)],
)
def test_defense_of_items_in_real_saves(real, code, start, defense):
    assert finish(real, code, NORMAL, base_start=start).defense == defense


@pytest.mark.parametrize(("start", "picture"), [(168674070, 0), (127042941, 2)])
def test_pictures_of_items_in_real_saves(real, start, picture):
    assert finish(real, "cm1", MAGIC, base_start=start).picture == picture


def test_published_rare_spear(real):
    item = finish(real, "spr", RARE, 25, base_start=236261103, item_start=1030816634)
    names = [row.text("Name") for row in affix_rows(real, item)]
    assert names == ["Sharp", "Brutal", "Triumphant", "of Fast Repair", "of Gore", "of Lightning"]
    assert (item.durability, item.max_durability) == (28, 30)


def test_published_rare_armor(real):
    item = finish(real, "ful", RARE, 25, base_start=338162001, item_start=1119925997)
    names = [row.text("Name") for row in affix_rows(real, item)]
    assert names == ["Tangerine", "Lizard's", "of Strength", "of Stability", "of the Fox"]
    assert (item.durability, item.max_durability, item.defense) == (46, 70, 151)
    assert values(item.stats).items() >= {"maxmana": 5, "strength": 2, "maxhp": 9}.items()


@pytest.mark.parametrize(
    ("code", "ilvl", "expected"),
    [("uap", 10, 29), ("uap", 69, 40), ("uap", 87, 75), ("ci3", 85, 99), ("wnd", 20, 21), ("cap", 110, 99)],
)
def test_affix_level(real, code, ilvl, expected):
    assert affix_level(real._world.bases[code], ilvl) == expected


def test_magic_items_have_a_prefix_a_suffix_or_both(real):
    shapes = Counter((len(item.prefixes), len(item.suffixes)) for item in many(real, "rin", MAGIC, count=800))
    assert set(shapes) == {(1, 0), (0, 1), (1, 1)}
    assert is_about(shapes[1, 0], 800, 0.25) and is_about(shapes[0, 1], 800, 0.5)


def test_rares_have_three_to_six_affixes_of_different_groups(real):
    items = many(real, "amu", RARE, count=800)
    counts = Counter(len(item.prefixes) + len(item.suffixes) for item in items)
    assert all(is_about(counts[count], 800, share / 8) for count, share in ((3, 1), (4, 2), (5, 3), (6, 2)))
    for item in items:
        rows = affix_rows(real, item)
        assert max(len(item.prefixes), len(item.suffixes)) <= 3
        assert len({row.number("group") for row in rows}) == len(rows)
        assert all(row.flag("rare") and row.number("level") <= 85 for row in rows)
    assert {len(item.prefixes) + len(item.suffixes) for item in many(real, "jew", RARE, count=60)} == {3, 4}


def test_the_last_candidate_gets_the_extra_value(tmp_path):
    game = with_only_suffixes(tmp_path, {"frequency": 1}, {"frequency": 1})
    assert is_about(sum(item.suffixes == (1,) for item in many(game, "kni", MAGIC, count=600)), 600, 2 / 3)


def test_only_the_first_511_candidates_count(tmp_path):
    game = with_only_suffixes(tmp_path, *[{"frequency": 1}] * 511, {"frequency": 9999})
    assert (511,) not in {item.suffixes for item in many(game, "kni", MAGIC, count=20)}


def test_a_magic_level_weights_affixes_by_their_level(tmp_path):
    edit_sample(tmp_path, "Weapons", change={0: {"magic lvl": 1}})
    game = with_only_suffixes(tmp_path, {"frequency": 50, "level": 9}, {"frequency": 50, "level": 1})
    assert is_about(sum(item.suffixes == (0,) for item in many(game, "kni", MAGIC)), 400, 0.9)


def test_affixes_keep_to_their_levels_classes_and_sockets(real, sample):
    def prefixes(game, code, level=99):
        return list(game._world.outcomes.prefixes.candidates(game._world.bases[code], level))

    assert {affix.row.text("Name") for affix in prefixes(sample, "kni", 11)} == {"Whetted", "Steady"}
    assert {affix.row.text("Name") for affix in prefixes(sample, "kni", 20)} == {"Reaving", "Steady"}
    assert {affix.only_class for affix in prefixes(real, "ob1")} == {"", "sor"}
    assert any(affix.gives_sockets for affix in prefixes(real, "lsd"))
    assert not any(affix.gives_sockets for affix in prefixes(real, "tkf"))


def test_low_quality(real):
    for seed in range(30):
        plain, low = finish(real, "ful", NORMAL, seed=seed), finish(real, "ful", LOW, seed=seed)
        assert low.max_durability == 23 and 11 <= low.durability <= 21
        assert not low.ethereal and low.sockets is None and low.row in range(4)
        assert plain.ethereal or low.defense == plain.defense * 3 // 4
    assert real.items.totals(finish(real, "dgr", LOW)).damage == {"one_hand": (1, 3)}
    assert real.items.totals(finish(real, "tkf", LOW)).damage == {"one_hand": (1, 2), "throw": (3, 6)}


def test_superior_rows_follow_the_kind_of_base(real):
    def rows(code):
        return {item.row for item in many(real, code, SUPERIOR, count=80)}

    assert (rows("lsd"), rows("cap"), rows("buc")) == ({0, 1, 3, 4, 5, 6}, {2, 4, 7}, {2, 4, 7})
    assert rows("sbw") == rows("jav") == {0, 1, 3}


def test_superior_armor_with_more_defense_or_durability_is_at_its_best(real):
    for item in filter(lambda item: not item.ethereal, many(real, "ful", SUPERIOR, count=40)):
        stats = values(item.stats)
        assert (item.defense == 162) == ("item_armor_percent" in stats)
        if percent := stats.get("item_maxdurability_percent"):
            assert item.durability == real.items.totals(item).max_durability == 70 + 70 * percent // 100


def test_one_in_twenty_is_ethereal(real):
    ghosts = [item for item in many(real, "ful", NORMAL, count=1000) if item.ethereal]
    assert is_about(len(ghosts), 1000, 0.05)
    assert all(item.durability == item.max_durability == 36 and 225 <= item.defense <= 241 for item in ghosts)
    assert real.items.totals(ghosts[0]).required_strength == 70


@pytest.mark.parametrize(
    ("code", "quality"),
    [("sbw", NORMAL), ("7cr", NORMAL), ("rin", MAGIC), ("lrg", SET), ("uit", UNIQUE), ("leg", NORMAL)],
)
def test_what_is_never_ethereal(real, code, quality):
    assert not any(item.ethereal for item in many(real, code, quality, count=120))


def test_a_third_get_sockets_by_their_start_value(real):
    drops = [drop_of(real, "crs", NORMAL, seed=seed) for seed in range(600)]
    pairs = [
        (drop, item)
        for drop, item in zip(drops, real.items._generator.finish(drops), strict=True)
        if item.sockets
    ]
    assert is_about(len(pairs), 600, 0.33)
    assert all(item.sockets == drop.item_start % 6 + 1 for drop, item in pairs)


@pytest.mark.parametrize(
    ("level", "difficulty", "most"), [(25, 2, 3), (26, 2, 4), (40, 2, 4), (41, 2, 6), (85, 0, 3), (85, 1, 4)]
)
def test_socket_limits(real, level, difficulty, most):
    items = many(real, "crs", NORMAL, level, 120, difficulty=difficulty)
    assert max(item.sockets or 0 for item in items) == most


def test_class_skills(real):
    items = many(real, "wnd", NORMAL, level=37, count=1000)
    counts = Counter(len(item.stats) for item in items)
    assert all(is_about(counts[count], 1000, share) for count, share in enumerate((0.31, 0.4, 0.2, 0.09)))
    stats = [stat for item in items for stat in item.stats]
    assert {stat.stat for stat in stats} == {"item_singleskill"}
    assert {stat.param for stat in stats} == set(range(76, 96))
    assert is_about(sum(stat.value == 3 for stat in stats), len(stats), 0.1)
    low = [stat for item in many(real, "wnd", LOW, level=37) for stat in item.stats]
    assert ({stat.value for stat in low}, max(stat.param for stat in low)) == ({1}, 85)


def test_a_class_skill_must_suit_the_item(real):
    poison_dagger = 73
    skills = {stat.param for item in many(real, "wnd", NORMAL, level=12) for stat in item.stats}
    assert skills == set(range(66, 81)) - {poison_dagger}


def test_automagic(real):
    group = real._world.bases["pa1"].row.number("auto prefix")
    for quality in (LOW, NORMAL, MAGIC, RARE):
        item = finish(real, "pa1", quality)
        assert real._world.tables["AutoMagic"][item.automagic].number("group") == group
    assert real.items.make("Herald of Zakarum").automagic is finish(real, "buc", NORMAL).automagic is None


def test_gold(real):
    plain = 20 + Stream(77).roll(100)
    assert finish(real, "gld", NORMAL, 20, base_start=77).gold == plain
    assert (
        finish(real, "gld", NORMAL, 20, base_start=77, gold_mul=1280, gold_find=50).gold == plain * 5 * 3 // 2
    )


@pytest.mark.parametrize(
    ("code", "least", "span"), [("aqv", 100, 250), ("key", 1, 5), ("tbk", 1, 4), ("jav", 30, 30)]
)
def test_quantity(real, code, least, span):
    assert finish(real, code, NORMAL, base_start=77).quantity == least + Stream(77).roll(span)


def bounds_from_tables(game, rows):
    """The least and the most that these affixes can give of each stat that they only ever roll plainly."""
    bounds, other = {}, set()
    for row, number in ((row, number) for row in rows for number in (1, 2, 3)):
        if prop := game._world.tables["Properties"].find("code", row.text(f"mod{number}code")):
            stats = prop.series("stat")
            if prop.number("func1") not in (1, 2, 8):
                other.update(stats)
            rolled = sorted(row.number(f"mod{number}{bound}") for bound in ("min", "max"))
            for stat in stats:
                bounds[stat] = [sum(pair) for pair in zip(bounds.get(stat, (0, 0)), rolled, strict=True)]
    return {stat: pair for stat, pair in bounds.items() if stat not in other}


def test_a_kill_drops_a_rare_whose_stats_add_up(real):
    kill = real.kill("mephisto", difficulty="hell")
    dropped = (item for number in range(120) for item in kill.drops(1, number=number))
    compared = 0
    for item in filter(lambda item: item.quality is RARE, dropped):
        rows = affix_rows(real, item)
        rows += [] if item.automagic is None else [real._world.tables["AutoMagic"][item.automagic]]
        rolled, totals = values(item.stats), real.items.totals(item)
        for stat, (least, most) in bounds_from_tables(real, rows).items():
            assert least <= rolled.get(stat, 0) <= most, (item, stat)
            compared += 1
        if item.defense:
            enhanced = item.defense * (100 + rolled.get("item_armor_percent", 0)) // 100
            assert totals.defense == enhanced + rolled.get("armorclass", 0)
        assert totals.required_level >= max(row.number("levelreq") for row in rows)
    assert compared >= 100
