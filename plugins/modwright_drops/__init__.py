"""Independent drops: rules that each roll on their own, their exact odds, and a lossless editor."""

from typing import TYPE_CHECKING

from modwright import lazy_exports

if TYPE_CHECKING:
    from .changes import Change, Filter, LockedRecords, StaleRevision
    from .content import drop_table
    from .dnf.store import Saved
    from .editor import Editor
    from .merge import Applied, write_back
    from .model import DropBalance, DropList, DropRule
    from .modes import DropMode, Trial
    from .records import Balance, Pair, Record, SharedList
    from .roller import Roller
    from .rolling import Drop, DropTable, Kill, Odds, Reading
    from .sample import copy_sample

_HOMES = {
    ".changes": ("Change", "Filter", "LockedRecords", "StaleRevision"),
    ".content": ("drop_table",),
    ".dnf.store": ("Saved",),
    ".editor": ("Editor",),
    ".model": ("DropBalance", "DropList", "DropRule"),
    ".modes": ("DropMode", "Trial"),
    ".records": ("Balance", "Pair", "Record", "SharedList"),
    ".roller": ("Roller",),
    ".rolling": ("Drop", "DropTable", "Kill", "Odds", "Reading"),
    ".sample": ("copy_sample",),
    ".merge": ("Applied", "write_back"),
}

__all__ = [
    "Applied",
    "Balance",
    "Change",
    "Drop",
    "DropBalance",
    "DropList",
    "DropMode",
    "DropRule",
    "DropTable",
    "Editor",
    "Filter",
    "Kill",
    "LockedRecords",
    "Odds",
    "Pair",
    "Reading",
    "Record",
    "Roller",
    "Saved",
    "SharedList",
    "StaleRevision",
    "Trial",
    "copy_sample",
    "drop_table",
    "write_back",
]

__getattr__ = lazy_exports(__name__, _HOMES)
