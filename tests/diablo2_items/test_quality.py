import pytest

from diablo2_item_kit import drop_of, edit_sample, finish, is_about, many, over_sample
from modwright_diablo2.items import Quality
from modwright_loot import Stream

LOW, NORMAL, SUPERIOR, MAGIC, SET, RARE, UNIQUE, _ = Quality


def test_published_ladders(real):
    boss = real._world.ladder.rungs(real._world.bases["uap"], 87, 300, (983, 983, 983, 1024))
    assert boss == ((UNIQUE, 806), (SET, 261), (RARE, 147), (MAGIC, 0))
    plain = real._world.ladder.rungs(real._world.bases["7cr"], 70, 11)
    assert [quality for quality, _ in plain] == [UNIQUE, SET, RARE, MAGIC, SUPERIOR, NORMAL, LOW]
    assert [chance for _, chance in plain] == [46894, 18734, 11752, 4036, 1536, 512, 0]


@pytest.mark.parametrize(("mf", "effective"), [(10, 10), (11, 10), (12, 11), (250, 125), (-50, -50)])
def test_magic_find_fades_only_above_ten(real, mf, effective):
    assert real._world.ladder.rungs(real._world.bases["cap"], 1, mf)[0] == (
        UNIQUE,
        400 * 128 * 100 // (100 + effective),
    )


def test_the_minimum_comes_before_the_factor(real):
    assert (
        dict(real._world.ladder.rungs(real._world.bases["cap"], 99, 1000, (0, 0, 512, 0)))[RARE] == 3200 // 2
    )


def test_ladders_that_are_cut_short(real):
    def qualities(code, mf=0):
        return [quality for quality, _ in real._world.ladder.rungs(real._world.bases[code], 1, mf)]

    assert qualities("r01") == [NORMAL]
    assert qualities("hst") == qualities("vip") == [UNIQUE]
    assert qualities("rin") == [UNIQUE, SET, RARE, MAGIC]
    assert qualities("cm1") == [UNIQUE, SET, MAGIC]
    assert qualities("cap", mf=-100) == [SUPERIOR, NORMAL, LOW]


def test_class_items_have_their_own_ratios(real):
    orb = real._world.bases["ob1"]
    assert real._world.ladder.rungs(orb, orb.level)[0] == (UNIQUE, 240 * 128)


@pytest.mark.parametrize(("wanted", "got", "factor"), [(UNIQUE, RARE, 3), (SET, MAGIC, 2)])
def test_an_item_without_a_row_falls_back_with_more_durability(real, wanted, got, factor):
    failed, direct = finish(real, "cap", wanted, level=1), finish(real, "cap", got, level=1)
    assert (failed.quality, failed.stats) == (got, direct.stats)
    assert (failed.durability, failed.max_durability) == (factor * direct.durability, factor * 12)


def test_that_durability_stops_at_255(real):
    assert finish(real, "uit", UNIQUE, level=1).max_durability == 255


@pytest.mark.parametrize("quality", [UNIQUE, SET, RARE, MAGIC, SUPERIOR, LOW])
def test_keys_end_up_normal(real, quality):
    assert finish(real, "pk1", quality).quality is NORMAL


def test_a_base_flagged_unique_needs_no_row(real):
    item = finish(real, "std", UNIQUE)
    assert (item.quality, item.row) == (UNIQUE, None)


def test_a_unique_drops_once_a_game(real):
    drops = [drop_of(real, "uap", UNIQUE, seed=seed) for seed in (1, 2)]
    first, second = real.items._generator.finish(drops)
    assert (first.row, second.quality) == (248, RARE)
    assert second.stats == finish(real, "uap", RARE, seed=2).stats
    dropped = set()
    assert [real.items._generator.finish([drop], dropped=dropped)[0].quality for drop in drops] == [
        UNIQUE,
        RARE,
    ]


