"""`Workspace.refresh` after an edit, with 200 mods and 10,000 entries."""

from __future__ import annotations

import gc
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import modwright
from check import open_ended_base, varied, write_set
from games import RED_LINES, base_with, mixed
from harness import Result, timings


class Editor:
    """Makes each kind of edit in turn, each time in another mod."""

    def __init__(self, mods: Path, base: Path, make: Callable[[int], str]) -> None:
        self.mods, self.make, self.edits = mods, make, 0
        self.workspace = modwright.Workspace(mods, base=base)
        content = self.workspace.refresh().content
        assert content
        self.kind = max(content.kinds, key=lambda kind: len(content.entries(kind)))

    def edit(self, rescan: bool) -> None:
        mod, step = divmod(self.edits, 6)
        file = self.mods / f"mod_{mod * 7 % 200:04}" / "items.toml"
        text = file.read_text("utf-8")
        edited, is_sound = (
            (text.replace('name = "', f'name = "{self.edits} ', 1), True),
            (text.replace("amount = ", "amuont = ", 1), False),
            (text + f'[[patch]]\nkind = "{self.kind}"\nid = "itme_{mod}"\ndisable = true\n', False),
            (text + "[", False),
            (text + self.make(10_004), True),
            (text, True),
        )[step]
        self.workspace.set_text(file, edited)
        assert self.workspace.refresh(rescan=rescan).ok == is_sound
        self.edits += 1

    def mean_time(self, rescan: bool, edits: int = 60) -> float:
        start = time.perf_counter()
        for _ in range(edits):
            self.edit(rescan)
        return (time.perf_counter() - start) / edits

    def blocks_after(self, edits: int) -> int:
        for _ in range(edits):
            self.edit(rescan=False)
        gc.collect()
        return sys.getallocatedblocks()


def measure(name: str, mods: Path, base: Path, make: Callable[[int], str]) -> Iterator[Result]:
    # As in a real project, where most files were not written in the last two seconds.
    for file in (*mods.rglob("*.toml"), *base.rglob("*.toml")):
        os.utime(file, (10**9, 10**9))
    (full,) = timings(lambda: modwright.load(mods, base=base), repeat=3)
    editor = Editor(mods, base, make)
    yield Result(f"{name}: refresh after an edit / load", editor.mean_time(True) / full, at_most=0.15)
    yield Result(f"{name}: the same with rescan=False", editor.mean_time(False) / full, at_most=0.15)
    before = editor.blocks_after(0)
    yield Result(
        f"{name}: memory after 1,000 edits / before", editor.blocks_after(1002) / before, at_most=1.05
    )


def run() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as scratch:
        mods = write_set(Path(scratch, "game"), mixed, 200)
        yield from measure("a TOML game", mods, base_with(Path(scratch, "plain"), RED_LINES), mixed)
        mods = write_set(Path(scratch, "delve"), varied, 200)
        yield from measure("Delve", mods, open_ended_base(Path(scratch, "base")), varied)
