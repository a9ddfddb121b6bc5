"""`modwright check` on large sets, and its start-up."""

from __future__ import annotations

import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import modwright
from harness import MODWRIGHT, Result, processes, timings

PARSE_ONLY = """
import pathlib, sys, tomllib
for path in pathlib.Path(sys.argv[1]).rglob("*.toml"):
    tomllib.loads(path.read_text("utf-8"))
"""
ONE_MODEL = "from pydantic import BaseModel\nclass Item(BaseModel):\n    name: str"
TIERS = ("common", "fine", "rare")


def treasure(number: int, tier: str, body: str) -> str:
    text = f'name = "Item {number}"\ndesc = "第 {number} 件秘宝。"\n'
    return f'[treasure.item_{number}]\n{text}tier = "{tier}"\nunlock = {{ keystones = 10 }}\n{body}\n'


def rule(number: int, on: str, effect: str, *when: tuple[str, str, int], every: int = 1) -> str:
    tests = ", ".join(f'{{ fact = "{fact}", op = "{op}", value = {value} }}' for fact, op, value in when)
    header = f'[[treasure.item_{number}.rules]]\non = "{on}"\n' + f"every = {every}\n" * (every > 1)
    return f'{header}when = [{tests}]\ndo = [{{ effect = "{effect}", amount = {1 + number % 3} }}]\n'


def varied(number: int) -> str:
    """Four kinds of item. Each fires at a level and round of its own, so none is dominated."""
    when = (("level", "==", 1 + number // 100), ("round", "==", 3 + number % 100))
    body = (
        rule(number, "round_start", "grant_ap", *when),
        rule(number, "safe_opened", "grant_ap", *when, every=5),
        'charges = { count = 2, per = "level" }\n' + rule(number, "item_used", "grant_ap", *when),
        "params = { light_radius_bonus = 2 }\n" + rule(number, "battle_end", "grant_refresh", *when),
    )[number % 4]
    return treasure(number, TIERS[number % 3], body)


def alike(number: int) -> str:
    """One tier, event and effect. The ranges overlap, and no two items have the same conditions."""
    low = 3 + number
    when = (("round", ">=", low), ("round", "<=", low + 40), ("level", "!=", 1 + number % 7))
    return treasure(number, "common", rule(number, "round_start", "grant_ap", *when))


def layered(number: int) -> str:
    """Like `alike`, with two rules each, so that no single respect tells the items apart."""
    own = rule(
        number, "round_start", "grant_ap", ("round", "!=", 3 + number), ("level", "<=", 1 + number % 3)
    )
    return treasure(
        number, "rare", own + rule(number, "round_start", "grant_ap", ("level", "==", 4 + number % 3))
    )


def write_set(folder: Path, make: Callable[[int], str], mods: int, each: int = 50) -> Path:
    for mod in range(mods):
        root = folder / f"mod_{mod:04}"
        root.mkdir(parents=True)
        (root / "mod.toml").write_text(f'id = "mod_{mod:04}"\nversion = "1.0.0"\n', "utf-8")
        (root / "items.toml").write_text("".join(make(mod * each + n) for n in range(each)), "utf-8")
    return folder


def open_ended_base(folder: Path) -> Path:
    """The bundled base without Delve's own numbers, whose two levels leave no room for 10,000 conditions."""
    return shutil.copytree(
        modwright.bundled_mods() / "base", folder, ignore=shutil.ignore_patterns("delve.toml")
    )


def large_set(scratch: Path, name: str, make: Callable[[int], str], base: Path) -> Iterator[Result]:
    small, large = (write_set(scratch / f"{name}{mods}", make, mods) for mods in (20, 200))
    ours, parsing = processes(
        [*MODWRIGHT, "check", "--strict", "--base", base, large], [sys.executable, "-c", PARSE_ONLY, large]
    )
    ratio = ours.seconds / parsing.seconds
    yield Result(f"200 mods, 10,000 {name}: check / tomllib alone", ratio, at_most=2)
    yield Result(f"200 mods, 10,000 {name}: peak memory", ours.megabytes, "MB", at_most=300)
    few, many = timings(*(partial(modwright.load, path, base=base) for path in (small, large)))
    yield Result(f"10,000 / 1,000 {name}: load time", many / few, at_most=12)


def run() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        base = open_ended_base(scratch / "base")
        for make in (varied, alike, layered):
            yield from large_set(scratch, f"{make.__name__} items", make, base)
    lantern = modwright.bundled_mods() / "lantern_pack"
    ours, yardstick = processes([*MODWRIGHT, "check", lantern], [sys.executable, "-c", ONE_MODEL], repeat=15)
    yield Result(
        "one small mod: check / importing pydantic with one model",
        ours.seconds / yardstick.seconds,
        at_most=2,
    )
