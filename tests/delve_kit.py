"""Delve on fixed numbers and boards, so that tuning the game moves no test."""

from functools import cache

import modwright
from kit import REPOSITORY, patch
from modwright_delve import Adventure, Minefield, on_trial

NUMBERS = {
    "levels": 2,
    "battles": 2,
    "max_hp": 60,
    "attack": 4,
    "armor": 0,
    "ap": 4,
    "flag_percent": 150,
    "forge_attack": 2,
    "forge_armor": 1,
    "hazard_damage": 8,
    "wrong_flag_damage": 4,
    "fresh_board_cost": 3,
    "enemy_hp": 100,
    "enemy_hp_per_level": 0,
    "enemy_hp_percent": 100,
    "enemy_strike": 3,
    "rage_rounds": 50,
    "enemy_strike_per_level": 0,
    "battle_gp": 20,
    "reserve_cap": 12,
    "glimmer_tiles": 8,
    "boss_hp_percent": 100,
    "battle_keystones": 2,
    "boss_keystones": 6,
    "clear_keystones": 10,
    "starting_keystones": 30,
}
SIDES = {
    "opening_stance": ("first_round_ap = 1", "first_round_damage_cut = 2"),
    "hazard_sense": ("hazard_damage_halved = 1", "wrong_flag_refund = 2"),
    "wealth_path": ("gp_drop_mult = 120", "gp_cost_mult = 85"),
}
PINNED = (
    patch("base:rules", "".join(f"set.{key} = {value}\n" for key, value in NUMBERS.items()), "delve")
    + patch("life_temper", "set = { cost = [10, 20, 30, 40], effects = { max_hp = 5 } }", "talent")
    + patch("ley_resonance", "set = { effects = { max_hp = 5, hit = 1 } }", "talent")
    + "".join(
        patch(n, f"set = {{ a.effects = {{ {a} }}, b.effects = {{ {b} }} }}", "talent")
        for n, (a, b) in SIDES.items()
    )
)
FIELD = [
    ".......*",
    "........",
    "..@*....",
    "........",
    "........",
    ".....*..",
    "........",
    "*.......",
]


@cache
def pinned(*mods, extra=""):
    return modwright.load(
        [REPOSITORY / "mods" / mod for mod in mods], overlay={"pinned.toml": PINNED + extra}
    )


def start(*equip, content=None, rows=FIELD, finds=None, talents=None, **options):
    """The hero is on c3, with a hazard tile on d3."""
    content = content or pinned()
    boards = [Minefield.drawn(rows, finds=finds)] * 8
    return Adventure.start(
        content, on_trial(content, equip, talents=talents), seed=1, boards=boards, **options
    )


def play(game, *actions):
    for action in actions:
        game.act(action)
    return game


def win_battle(game):
    game.state.enemy_hp = 1
    board = game.state.board
    safe = game.view().can_dig & ~board.hazards
    game.dig(board.tile(safe.bit_length() - 1))
    return game


def next_battle(game):
    win_battle(game).act("pick 1")
    if game.state.phase == "shop":
        game.act("leave")
    return game
