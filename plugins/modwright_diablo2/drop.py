"""What a kill yields, before the item is built."""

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
    """The ladder's result, before any fall-back."""
    requested: Row | None
    """The UniqueItems or SetItems row that the class's entry named."""
    gold_mul: int
    """The entry's `mul`; 0 if it has none."""
    base_start: int
    item_start: int
    last: bool
    """Whether it filled the kill's last slot."""
    difficulty: int
    """0 for Normal, 1 for Nightmare, 2 for Hell."""
    monster: int
    """The dropper's MonStats row."""
