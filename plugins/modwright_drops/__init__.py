"""Independent drops: rules that each roll on their own, their exact odds, and a lossless editor."""

from typing import TYPE_CHECKING

from modwright import lazy_exports

if TYPE_CHECKING:
    from .changes import Change, Filter, LockedRecords
    from .content import drop_table
    from .dnf.disk import Saved
    from .editor import Editor
    from .model import DropRule
    from .modes import DropMode, Trial
    from .records import Record, SharedList
    from .roller import Roller
    from .rolling import Drop, DropTable, Kill, Odds
    from .sample import copy_sample

_HOMES = {
    ".changes": ("Change", "Filter", "LockedRecords"),
    ".content": ("drop_table",),
    ".dnf.disk": ("Saved",),
    ".editor": ("Editor",),
    ".model": ("DropRule",),
    ".modes": ("DropMode", "Trial"),
    ".records": ("Record", "SharedList"),
    ".roller": ("Roller",),
    ".rolling": ("Drop", "DropTable", "Kill", "Odds"),
    ".sample": ("copy_sample",),
}

__all__ = [
    "Change",
    "Drop",
    "DropMode",
    "DropRule",
    "DropTable",
    "Editor",
    "Filter",
    "Kill",
    "LockedRecords",
    "Odds",
    "Record",
    "Roller",
    "Saved",
    "SharedList",
    "Trial",
    "copy_sample",
    "drop_table",
]

__getattr__ = lazy_exports(__name__, _HOMES)
