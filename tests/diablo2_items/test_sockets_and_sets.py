import pytest

from diablo2_item_kit import edit_sample, over_sample, values
from modwright import Refusal
from modwright_diablo2 import Game
from modwright_diablo2.items import Quality
from modwright_diablo2.items.traits import socket_limit


def test_enigma(real):
    items = real.items
    plate = items.make("Mage Plate", sockets=3)
    enigma = items.insert(plate, [items.make(code) for code in ("r31", "r06", "r30")])
    totals = items.totals(enigma)
    stats = values(totals.stats)
    bonus = stats.pop("armorclass")
    assert 750 <= bonus <= 775
    assert stats == {
        "item_allskills": 2,
        "item_fastermovevelocity": 45,
        ("item_nonclassskill", 54): 1,
        "item_strength_perlevel": 6,
        "item_find_magic_perlevel": 8,
        "item_healafterkill": 14,
        "item_maxhp_percent": 5,
        "item_damagetomana": 15,
        "damageresist": 8,
    }
    assert (items.name(enigma), totals.required_level, totals.defense) == (
        "Enigma",
        65,
        plate.defense + bonus,
    )
    assert enigma.stats == () and "damageresist" not in values(enigma.runeword_stats)
    assert items.tooltip(items.decode(items.encode(enigma))) == items.tooltip(enigma)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("Mage Plate", {"insert": ["Ith", "Jah", "Ber"]}),
        ("Mage Plate", {"insert": ["Jah", "Ith"], "sockets": 3}),
        ("Archon Plate", {"insert": ["Jah", "Ith", "Ber"], "sockets": 4}),
        ("Mage Plate", {"insert": ["Jah", "Ith", "Ber"], "quality": Quality.MAGIC}),
        ("Crystal Sword", {"insert": ["Jah", "Ith", "Ber"]}),
    ],
)
def test_what_is_not_enigma(real, name, options):
    assert real.items.make(name, **options).runeword_stats is None


def test_every_complete_runeword_assembles_and_is_saved_whole(real):
    for row in filter(lambda row: row.flag("complete"), real._world.tables["Runes"]):
        size = len(row.series("Rune"))
        base = next(base for base in real._world.bases if base.fits(row) and socket_limit(base, 99) >= size)
        name = real._world.strings.get(row.text("Name"))
        item = real.items.make(base.code, runeword=name)
        assert (real.items.name(item), real.items.losses(item)) == (name, [])


def test_spirit_is_saved_by_its_string_id_and_needs_a_ladder(real):
    assert real.items.make("Monarch", insert=["tal", "thul", "ort", "amn"]).runeword == 20635
    with pytest.raises(Refusal, match="does not form"):
        Game.open(real._world.tables.folders, ladder=False).items.make("Monarch", runeword="Spirit")


def test_a_runeword_leaves_the_base_defense_alone(real):
    assert real.items.make("utp", runeword="Fortitude").defense == real.items.make("utp").defense


@pytest.mark.parametrize(
    ("host", "expected"),
    [
        ("lsd", {"coldmindam": 10, "coldmaxdam": 14, "coldlength": 75}),
        ("cap", {"maxmana": 38}),
        ("ful", {"maxmana": 38}),
        ("kit", {"coldresist": 40}),
    ],
)
def test_a_gem_acts_by_its_host(real, host, expected):
    assert values(real.items.totals(real.items.make(host, insert=["gpb"])).stats) == expected


def test_a_jewel_brings_its_affixes_and_its_level(real):
    facet = real.items.make("Rainbow Facet")
    totals = real.items.totals(real.items.insert(real.items.make("cap", sockets=2), [facet]))
    assert (totals.stats, totals.required_level) == (facet.stats, 49)


def test_socketing_refusals(sample):
    items = sample.items
    sword = items.make("swd", sockets=1)
    with pytest.raises(Refusal, match="free sockets: 1"):
        items.insert(sword, [items.make("gem")] * 2)
    with pytest.raises(Refusal, match="Ring does not go into a socket"):
        items.insert(sword, [items.make("rin")])


def test_the_first_of_two_words_wins(tmp_path):
    twin = {"Name": "Twin", "complete": 1, "itype1": "weap", "Rune1": "r01", "Rune2": "r02"}
    edit_sample(tmp_path, "Runes", add=[twin])
    items = over_sample(tmp_path).items
    names = [items.name(items.make(code, insert=["Dew", "Fog"])) for code in ("swd", "sbw")]
    assert names == ["Daybreak", "Twin"]


def test_set_bonuses_grow_with_the_pieces_worn(sample):
    hood, coat, toll = (sample.items.make(f"Ferryman's {name}") for name in ("Hood", "Coat", "Toll"))

    def bonuses(*worn):
        stats = values(sample.items.worn(worn))
        for item in worn:
            for name, value in values(item.stats).items():
                stats[name] -= value
        return {name: value for name, value in stats.items() if value}

    two = {"maxmana": 15, "maxhp": 20, "item_fastermovevelocity": 10}
    assert bonuses(coat) == bonuses(coat, coat) == {}
    assert bonuses(hood, coat) == two
    whole = {"strength": 5, "fireresist": 15, "coldresist": 15, ("item_nonclassskill", 2): 1}
    assert bonuses(hood, coat, toll) == two | whole


def test_a_bonus_can_wait_for_one_particular_piece(real):
    ward, icon, cudgel = (real.items.make(f"Civerb's {name}") for name in ("Ward", "Icon", "Cudgel"))
    with_icon, with_cudgel = (values(real.items.worn([ward, other])) for other in (icon, cudgel))
    assert "maxmana" in with_icon and "poisonresist" not in with_icon
    assert "poisonresist" in with_cudgel and "maxmana" not in with_cudgel


def test_without_an_add_func_the_bonuses_always_apply(tmp_path):
    edit_sample(tmp_path, "SetItems", change={0: {"add func": ""}})
    hood = over_sample(tmp_path).items.make("Ferryman's Hood")
    assert (values(hood.stats)["maxmana"], hood.set_stats) == (15, ())
