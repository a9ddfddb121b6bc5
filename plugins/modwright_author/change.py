"""What a plugin tells `modwright diff`."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from modwright import Text


@dataclass(frozen=True)
class Change:
    """One difference in an entry, in a player's terms."""

    field: str
    """The top-level key that changed."""
    text: Text | str
    _: KW_ONLY
    breaks: Text | str = ""
    """What goes wrong in an existing save, if anything does."""
