"""What the benchmarks share. Every figure is a ratio of two things measured in the same run."""

from __future__ import annotations

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

MODWRIGHT = (sys.executable, "-m", "modwright")


@dataclass(frozen=True)
class Result:
    """A measured figure. Give `at_most` or `at_least`, or neither if it is only published."""

    name: str
    value: float
    unit: str = "x"
    at_most: float | None = None
    at_least: float | None = None

    @property
    def met(self) -> bool:
        too_high = self.at_most is not None and self.value > self.at_most
        return not too_high and not (self.at_least is not None and self.value < self.at_least)


@dataclass(frozen=True)
class Usage:
    seconds: float
    megabytes: float


# A child inherits its parent's peak memory on Linux, so a small go-between starts it.
_MEASURE = """
import os, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss, os.waitstatus_to_exitcode(status))
"""


def processes(*commands: Sequence[str | os.PathLike[str]], repeat: int = 5, status: int = 0) -> list[Usage]:
    """Each command's best time and peak memory. They take turns, so that noise falls on all alike."""
    runs: list[list[Usage]] = [[] for _ in commands]
    for _ in range(repeat):
        for command, found in zip(commands, runs, strict=True):
            done = subprocess.run([sys.executable, "-c", _MEASURE, *command], capture_output=True, text=True)
            seconds, peak, code = done.stdout.split()
            if int(code) not in (0, status):
                raise RuntimeError(f"{command} exited with {code}: {done.stderr}")
            found.append(Usage(float(seconds), int(peak) / (2**20 if sys.platform == "darwin" else 2**10)))
    return [Usage(min(u.seconds for u in found), max(u.megabytes for u in found)) for found in runs]


def timings(*calls: Callable[[], object], repeat: int = 5) -> list[float]:
    """Each call's best time in seconds, taking turns."""
    best = [float("inf")] * len(calls)
    for _ in range(repeat):
        for index, call in enumerate(calls):
            start = time.perf_counter()
            call()
            best[index] = min(best[index], time.perf_counter() - start)
    return best
