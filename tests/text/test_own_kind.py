"""A plugin's model adds sentences for keys of its own."""

import modwright
from kit import patch, plugin, write_mod
from manual import blocks
from modwright.rules import effect_sentence
from text_kit import WORDED, load_base, texts

POTION = """
[potion.tonic]
desc = "Two sips of pluck."
sips = 2
modifiers = [{ stat = "hand_size", add = 1 }]
"""


def test_the_manuals_potion_is_described_and_outdated_by_its_own_key(tmp_path):
    names = {}
    exec(dict(blocks("card-text.md"))["python"], names)
    brewery = plugin("brewery", register_content_kinds=[modwright.ContentKind("potion", names["Potion"])])
    game = {"game.toml": 'plugins = ["brewery"]\n' + WORDED}
    base = write_mod(tmp_path, "base", POTION, 'definition = "game.toml"', game)
    mod = write_mod(tmp_path, "more", patch("base:tonic", "set = { sips = 3 }", kind="potion"))
    assert (
        texts(modwright.load([], base=base, plugins=[brewery]), "tonic", "potion")[0] == "Two sips of pluck."
    )
    assert texts(modwright.load([mod], base=base, plugins=[brewery]), "tonic", "potion") == (
        "+1 hand size. Holds 3 sips.",
        "手牌上限+1。可饮用3次。",
    )


def test_one_effect_as_a_sentence(tmp_path):
    content = load_base(tmp_path, "")
    assert effect_sentence(content, "draw", {"amount": 2}, "en") == "Draw 2 cards."
    assert effect_sentence(content, "add_card", {"card": "base:dart"}, "zh-CN") == "将飞镖加入手牌。"
