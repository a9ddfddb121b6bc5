"""The hook through which a game offers itself for measurement."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from modwright import Content, hookspec

if TYPE_CHECKING:
    from .protocol import Game


@hookspec
def register_balance_games(content: Content) -> Iterable[Game] | Game | None:
    """Return your game set up on this content, or None if the content is not for it.

    Called for every variant of the content that a study plays, in every worker process.
    """
