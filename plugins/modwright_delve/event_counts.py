"""How often Delve can send each event, however it is played and whatever patches its numbers."""

from __future__ import annotations

from modwright import Content
from modwright.rules import LARGEST_NUMBER

from .fact_ranges import most_enemy_hp, most_rounds
from .settings import settings_of

# Those round the hero, on a new board.
_FEWEST_SAFE_TILES = 8


def event_counts(content: Content) -> dict[str, dict[str, int]]:
    """By event, then by period."""
    settings = settings_of(content)
    granted = content.limits.get("granted_ap_per_round")
    actions = {} if granted is None else {"round": settings.ap + granted}
    # Every safe tile hurts the enemy, and the item that lands the last blow may open a whole board.
    safe_tiles = most_enemy_hp(settings) // settings.attack + 1 + settings.width * settings.height
    counts = {
        "level_start": {"adventure": settings.levels},
        "battle_start": {"level": settings.battles},
        "shop_entered": {"level": 1},
        "battle_end": {"battle": 1},
        "reward_offered": {"battle": 1},
        "board_installed": {},
        "round_start": {},
        "round_end": {"round": 1},
        "safe_opened": {"battle": safe_tiles},
        **dict.fromkeys(("ap_spent", "flag_placed", "hazard_hit"), actions),
    }
    rounds = most_rounds(content, settings)
    if rounds != LARGEST_NUMBER:
        # Reserve comes only as a round ends.
        fresh_boards = rounds * (settings.reserve_cap // settings.fresh_board_cost)
        counts["round_start"] = {"battle": rounds}
        counts["board_installed"] = {"battle": 1 + fresh_boards + safe_tiles // _FEWEST_SAFE_TILES}
    return counts
