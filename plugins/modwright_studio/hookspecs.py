"""The studio's hook."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from modwright import hookspec

if TYPE_CHECKING:
    from .page import Page


@hookspec
def register_studio_pages() -> Iterable[Page] | None:
    """Return pages to add to the studio. Called once, when `modwright studio` starts.

    Implement it with `@hookimpl(optionalhook=True)`. Two pages may not share a name.
    """
