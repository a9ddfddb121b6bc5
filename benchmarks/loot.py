"""Treasure classes: the `d2` commands against reading the tables, and bulk simulation against the roller."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import modwright
from harness import MODWRIGHT, Result, processes, timings
from modwright_diablo2 import Game
from modwright_loot import LootTable, Stream, kill_starts
from modwright_odds import Tally

REPOSITORY = Path(__file__).resolve().parents[1]
TABLES = REPOSITORY.parent / "shared" / "d2" / "1.13c"

YARDSTICK = """
import csv, pathlib, sys
import numpy, pydantic
for path in pathlib.Path(sys.argv[1]).glob("*.txt"):
    with path.open(encoding="latin-1", newline="") as file:
        list(csv.DictReader(file, delimiter="\\t"))
"""
ONE_BY_ONE = 10_000
IN_BULK = 1_000_000


def run() -> Iterator[Result]:
    yield from commands()
    yield from diffs()
    yield from bulk()


def commands() -> Iterator[Result]:
    tables = ("--tables", TABLES)
    mephisto = (*tables, "--monster", "mephisto", "--difficulty", "hell", "--mf", "300")
    asked = {
        "d2 odds": (2.5, ("odds", *mephisto)),
        "d2 odds, uniques": (2.5, ("odds", *mephisto, "--quality", "unique")),
        "d2 odds, finished rares": (2.5, ("odds", *mephisto, "--quality", "rare")),
        "d2 where": (4, ("where", "Harlequin Crest", *tables)),
        "d2 where, as JSON": (4, ("where", "The Stone of Jordan", *tables, "--format", "json")),
    }
    lines = [(*MODWRIGHT, "d2", *arguments) for _, arguments in asked.values()]
    yardstick, *usages = processes((sys.executable, "-c", YARDSTICK, TABLES), *lines)
    for (name, (target, _)), usage in zip(asked.items(), usages, strict=True):
        yield Result(f"{name} / reading the tables", usage.seconds / yardstick.seconds, at_most=target)
    yield Result("d2 odds and where, peak memory", max(each.megabytes for each in usages), "MB", at_most=200)
    simulate = (*MODWRIGHT, "d2", "simulate", *mephisto, "--kills")
    few, many = processes((*simulate, "100000"), (*simulate, "3000000"), repeat=1)
    yield Result("d2 simulate, memory for 30 times the kills", many.megabytes / few.megabytes, at_most=1.1)


def diffs() -> Iterator[Result]:
    """Two changes that move the odds of nearly every source."""
    changes = {"ItemRatio": "Unique", "TreasureClassEx": "NoDrop"}
    with tempfile.TemporaryDirectory() as folder:
        mods = [halved(table, column, Path(folder, table)) for table, column in changes.items()]
        lines = [(*MODWRIGHT, "d2", "diff", TABLES, mod) for mod in mods]
        where, *usages = processes((*MODWRIGHT, "d2", "where", "Harlequin Crest", "--tables", TABLES), *lines)
    for column, usage in zip(changes.values(), usages, strict=True):
        yield Result(f"d2 diff, every {column} halved / d2 where", usage.seconds / where.seconds, at_most=2)


def halved(table: str, column: str, folder: Path) -> Path:
    """A mod that holds a copy of the table, with half of each number in the column."""
    header, *rows = (line.split("\t") for line in (TABLES / f"{table}.txt").read_text("latin-1").splitlines())
    position = header.index(column)
    for row in rows:
        if row[position]:
            row[position] = str(int(row[position]) // 2)
    folder.mkdir()
    (folder / f"{table}.txt").write_text("".join("\t".join(row) + "\n" for row in [header, *rows]), "latin-1")
    return folder


def bulk() -> Iterator[Result]:
    """Both sides count each item's drops and the kills that held it."""
    game = Game.open([TABLES])
    for monster in ("mephisto", "The Countess", "hellbovine"):
        kill = game.kill(monster, difficulty="hell")
        yield speed_up(monster, lambda n, kill=kill: [each.base for each in picks(kill, n)], kill.simulate)
    table = LootTable(modwright.load([REPOSITORY / "mods" / "barrow_loot"]), "barrow_king", cap=4)
    yield speed_up("a TOML class", lambda n: [each.item for each in table.drops(1, number=n)], table.simulate)


def picks(kill, number):
    """The simulation builds no items, so neither does its yardstick."""
    return kill._picks(*map(Stream, kill_starts(1, number)))


def speed_up(name, one_kill, simulate) -> Result:
    def one_by_one() -> None:
        tally = Tally()
        for number in range(ONE_BY_ONE):
            tally.add(one_kill(number))

    slow, fast = timings(one_by_one, lambda: simulate(IN_BULK, seed=1), repeat=3)
    return Result(f"bulk simulation / the roller, {name}", slow / ONE_BY_ONE / (fast / IN_BULK), at_least=20)
