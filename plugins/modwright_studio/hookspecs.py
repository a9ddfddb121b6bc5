"""The studio's hooks."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from modwright import hookspec

if TYPE_CHECKING:
    from .page import Input, Page, Part


@hookspec
def register_studio_pages() -> Iterable[Page] | None:
    """Return pages to add to the studio. Called once, when `modwright studio` starts.

    Implement it with `@hookimpl(optionalhook=True)`. Two pages may not share a name.
    """


@hookspec
def register_studio_parts() -> Iterable[Part] | None:
    """Return what this plugin adds to the pages of others. A part whose page is absent is never imported.

    Implement it with `@hookimpl(optionalhook=True)`.
    """


@hookspec
def register_studio_inputs() -> Iterable[Input] | None:
    """Return flags to add to `modwright studio`. No two may share a name.

    Implement it with `@hookimpl(optionalhook=True)`.
    """
