"""How likely each reward is in a pick, and the limit on the rewards that raise a combat stat."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from fractions import Fraction
from functools import lru_cache

from modwright import Content, Params

from .settings import Prize, Reward

OFFERS = 3
COMBAT_REWARDS: tuple[Reward, ...] = ("attack", "armor")
ODDS_LIMIT = "combat_reward_percent"
_STEPS = 20


def chance_offered(weights: Sequence[int], wanted: Collection[int]) -> Fraction:
    """The chance that a pick, drawn without repeats, holds any of the rewards at these indexes."""
    others = sorted(weight for index, weight in enumerate(weights) if weight and index not in wanted)
    return _chance(sum(weights) - sum(others), tuple(others), OFFERS)


@lru_cache(4096)
def _chance(wanted: int, others: tuple[int, ...], draws: int) -> Fraction:
    if not wanted:
        return Fraction(0)
    ways = Fraction(wanted)
    if draws > 1:
        for index, weight in enumerate(others):
            ways += weight * _chance(wanted, others[:index] + others[index + 1 :], draws - 1)
    return ways / (wanted + sum(others))


def scaled_weights(picks: Sequence[Prize], params: Params) -> list[int]:
    return [params.weight("reward_weight_mult", prize.type, prize.weight) for prize in picks]


def likeliest(picks: Sequence[Prize], weights: Sequence[int]) -> tuple[Fraction, Reward]:
    """The combat reward whose chance these weights raise highest, with that chance; 0 if they raise none."""
    found = (Fraction(0), COMBAT_REWARDS[0])
    for reward in COMBAT_REWARDS:
        wanted = {index for index, prize in enumerate(picks) if prize.type == reward}
        chance = chance_offered(weights, wanted)
        if chance > chance_offered([prize.weight for prize in picks], wanted):
            found = max(found, (chance, reward))
    return found


def pick_weights(content: Content, picks: Sequence[Prize], params: Params) -> list[int]:
    """The weights in play: the loadout's, moved back towards the game's own until they keep the limit."""
    own, scaled = [prize.weight for prize in picks], scaled_weights(picks, params)
    if scaled == own or ODDS_LIMIT not in content.limits:
        return scaled
    for step in range(_STEPS):
        mixed = [(new * (_STEPS - step) + old * step) // _STEPS for new, old in zip(scaled, own, strict=True)]
        if likeliest(picks, mixed)[0] * 100 <= content.limits[ODDS_LIMIT]:
            return mixed
    return own
