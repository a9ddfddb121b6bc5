"""An item before it is built."""

from dataclasses import dataclass

from .bases import Base
from .items.quality import Quality
from .table import Row


@dataclass(frozen=True)
class Drop:
    """A base, the quality ladder's verdict on it, and all else that decides the finished item."""

    base: Base
    level: int
    quality: Quality
    """Before any fall-back."""
    base_start: int
    item_start: int
    requested: Row | None = None
    """The UniqueItems or SetItems row that was asked for by name."""
    difficulty: int = 2
    """0 for Normal, 1 for Nightmare, 2 for Hell."""
    monster: int | None = None
    """The dropper's MonStats row."""
    barred: frozenset[Row] = frozenset()
    """The uniques and set items whose conditions fail for the dropper."""
    gold_mul: int = 0
    gold_find: int = 0

    # For an item that is made to order:
    ethereal: bool | None = None
    """True or False overrules the roll."""
    sockets: int | None = None
    """A number overrules the roll."""
    insist: bool = False
    """Take the requested row even if no drop could be it."""
