import pytest
from hypothesis import given
from hypothesis import strategies as st

from diablo2_item_kit import finish, values
from modwright import Refusal
from modwright_diablo2.items import Item, Quality

RUNE = bytes.fromhex("4a4d1000a00065008a2a07730302")
CHARM = bytes.fromhex("4a4d1000800065006a32d61603028be106852a05c174c501192970fe03")
ANNIHILUS = bytes.fromhex(
    "4a4d1000800065007232d6160382be42c983f195be004025804a806a80ea04510aa215442d88aaf0f893ff"
)
SAVED, IDENTIFIED, COMPACT = 1 << 23, 1 << 4, 1 << 21
END = (511, 9)


def packed(*fields):
    """A record built straight from the format's table of (value, width)."""
    bits = "".join(f"{value:0{width}b}"[::-1] for value, width in fields)
    return b"JM" + int(bits[::-1], 2).to_bytes((len(bits) + 7) // 8, "little")


def head(flags=0):
    return (SAVED | IDENTIFIED | flags, 32), (101, 10), (0, 3), (0, 12), (1, 3)


def code(text):
    return int.from_bytes(text.ljust(4).encode(), "little"), 32


def name(text):
    return [(ord(character), 7) for character in f"{text}\0"]


def body(quality):
    return (0, 3), (9, 32), (40, 7), (quality, 4), (0, 2)


@pytest.mark.parametrize("record", [RUNE, CHARM, ANNIHILUS])
def test_real_records_come_back_byte_for_byte(real, record):
    item = real.items.decode(record)
    assert real.items.encode(Item.model_validate_json(item.model_dump_json())) == record


def test_what_the_real_records_hold(real):
    rune, charm, annihilus = map(real.items.decode, (RUNE, CHARM, ANNIHILUS))
    assert rune.code == "r07"
    assert (charm.code, charm.quality, charm.level, charm.seed) == ("cm1", Quality.MAGIC, 85, 168674070)
    assert real.items.name(charm) == "Ocher Small Charm of Vita"
    assert values(charm.stats) == {"maxhp": 18, "lightresist": 6}
    assert (real.items.name(annihilus), annihilus.level, annihilus.picture) == ("Annihilus", 99, 2)
    assert values(annihilus.stats) == {
        **dict.fromkeys(("strength", "energy", "dexterity", "vitality", "item_addexperience"), 10),
        **dict.fromkeys(("fireresist", "lightresist", "coldresist", "poisonresist"), 18),
        "item_allskills": 1,
    }


LONG = {"seed": 9, "level": 40}
LAYOUTS = {
    "little gold": ({"code": "gld", "gold": 4095}, [*head(COMPACT), code("gld"), (0, 1), (4095, 12), (0, 1)]),
    "much gold": ({"code": "gld", "gold": 4096}, [*head(COMPACT), code("gld"), (1, 1), (4096, 32), (0, 1)]),
    "quest item": ({"code": "bks", "quest_difficulty": 2}, [*head(COMPACT), code("bks"), (2, 2), (0, 1)]),
    "ear": (
        {"code": "ear", "ear": {"character_class": 4, "level": 77, "name": "Bo"}},
        [*head(COMPACT | 1 << 16), (4, 3), (77, 7), *name("Bo"), (0, 1)],
    ),
    "on the ground, from a realm, with an unknown flag": (
        {"code": "r01", "realm": 2**95, "other_flags": 1, "position": {"place": "ground", "x": 5000, "y": 7}},
        [
            *((IDENTIFIED | COMPACT | 1, 32), (101, 10), (3, 3), (5000, 16), (7, 16)),
            *(code("r01"), (1, 1), (2**95, 96)),
        ],
    ),
    "tome": (
        {"code": "ibk", "spell": 1, "quantity": 20, **LONG},
        [*head(), code("ibk"), *body(2), (1, 5), (0, 1), (20, 9), END],
    ),
    "body part": (
        {"code": "hrt", "monster": 19, **LONG},
        [*head(), code("hrt"), *body(2), (19, 10), (0, 1), END],
    ),
    "plain charm": (
        {"code": "cm1", "charm_affix": 5, **LONG},
        [*head(), code("cm1"), *body(2), (5, 12), (0, 1), END],
    ),
    "personalised ethereal superior helm": (
        {"code": "cap", "quality": "superior", "row": 2, "owner": "Al", "ethereal": True, "sockets": 2}
        | {"defense": 9, "max_durability": 7, "durability": 6, **LONG},
        [
            *head(1 << 11 | 1 << 22 | 1 << 24),
            *(code("cap"), *body(3), (2, 3), *name("Al"), (0, 1), (19, 11), (7, 8), (6, 9), (2, 4), END),
        ],
    ),
    "crafted ring": (
        {"code": "rin", "quality": "crafted", "rare_prefix": 1, "rare_suffix": 2, **LONG}
        | {"prefixes": [None, 7], "suffixes": [8]},
        [
            *(*head(), code("rin"), *body(8), (157, 8), (3, 8)),
            *((0, 1), (1, 1), (9, 11), (1, 1), (8, 11), (0, 3), (0, 1), END),
        ],
    ),
    "set amulet with paired stats": (
        {"code": "amu", "quality": "set", "row": 1, **LONG}
        | {"stats": [{"stat": "coldmindam", "value": 3}, {"stat": "coldlength", "value": 50}]}
        | {"set_stats": [{"number": 2, "stats": [{"stat": "item_singleskill", "param": 54, "value": 2}]}]},
        [
            *(*head(), code("amu"), *body(5), (1, 12), (0, 1), (0b10, 5)),
            *((54, 9), (3, 8), (0, 9), (50, 8), END, (107, 9), (54, 9), (2, 3), END),
        ],
    ),
    "runeword without durability": (
        {"code": "7cr", "max_durability": 0, "runeword": 20635, **LONG}
        | {"runeword_stats": [{"stat": "firemaxdam", "value": 4}]},
        [*head(1 << 26), code("7cr"), *body(2), (20635, 16), (0, 1), (0, 8), END, (49, 9), (4, 9), END],
    ),
}


@pytest.mark.parametrize(("fields", "layout"), LAYOUTS.values(), ids=LAYOUTS)
def test_layouts(real, fields, layout):
    assert real.items.encode(Item(**fields)) == packed(*layout)
    assert real.items.decode(packed(*layout)) == Item(**fields)


def test_every_base_unique_and_set_item_survives_saving(real):
    items = []
    for seed, base in enumerate(real._world.bases):
        possible = [quality for quality, _ in real._world.ladder.rungs(base, 1)]
        items.append(finish(real, base.code, possible[seed % len(possible)], seed=seed))
    items += [
        real.items.make(row.text("index")) for row in real._world.tables["UniqueItems"] if row.flag("enabled")
    ]
    items += [real.items.make(row.text("index")) for row in real._world.tables["SetItems"]]
    lost = {(item.code, loss.render().split("`")[1]) for item in items for loss in real.items.losses(item)}
    # Four unused potions stack, yet are saved in the short form.
    assert lost == {(code, "quantity") for code in ("rps", "rpl", "bps", "bpl")}
    assert not [
        line for item in items for line in real.items.tooltip(item) if "_" in line.text or "%d" in line.text
    ]


def test_a_stat_that_is_too_wide_clamps_and_is_reported(real):
    ring = Item(
        code="rin", stats=[{"stat": "maxhp", "value": 9000}, {"stat": "level", "value": 3}], defense=5
    )
    assert values(real.items.decode(real.items.encode(ring)).stats) == {"maxhp": 479}
    assert [loss.render() for loss in real.items.losses(ring)] == [
        "`stats.maxhp` is 9000, but would be saved as 479.",
        "`stats.level` is 3, but this item's record has no room for it.",
        "`defense` is 5, but this item's record has no room for it.",
    ]


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"code": "zzz"}, "no base with the code `zzz`"),
        ({"code": "cap"}, "needs a `defense`"),
        ({"code": "rin", "level": 128}, "`level` must be from 0 to 127"),
        ({"code": "rin", "owner": "李"}, "ASCII"),
        ({"code": "rin", "stats": [{"stat": "maxhq", "value": 1}]}, "no stat called `maxhq`"),
        ({"code": "rin", "runeword_stats": []}, "--strings"),
        ({"code": "r01", "socketed": [{"code": "r01"}]}, "free sockets: 0"),
    ],
)
def test_what_cannot_be_saved(real, fields, said):
    with pytest.raises(Refusal, match=said):
        real.items.encode(Item(**fields))


def test_what_cannot_be_read(real):
    for size in range(len(ANNIHILUS)):
        with pytest.raises(Refusal, match="ends after"):
            real.items.decode(ANNIHILUS[:size])
    host = real.items.encode(real.items.make("cap", insert=["r07"]))[: -len(RUNE)]
    for record, said in ((RUNE + RUNE, "14 more"), (b"\x10\x00" + RUNE, "4a4d"), (host, "filled sockets: 1")):
        with pytest.raises(Refusal, match=said):
            real.items.decode(record)


@given(flips=st.sets(st.integers(16, 8 * len(ANNIHILUS) - 1), min_size=1, max_size=3))
def test_a_damaged_record_is_refused_or_read_whole(real, flips):
    damaged = int.from_bytes(ANNIHILUS, "little") ^ sum(1 << bit for bit in flips)
    try:
        item = real.items.decode(damaged.to_bytes(len(ANNIHILUS), "little"))
    except Refusal:
        return
    assert real.items.losses(item) == []
    assert real.items.describe(item)["tooltip"]
