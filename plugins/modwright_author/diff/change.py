"""What a plugin tells `modwright diff`."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING

from ..wording import messages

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


def from_to(label: object, old: object, new: object) -> Text:
    """The text `label: old → new`. None is a value that is absent, which reads as added or removed."""
    key = "gained" if old is None else "lost" if new is None else "from_to"
    return messages.text(f"changes.{key}", label=label, old=old, new=new)
