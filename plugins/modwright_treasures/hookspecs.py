"""This plugin's hooks. Implement them with `@modwright.hookimpl(optionalhook=True)`."""

from __future__ import annotations

from collections.abc import Mapping

from modwright import Content, hookspec


@hookspec
def fact_ranges(content: Content) -> Mapping[str, Mapping[str, tuple[int, int]]] | None:
    """Return the lowest and highest value that your game gives facts: by event, then by fact.

    Called when treasures are judged. A condition that holds throughout counts as none, and one that holds
    nowhere is `never-true`. Return None if the content is not for your game.
    """


@hookspec
def treasure_slots(content: Content) -> list[str] | None:
    """Return the best tier that each of a player's slots takes, once all are open.

    The red lines on a whole loadout count these. If no plugin returns any, there is one slot of each tier.
    """