def test_nolimit_and_quest_uniques_repeat(real, tmp_path):
    first, second = real.items._generator.finish([drop_of(real, "hst", UNIQUE)] * 2)
    assert first == second and first.row is not None
    edit_sample(tmp_path, "UniqueItems", change={0: {"nolimit": 1}})
    game = over_sample(tmp_path)
    assert [item.row for item in game.items._generator.finish([drop_of(game, "buc", UNIQUE)] * 2)] == [0, 0]


def test_uniques_are_drawn_by_rarity_on_the_first_roll(real):
    names = ["Nagelring"] * 15 + ["Manald Heal"] * 15 + ["The Stone of Jordan"]
    for start in range(1000, 1100):
        item = finish(real, "rin", UNIQUE, level=39, item_start=start)
        assert real.items.name(item) == names[Stream(start).roll(31)]


def test_a_requested_row_is_taken_only_if_it_could_drop(real):
    stone = real._world.tables["UniqueItems"].find("index", "The Stone of Jordan")
    assert {item.row for item in many(real, "rin", UNIQUE, 39, 20, requested=stone)} == {stone.index}
    assert stone.index not in {item.row for item in many(real, "rin", UNIQUE, 38, 20, requested=stone)}


def test_ladder_uniques_need_a_ladder_game(tmp_path):
    edit_sample(tmp_path, "UniqueItems", change={0: {"ladder": 1}})
    game = over_sample(tmp_path)
    drop = drop_of(game, "buc", UNIQUE)
    assert game.items._generator.finish([drop])[0].quality is UNIQUE
    assert over_sample(tmp_path, ladder=False).items._generator.finish([drop])[0].quality is RARE


def test_only_cows_drop_the_cow_set(real):
    assert real._world.tables["Sets"][29].text("index") == "Cow King's Leathers"
    assert real.items.name(finish(real, "stu", SET, monster=391)) == "Cow King's Hide"
    assert finish(real, "stu", SET, monster=390).quality is MAGIC


def test_the_generator_ends_where_the_odds_say(real):
    for seed, base in enumerate(real._world.bases):
        for quality, level in ((UNIQUE, 1), (SET, 1), (RARE, 40), (MAGIC, 99), (SUPERIOR, 9), (LOW, 9)):
            if quality in (UNIQUE, SET) and real._world.outcomes.candidates(base, level, quality):
                continue
            settled = real._world.outcomes.settle(base, level, quality)
            assert finish(real, base.code, quality, level, seed).quality is settled, (base.code, quality)


@pytest.mark.parametrize("quality", [UNIQUE, SET, RARE, MAGIC])
def test_finished_items_match_the_simulation_kill_for_kill(real, quality):
    kill = real.kill("mephisto", difficulty="hell")
    made = [item for number in range(200) for item in kill.drops(3, number=number)]
    counted = sum(row.count for row in kill.simulate(200, seed=3, quality=quality.name.lower()))
    assert sum(item.quality is quality for item in made) == counted > 0


def test_with_no_suffix_to_force_half_of_magic_items_fail(tmp_path):
    edit_sample(tmp_path, "MagicSuffix", keep=lambda row: False)
    game = over_sample(tmp_path)
    drops = [drop_of(game, "swd", MAGIC, seed=seed) for seed in range(200)]
    made = [item.quality for item in game.items._generator.finish(drops)]
    assert set(made) == {MAGIC, SUPERIOR}
    assert is_about(made.count(MAGIC), 200, 0.5)
    heads = (Stream(drop.item_start).step() % 2 == 1 for drop in drops)
    assert made == [
        game._world.outcomes.settle(game._world.bases["swd"], 85, MAGIC, heads=each) for each in heads
    ]


def test_the_odds_follow_that_coin_too(tmp_path):
    edit_sample(tmp_path, "MagicSuffix", keep=lambda row: False)
    game = over_sample(tmp_path)
    kill = game.kill("queen")
    made = sum(item.quality is SUPERIOR for number in range(300) for item in kill.drops(1, number=number))
    assert made == sum(row.count for row in kill.simulate(300, seed=1, quality="superior")) > 30
    assert is_about(made, 300 * 6, sum(row.expected for row in kill.odds(quality="superior")) / 6)
