"""The author's loop: `new`, `test`, `pack`, `build`, `diff` and `docs`, and a pytest plugin."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .diff.change import Change, from_to
    from .new.template import Template
    from .scenarios.events import EventPlaythrough
    from .scenarios.keys import ScenarioKeys
    from .scenarios.playthrough import Check, Playthrough
    from .scenarios.schema import scenario_model

_HOMES = {
    ".diff.change": ("Change", "from_to"),
    ".scenarios.events": ("EventPlaythrough",),
    ".scenarios.keys": ("ScenarioKeys",),
    ".scenarios.playthrough": ("Check", "Playthrough"),
    ".scenarios.schema": ("scenario_model",),
    ".new.template": ("Template",),
}


def __getattr__(name: str) -> Any:
    # pytest imports this package in every project, so even the kernel waits until a name is used.
    return import_module("modwright").lazy_exports(__name__, _HOMES)(name)


__all__ = [
    "Change",
    "Check",
    "EventPlaythrough",
    "Playthrough",
    "ScenarioKeys",
    "Template",
    "from_to",
    "scenario_model",
]
