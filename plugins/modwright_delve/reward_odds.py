"""The red line on loadouts whose weights all but hand out attack or armour."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from math import ceil

from modwright import Content, Entry, Finding, Note, Params
from modwright_treasures import Treasure, error_or_warning, fits, slots

from .offers import ODDS_LIMIT, likeliest, scaled_weights
from .settings import RULES_ID, Reward
from .wording import messages

MOST_COMBINED = 12
"""Every loadout is tried of this many items, those that go furthest alone. Play holds the rest."""


def check_reward_odds(content: Content) -> list[Finding]:
    if ODDS_LIMIT not in content.limits or RULES_ID not in content.entries("delve"):
        return []
    limit, picks = content.limits[ODDS_LIMIT], content.entries("delve")[RULES_ID].value.picks

    def odds(loadout: Sequence[Entry[Treasure]]) -> tuple[Fraction, Reward]:
        params = Params(content, [_weights(content, entry.value) for entry in loadout])
        return likeliest(picks, scaled_weights(picks, params))

    weighing = [entry for entry in content.entries("treasure").values() if _weights(content, entry.value)]
    strongest = sorted(weighing, key=lambda entry: -odds([entry])[0])[:MOST_COMBINED]
    slot_tiers = slots(content)
    for size in range(1, len(slot_tiers) + 1):
        for loadout in combinations(strongest, size):
            if not fits(loadout, slot_tiers):
                continue
            chance, reward = odds(loadout)
            if chance * 100 > limit:
                suspects = {author for entry in weighing for author in entry.authors("params", "tier")}
                return _report(content, loadout, suspects, reward, ceil(chance * 100))
    return []


def _weights(content: Content, item: Treasure) -> dict[str, dict[str, int]]:
    """Its parameters that scale rewards. One with a fault has been reported, and is left out."""
    found = {}
    for name, table in item.params.items():
        kind = content.vocabulary.effects.get(name)
        if kind is None or "reward_weight" not in kind.writes or kind.value != "percent_table":
            continue
        low, high = content.range(name, kind.range)
        if isinstance(table, dict) and all(type(n) is int and low <= n <= high for n in table.values()):
            found[name] = table
    return found


def _report(
    content: Content, loadout: Sequence[Entry[Treasure]], suspects: set[str], reward: Reward, percent: int
) -> list[Finding]:
    place = max((entry.blame(("params",), ("tier",)) for entry in loadout), key=content.rank)
    notes = [Note(messages.text("weighs", id=entry.id), entry.place("params")) for entry in loadout]
    error, warning = (
        messages.finding(
            key,
            place,
            notes=notes if len(loadout) > 1 else (),
            items=sorted(entry.id for entry in loadout),
            reward=reward,
            percent=percent,
            limit=content.limits[ODDS_LIMIT],
        )
        for key in ("combat-reward-odds", "combat-reward-odds.across_mods")
    )
    return error_or_warning(content, suspects, error, warning)
