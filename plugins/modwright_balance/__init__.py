"""The balance lab: bots play a game with and without a mod, and the lab says what changed."""

from typing import TYPE_CHECKING

from modwright import lazy_exports

if TYPE_CHECKING:
    from .lab import Cancelled, Lab
    from .protocol import Axis, Game, Match, Option, Run, Scenario, Setup, Streams, Watch
    from .reports.charts import Chart
    from .reports.report import Report, Section
    from .studies.checking import check
    from .studies.comparing import compare
    from .studies.exploring import explore
    from .studies.skills import skill
    from .studies.sweeping import sweep
    from .studies.tuning import tune

_HOMES = {
    ".lab": ("Cancelled", "Lab"),
    ".protocol": ("Axis", "Game", "Match", "Option", "Run", "Scenario", "Setup", "Streams", "Watch"),
    ".reports.charts": ("Chart",),
    ".reports.report": ("Report", "Section"),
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
    "Cancelled",
    "Chart",
    "Game",
    "Lab",
    "Match",
    "Option",
    "Report",
    "Run",
    "Scenario",
    "Section",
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
