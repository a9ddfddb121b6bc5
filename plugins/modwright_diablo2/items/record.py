"""An item's record in a version 96 `.d2s` save: what the reader and the writer share."""

from typing import get_args

from ..bases import Base
from .item import Item, Where
from .quality import Quality
from .stats import Known

MARK = int.from_bytes(b"JM", "little")
PLACES: tuple[Where, ...] = get_args(Where)
IN_THE_WORLD = ("ground", "falling")

PLAIN_FLAGS = {
    "identified": 1 << 4,
    "broken": 1 << 8,
    "new": 1 << 13,
    "starter": 1 << 17,
    "ethereal": 1 << 22,
}
SOCKETED = 1 << 11
EAR = 1 << 16
COMPACT = 1 << 21
PERSONALISED = 1 << 24
RUNEWORD = 1 << 26

ROW_BITS = {Quality.LOW: 3, Quality.SUPERIOR: 3, Quality.SET: 12, Quality.UNIQUE: 12}
NO_ROW = 0xFFF
EXTRA_BITS = {"charm_affix": 12, "monster": 10, "spell": 5}

END_OF_LIST = 511
FOLLOWERS: dict[int, int] = {
    Known.MAX_DAMAGE_PERCENT: 1,
    Known.MIN_FIRE: 1,
    Known.MIN_LIGHTNING: 1,
    Known.MIN_MAGIC: 1,
    Known.MIN_COLD: 2,
    Known.MIN_POISON: 2,
}
"""Stats after which the next rows' values come without an id, and how many."""


def modelled_flags(*, compact: bool) -> int:
    """The flags that an item's own fields stand for; `other_flags` keeps the rest."""
    return sum(PLAIN_FLAGS.values()) | COMPACT | (EAR if compact else SOCKETED | PERSONALISED | RUNEWORD)


def is_compact(item: Item, base: Base) -> bool:
    return base.row.flag("compactsave") if item.compact is None else item.compact
