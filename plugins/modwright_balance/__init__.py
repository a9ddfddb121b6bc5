"""The balance lab: bots play a game with and without a mod, and the lab says what changed."""

from typing import TYPE_CHECKING

from modwright import lazy_exports

if TYPE_CHECKING:
    from .lab import Lab
    from .protocol import Axis, Game, Match, Option, Run, Scenario, Setup, Streams, Watch
    from .reports.report import Report
    from .studies.checking import check
    from .studies.comparing import compare
    from .studies.exploring import explore
    from .studies.skills import skill
    from .studies.sweeping import sweep
    from .studies.tuning import tune

_HOMES = {
    ".lab": ("Lab",),
    ".protocol": ("Axis", "Game", "Match", "Option", "Run", "Scenario", "Setup", "Streams", "Watch"),
    ".reports.report": ("Report",),
    ".studies.checking": ("check",),
    ".studies.comparing": ("compare",),
    ".studies.exploring": ("explore",),
    ".studies.skills": ("skill",),
    ".studies.sweeping": ("sweep",),
    ".studies.tuning": ("tune",),
}
__getattr__ = lazy_exports(__name__, _HOMES)

__all__ = [
    "Axis",
    "Game",
    "Lab",
    "Match",
    "Option",
    "Report",
    "Run",
    "Scenario",
    "Setup",
    "Streams",
    "Watch",
    "check",
    "compare",
    "explore",
    "skill",
    "sweep",
    "tune",
]
