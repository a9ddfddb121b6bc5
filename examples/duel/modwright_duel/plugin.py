"""The duel's content kinds, and its offer to the balance lab."""

from typing import TYPE_CHECKING

from modwright import Content, ContentKind, hookimpl

if TYPE_CHECKING:
    from modwright_balance import Game


@hookimpl
def register_content_kinds() -> list[ContentKind]:
    return [
        ContentKind("fighter", "modwright_duel.rules:Fighter"),
        ContentKind("charm", "modwright_duel.rules:Charm"),
    ]


@hookimpl(optionalhook=True)
def register_balance_games(content: Content) -> "Game | None":
    if not content.has("fighter"):
        return None
    from .lab import DuelGame

    return DuelGame(content)
