"""The author's loop: `new`, `test`, `pack`, `build` and `diff`, and a pytest plugin."""

from typing import TYPE_CHECKING

from modwright import lazy_exports

if TYPE_CHECKING:
    from .changes import Change
    from .conformance import check_handlers
    from .runner import Outcome, run_scenarios

_HOMES = {
    ".changes": ("Change",),
    ".conformance": ("check_handlers",),
    ".runner": ("Outcome", "run_scenarios"),
}
__getattr__ = lazy_exports(__name__, _HOMES)

__all__ = ["Change", "Outcome", "check_handlers", "run_scenarios"]
