"""The mods in `mod_format_N` are never edited: they stand for what users have stored."""

from pathlib import Path

import modwright


def test_format_1_opens_whole():
    content = modwright.load(Path(__file__).with_name("mod_format_1"))
    assert (list(content.mods), content.diagnostics) == (["base", "elder", "heir"], ())
    assert [warning.code for warning in content.allowed] == ["unused-translation"]
    assert content.get("treasure", "elder:pattern") is None
    assert content.find("treasure", "elder:spyglass").as_written() == {
        "name": "Periscope",
        "desc": "Sees rewards.",
        "tier": "fine",
        "unlock": {"keystones": 31},
        "charges": {"count": 2, "per": "adventure"},
        "target": {"width": 4, "height": 3},
        "params": {"shop_refresh_bonus": 1},
        "rules": [
            {"on": "item_used", "do": [{"effect": "preview_rewards"}]},
            {
                "on": "safe_opened",
                "when": [
                    {"fact": "level", "op": "in", "value": [2, 4]},
                    {"fact": "is_boss", "op": "==", "value": False},
                ],
                "every": 11,
                "do": [{"effect": "grant_charge", "amount": 1}],
            },
        ],
    }
    gait = content.get("talent", "elder:gait")
    assert (gait.requires, gait.b.effects) == (("base:att_socket2",), {"wrong_flag_refund": 1})
    assert content.text("talent", "elder:gait", "a.name", "zh-CN") == "阔步"
    entries = content.get("treasure_class", "elder:cairn").entries
    assert [(entry.item, entry.weight) for entry in entries] == [("elder:amber", 3), ("elder:flint", 1)]
    assert content.get("drop_rule", "elder:amber").rates == (200, 400, 600, 800, 1000)
