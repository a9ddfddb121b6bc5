"""What a player reads is what the item or talent does."""

import pytest

import modwright
from kit import REPOSITORY, cli, patch, write_mod
from modwright.rules import made_text

BUNDLED = [REPOSITORY / "mods" / name for name in ("lantern_pack", "camp_tweaks", "trail_craft", "field_kit")]


@pytest.mark.parametrize(
    ("kind", "entry", "change", "field", "english", "chinese"),
    [
        ("treasure", "morning_order", '"rules.0.do.0.amount" = 2', "desc", "gain 2 AP", "获得2点行动点"),
        ("treasure", "wide_scout_band", "params.light_radius_bonus = 7", "desc", "7 more tiles", "多7格"),
        ("treasure", "sky_eye", "target.width = 2", "desc", "2×3", "2×3"),
        ("treasure", "incense_stick", "charges.count = 2", "desc", "2 charges per battle", "2次充能"),
        ("talent", "att_socket2", 'tier = "rare"', "desc", "up to rare", "稀有"),
        ("talent", "life_temper", "effects.max_hp = 7", "desc", "+7 health", "生命上限+7"),
        ("talent", "wealth_path", "b.effects.gp_cost_mult = 150", "b.desc", "150%", "150%"),
    ],
)
def test_a_patched_entry_never_shows_its_old_text(kind, entry, change, field, english, chinese):
    content = modwright.load(overlay={"x.toml": patch(entry, f"set = {{ {change} }}", kind)})
    assert english in content.text(kind, entry, field)
    assert chinese in content.text(kind, entry, field, lang="zh-CN")


def test_a_patch_that_changes_no_behaviour_keeps_the_written_text():
    content = modwright.load(BUNDLED)
    assert content.text("treasure", "morning_order", "desc") == "+1 AP in the first round of every battle."


def test_every_bundled_treasure_has_a_made_text_in_both_languages_with_no_raw_name_in_it():
    content = modwright.load(BUNDLED)
    for name in content.all("treasure"):
        english, chinese = (made_text(content, "treasure", name, lang) for lang in ("en", "zh-CN"))
        assert english.endswith(".") and chinese.endswith("。")
        assert not set("_{}") & set(english + chinese), name


@pytest.mark.parametrize(
    ("lang", "new", "old"), [("en", "gain 2 AP", "+1 AP in"), ("zh-CN", "获得2点", "多 1 点")]
)
def test_play_shows_the_patched_numbers(tmp_path, lang, new, old):
    mod = write_mod(tmp_path, "m", patch("morning_order", 'set = { "rules.0.do.0.amount" = 2 }'))
    screen = cli("play", "--mods", mod, "--equip", "morning_order", "--lang", lang, input="?q").stdout
    assert new in screen
    assert old not in screen


def test_play_shows_an_items_counters():
    screen = cli("play", "--mods", BUNDLED[3], "--equip", "trophy_horn", input="q").stdout
    assert "Trophy Horn (0/2)" in screen
