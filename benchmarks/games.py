"""A game defined in TOML: checking 10,000 entries, their bounds, and how tight bounds are."""

from __future__ import annotations

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median

import modwright
from check import PARSE_ONLY, write_set
from harness import MODWRIGHT, Result, processes, timings
from modwright.rules import bounds

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from game_kit import DEFINITION, write_base
from random_games import RandomGame, most_by_brute_force

RED_LINES = """
[red_line.no-deck-relics]
forbid = ["deck"]
reason = "Only cards change the deck."
[red_line.cheap-commons]
kinds = ["relic"]
require = "rarity != 'common' or price <= 150"
reason = "A first shop must be able to sell any common."
"""
# Each mod keeps to it, and the whole set does not, as with any large set of strangers' mods.
BUDGET = """
[red_line.block-budget]
budget = { effect = "gain_block", per = "turn", at_most = 1500 }
reason = "More than this and no enemy matters."
"""
EVENTS = ("turn_start", "card_played", "block_gained", "damage_dealt")
EFFECTS = {"gain_block": 20, "deal_damage": 50, "gain_energy": 3}


def relic(number: int) -> str:
    """One to three rules, from a seeded mix of conditions, counters, limits and computed amounts."""
    rng = Random(number)
    lines = [f"[relic.item_{number}]", f'name = "Item {number}"', f'desc = "第 {number} 件遗物。"']
    lines += [f'rarity = "{rng.choice(["common", "rare"])}"', f"price = {rng.randint(0, 150)}"]
    lines += [f'tags = ["{rng.choice(["fire", "ice", "gold"])}"]'] * (rng.random() < 0.5)
    counts = rng.random() < 0.3
    if counts:
        lines += [f'counters = {{ streak = {{ max = {rng.randint(5, 9)}, resets = "turn" }} }}']
    if rng.random() < 0.2:
        lines += [f'modifiers = [{{ stat = "hand_size", add = 1, when = "hp < {rng.randint(1, 200)}" }}]']
    if counts:
        lines += [f"[[relic.item_{number}.rules]]", 'on = "card_played"', "when = \"card_type == 'attack'\""]
        lines += ['do = [{ effect = "add_counter", counter = "streak", amount = 1 }]']
    for _ in range(rng.randint(1, 2)):
        event, effect = rng.choice(EVENTS), rng.choice(list(EFFECTS))
        lines += [f"[[relic.item_{number}.rules]]", f'on = "{event}"']
        tests = [f"hp < {rng.randint(1, 200)}", "not is_boss", f"hp % {rng.randint(2, 9)} == 0"]
        tests += [f"self.streak >= {rng.randint(1, 5)}"] * counts
        when = rng.choice([" and ", " or "]).join(rng.sample(tests, rng.randint(0, 2)))
        lines += [f'when = "{when}"'] * bool(when)
        if event in EVENTS[2:] or rng.random() < 0.3:
            lines += [f'limit = {{ count = {rng.randint(1, 5)}, per = "turn" }}']
        literal = rng.randint(1, EFFECTS[effect])
        computed = [f"\"{literal} + count('fire')\"", f'"(200 - hp) / {rng.randint(5, 40)}"']
        lines += [f'do = [{{ effect = "{effect}", amount = {rng.choice([literal, literal, *computed])} }}]']
    return "\n".join(lines) + "\n"


def mixed(number: int) -> str:
    """Of every ten: three cards that refer to others, an heir of one, and six relics."""
    position = number % 10
    header = f'[card.item_{number}]\nname = "Item {number}"\ndesc = "第 {number} 张牌。"\n'
    if position < 3:
        return f'{header}cost = {position}\nupgrades = ["item_{number + 1}"]\n'
    return f'{header}extends = "item_{number - 1}"\nupgrades = []\n' if position == 3 else relic(number)


def base_with(folder: Path, more: str) -> Path:
    upgrades = '[kind.card.fields.upgrades]\nref = "card"\nlist = true\ndefault = []\n'
    definition = DEFINITION.replace("carried = 3", "carried = 6") + upgrades
    return write_base(folder, more=more, definition=definition)


def speed(scratch: Path) -> Iterator[Result]:
    small, large = (write_set(scratch / f"set{mods}", relic, mods) for mods in (20, 200))
    base = base_with(scratch / "plain", RED_LINES)
    budgeted = base_with(scratch / "budgeted", RED_LINES + BUDGET)
    ours, parsing, with_budget, all_bounds = processes(
        [*MODWRIGHT, "check", "--strict", "--base", base, large],
        [sys.executable, "-c", PARSE_ONLY, large],
        [*MODWRIGHT, "check", "--base", budgeted, large],
        [*MODWRIGHT, "bounds", "--base", base, large],
    )
    yield Result("10,000 relics: check / tomllib alone", ours.seconds / parsing.seconds, at_most=1.5)
    yield Result("10,000 relics: peak memory", ours.megabytes, "MB", at_most=250)
    yield Result(
        "10,000 relics, 6 slots: check with a budget / without",
        with_budget.seconds / ours.seconds,
        at_most=1.5,
    )
    yield Result("10,000 relics, 6 slots: bounds / check", all_bounds.seconds / ours.seconds, at_most=1.5)
    cards = write_set(scratch / "mixed", mixed, 200)
    ours, parsing = processes(
        [*MODWRIGHT, "check", "--strict", "--base", base, cards], [sys.executable, "-c", PARSE_ONLY, cards]
    )
    yield Result(
        "10,000 cards and relics: check / tomllib alone", ours.seconds / parsing.seconds, at_most=1.5
    )
    few, many = timings(
        *(lambda path=path: modwright.load([path], base=base) for path in (small, large)), repeat=3
    )
    yield Result("10,000 / 1,000 relics: load time", many / few, at_most=12)


def tightness(scratch: Path) -> Iterator[Result]:
    """Each bound against the most that any loadout reached in the hardest plays of a small random game."""
    for name, forms in (("literal amounts", ("every",)), ("expressions", ("expressions", "every"))):
        pairs = []
        for seed in range(100):
            game = RandomGame(Random(seed), forms, entries=4)
            reached = most_by_brute_force(game, plays=8)
            found = bounds(game.load(scratch / f"{name}{seed}"))
            pairs += [(b.at_most, reached.get((b.effect, b.per), 0)) for b in found if b.at_most]
        yield Result(f"{name}: bounds that a play passed", sum(p > b for b, p in pairs), "", at_most=0)
        yield Result(
            f"{name}: bounds that a play reached", 100 * sum(p == b for b, p in pairs) / len(pairs), "%"
        )
        yield Result(f"{name}: best play / bound, median", median(p / b for b, p in pairs))
        yield Result(f"{name}: best play / bound, mean", sum(p / b for b, p in pairs) / len(pairs))


def run() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as scratch:
        yield from speed(Path(scratch))
        yield from tightness(Path(scratch))
