import json
import shutil

import pytest

from diablo2_item_kit import edit_sample, finish, over_sample, real_game, texts
from modwright_diablo2 import Game
from modwright_diablo2.game import SAMPLES
from modwright_diablo2.items import Item, Quality, Role, Wearer
from modwright_diablo2.items.phrases import fill


def test_harlequin_crest(real):
    shako = real.items.make("Harlequin Crest").model_copy(update={"defense": 141, "durability": 12})
    lines = real.items.tooltip(shako, wearer=Wearer(level=60))
    assert lines[:6] == [
        ("Harlequin Crest", Role.UNIQUE),
        ("Shako", Role.UNIQUE),
        ("Defense: 141", Role.PLAIN),
        ("Durability: 12/12", Role.PLAIN),
        ("Required Strength: 50", Role.PLAIN),
        ("Required Level: 62", Role.WARNING),
    ]
    assert [line.text for line in lines[6:]] == [
        "+2 to All Skills",
        "+2 to all Attributes",
        "+90 to Life (Based on Character Level)",
        "+90 to Mana (Based on Character Level)",
        "Damage Reduced by 10%",
        "50% Better Chance of Getting Magic Items",
    ]


@pytest.mark.parametrize(
    ("stats", "expected"),
    [
        ([("hpregen", -5)], ["Drain Life -5"]),
        ([("item_howl", 128)], ["Hit Causes Monster to Flee 100%"]),
        ([("item_freeze", 1)], ["Freezes target"]),
        ([("item_freeze", 3)], ["Freezes target +3"]),
        ([("item_fractionaltargetac", 25)], ["-25% Target Defense"]),
        ([("item_replenish_durability", 5)], ["Repairs 1 durability in 20 seconds"]),
        ([("item_addclassskills", 2, 5)], ["+2 to Druid Skills"]),
        ([("item_addskill_tab", 1, 34)], ["+1 to Warcries (Barbarian Only)"]),
        ([("item_singleskill", 3, 223)], ["+3 to Werewolf (Druid Only)"]),
        ([("item_nonclassskill", 1, 61)], ["+1 to Fire Mastery"]),
        ([("item_aura", 12, 123)], ["Level 12 Conviction Aura When Equipped"]),
        ([("item_skillonhit", 5, 197 * 64 + 10)], ["5% Chance to cast level 10 Firestorm on striking"]),
        ([("item_charged_skill", 256 * 20 + 7, 54 * 64 + 2)], ["Level 2 Teleport (7/20 Charges)"]),
        ([("item_hp_perlevel", 12)], ["+1.5 to Life (per character level)"]),
        ([("item_armor_bytime", 4 * (261 + 1024 * 286))], ["+5-30 Defense (Increases During Daytime)"]),
        ([("firemindam", 5), ("firemaxdam", 30)], ["Adds 5-30 fire damage"]),
        ([("firemaxdam", 30)], ["+30 to Maximum Fire Damage"]),
        (
            [("poisonmindam", 154), ("poisonmaxdam", 154), ("poisonlength", 125)],
            ["+75 poison damage over 5 seconds"],
        ),
        ([("item_mindamage_percent", 40), ("item_maxdamage_percent", 40)], ["+40% Enhanced Damage"]),
        ([("maxdamage", 9), ("secondary_maxdamage", 9)], ["+9 to Maximum Damage"]),
        ([(f"{kind}resist", 9) for kind in ("fire", "cold", "light", "poison")], ["All Resistances +9"]),
        ([("fireresist", 9), ("coldresist", 9)], ["Cold Resist +9%", "Fire Resist +9%"]),
        ([("item_extrablood", 9)], []),
    ],
)
def test_stat_lines(real, stats, expected):
    ring = Item(
        code="rin", stats=[dict(zip(("stat", "value", "param"), stat, strict=False)) for stat in stats]
    )
    assert [line.text for line in real.items.tooltip(ring) if line.role is Role.MAGIC] == expected


def test_poisons_from_two_sources_share_their_mean_length(real):
    assert "+273 poison damage over 6 seconds" in texts(real, real.items.make("bsd", runeword="Venom"))


