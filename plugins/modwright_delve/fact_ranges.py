"""The values that Delve's facts can take, given its numbers."""

from __future__ import annotations

from modwright import Content
from modwright.rules import LARGEST_NUMBER

from .settings import RULES_ID, Settings, base_settings

Ranges = dict[str, tuple[int, int]]
_BEFORE_PAYING = ("safe_opened", "hazard_hit", "flag_placed", "item_used")


def fact_ranges(content: Content) -> dict[str, Ranges]:
    """By event, then by fact.

    They cover base's own numbers too, so that a mod which shortens the game makes nobody's item an error.
    """
    entry = content.entries("delve")[RULES_ID]
    own = base_settings(content, entry)
    found: dict[str, Ranges] = {}
    for event in content.vocabulary.events:
        found[event] = _ranges(content, entry.value, event)
        for fact, (low, high) in _ranges(content, own, event).items():
            patched_low, patched_high = found[event][fact]
            found[event][fact] = min(low, patched_low), max(high, patched_high)
    return found


def _ranges(content: Content, settings: Settings, event: str) -> Ranges:
    most_ap = settings.ap + content.limits.get("granted_ap_per_round", LARGEST_NUMBER)
    ranges = {
        "level": (1, settings.levels),
        "battle": (1, settings.battles),
        "round": (1, most_rounds(content, settings)),
        "ap": (1 if event in _BEFORE_PAYING else 0, most_ap),
        "reserve_ap": (0, settings.reserve_cap),
    }
    if event == "adventure_start":
        ranges |= {"level": (1, 1), "hp_percent": (100, 100)}
    elif event == "battle_start":
        ranges |= {"round": (1, 1), "ap": (0, 0)}
    elif event == "round_start":
        # The event's own grants come after its facts are read.
        ranges["ap"] = (settings.ap, settings.ap)
    return ranges


def most_rounds(content: Content, settings: Settings) -> int:
    """Every round after the first costs health, and every find that heals also hurts the enemy."""
    weakest_hit = min(settings.attack, settings.attack * settings.flag_percent // 100)
    best_heal = max((find.amount for find in settings.finds if find.type == "heal"), default=0)
    if best_heal and not weakest_hit:
        return LARGEST_NUMBER
    hits = most_enemy_hp(settings) // max(weakest_hit, 1) + 1
    return 1 + settings.max_hp + content.range("max_hp")[1] + hits * best_heal


def most_enemy_hp(settings: Settings) -> int:
    enemy = settings.enemy_hp + settings.enemy_hp_per_level * (settings.levels - 1)
    return enemy * settings.enemy_hp_percent * max(settings.boss_hp_percent, 100) // 100**2
