"""The cost of one event, on a mix of conditions, counters and effects. Both sides build their commands."""

from __future__ import annotations

import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import modwright
from check import write_set
from games import base_with, relic
from harness import Result, timings
from modwright import Command, Engine, Facts, RuleSet, Runtime, RuntimeCommand

Emit = Callable[[str, Facts], Sequence[Any]]

RELICS = """
[relic.fan]
tags = ["fire"]
counters = { streak = { max = 9, resets = "turn" } }
[[relic.fan.rules]]
on = "card_played"
when = "card_type == 'attack'"
do = [{ effect = "add_counter", counter = "streak", amount = 1 }]
[[relic.fan.rules]]
on = "card_played"
when = "self.streak >= 3 and not is_boss"
limit = { count = 1, per = "turn" }
do = [{ effect = "gain_block", amount = "min(2 * self.streak, 8) + count('fire')" }]

[relic.drum]
rules = [{ on = "card_played", every = 3, do = [{ effect = "gain_energy", amount = 1 }] }]

[relic.grudge]
[[relic.grudge.rules]]
on = "turn_start"
when = "hp < 100"
do = [{ effect = "deal_damage", amount = "(200 - hp) / 20" }]

[relic.quill]
[[relic.quill.rules]]
on = "card_played"
when = "card_type == 'skill' and (hp < 60 or is_boss)"
do = [{ effect = "add_card", card = "strike" }, { effect = "gain_block", amount = 2 }]
"""
LOADOUT = ("pack:fan", "pack:drum", "pack:grudge", "pack:quill")


def fight() -> list[tuple[str, Facts]]:
    """Five turns of five cards, with only the events that the rules listen to."""
    events: list[tuple[str, Facts]] = []
    for hp in range(120, 20, -20):
        facts = {"hp": hp, "is_boss": False}
        events.append(("turn_start", facts))
        for card_type in ("attack", "skill", "attack", "attack", "skill"):
            events.append(("card_played", facts | {"card_type": card_type}))
    return events


def relics_by_hand() -> Emit:
    streak = played = 0
    has_blocked = False

    def emit(event: str, facts: Facts) -> list[RuntimeCommand]:
        nonlocal streak, played, has_blocked
        commands = []
        if event == "card_played":
            if facts["card_type"] == "attack" and streak < 9:
                streak += 1
            if streak >= 3 and not facts["is_boss"] and not has_blocked:
                has_blocked = True
                commands.append(RuntimeCommand("gain_block", {"amount": min(2 * streak, 8) + 1}, "pack:fan"))
            played += 1
            if played % 3 == 0:
                commands.append(RuntimeCommand("gain_energy", {"amount": 1}, "pack:drum"))
            if facts["card_type"] == "skill" and (facts["hp"] < 60 or facts["is_boss"]):
                commands.append(RuntimeCommand("add_card", {"card": "base:strike"}, "pack:quill"))
                commands.append(RuntimeCommand("gain_block", {"amount": 2}, "pack:quill"))
        elif event == "turn_start":
            streak, has_blocked = 0, False
            if facts["hp"] < 100:
                args = {"amount": (200 - facts["hp"]) // 20, "target": "one"}
                commands.append(RuntimeCommand("deal_damage", args, "pack:grudge"))
        return commands

    return emit


TREASURES = """
[treasure.mixed]
tier = "rare"
unlock = { keystones = 10 }
rules = [
  { on = "round_start", when = "round <= 2", do = [{ effect = "grant_ap", amount = 1 }] },
  { on = "safe_opened", every = 8, do = [{ effect = "grant_ap", amount = 1 }] },
  { on = "safe_opened", when = "ap < 2 and not is_boss", every = 2, do = [
    { effect = "grant_refresh", amount = 1 },
  ] },
]
"""
MIXED = "modwright_overlay:mixed"


def battle() -> list[tuple[str, Facts]]:
    """Five rounds of four digs."""
    events: list[tuple[str, Facts]] = []
    for number in range(1, 6):
        events.append(("round_start", {"round": number, "ap": 4, "is_boss": False}))
        events += [("safe_opened", {"round": number, "ap": ap, "is_boss": False}) for ap in (3, 2, 1, 0)]
    return events


def treasures_by_hand() -> Emit:
    opened = late = 0

    def emit(event: str, facts: Facts) -> list[Command]:
        nonlocal opened, late
        commands = []
        if event == "safe_opened":
            opened += 1
            if opened % 8 == 0:
                commands.append(Command("ap", 1, (), MIXED))
            if facts["ap"] < 2 and not facts["is_boss"]:
                late += 1
                if late % 2 == 0:
                    commands.append(Command("refresh", 1, (), MIXED))
        elif event == "round_start" and facts["round"] <= 2:
            commands.append(Command("ap", 1, (), MIXED))
        return commands

    return emit


def race(events: list[tuple[str, Facts]], *emitters: Emit) -> list[float]:
    answers = [[emit(*event) for event in events] for emit in emitters]
    if any(answer != answers[0] for answer in answers):
        raise RuntimeError("the engine and the hand-written rules disagree")

    def play(emit: Emit) -> None:
        for event, facts in events:
            emit(event, facts)

    return timings(*(lambda emit=emit: play(emit) for emit in emitters), repeat=200)


def run() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as scratch:
        base = base_with(Path(scratch), "")
        pack = write_set(Path(scratch, "own"), lambda _: RELICS, 1, 1) / "mod_0000"
        (pack / "mod.toml").write_text('id = "pack"\nversion = "1.0.0"\n', "utf-8")
        few = modwright.load([pack], base=base)
        many = modwright.load([pack, write_set(Path(scratch, "others"), relic, 200)], base=base)
    runtimes = (Runtime(content, LOADOUT).emit for content in (few, many))
    by_hand, alone, crowded = race(fight() * 50, relics_by_hand(), *runtimes)
    yield Result("an event: Runtime / the same five rules by hand", alone / by_hand, at_most=3)
    yield Result("an event: 10,000 entries installed / 4", crowded / alone, at_least=0.9, at_most=1.1)
    delve = modwright.load(overlay={"items.toml": TREASURES})
    engine = Engine(delve, [RuleSet(MIXED, delve.get("treasure", MIXED).rules)])
    by_hand, ours = race(battle() * 60, treasures_by_hand(), engine.emit)
    yield Result("an event: Delve's Engine / the same three rules by hand", ours / by_hand, at_most=3)
