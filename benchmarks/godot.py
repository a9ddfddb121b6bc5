"""The Godot add-on, in real Godot: the cost of an event, and of opening a large bundle."""

from __future__ import annotations

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import modwright
from check import write_set
from engine import RELICS, fight
from games import base_with, relic
from harness import Result
from modwright_author.bundle import bundle, json_text

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from godot_kit import Godot, find_godot
from kit import write_mod


def write_inputs(scratch: Path) -> list[Path]:
    base = base_with(scratch, "")
    small = modwright.load([write_mod(scratch, "pack", RELICS)], base=base)
    large = modwright.load([write_set(scratch / "set", relic, 200)], base=base)
    inputs = {"relics.json": bundle(small), "fight.json": fight(), "large.json": bundle(large)}
    for name, data in inputs.items():
        (scratch / name).write_text(json_text(data), "utf-8")
    return [scratch / name for name in inputs]


def run() -> Iterator[Result]:
    program = find_godot()
    if program is None:
        print("godot: skipped; put `godot` on the PATH, or run `python .ci/godot.py`", file=sys.stderr)
        return
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        godot = Godot(program, scratch / "home")
        project = godot.project(scratch / "project", Path(__file__).with_suffix(".gd"))
        ratios = godot.script(project, "godot.gd", *write_inputs(scratch))
    yield Result("an event / the same rules by hand in GDScript (goal 2)", ratios["event"], at_most=5)
    yield Result(
        "10,000 entries: reading and opening the bundle / parsing its JSON", ratios["opening"], at_most=2
    )
