"""The hook that this plugin offers to others."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from modwright import hookspec

if TYPE_CHECKING:
    from .modes import DropMode


@hookspec
def register_drop_modes() -> Iterable[DropMode] | None:
    """Return handlers for drop modes, with `@hookimpl(optionalhook=True)`.

    Called when drop rules are checked, rolled or edited. No two modes may share a name or a number.
    """
