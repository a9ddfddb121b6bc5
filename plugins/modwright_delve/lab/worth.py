"""What things are worth to a bot, in points of health, and so what it picks and buys."""

from __future__ import annotations

from collections.abc import Sequence

from ..adventure import Adventure
from ..offers import OFFERS
from ..settings import Prize

GOLD = 0.25
_BATTLE_SLACK = 1.15
"""Not every AP lands a blow."""
_REFRESH_MUST_GAIN = 0.5
_MOST_REFRESHES = 30


def prize_worth(game: Adventure, kind: str, amount: int) -> float:
    """Keystones are spent after the adventure, so they are worth nothing towards winning it."""
    state, settings = game.state, game.settings
    if kind == "heal":
        return min(amount, state.max_hp - state.hp)
    if kind == "gold":
        return amount * GOLD if state.level < settings.levels or not game.is_boss else 0
    if kind == "keystone":
        return 0
    done = (state.level - 1) * settings.battles + state.battle - (state.phase != "reward")
    battles = settings.levels * settings.battles - done
    rounds = battles * _BATTLE_SLACK * state.enemy_max_hp / (state.attack * settings.ap)
    strike = max(settings.enemy_strike + settings.enemy_strike_per_level * (state.level - 1) - state.armor, 1)
    return rounds * (
        strike * amount / (state.attack + amount) if kind == "attack" else min(amount, strike - 1)
    )


def pick_reward(game: Adventure) -> None:
    worths = [prize_worth(game, kind, amount) for kind, amount, _ in game.state.offers]
    gain = _expected_best(game, game.settings.picks) - max(worths)
    if _should_refresh(game, gain):
        game.refresh()
    else:
        game.pick(worths.index(max(worths)))


def shop(game: Adventure) -> None:
    state = game.state
    bargains = [
        (_surplus(game, kind, amount, game.price(index)), index)
        for index, (kind, amount, _) in enumerate(state.offers)
    ]
    surplus, index = max(bargains, default=(0, 0))
    if surplus > 0:
        game.buy(index)
    elif _should_refresh(game, _expected_best(game, game.settings.goods, game.kit.refresh_price)):
        game.refresh()
    else:
        game.leave()


def _gold_worth(game: Adventure) -> float:
    last_shop = game.state.phase == "shop" and game.state.level >= game.settings.levels
    return 0 if last_shop else GOLD


def _surplus(game: Adventure, kind: str, amount: int, price: int, spent: int = 0) -> float:
    return (
        prize_worth(game, kind, amount) - price * _gold_worth(game) if price + spent <= game.state.gp else 0
    )


def _should_refresh(game: Adventure, gain: float) -> bool:
    price = game.kit.refresh_price
    worthwhile = gain > _REFRESH_MUST_GAIN + price * _gold_worth(game)
    return worthwhile and price <= game.state.gp and game.state.rerolls < _MOST_REFRESHES


def _expected_best(game: Adventure, prizes: Sequence[Prize], spent: int = 0) -> float:
    """Roughly, the best of a new draw."""
    params, in_shop = game.kit.params, game.state.phase == "shop"
    worths = sorted(
        (max(_surplus(game, p.type, p.amount, params.scale("gp_cost_mult", p.price), spent), 0), p.weight)
        if in_shop
        else (prize_worth(game, p.type, p.amount), params.weight("reward_weight_mult", p.type, p.weight))
        for p in prizes
    )
    total, below, expected = sum(weight for _, weight in worths) or 1, 0, 0.0
    for worth, weight in worths:
        expected += worth * ((below + weight) ** OFFERS - below**OFFERS) / total**OFFERS
        below += weight
    return expected