def test_headings(real):
    def heading(item, size=1):
        return real.items.tooltip(item)[:size]

    make = real.items.make
    assert heading(make("xtp", runeword="Enigma"), 3) == [
        ("Enigma", Role.UNIQUE),
        ("Mage Plate", Role.DULL),
        ("'JahIthBer'", Role.UNIQUE),
    ]
    assert heading(make("cap", quality=Quality.SUPERIOR, sockets=0)) == [("Superior Cap", Role.PLAIN)]
    assert heading(make("cap", sockets=1)) == [("Cap", Role.DULL)]
    assert heading(Item(code="cap", quality="low", row=1)) == [("Cracked Cap", Role.PLAIN)]
    assert heading(make("Tal")) == [("Tal Rune", Role.RUNE)]
    assert heading(Item(code="gld", gold=12)) == [("12 Gold", Role.PLAIN)]
    rare = Item(code="rin", quality="rare", rare_prefix=1, rare_suffix=0, owner="Al")
    assert heading(rare, 2) == [("Al's Eagle Bite", Role.RARE), ("Ring", Role.RARE)]


def test_chinese_puts_the_suffix_before_the_base(shared):
    game = real_game(shared, "zh-CN")
    charm = Item(code="cm1", quality="magic", prefixes=[385], suffixes=[348])
    assert game.items.name(charm).split() == [
        game._world.strings.get(key) for key in ("Ocher", "of Vita", "cm1")
    ]


def test_a_set_item_lists_what_more_pieces_bring(sample):
    assert sample.items.tooltip(sample.items.make("Ferryman's Coat"))[-6:] == [
        ("+20 Life (2 pieces)", Role.SET),
        ("+5 Strength (3 pieces)", Role.SET),
        ("The Ferryman's Due", Role.UNIQUE),
        ("+10% walking speed (2 pieces)", Role.UNIQUE),
        ("+1 to Undertow (3 pieces)", Role.UNIQUE),
        ("+15% fire and cold resistance (3 pieces)", Role.UNIQUE),
    ]


def test_the_sample_speaks_chinese():
    game = Game.sample(lang="zh-CN")
    lines = texts(game, game.items.make("露之符文"))
    assert lines == ["露之符文", "需要等级： 4", "武器：+20 命中", "头盔和护甲：+8 生命", "盾牌：+8 生命"]


def test_without_strings_a_tooltip_uses_the_tables_own_names(tmp_path):
    game = Game.open([shutil.copytree(SAMPLES / "excel", tmp_path / "excel")])
    lines = texts(game, finish(game, "buc", Quality.UNIQUE))
    assert lines[:2] + lines[-2:] == ["Mossback", "Barrel Lid", "+12 maxhp", "+15 coldresist"]


@pytest.mark.parametrize(
    ("template", "given", "expected"),
    [
        ("%+d to Strength", [5], "+5 to Strength"),
        ("%+d%% Cold", [-5], "-5% Cold"),
        ("%1 of %0", ["a", "b"], "b of a"),
        ("%0 %1 %2", ["", "Cap", ""], "Cap"),
        ("%d %s {0} %7", [1], "1 {0}"),
    ],
)
def test_format_strings_of_both_games(template, given, expected):
    assert fill(template, *given) == expected


def test_resurrected_puts_the_numbers_inside_its_strings(tmp_path):
    wording = {
        "ItemStats1d": "Wear %i of %i",
        "ItemStats1n": "Hurled: %d",
        "Socketable": "Holes (%i)",
        "might": "Might %+d",
        "borrowed": "%1 rises by %+0",
    }
    listed = [{"Key": key, "enUS": text} for key, text in wording.items()]
    (tmp_path / "item-modifiers.json").write_text(json.dumps(listed), "utf-8")
    changes = {0: {"descfunc": 19, "descval": "", "descstrpos": "might"}, 97: {"descstrpos": "borrowed"}}
    edit_sample(tmp_path, "ItemStatCost", change=changes)
    edit_sample(tmp_path, "Weapons", change={0: {"minmisdam": 4, "maxmisdam": 9}})
    stats = [{"stat": "strength", "value": 3}, {"stat": "item_nonclassskill", "value": 2, "param": 1}]
    knife = Item(code="kni", durability=5, max_durability=18, sockets=1, stats=stats)
    lines = set(texts(over_sample(tmp_path), knife))
    assert lines > {"Hurled: 4-9", "Wear 5 of 18", "Holes (1)", "Might +3", "Flare rises by +2"}
