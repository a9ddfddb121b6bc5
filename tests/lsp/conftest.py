from types import SimpleNamespace

import pytest

from game_kit import write_base
from kit import write_mod
from lsp_kit import Editor

RED_LINES = """
    [event.hit]
    desc = { en = "The enemy struck.", zh-CN = "敌人发动了攻击。" }
    at_most = { turn = 2 }
    renamed_from = ["struck"]

    [kind.charm]
    rules = true
    carried = 1

    [red_line.no-deck-charms]
    kinds = ["charm"]
    forbid = ["deck", "draw"]
    reason = "Only relics change the deck."
    [red_line.energy-budget]
    budget = { effect = "gain_energy", per = "turn", at_most = 3 }
    reason = "More energy plays the whole hand."
    [red_line.fixed-rarity]
    kinds = ["relic"]
    lock = ["rarity"]
    reason = "Shops are balanced together."
"""
SHELL = """
    [relic.shell]
    name = "Shell"
    price = 50
    tags = ["sea"]
    counters = { cracks = { max = 3, resets = "fight" } }
    rules = [{ on = "card_played", when = "card == 'strike'", do = [{ effect = "gain_block", amount = 2 }] }]
"""
SETTINGS = """
    [depends]
    reef = "*"
    [setting.mood]
    words = ["calm", "wild"]
    default = "calm"
"""


@pytest.fixture(scope="session")
def running_editor():
    editor = Editor()
    yield editor
    editor.quit()


@pytest.fixture
def editor(running_editor):
    yield running_editor
    running_editor.close()
    running_editor.published.clear()
    shown = [message.message for message in running_editor.client.messages]
    running_editor.client.messages.clear()
    assert shown == []


@pytest.fixture
def game(tmp_path):
    """A project in which `mine` depends on `reef`, and has never heard of `stranger`."""
    base = write_base(tmp_path, SHELL, RED_LINES)
    reef = write_mod(tmp_path / "mods", "reef", '[card.coral]\nname = "Coral"\ncost = 2\n')
    mine = write_mod(tmp_path / "mods", "mine", "[card.own]\ncost = 0\n", SETTINGS)
    write_mod(tmp_path / "mods", "stranger", "[card.odd]\ncost = 3\n")
    (tmp_path / "modwright.toml").write_text('base = "base"\nmods = ["mods"]\n', "utf-8")
    files = {name: folder / "items.toml" for name, folder in (("base", base), ("reef", reef), ("mine", mine))}
    return SimpleNamespace(root=tmp_path, definition=base / "game.toml", new=mine / "new.toml", **files)
