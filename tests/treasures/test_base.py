import re

import pytest

import modwright
from kit import REPOSITORY
from modwright_treasures import UNLOCK_COUNTERS, directions

CATALOGUE = {
    "morning_order": ("晨操令", "common", 10, "action_resource"),
    "wide_scout_band": ("阔视野带", "common", 10, "information"),
    "trial_pick": ("试炼镐", "common", 10, "action_resource"),
    "refresh_practice": ("刷新练习", "common", 10, "operating_ability"),
    "reserve_jar": ("储备罐", "common", 10, "action_resource"),
    "nest_forecast": ("巢穴预告", "common", 10, "information"),
    "incense_stick": ("线香", "common", 10, "information"),
    "twin_loader": ("双管装填", "fine", 25, "action_resource"),
    "ranged_pick": ("远程镐", "fine", {"adventure_cleared": 1}, "operating_ability"),
    "refresh_license": ("刷新执照", "fine", {"boss_kill_count": 3}, "operating_ability"),
    "sky_eye": ("天眼", "rare", {"adventure_cleared": 3, "boss_kill_count": 4}, "information"),
    "beacon_network": ("信标网络", "rare", {"vision_used": 10}, "operating_ability"),
}


def test_the_twelve_items_pass_every_line_and_cover_the_three_directions():
    content = modwright.load(lang="zh-CN")
    assert not content.diagnostics
    assert {
        name.removeprefix("base:"): (
            content.text("treasure", name),
            item.tier,
            item.unlock.keystones or item.unlock.requires,
            *directions(item, content.vocabulary),
        )
        for name, item in content.all("treasure").items()
    } == CATALOGUE


def test_all_player_text_is_in_both_languages_and_never_says_mine():
    content = modwright.load([REPOSITORY / "mods" / "lantern_pack", REPOSITORY / "mods" / "trail_craft"])
    for kind in ("treasure", "talent"):
        for name in content.all(kind):
            for field in ("name", "desc"):
                english, chinese = (content.text(kind, name, field, lang) for lang in ("en", "zh-CN"))
                assert english != name.partition(":")[2]
                assert english != chinese
                assert not re.search(r"(?i)\bmines?\b|雷", english + chinese)


VOCABULARY = modwright.Plugins(["treasures", "talents"]).vocabulary
TERMS = [
    *VOCABULARY.events,
    *VOCABULARY.facts,
    *VOCABULARY.operators,
    *VOCABULARY.effects,
    *VOCABULARY.stats,
    *UNLOCK_COUNTERS,
]


@pytest.mark.parametrize("term", TERMS)
def test_an_example_mod_uses_every_term(term):
    files = [
        *(REPOSITORY / "mods/lantern_pack").glob("*.toml"),
        *(REPOSITORY / "mods/trail_craft").glob("*.toml"),
        *(REPOSITORY / "mods/field_kit").glob("*.toml"),
    ]
    text = re.sub(r"(?m)^#.*", "", "".join(path.read_text("utf-8") for path in files))
    assert re.search(rf'(on|fact|op|effect|stat) = "{re.escape(term)}"|\b{re.escape(term)} = ', text)
