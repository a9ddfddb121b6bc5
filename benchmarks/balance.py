"""The balance lab: its solvers against published win rates, its speed, and what a check costs."""

from __future__ import annotations

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from harness import Result, timings
from minesweeper import Method, deal, play_classic, play_with_sets
from modwright_balance import Lab, check, compare, tune

EXAMPLES = Path(__file__).parents[1] / "examples"
GAMES = 40_000
PUBLISHED = {8: 81.6, 9: 91.4}
RARE_ITEM = """
[treasure.survey_kite]
tier = "rare"
unlock = { keystones = 60 }
params = { dig_range_bonus = 1 }
rules = [{ on = "board_installed", do = [{ effect = "mine_count_preview" }] }]
"""


def run() -> Iterator[Result]:
    yield from outside_check()
    yield from bitboards()
    yield from speed()
    yield from checking()


def outside_check() -> Iterator[Result]:
    for side, published in PUBLISHED.items():
        random = Random(side)
        wins = sum(
            play_classic(side, side, deal(side, side, 10, random), "exact", random) for _ in range(GAMES)
        )
        name = f"exact bot on {side}x{side}/10, {GAMES:,} games (published: {published})"
        yield Result(name, 100 * wins / GAMES, "%", at_least=published - 1, at_most=published + 1)


def bitboards() -> Iterator[Result]:
    layouts = [deal(9, 9, 10, Random(seed)) for seed in range(400)]
    sets = [{tile for tile in range(81) if layout >> tile & 1} for layout in layouts]
    for method, target in (("subset", 1.5), ("exact", 0.5)):

        def with_bits(method: Method = method) -> list[bool]:
            return [play_classic(9, 9, layout, method, Random(seed)) for seed, layout in enumerate(layouts)]

        def with_sets(method: Method = method) -> list[bool]:
            return [play_with_sets(mines, method, Random(seed)) for seed, mines in enumerate(sets)]

        if with_bits() != with_sets():
            raise RuntimeError(f"the two {method} bots disagree")
        fast, plain = timings(with_bits, with_sets, repeat=3)
        yield Result(f"{method} bot on 9x9/10: bitboards against sets", plain / fast, at_least=target)


def speed() -> Iterator[Result]:
    reports = {}

    def measure(workers: int) -> None:
        with Lab(workers=workers) as lab:
            reports[workers] = compare(lab, ids=["incense_stick"], seeds=1000).to_data()

    seconds = timings(lambda: measure(1), lambda: measure(2), repeat=2)
    if reports[1] != reports[2]:
        raise RuntimeError("one worker and two disagree")
    yield Result("Delve adventures, one worker", 2000 / seconds[0], "/s")
    yield Result("one item over 1,000 paired seeds, two workers, start-up included", seconds[1], "s")
    yield Result("two workers against one, start-up included", seconds[0] / seconds[1], at_least=1.6)
    with Lab() as lab:
        data = tune(lab, seeds=16).to_data()
    budget = 2 + math.ceil(math.log2(data["axis"]["high"] - data["axis"]["low"]))
    yield Result("evaluations in one bisection", data["evaluations"], "", at_most=budget)


def checking() -> Iterator[Result]:
    """Each check is timed once, since the full one takes minutes. Its count of games never varies."""
    compass = EXAMPLES / "pocket_compass"
    full = timed_check(compass, full=True)
    yield Result("balance check --full, all cores", full.seconds, "s")
    yield Result("games in it", full.games, "")
    yield Result("the default bot's win rate", full.gates[0]["figures"]["rate"]["value"] / 10, "%", 70, 30)
    yield Result(
        "gates that base fails or warns on", full.count("fail") + full.count("warning"), "", at_most=0
    )
    with TemporaryDirectory() as folder:
        Path(folder, "mod.toml").write_text('id = "kite"\nversion = "1.0.0"', "utf-8")
        Path(folder, "items.toml").write_text(RARE_ITEM, "utf-8")
        mods = (
            ("a common item", compass, {"at_most": 0}),
            ("a rare item", Path(folder), {"at_most": 0}),
            ("an overpowered item", EXAMPLES / "golden_hourglass", {"at_least": 1}),
        )
        for name, mod, failures in mods:
            quick = timed_check(mod)
            yield Result(f"check of {name} against --full: time", quick.seconds / full.seconds, at_most=0.25)
            yield Result(f"check of {name} against --full: games", quick.games / full.games, at_most=0.25)
            yield Result(f"gates that {name} fails", quick.count("fail"), "", **failures)


@dataclass
class Checked:
    seconds: float
    games: int
    gates: list[dict[str, Any]]

    def count(self, status: str) -> int:
        return sum(gate["status"] == status for gate in self.gates)


def timed_check(mod: Path, full: bool = False) -> Checked:
    """In a new lab, so that loading and starting the workers count, and no run is reused."""
    done: list[int] = []
    started = time.perf_counter()
    with Lab(mod, progress=lambda games, _: done.append(games)) as lab:
        gates = check(lab, full=full).to_data()["gates"]
    return Checked(time.perf_counter() - started, done[-1], gates)
