"""Caravan's rules, and a person's side of it."""

import re
import subprocess
import sys
from random import Random

import pytest
from caravan import terminal
from caravan.__main__ import main
from caravan.bots import Bot
from caravan.fight import Fight, Party
from caravan.wording import Wording

import modwright
from caravan_kit import CARAVAN, MODS, load
from kit import patch, write_mod


def start(deck, relics=(), enemy="base:jackal"):
    content = load()
    party = Party(60, 60, [f"base:{card}" for card in deck], [], modwright.Runtime(content, relics))
    fight = Fight(content, party, enemy, Random(0), Random(0), lambda command: None)
    fight.start()
    return fight


def play(fight, *cards):
    for card in cards:
        fight.play(fight.hand.index(f"base:{card}"))


def test_strength_comes_before_the_percentage_and_a_status_lasts_its_turns():
    fight = start(["feint", "slash"], ["whetstone"], "base:salt_golem")
    play(fight, "feint", "slash")
    assert fight.enemy_hp == 76 - (3 + 1) - (6 + 1) * 150 // 100
    slash = fight.cards["base:slash"]
    fight.end_turn()
    assert fight.damage_of(slash) == 10
    fight.end_turn()
    assert fight.damage_of(slash) == 7


def test_commands_cascade_and_block_lasts_one_enemy_move():
    fight = start(["plant_stakes", "sidestep"], ["tower_shield", "cactus_spine"])
    play(fight, "plant_stakes")
    fight.end_turn()
    # The shield's 4 Block sets off the stakes; half of the bite of 8 gets through, and sets off the spine.
    assert (fight.party.hp, fight.enemy_hp, fight.block) == (56, 32 - 3 - 3, 0)
    assert fight.hand == ["base:sidestep"]


def test_a_card_is_worded_from_its_patched_fields(tmp_path):
    mod = write_mod(
        tmp_path, "sharp", patch("base:twin_knives", "set = { hits = 3, exhaust = true }", "card")
    )
    assert Wording(load(mod)).card("twin_knives") == "Twin Knives [1, Attack] Deal 4 damage 3 times. Exhaust."
    assert Wording(load(mod, lang="zh-CN")).card("twin_knives") == "双刀 [1，攻击] 造成4点伤害3次。 消耗。"


def type_as_a_bot(monkeypatch):
    """The terminal asks as ever, and a bot types the answers."""
    for method in ("choose_card", "choose_reward"):

        def ask(self, *situation, method=method, original=getattr(terminal.Terminal, method)):  # noqa: B008
            choice = getattr(Bot(self.content, Random(0)), method)(*situation)
            position = situation[-1].index(choice) if isinstance(choice, str) else choice
            answers = iter(
                ["i"] * (method == "choose_reward") + ["e" if position is None else str(position + 1)]
            )
            monkeypatch.setattr("builtins.input", lambda prompt: next(answers))
            return original(self, *situation)

        monkeypatch.setattr(terminal.Terminal, method, ask)


@pytest.mark.parametrize(
    ("lang", "won", "lost"), [("en", "You win!", "You lose."), ("zh-CN", "你赢了！", "你输了。")]
)
def test_a_journey_can_be_won_and_lost(monkeypatch, capsys, lang, won, lost):
    type_as_a_bot(monkeypatch)
    endings = set()
    for seed in range(20):
        if len(endings) == 2:
            break
        assert main([str(MODS), "--seed", str(seed), "--lang", lang]) == 0
        printed = capsys.readouterr().out
        endings |= {ending for ending in (won, lost) if printed.endswith(ending + "\n")}
        assert lang == "en" or not re.search("[a-z]{2}", printed)
    assert endings == {won, lost}


def test_the_program_plays_in_chinese_into_a_western_pipe(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    command = [sys.executable, CARAVAN / "play.py", "--lang", "zh-CN", "--seed", "1"]
    played = subprocess.run(command, input=b"Q\n", capture_output=True)
    assert (played.returncode, played.stderr) == (0, b"")
    assert rb"\u" in played.stdout


def test_the_program_skips_a_broken_mod_and_forgives_typing(tmp_path):
    broken = write_mod(tmp_path, "broken", '[card.x]\ntype = "spell"\ncost = 1')
    loud = write_mod(tmp_path, "loud", patch("base:slash", 'set = { name = "A\\u001b[2Jb" }', "card"))
    command = [sys.executable, "-X", "utf8", CARAVAN / "play.py", broken, loud, "--seed", "1"]
    typed = "zero\n0\n １ \n1\n1\n1\nQ\n"
    played = subprocess.run(
        command, input=typed, capture_output=True, encoding="utf-8", cwd=tmp_path, check=True
    )
    assert "The mod broken has errors, and was left out." in played.stdout
    assert played.stdout.count("Type a number from the list") == 2
    assert "You have too little Energy" in played.stdout
    assert "\x1b" not in played.stdout
    assert played.stdout.endswith("You turn back.\n")
