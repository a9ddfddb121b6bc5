"""Offers the game to the balance lab."""

from typing import TYPE_CHECKING

from modwright import Content, hookimpl

if TYPE_CHECKING:
    from modwright_balance import Game


@hookimpl(optionalhook=True)
def register_balance_games(content: Content) -> "Game | None":
    if content.game is None or content.game.id != "caravan":
        return None
    from .lab import CaravanGame

    return CaravanGame(content)
