"""The cost of one event."""

from __future__ import annotations

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import modwright
from check import varied, write_set
from harness import Result, timings
from modwright import Command, Content, Engine, Facts, RuleSet

LOADOUT = ("base:morning_order", "base:twin_loader", "base:trial_pick")
PAYOUTS = [Command("ap", 1, (), name) for name in LOADOUT]


def battle() -> list[tuple[str, Facts]]:
    """Five rounds of four digs, with only the events that the rules listen to."""
    rounds = ({"level": 1, "hp_percent": 100, "battle": 1, "round": n, "ap": 4} for n in range(1, 6))
    return [(event, facts) for facts in rounds for event in ("round_start", *["safe_opened"] * 4)]


def by_hand() -> Callable[[str, Facts], list[Command]]:
    opened = 0

    def emit(event: str, facts: Facts) -> list[Command]:
        nonlocal opened
        commands = []
        if event == "round_start":
            if facts["round"] == 1:
                commands.append(PAYOUTS[0])
            if facts["round"] <= 2:
                commands.append(PAYOUTS[1])
        elif event == "safe_opened":
            opened += 1
            if opened % 8 == 0:
                commands.append(PAYOUTS[2])
        return commands

    return emit


def by_engine(content: Content) -> Callable[[str, Facts], list[Command]]:
    return Engine(content, [RuleSet(name, content.get("treasure", name).rules) for name in LOADOUT]).emit


def run() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as scratch:
        crowded = modwright.load([write_set(Path(scratch), varied, 200)])
    emitters = [by_hand(), by_engine(modwright.load()), by_engine(crowded)]
    events = battle() * 400
    answers = [[emit(*event) for event in events] for emit in emitters]
    if not answers[0] == answers[1] == answers[2]:
        raise RuntimeError("the engine and the hand-written rules disagree")

    def play(emit: Callable[[str, Facts], list[Command]]) -> None:
        for event, facts in events:
            emit(event, facts)

    hand, twelve, many = timings(*(lambda emit=emit: play(emit) for emit in emitters), repeat=100)
    yield Result("an event: 10,000 items installed / 12", many / twelve, at_least=0.9, at_most=1.1)
    yield Result("an event: the engine / the same three rules by hand", twelve / hand, at_most=5)
